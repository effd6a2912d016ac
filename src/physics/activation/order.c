// The step's lists are sorted by position every few steps, so that neighbours in the world are
// neighbours in memory. A loop then finds its data in the cache, and each worker stays in a region
// of its own and seldom fetches from the others' caches.
//
// The key is a Morton code (1966): the interleaved bits of the two horizontal coordinates. Height
// is left out, so that each region gets part of the busy top of a heap and part of its quiet
// bottom.
#include "physics/activation/activation.h"

#include <string.h>

enum {
  STEPS_BETWEEN = 16, // between two sorts: few bodies change their neighbours sooner
  MIN_BODIES = 512,   // fewer bodies fit in the cache in any order
  BITS = 6,           // for each coordinate, which makes a grid of 64 x 64 cells
  KEYS = 1 << 2 * BITS
};

// An in-place counting sort of `count` items. Each key is first replaced by its item's destination.
// An item that is put there displaces another, and so on until the cycle closes.
__attribute__((always_inline)) static inline void sort_by_keys(int *keys, void *items, int count,
                                                               size_t size) {
  int starts[KEYS + 1] = {0};
  for (int i = 0; i < count; i++) starts[keys[i] + 1]++;
  for (int key = 1; key < KEYS; key++) starts[key] += starts[key - 1];
  for (int i = 0; i < count; i++) keys[i] = starts[keys[i]]++;

  char held[sizeof(ConstraintEdge)], displaced[sizeof held];
  for (int i = 0; i < count; i++) {
    memcpy(held, (char *)items + (size_t)i * size, size);
    for (int to = keys[i], next; keys[to] != to; to = next) {
      char *place = (char *)items + (size_t)to * size;
      memcpy(displaced, place, size);
      memcpy(place, held, size);
      memcpy(held, displaced, size);
      next = keys[to];
      keys[to] = to;
    }
  }
}

_Static_assert(sizeof(ActivePair) <= sizeof(ConstraintEdge),
               "an edge is the largest item that is sorted");

static void sort_bodies(vec3s gravity, BodySet *set, SortScratch *scratch) {
  Body *bodies = set->items;
  int *awake = set->awake.items, count = set->awake.count;
  tp_aabb all = {bodies[awake[0]].center, bodies[awake[0]].center};
  for (int i = 1; i < count; i++)
    all = aabb_union(all, (tp_aabb){bodies[awake[i]].center, bodies[awake[i]].center});

  vec3s strength = absolute(gravity), size = sub(all.upper, all.lower);
  int up = strength.x > glm_max(strength.y, strength.z) ? 0 : strength.z > strength.y ? 2 : 1;
  int longer = (up + 1) % 3, shorter = (up + 2) % 3;
  // Swapping the axes gives every worker a different region, so only a clear difference does it.
  if (size.raw[shorter] > 1.25f * size.raw[longer]) longer = shorter;
  shorter = 3 - up - longer;
  float cells =
      (1 << BITS) / (1.001f * glm_max(size.raw[longer], size.raw[shorter]) + TP_MIN_LENGTH);

  for (int i = 0; i < count; i++) {
    vec3s cell = scale(sub(bodies[awake[i]].center, all.lower), cells);
    int u = (int)cell.raw[longer], v = (int)cell.raw[shorter], key = 0;
    for (int bit = 0; bit < BITS; bit++)
      key |= (u >> bit & 1) << (2 * bit + 1) | (v >> bit & 1) << 2 * bit;
    scratch->keys.items[i] = scratch->body_keys.items[awake[i]] = key;
  }
  sort_by_keys(scratch->keys.items, awake, count, sizeof *awake);
  for (int i = 0; i < count; i++) bodies[awake[i]].awake_index = i;
}

typedef struct SortTask {
  PairSet *pairs;
  ConstraintGraph *graph;
  SortScratch *scratch;
} SortTask;

static void sort_pairs(const SortTask *task, int *keys) {
  const int *body_keys = task->scratch->body_keys.items;
  ActivePair *active = task->pairs->active.items;
  int count = task->pairs->active.count;
  for (int i = 0; i < count; i++) // A body that is not awake has the key 0.
    keys[i] = body_keys[active[i].b] ? body_keys[active[i].b] : body_keys[active[i].a];
  sort_by_keys(keys, active, count, sizeof *active);
  for (int i = 0; i < count; i++) task->pairs->items[active[i].pair].active_index = i;
}

static void sort_edges(const SortTask *task, int *keys) {
  ConstraintEdge *edges = task->graph->edges.items;
  int count = task->graph->edges.count;
  for (int i = 0; i < count; i++) keys[i] = task->scratch->body_keys.items[dynamic_end(&edges[i])];
  sort_by_keys(keys, edges, count, sizeof *edges);
  for (int i = 0; i < count; i++) *edge_index_field(task->graph, &edges[i]) = i;
}

// The two lists are independent, so two workers can sort one each.
static void sort_lists(void *argument, int first, int end, int worker) {
  (void)worker;
  const SortTask *task = argument;
  if (first == 0) sort_pairs(task, task->scratch->keys.items);
  if (end == 2) sort_edges(task, task->scratch->keys.items + task->pairs->active.count);
}

void sort_by_position(const StepContext *context, BodySet *bodies, PairSet *pairs,
                      ConstraintGraph *graph, SortScratch *scratch) {
  if (context->steps % STEPS_BETWEEN != 1 || bodies->awake.count < MIN_BODIES) return;
  int keys = bodies->awake.count + pairs->active.count + graph->edges.count;
  if (!check_alloc(context, RESERVE_ANEW(scratch->keys, keys) &&
                                RESERVE_ANEW(scratch->body_keys, bodies->count)))
    return;
  memset(scratch->body_keys.items, 0, (size_t)bodies->count * sizeof(int));
  sort_bodies(context->settings.gravity, bodies, scratch);
  pool_for(context->pool, 2, 1, sort_lists, &(SortTask){pairs, graph, scratch});
}

void sort_scratch_free(SortScratch *scratch) {
  FREE_ARRAY(scratch->keys);
  FREE_ARRAY(scratch->body_keys);
}
