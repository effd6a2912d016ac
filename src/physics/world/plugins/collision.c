// Calling a plugin's broad phase or its collision of two shapes.
#include "physics/world/plugins/plugins.h"

#define PLUGIN_NORMAL_ERROR 0.01f // how far the length of a plugin's normal may be from 1

// ---- The built-in broad phase, in a plugin's form

typedef struct Seeker {
  tp_pair_search *search;
  int box;
} Seeker;

static bool report_later_box(void *context, int other) {
  Seeker *seeker = context;
  if (seeker->box < other) seeker->search->report(seeker->search, seeker->box, other);
  return true;
}

tp_status tp_search_pairs(tp_pair_search *search) {
  Tree tree = {0};
  bool built = search->count == 0 || tree_build(&tree, search->boxes, search->count);
  for (int i = 0; built && i < search->count; i++)
    tree_query(&tree, search->boxes[i], report_later_box, &(Seeker){search, i});
  tree_free(&tree);
  return built ? TP_OK : TP_OUT_OF_MEMORY;
}

// ---- A plugin's broad phase

typedef struct Findings {
  tp_world *world;
  ARRAY(tp_aabb) boxes;
  HandleArray bodies;
  bool has_bad_pair;
  int bad_pair[2];
} Findings;

static void take_pair(tp_pair_search *search, int first, int second) {
  Findings *found = search->engine;
  int count = found->boxes.count;
  if (first < 0 || first >= count || second < 0 || second >= count || first == second) {
    if (!found->has_bad_pair) found->bad_pair[0] = first, found->bad_pair[1] = second;
    found->has_bad_pair = true;
    return;
  }
  tp_world *world = found->world;
  int a = (int)found->bodies.items[first < second ? first : second].index;
  int b = (int)found->bodies.items[first < second ? second : first].index;
  if (aabbs_overlap(found->boxes.items[first], found->boxes.items[second]) &&
      may_collide(world, a, b) && pair_between(world, a, b) == NONE)
    grew(world, PUSH(world->new_pairs, (BodyPair){a, b}));
}

static int by_bodies(const void *first, const void *second) {
  const BodyPair *p = first, *q = second;
  return p->a != q->a ? p->a - q->a : p->b - q->b;
}

static void sort_without_repeats(BodyPairArray *pairs) {
  if (pairs->count == 0) return;
  qsort(pairs->items, (size_t)pairs->count, sizeof *pairs->items, by_bodies);
  int kept = 1;
  for (int i = 1; i < pairs->count; i++)
    if (by_bodies(&pairs->items[kept - 1], &pairs->items[i]))
      pairs->items[kept++] = pairs->items[i];
  pairs->count = kept;
}

static bool no_pair(const void *context, int a, int b) {
  (void)context, (void)a, (void)b;
  return false;
}

// The built-in broad phase keeps its tree in order for queries. It is told that every body is new,
// so that if it takes over again it finds whatever the plugin missed.
static bool gather_boxes(tp_world *world, Findings *found) {
  int64_t tests;
  if (!broadphase_find_pairs(world->broad, TP_TREE, world->pool, no_pair, NULL, &world->new_pairs,
                             &tests))
    return false;
  for (int i = 0; i < world->bodies.count; i++) {
    if (!is_live(&world->bodies.items[i])) continue;
    reoffer_pairs(world, i);
    broadphase_refresh(world->broad, i);
    if (!PUSH(found->boxes, world->bounds.items[i].fat) ||
        !PUSH(found->bodies, body_handle(world, i)))
      return false;
  }
  return true;
}

bool plugin_finds_pairs(tp_world *world) {
  const tp_plugin *plugin = find_plugin(world, TP_KIND_BROADPHASE);
  if (!plugin) return false;
  Findings found = {.world = world};
  if (grew(world, gather_boxes(world, &found))) {
    tp_pair_search search = {.count = found.boxes.count,
                             .boxes = found.boxes.items,
                             .report = take_pair,
                             .bodies = found.bodies.items,
                             .engine = &found};
    plugin->find_pairs(plugin->context, &search);
    world->ledger.stats.bounds_tests = search.tests;
    sort_without_repeats(&world->new_pairs);
  }
  if (found.has_bad_pair)
    reject_plugin(world, TP_KIND_BROADPHASE, NONE,
                  "reported the pair (%d, %d), which should be two different indices from 0 to %d",
                  found.bad_pair[0], found.bad_pair[1], found.boxes.count - 1);
  FREE_ARRAY(found.boxes);
  FREE_ARRAY(found.bodies);
  return !found.has_bad_pair;
}

// ---- A plugin's narrow phase

static bool check_manifold(tp_world *world, const tp_shape_pair *pair, const tp_manifold *found) {
  const tp_algorithm_kind kind = TP_KIND_NARROWPHASE;
  int body = (int)pair->body_a.index;
  if (found->point_count < 0 || found->point_count > TP_MANIFOLD_POINTS)
    return reject_plugin(world, kind, body, "gave a point_count of %d, which should be 0 to %d",
                         found->point_count, TP_MANIFOLD_POINTS);
  vec3s n = found->normal;
  if (found->point_count > 0 && !(fabsf(length(n) - 1) <= PLUGIN_NORMAL_ERROR))
    return reject_plugin(world, kind, body, "gave the normal (%g, %g, %g), whose length is not 1",
                         n.x, n.y, n.z);
  for (int i = 0; i < found->point_count; i++) {
    vec3s at = found->points[i].position;
    float separation = found->points[i].separation;
    if (!(length(at) + fabsf(separation) <= 4 * TP_MAX_COORDINATE))
      return reject_plugin(world, kind, body,
                           "gave the point (%g, %g, %g) with the separation %g, which is not "
                           "finite or is outside the world",
                           at.x, at.y, at.z, separation);
  }
  return true;
}

bool plugin_collides(tp_world *world, BodyPair bodies, Collider a, Collider b, float margin,
                     NarrowScratch *scratch) {
  const tp_plugin *plugin = find_plugin(world, TP_KIND_NARROWPHASE);
  if (!plugin) return false;
  const tp_shape_type *types = plugin->shapes;
  bool in_order = a.shape->type == types[0] && b.shape->type == types[1];
  if (!in_order && !(b.shape->type == types[0] && a.shape->type == types[1])) return false;

  Collider first = in_order ? a : b, second = in_order ? b : a;
  tp_shape_pair pair = {.a = *first.shape,
                        .b = *second.shape,
                        .pose_a = first.pose,
                        .pose_b = second.pose,
                        .margin = margin,
                        .body_a = body_handle(world, in_order ? bodies.a : bodies.b),
                        .body_b = body_handle(world, in_order ? bodies.b : bodies.a)};
  tp_manifold found = {0};
  plugin->collide(plugin->context, &pair, &found);
  if (!check_manifold(world, &pair, &found)) return false;

  scratch->manifolds.count = 0;
  if (found.point_count == 0) return true;
  found.normal = scale(found.normal, (in_order ? 1 : -1) / length(found.normal));
  return grew(world, PUSH(scratch->manifolds, found));
}
