#include "scene/build/world.h"
#include "base/hash_map.h"
#include "base/keywords.h"
#include "base/memory.h"
#include "scene/build/controls.h"
#include "scene/build/roles.h"
#include "scene/build/soft.h"
#include "scene/model/poses.h"
#include "scene/model/shape.h"

#include "physics/topple_math.h"
#include <cglm/struct.h>
#include <stdlib.h>

// The engine stores a body's centre of mass, so the origin that it reports has a rounding error.
// This is that error as a fraction of the coordinates' size: about four float epsilons.
#define POSITION_ROUNDING 5e-7f
#define ROTATION_ROUNDING 1e-5f // Normalising a quaternion changes it by less than this.

// An overlap gets a warning if it exceeds this fraction of the thinner body's thickness. The solver
// removes a shallower one without a visible jump.
#define DEEP_OVERLAP_FRACTION 0.2f
#define MAX_OVERLAP_WARNINGS 20 // One wrong `repeat` could otherwise give thousands.
#define MAX_NEIGHBORS 64 // bodies examined around each body; this bounds the time in a dense pile

static SourceLocation body_location(const Scene *scene, const SceneBody *body) {
  return (SourceLocation){scene->path, body->line, body->column};
}

static tp_body handle_of(const Scene *scene, const SceneHandles *handles, uint32_t id) {
  int index = scene_body_index(scene, id);
  return index < 0 ? (tp_body){0} : handles->bodies[index];
}

static bool add_forces(tp_world *world, const Scene *scene, const SceneHandles *handles,
                       Diagnostics *diagnostics) {
  tp_status status = TP_OK;
  for (int i = 0; i < scene->body_count && !status; i++)
    status = tp_set_fluid_coefficients(world, handles->bodies[i], scene->bodies[i].fluid);
  for (int i = 0; i < scene->forces.count && !status; i++) {
    tp_force_def def = scene->forces.items[i].def;
    def.body = handle_of(scene, handles, scene->forces.items[i].body);
    if (!tp_add_force(world, &def).generation) status = tp_last_error(world);
  }
  if (status)
    add_error(diagnostics, (SourceLocation){.file = scene->path}, "%s", tp_status_text(status));
  return !status;
}

static tp_joint_spec spec_in_world(const Scene *scene, const SceneHandles *handles, int index) {
  const SceneJoint *joint = &scene->joints[index];
  tp_joint_spec spec = joint->spec;
  spec.def.a = handle_of(scene, handles, joint->a);
  spec.def.b = handle_of(scene, handles, joint->b);
  for (int i = 0; i < 2; i++) {
    int geared = scene_joint_index(scene, joint->geared[i]);
    *(i ? &spec.joint_b : &spec.joint_a) = geared < 0 ? (tp_joint){0} : handles->joints[geared];
  }
  return spec;
}

static bool check_joint(const Scene *scene, int index, tp_status status, Diagnostics *diagnostics) {
  const SceneJoint *joint = &scene->joints[index];
  if (status)
    add_error(diagnostics, (SourceLocation){scene->path, joint->line, joint->column},
              "joint %d: %s", index + 1, tp_status_text(status));
  return status == TP_OK;
}

static bool precedes_its_joints(const SceneJoint *gear) {
  return gear->geared[0] > gear->id || gear->geared[1] > gear->id;
}

// Joint i gets slot i. A gear that comes before its joints keeps its slot with a stand-in.
static bool add_joints(tp_world *world, const Scene *scene, SceneHandles *handles,
                       Diagnostics *diagnostics) {
  for (int i = 0; i < scene->joint_count; i++) {
    tp_joint_spec spec = spec_in_world(scene, handles, i);
    if (precedes_its_joints(&scene->joints[i])) {
      spec = tp_default_joint_spec(TP_BALL);
      spec.def.a = tp_body_at(world, 0);
    }
    handles->joints[i] = tp_add_joint_spec(world, &spec);
    tp_status status = handles->joints[i].generation ? TP_OK : tp_last_error(world);
    if (!check_joint(scene, i, status, diagnostics)) return false;
  }
  for (int i = 0; i < scene->joint_count; i++) {
    if (!precedes_its_joints(&scene->joints[i])) continue;
    tp_joint_spec spec = spec_in_world(scene, handles, i);
    if (!check_joint(scene, i, tp_set_joint_spec(world, handles->joints[i], &spec), diagnostics))
      return false;
  }
  return true;
}

static bool fill_world(tp_world *world, const Scene *scene, SceneHandles *handles,
                       Diagnostics *diagnostics) {
  SourceLocation file = {.file = scene->path};
  tp_status status = tp_set_settings(world, &scene->settings);
  if (status) {
    add_error(diagnostics, file, "%s", tp_status_text(status));
    return false;
  }
  for (int i = 0; i < scene->body_count; i++) {
    handles->bodies[i] = tp_add_body(world, &scene->bodies[i].def);
    status = tp_last_error(world);
    if (!status) status = apply_roles(world, handles->bodies[i], &scene->bodies[i].roles);
    if (!status) continue;
    add_error(diagnostics, body_location(scene, &scene->bodies[i]), "%s", tp_status_text(status));
    return false;
  }
  return add_joints(world, scene, handles, diagnostics) &&
         add_forces(world, scene, handles, diagnostics);
}

tp_world *build_world(const Scene *scene, SceneHandles *handles, Diagnostics *diagnostics) {
  SceneHandles made = {allocate(scene->body_count, sizeof(tp_body)),
                       allocate(scene->joint_count, sizeof(tp_joint))};
  tp_world *world = tp_create_world();
  if (!world) add_error(diagnostics, (SourceLocation){0}, "%s", tp_status_text(TP_OUT_OF_MEMORY));
  if (world && !(fill_world(world, scene, &made, diagnostics) &&
                 build_soft_bodies(world, scene, diagnostics))) {
    tp_destroy_world(world);
    world = NULL;
  }
  if (world) apply_controls(world, scene, &made, 0);
  if (!world || !handles) free_scene_handles(&made);
  if (handles) *handles = made;
  return world;
}

void free_scene_handles(SceneHandles *handles) {
  free(handles->bodies);
  free(handles->joints);
  *handles = (SceneHandles){0};
}

static bool has_moved(const SceneBody *body, const tp_body_state *state) {
  float magnitude =
      glms_vec3_norm(state->center) + 4 * glms_vec3_distance(state->center, state->pose.position);
  versors rotation_change = state->pose.rotation;
  for (int i = 0; i < 4; i++) rotation_change.raw[i] -= body->def.rotation.raw[i];
  return glms_vec3_distance(state->pose.position, body->def.position) >
             POSITION_ROUNDING * magnitude ||
         sqrtf(tp_quat_dot(rotation_change, rotation_change)) > ROTATION_ROUNDING;
}

void capture_body(SceneBody *body, const tp_world *world, tp_body handle) {
  tp_body_state state;
  if (tp_get_state(world, handle, &state) != TP_OK) return;
  if (has_moved(body, &state)) {
    body->def.position = state.pose.position;
    body->def.rotation = state.pose.rotation;
  }
  body->def.velocity = state.velocity;
  body->def.angular_velocity = state.angular_velocity;
}

// A saved scene starts at time 0, so a push must carry on from where the world's clock has got to.
static void advance_push(tp_force_def *push, double time) {
  if (push->type != TP_PUSH || time == 0) return;
  push->from = (float)fmax(push->from - time, 0);
  if (push->until != TP_AUTO) push->until = (float)fmax(push->until - time, 0);
  if (push->frequency > 0)
    push->phase = (float)remainder(push->phase + 2 * GLM_PI * push->frequency * time, 2 * GLM_PI);
}

void capture_world(Scene *scene, const tp_world *world, const SceneHandles *handles) {
  scene->settings = tp_get_settings(world);
  capture_soft_bodies(scene, world);
  int kept = 0;
  for (int i = 0; i < scene->body_count; i++) {
    capture_body(&scene->bodies[i], world, handles->bodies[i]);
    if (tp_body_exists(world, handles->bodies[i]))
      scene->bodies[kept++] = scene->bodies[i];
    else
      free_scene_body(&scene->bodies[i]);
  }
  scene->body_count = kept;
  kept = 0;
  for (int i = 0; i < scene->joint_count; i++) {
    if (tp_joint_exists(world, handles->joints[i]))
      scene->joints[kept++] = scene->joints[i];
    else
      free_scene_joint(&scene->joints[i]);
  }
  scene->joint_count = kept;
  for (int i = scene->forces.count - 1; i >= 0; i--) {
    SceneForce *force = &scene->forces.items[i];
    advance_push(&force->def, tp_get_stats(world).time);
    if (force->body && scene_body_index(scene, force->body) < 0)
      remove_force(&scene->forces, force->id);
  }
}

// ---- Overlaps -----------------------------------------------------------------------------------

static float thickness(const SceneBody *body) {
  if (!shape_type_has(body->shape.type, TP_SHAPE_HAS_VOLUME)) return INFINITY;
  tp_aabb bounds = tp_shape_bounds(&body->def.shape, POSE_IDENTITY);
  return glms_vec3_min(glms_vec3_sub(bounds.upper, bounds.lower));
}

static float overlap_of(const SceneBody *a, const SceneBody *b) {
  tp_manifold manifolds[8];
  int count = tp_collide(&a->def.shape, body_pose(a), &b->def.shape, body_pose(b), 0, manifolds, 8);
  float depth = 0;
  for (int i = 0; i < count && i < 8; i++)
    for (int k = 0; k < manifolds[i].point_count; k++)
      depth = fmaxf(depth, -manifolds[i].points[k].separation);
  return depth;
}

static HashMap pairs_that_never_collide(const Scene *scene, const tp_world *world) {
  HashMap pairs = {0};
  for (int i = 0; i < scene->joint_count; i++) {
    tp_joint_def def; // Only the world knows the bodies of a gear.
    if (tp_get_joint(world, tp_joint_at(world, i), &def) || def.collide || !def.b.generation)
      continue;
    uint32_t a = scene->bodies[def.a.index].id, b = scene->bodies[def.b.index].id;
    *hash_map_insert(&pairs, (uint32_t[]){a, b}, 2 * sizeof(uint32_t)) = i;
    *hash_map_insert(&pairs, (uint32_t[]){b, a}, 2 * sizeof(uint32_t)) = i;
  }
  return pairs;
}

// Returns the index of a body that this dynamic body overlaps deeply, or -1. An overlap between two
// dynamic bodies is reported only for the later of them.
static int find_overlap(const Scene *scene, const tp_world *world, const HashMap *joined, int index,
                        float *depth) {
  const SceneBody *body = &scene->bodies[index];
  tp_filter filter = tp_default_filter();
  filter.mask = body->def.mask;
  tp_body neighbors[MAX_NEIGHBORS];
  int count =
      tp_overlap_shape(world, &body->def.shape, body_pose(body), &filter, neighbors, MAX_NEIGHBORS);
  for (int i = 0; i < count && i < MAX_NEIGHBORS; i++) {
    const SceneBody *other = &scene->bodies[neighbors[i].index];
    if (other >= body && other->def.type == TP_DYNAMIC) continue;
    if (!(other->def.mask & body->def.group)) continue;
    if (body->roles.is_sensor || other->roles.is_sensor) continue;
    if (hash_map_find(joined, (uint32_t[]){body->id, other->id}, 2 * sizeof(uint32_t)) >= 0)
      continue;
    *depth = overlap_of(body, other);
    if (*depth > DEEP_OVERLAP_FRACTION * fminf(thickness(body), thickness(other)))
      return (int)neighbors[i].index;
  }
  return -1;
}

void warn_of_overlaps(const Scene *scene, const tp_world *world, Diagnostics *diagnostics) {
  HashMap joined = pairs_that_never_collide(scene, world);
  int warnings = 0;
  for (int i = 0; i < scene->body_count && warnings < MAX_OVERLAP_WARNINGS; i++) {
    const SceneBody *body = &scene->bodies[i];
    float depth = 0;
    int other = body->def.type == TP_DYNAMIC ? find_overlap(scene, world, &joined, i, &depth) : -1;
    if (other < 0) continue;
    char labels[2][BODY_LABEL_SIZE];
    add_warning(diagnostics, body_location(scene, body),
                "'%s' starts %.3g m inside '%s' (line %d), so they will spring apart; a position "
                "is that of a body's middle%s",
                excerpt(body_label(body, i, labels[0])).text, depth,
                excerpt(body_label(&scene->bodies[other], other, labels[1])).text,
                scene->bodies[other].line,
                ++warnings == MAX_OVERLAP_WARNINGS ? " (further overlaps are not listed)" : "");
  }
  free_hash_map(&joined);
}
