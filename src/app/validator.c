// Compares a plugin's outputs with the built-in ones. The tolerances are wide enough for the same
// arithmetic in another order, and too narrow for another formula.
#include "app/validator.h"

#include "base/memory.h"
#include "physics/topple_shapes.h"
#include "scene/keys/fields.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define ROUNDING 2e-6f           // relative error of a coordinate or a speed
#define POSITION_TOLERANCE 1e-5f // m or rad, in one step of an integrator
#define VELOCITY_TOLERANCE 1e-4f // m/s or rad/s
#define NORMAL_TOLERANCE 5e-3f   // rad
#define CONTACT_TOLERANCE 1e-3f  // fraction of the smaller shape's size
#define SOLVER_TOLERANCE 1e-3f   // m/s or rad/s, times 1 + the system's largest speed

typedef struct ValueText {
  char text[128];
} ValueText;

static ValueText vector_text(vec3s v) {
  ValueText result;
  snprintf(result.text, sizeof result.text, "(%.7g, %.7g, %.7g)", v.x + 0.0f, v.y + 0.0f,
           v.z + 0.0f);
  return result;
}

static ValueText pose_text(tp_pose pose) {
  ValueText result;
  versors q = pose.rotation;
  snprintf(result.text, sizeof result.text, "%.56s with the rotation (%.4g, %.4g, %.4g, %.4g)",
           vector_text(pose.position).text, q.x, q.y, q.z, q.w);
  return result;
}

static ValueText name_of(const Validator *validator, tp_body body) {
  ValueText result = {"something static"};
  char label[BODY_LABEL_SIZE];
  if (body.generation)
    snprintf(result.text, sizeof result.text, "'%.120s'",
             body_label(&validator->scene->bodies[body.index], (int)body.index, label));
  return result;
}

__attribute__((format(printf, 2, 3))) static void record_difference(Validator *validator,
                                                                    const char *format, ...) {
  if (validator->difference) return;
  va_list values;
  va_start(values, format);
  validator->difference = format_text_list(format, values);
  va_end(values);
}

static bool are_near(vec3s found, vec3s expected, float tolerance) {
  return glms_vec3_distance(found, expected) <= tolerance + ROUNDING * glms_vec3_norm(expected);
}

static void compare_vectors(Validator *validator, tp_body body, const char *what, vec3s found,
                            vec3s expected, float tolerance) {
  if (!are_near(found, expected, tolerance))
    record_difference(validator, "%s has the %s %s, where the built-in gives %s",
                      name_of(validator, body).text, what, vector_text(found).text,
                      vector_text(expected).text);
}

// ---- Integrators

static void validate_integrator(void *context, tp_motion *motion) {
  Validator *validator = context;
  const tp_motion found = *motion;
  tp_motion expected = *motion;
  expected.positions = duplicate(found.positions, (size_t)found.count, sizeof(vec3s));
  expected.velocities = duplicate(found.velocities, (size_t)found.count, sizeof(vec3s));
  tp_integrate(validator->scene->settings.integrator, &expected);
  validator->plugin->integrate(validator->plugin->context, motion);

  for (int i = 0; i < found.count; i++) {
    compare_vectors(validator, found.bodies[i / 2], i % 2 ? "angular velocity" : "velocity",
                    found.velocities[i], expected.velocities[i], VELOCITY_TOLERANCE);
    compare_vectors(validator, found.bodies[i / 2], i % 2 ? "turn" : "position", found.positions[i],
                    expected.positions[i], POSITION_TOLERANCE);
  }
  validator->compared += found.count / 2;
  free(expected.positions);
  free(expected.velocities);
}

// ---- Broad phases

typedef struct PairList {
  int64_t *keys; // each is low index x count + high index
  size_t count;
  tp_pair_search *pass_to; // It also receives each pair, unless it is NULL.
} PairList;

static void list_pair(tp_pair_search *search, int first, int second) {
  PairList *list = search->engine;
  if (list->pass_to) list->pass_to->report(list->pass_to, first, second);
  int low = first < second ? first : second, high = first < second ? second : first;
  // The world reports a bad index itself.
  if (low < 0 || high >= search->count || low == high) return;
  list->keys = make_room(list->keys, list->count, sizeof *list->keys);
  list->keys[list->count++] = (int64_t)low * search->count + high;
}

static int by_key(const void *a, const void *b) {
  int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
  return (first > second) - (first < second);
}

static void sort_list(PairList *list) {
  if (list->count) qsort(list->keys, list->count, sizeof *list->keys, by_key);
}

// Reports the first pair of `list` that `other` lacks. Both lists are sorted.
static void report_missing_pair(Validator *validator, const tp_pair_search *search,
                                const PairList *list, const PairList *other, const char *result) {
  for (size_t i = 0, k = 0; i < list->count; i++) {
    while (k < other->count && other->keys[k] < list->keys[i]) k++;
    if (k < other->count && other->keys[k] == list->keys[i]) continue;
    int a = (int)(list->keys[i] / search->count), b = (int)(list->keys[i] % search->count);
    record_difference(
        validator, "the pair of %s and %s %s: box %d is %s to %s, and box %d is %s to %s",
        name_of(validator, search->bodies[a]).text, name_of(validator, search->bodies[b]).text,
        result, a, vector_text(search->boxes[a].lower).text,
        vector_text(search->boxes[a].upper).text, b, vector_text(search->boxes[b].lower).text,
        vector_text(search->boxes[b].upper).text);
    return;
  }
}

static void validate_broad_phase(void *context, tp_pair_search *search) {
  Validator *validator = context;
  PairList found = {.pass_to = search}, expected = {0};
  tp_pair_search copy = *search;
  copy.report = list_pair;
  copy.engine = &expected;
  if (tp_search_pairs(&copy) != TP_OK)
    record_difference(validator, "there was no memory for the comparison");
  copy.engine = &found;
  validator->plugin->find_pairs(validator->plugin->context, &copy);
  search->tests = copy.tests;

  sort_list(&found);
  sort_list(&expected);
  report_missing_pair(validator, search, &expected, &found,
                      "is missing, though the built-in reports it");
  report_missing_pair(validator, search, &found, &expected,
                      "is reported, though the built-in finds it apart");
  validator->compared += (long)expected.count;
  free(found.keys);
  free(expected.keys);
}

// ---- Pairs of shapes

static float size_of(const tp_shape *shape) {
  if (tp_describe_shape(shape->type)->flags & TP_SHAPE_UNBOUNDED) return INFINITY;
  tp_aabb box = tp_shape_bounds(shape, (tp_pose){glms_vec3_zero(), glms_quat_identity()});
  return glms_vec3_distance(box.lower, box.upper);
}

static float least_separation(const tp_manifold *manifold) {
  float least = INFINITY;
  for (int i = 0; i < manifold->point_count; i++)
    least = fminf(least, manifold->points[i].separation);
  return least;
}

static vec3s nearest_point(const tp_manifold *manifold, vec3s to) {
  vec3s nearest = manifold->points[0].position;
  for (int i = 1; i < manifold->point_count; i++)
    if (glms_vec3_distance(manifold->points[i].position, to) < glms_vec3_distance(nearest, to))
      nearest = manifold->points[i].position;
  return nearest;
}

// Describes the difference, or returns NULL if there is none. If the contact polygon has more
// vertices than a manifold holds, any four of them are accepted.
static char *compare_manifolds(const tp_manifold *found, const tp_manifold *expected, float margin,
                               float tolerance) {
  float separation = least_separation(found), wanted = least_separation(expected);
  if (fminf(separation, wanted) >= margin - tolerance) return NULL;
  if (found->point_count == 0)
    return format_text("no contact, where the built-in finds a separation of %.7g m, which is "
                       "within the margin of %.7g m",
                       wanted, margin);
  if (expected->point_count == 0)
    return format_text("a separation of %.7g m, where the built-in finds them more than the "
                       "margin of %.7g m apart",
                       separation, margin);
  if (!are_near(found->normal, expected->normal, NORMAL_TOLERANCE))
    return format_text("the normal %s, where the built-in gives %s",
                       vector_text(found->normal).text, vector_text(expected->normal).text);
  if (!(fabsf(separation - wanted) <= tolerance))
    return format_text("the separation %.7g m, where the built-in gives %.7g m", separation,
                       wanted);

  int touching = 0;
  for (int i = 0; i < expected->point_count; i++) {
    tp_manifold_point point = expected->points[i];
    if (point.separation >= margin - tolerance) continue;
    touching++;
    vec3s nearest = nearest_point(found, point.position);
    if (expected->point_count < TP_MANIFOLD_POINTS && !are_near(nearest, point.position, tolerance))
      return format_text("the point %s, where the built-in gives %s", vector_text(nearest).text,
                         vector_text(point.position).text);
  }
  if (found->point_count >= touching) return NULL;
  return format_text("a point_count of %d, where the built-in gives %d", found->point_count,
                     expected->point_count);
}

static void validate_shapes(void *context, const tp_shape_pair *pair, tp_manifold *found) {
  Validator *validator = context;
  tp_manifold expected;
  if (!tp_collide(&pair->a, pair->pose_a, &pair->b, pair->pose_b, pair->margin, &expected, 1))
    expected.point_count = 0;
  validator->plugin->collide(validator->plugin->context, pair, found);
  if (found->point_count < 0 || found->point_count > TP_MANIFOLD_POINTS)
    return; // The world reports this itself.

  float reach = glms_vec3_norm(pair->pose_a.position) + glms_vec3_norm(pair->pose_b.position);
  float tolerance =
      CONTACT_TOLERANCE * fminf(size_of(&pair->a), size_of(&pair->b)) + ROUNDING * reach;
  char *difference = compare_manifolds(found, &expected, pair->margin, tolerance);
  if (difference)
    record_difference(validator, "the pair of %s and %s has %s. The %s is at %s, and the %s at %s",
                      name_of(validator, pair->body_a).text, name_of(validator, pair->body_b).text,
                      difference, tp_describe_shape(pair->a.type)->name,
                      pose_text(pair->pose_a).text, tp_describe_shape(pair->b.type)->name,
                      pose_text(pair->pose_b).text);
  free(difference);
  validator->compared += expected.point_count > 0;
}

// ---- Solvers

static const char *kind_of_row(const tp_row *row) {
  if (row->normal_row >= 0) return "friction";
  if (row->softness > 0) return "a soft row";
  if (row->low == 0) return "a contact's normal or a limit";
  return isinf(row->high) ? "a joint" : "a motor";
}

static void compare_systems(Validator *validator, const tp_system *found,
                            const tp_system *expected) {
  float fastest = 0;
  for (int i = 0; i < expected->body_count; i++)
    fastest = fmaxf(fastest, glms_vec3_norm(expected->bodies[i].velocity) +
                                 glms_vec3_norm(expected->bodies[i].angular_velocity));
  const float tolerance = SOLVER_TOLERANCE * (1 + fastest);

  for (int i = 0; i < expected->row_count; i++) {
    const tp_row *row = &expected->rows[i];
    float impulse = found->rows[i].impulse;
    if (!(fabsf(impulse - row->impulse) <=
          tolerance * row->effective_mass + SOLVER_TOLERANCE * fabsf(row->impulse)))
      record_difference(
          validator,
          "row %d (%s, between %s and %s) has the impulse %.7g, where the built-in gives %.7g", i,
          kind_of_row(row), name_of(validator, expected->bodies[row->a].body).text,
          name_of(validator, expected->bodies[row->b].body).text, impulse, row->impulse);
  }
  for (int i = 0; i < expected->body_count; i++) {
    const tp_solver_body *body = &expected->bodies[i];
    compare_vectors(validator, body->body, "velocity", found->bodies[i].velocity, body->velocity,
                    tolerance);
    compare_vectors(validator, body->body, "angular velocity", found->bodies[i].angular_velocity,
                    body->angular_velocity, tolerance);
  }
}

static void validate_solver(void *context, tp_system *system) {
  Validator *validator = context;
  const tp_system found = *system;
  tp_system expected = *system;
  expected.bodies = duplicate(found.bodies, (size_t)found.body_count, sizeof *found.bodies);
  expected.rows = duplicate(found.rows, (size_t)found.row_count, sizeof *found.rows);
  tp_solve_rows(&expected);
  validator->plugin->solve(validator->plugin->context, system);
  compare_systems(validator, &found, &expected);
  validator->compared += found.row_count;
  free(expected.bodies);
  free(expected.rows);
}

tp_plugin validating_plugin(Validator *validator, tp_algorithm_kind kind) {
  const tp_plugin *validated = validator->plugin;
  return (tp_plugin){.version = TP_PLUGIN_VERSION,
                     .name = validated->name,
                     .context = validator,
                     .integrate = kind == TP_KIND_INTEGRATOR ? validate_integrator : NULL,
                     .find_pairs = kind == TP_KIND_BROADPHASE ? validate_broad_phase : NULL,
                     .shapes = {validated->shapes[0], validated->shapes[1]},
                     .collide = kind == TP_KIND_NARROWPHASE ? validate_shapes : NULL,
                     .solve = kind == TP_KIND_SOLVER ? validate_solver : NULL};
}
