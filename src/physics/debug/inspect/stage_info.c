// What each stage does under the world's settings, in a sentence, and what it counted.
#include "physics/debug/inspect/inspect.h"
#include "physics/solver/solver.h"
#include "physics/topple_stages.h"

typedef struct StageText {
  const char *algorithm, *source, *sentence;
} StageText;

#define PLUGIN_HEADER "src/physics/topple_plugin.h"

static const StageText forces = {
    "Newton's second law", "src/physics/bodies/forces.c",
    "Gravity and applied forces become accelerations, and each body's motion is predicted."};

static const StageText bounds = {
    "fat bounding boxes", "src/physics/bodies/bounds.c",
    "Each body gets a box around its predicted motion. That lies inside a larger box, which is "
    "replaced only when the body leaves it."};

static const StageText broadphases[] = {
    [TP_TREE] = {"AABB tree", "src/physics/broadphase/tree_pairs.c",
                 "Boxes that changed go down a tree of boxes, skipping every branch that they "
                 "miss, to find the pairs that might touch."},
    [TP_SWEEP] = {"sweep and prune", "src/physics/broadphase/sweep_and_prune.c",
                  "Boxes are sorted along one axis, and only those that overlap along it are "
                  "tested, to find the pairs that might touch."},
    [TP_BRUTE] = {"brute force", "src/physics/broadphase/brute_force.c",
                  "Every box is tested against every other, to find the pairs that might touch."},
    [TP_PLUGIN_BROADPHASE] = {
        "plugin", PLUGIN_HEADER,
        "The plugin is given every box, and reports the pairs that overlap."}};

static const StageText narrowphases[] = {
    [TP_BEST_FIT] = {"the best test for each pair", "src/physics/collision/dispatch/collide.c",
                     "Each pair's real shapes are tested, by the method that suits them, for a "
                     "normal and up to four points of contact."},
    [TP_SAT] = {"separating axes", "src/physics/collision/convex/sat.c",
                "Each pair is searched for an axis that separates it. The axis of least overlap is "
                "the normal, and clipping two faces gives the points."},
    [TP_GJK] = {"GJK and EPA", "src/physics/collision/convex/gjk.c",
                "GJK moves a simplex towards the origin to find each pair's distance. If they "
                "overlap, EPA grows it to find the depth."},
    [TP_PLUGIN_NARROWPHASE] = {"plugin", PLUGIN_HEADER,
                               "The plugin finds the contacts of its pair of shapes, and the "
                               "built-in tests find the rest."}};

static const StageText islands = {
    "union-find", "src/physics/islands/islands.c",
    "Bodies that touch or are joined are gathered into islands, each of "
    "which is solved and put to sleep as one."};

static const StageText solvers[] = {
    [TP_SOFT_STEP] = {"soft step", "src/physics/solver/soft_step/soft_step.c",
                      "Each sub-step applies gravity, solves every constraint once as a stiff "
                      "spring, moves the bodies, and relaxes what the springs added."},
    [TP_SEQUENTIAL_IMPULSE] =
        {"sequential impulses", "src/physics/solver/reference/sequential_impulse.c",
         "Each iteration gives every row in turn the impulse that would satisfy it alone. That "
         "disturbs the other rows a little less each time."},
    [TP_PGS] = {"projected Gauss-Seidel", "src/physics/solver/reference/pgs.c",
                "All rows make one matrix equation in the impulses. Each iteration solves every "
                "row for its own impulse, and clamps that to its bounds."},
    [TP_PLUGIN_SOLVER] = {"plugin", PLUGIN_HEADER,
                          "Each iteration hands the plugin every row, for it to correct the "
                          "impulses and velocities."}};

static const StageText poses = {
    "position update and sleep", "src/physics/poses/poses.c",
    "Each body moves as the solver has found that it should, and islands "
    "that have rested for long enough fall asleep."};

static void set_text(tp_stage_facts *info, StageText text, const char *plugin_name) {
  info->algorithm = plugin_name ? plugin_name : text.algorithm;
  info->source = text.source;
  info->sentence = text.sentence;
}

static void count(tp_stage_facts *info, int64_t value, const char *one, const char *many) {
  info->counts[info->count_count++] = (tp_count){value == 1 ? one : many, value};
}

static void count_forces(const tp_world *world, tp_stage_facts *info) {
  int with_force = 0;
  for (int i = 0; i < world->bodies.awake.count; i++)
    with_force += world->bodies.items[world->bodies.awake.items[i]].has_force;
  count(info, world->bodies.awake.count, "body awake", "bodies awake");
  if (with_force) count(info, with_force, "with an applied force", "with applied forces");
}

static void count_bounds(const tp_world *world, tp_stage_facts *info) {
  int refitted = 0;
  for (int i = 0; i < world->bodies.awake.count; i++) {
    const Bounds *of_body = &world->bounds.items[world->bodies.awake.items[i]];
    refitted += of_body->needs_narrow_phase || of_body->moved;
  }
  count(info, refitted, "box refitted", "boxes refitted");
  count(info, world->bodies.live_count - refitted, "kept", "kept");
}

static void count_triangle(void *context, int body, const vec3s corners[3]) {
  (void)body, (void)corners;
  ++*(int64_t *)context;
}

static void count_manifolds(const tp_world *world, tp_stage_facts *info) {
  int64_t triangles = 0, contacts = 0, points = 0;
  for (int i = 0; i < world->pairs.active.count; i++)
    visit_near_triangles(world, world->pairs.active.items[i].pair, count_triangle, &triangles);
  for (int i = 0; i < world->graph.edges.count; i++) {
    contacts += !is_joint(&world->graph.edges.items[i]);
    points += world->graph.edges.items[i].points;
  }
  count(info, world->pairs.active.count, "pair awake", "pairs awake");
  if (triangles) count(info, triangles, "triangle", "triangles");
  count(info, contacts, "manifold", "manifolds");
  count(info, points, "point", "points");
}

static void count_impulses(const tp_world *world, tp_stage_facts *info) {
  int joints = 0;
  for (int i = 0; i < world->graph.edges.count; i++)
    joints += is_joint(&world->graph.edges.items[i]);
  count(info, world->graph.edges.count - joints, "contact", "contacts");
  count(info, joints, "joint", "joints");
  if (world->context.settings.solver == TP_SOFT_STEP) {
    count(info, world->islands.color_count, "colour", "colours");
    count(info, world->islands.max_substeps, "sub-step", "sub-steps");
    return;
  }
  if (world->solver.has_rows)
    count(info, world->solver.reference.velocities.rows.count, "row", "rows");
  count(info, world->context.settings.iterations, "iteration", "iterations");
}

static void count_poses(const tp_world *world, tp_stage_facts *info) {
  int slept = 0;
  for (int i = 0; i < world->moves.moved.count; i++) {
    const Body *body = find_body(&world->bodies, world->moves.moved.items[i]);
    slept += body && is_dynamic(body) && !is_awake(body);
  }
  count(info, world->moves.moved.count, "body moved", "bodies moved");
  count(info, slept, "fell asleep", "fell asleep");
}

static const char *chosen_plugin(const tp_world *world, tp_algorithm_kind kind, bool chosen) {
  return chosen ? tp_plugin_name(world, kind) : NULL;
}

tp_stage_facts tp_describe_stage(const tp_world *world, tp_stage stage) {
  if (!world) return (tp_stage_facts){.name = "", .algorithm = "", .sentence = "", .source = ""};
  const tp_settings *settings = &world->context.settings;
  const tp_stats stats = tp_get_stats(world);
  tp_stage_facts info = {.name = tp_stage_name(stage)};
  switch (stage) {
  case TP_STAGE_FORCES:
    set_text(&info, forces, NULL);
    count_forces(world, &info);
    break;
  case TP_STAGE_BOUNDS:
    set_text(&info, bounds, NULL);
    count_bounds(world, &info);
    break;
  case TP_STAGE_PAIRS:
    set_text(
        &info, broadphases[settings->broadphase],
        chosen_plugin(world, TP_KIND_BROADPHASE, settings->broadphase == TP_PLUGIN_BROADPHASE));
    count(&info, stats.bounds_tests, "box test", "box tests");
    count(&info, stats.pairs, "pair", "pairs");
    count(&info, world->pairs.found.count, "new", "new");
    break;
  case TP_STAGE_MANIFOLDS:
    set_text(
        &info, narrowphases[settings->narrowphase],
        chosen_plugin(world, TP_KIND_NARROWPHASE, settings->narrowphase == TP_PLUGIN_NARROWPHASE));
    count_manifolds(world, &info);
    break;
  case TP_STAGE_ISLANDS:
    set_text(&info, islands, NULL);
    count(&info, stats.islands, "island", "islands");
    count(&info, world->graph.edges.count, "constraint", "constraints");
    break;
  case TP_STAGE_IMPULSES:
    set_text(&info, solvers[settings->solver],
             chosen_plugin(world, TP_KIND_SOLVER, settings->solver == TP_PLUGIN_SOLVER));
    count_impulses(world, &info);
    break;
  case TP_STAGE_POSES:
    set_text(&info, poses, NULL);
    count_poses(world, &info);
    break;
  default:
    set_text(&info, (StageText){"", "", ""}, NULL);
  }
  return info;
}
