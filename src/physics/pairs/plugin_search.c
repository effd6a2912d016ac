// Calling a plugin's broad phase .
#include "physics/pairs/pairs.h"

// ---- The built-in broad phase, in a plugin's form

typedef struct BoxQuery {
  tp_pair_search *search;
  int box;
} BoxQuery;

static bool report_later_box(void *context, int other) {
  BoxQuery *query = context;
  if (query->box < other) query->search->report(query->search, query->box, other);
  return true;
}

tp_status tp_search_pairs(tp_pair_search *search) {
  Tree tree = {0};
  bool built = search->count == 0 || tree_build(&tree, search->boxes, search->count);
  for (int i = 0; built && i < search->count; i++)
    tree_query(&tree, search->boxes[i], report_later_box, &(BoxQuery){search, i});
  tree_free(&tree);
  return built ? TP_OK : TP_OUT_OF_MEMORY;
}

// ---- A plugin's broad phase

typedef struct PluginSearch {
  const StepContext *context;
  const BodySet *bodies;
  const JointSet *joints;
  PairSet *pairs;
  ARRAY(tp_aabb) boxes;
  HandleArray handles; // the body of each box
  bool has_bad_pair;
  int bad_pair[2];
} PluginSearch;

static void take_pair(tp_pair_search *search, int first, int second) {
  PluginSearch *found = search->engine;
  int count = found->boxes.count;
  if (first < 0 || first >= count || second < 0 || second >= count || first == second) {
    if (!found->has_bad_pair) found->bad_pair[0] = first, found->bad_pair[1] = second;
    found->has_bad_pair = true;
    return;
  }

  int a = (int)found->handles.items[first < second ? first : second].index;
  int b = (int)found->handles.items[first < second ? second : first].index;
  if (aabbs_overlap(found->boxes.items[first], found->boxes.items[second]) &&
      may_collide(found->bodies, found->joints, a, b) &&
      pair_between(found->bodies, found->pairs, a, b) == NONE)
    check_alloc(found->context, PUSH(found->pairs->found, (BodyPair){a, b}));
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

// The built-in broad phase still runs, to keep its tree up to date for queries. Every body is then
// marked as new, so that if it takes over again it finds any pairs that the plugin missed.
static bool gather_boxes(BroadPhase *broad, BoundsSet *bounds, PluginSearch *found) {
  int64_t tests;
  if (!broadphase_find_pairs(broad, TP_TREE, found->context->pool, no_pair, NULL,
                             &found->pairs->found, &tests))
    return false;
  for (int i = 0; i < found->bodies->count; i++) {
    if (!is_live(&found->bodies->items[i])) continue;
    refilter_pairs(found->context, broad, bounds, found->pairs, i);
    broadphase_refresh(broad, i);
    if (!PUSH(found->boxes, bounds->items[i].fat) ||
        !PUSH(found->handles, body_handle(found->bodies, i)))
      return false;
  }
  return true;
}

bool plugin_finds_pairs(const StepContext *context, const BodySet *bodies, const JointSet *joints,
                        PluginSet *plugins, BroadPhase *broad, BoundsSet *bounds, PairSet *pairs) {
  const tp_plugin *plugin = find_plugin(context, plugins, TP_KIND_BROADPHASE);
  if (!plugin) return false;
  PluginSearch found = {.context = context, .bodies = bodies, .joints = joints, .pairs = pairs};
  if (check_alloc(context, gather_boxes(broad, bounds, &found))) {
    tp_pair_search search = {.count = found.boxes.count,
                             .boxes = found.boxes.items,
                             .report = take_pair,
                             .bodies = found.handles.items,
                             .engine = &found};
    plugin->find_pairs(plugin->context, &search);
    pairs->bounds_tests = search.tests;
    sort_without_repeats(&pairs->found);
  }
  if (found.has_bad_pair)
    reject_plugin(context, plugins, TP_KIND_BROADPHASE, (tp_body){0},
                  "reported the pair (%d, %d), which should be two different indices from 0 to %d",
                  found.bad_pair[0], found.bad_pair[1], found.boxes.count - 1);
  FREE_ARRAY(found.boxes);
  FREE_ARRAY(found.handles);
  return !found.has_bad_pair;
}
