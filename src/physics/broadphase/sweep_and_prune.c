// The broad phase by sweep and prune: boxes that overlap also overlap along any one axis.
//
// Sort the boxes by where they start along an axis. Each then needs testing only against those that
// start before it ends:
//
//   a  [=========]              a is tested against b and c, and b against c;
//   b      [========]           d starts after all of them end, and is tested against none
//   c          [==]
//   d                  [====]
//
// It does well when bodies are spread along the axis, and badly in a heap or on a wide floor.
//
// Baraff, "Dynamic Simulation of Non-Penetrating Rigid Bodies", 1992.
#include "physics/broadphase/search.h"

// The axis along which the centres of the moving bodies have the greatest variance.
static int widest_axis(const BroadPhase *broad) {
  double sum[3] = {0}, squares[3] = {0}, spread[3];
  for (int body = 0; body < broad->proxies.count; body++) {
    if ((broad->flags.items[body] & (PROXY_PRESENT | PROXY_STATIC)) != PROXY_PRESENT) continue;
    PackedBox box = broad->proxies.items[body].box;
    for (int axis = 0; axis < 3; axis++) {
      double center = (box.lower[axis] + box.upper[axis]) / 2;
      sum[axis] += center;
      squares[axis] += center * center;
    }
  }
  int widest = 0;
  for (int axis = 0; axis < 3; axis++) {
    spread[axis] = broad->moving.leaf_count * squares[axis] - sum[axis] * sum[axis];
    if (spread[axis] > spread[widest]) widest = axis;
  }
  return widest;
}

static int compare_starts(const void *first, const void *second) {
  const SweepEntry *a = first, *b = second;
  if (a->start != b->start) return a->start < b->start ? -1 : 1;
  return a->body - b->body;
}

typedef struct AxisSweep {
  const PairSearch *search;
  int axis;
} AxisSweep;

static void test_against_following(void *context, int first, int end, int worker) {
  const AxisSweep *sweep = context;
  const BroadPhase *broad = sweep->search->broad;
  const SweepEntry *sorted = broad->sweep.items;
  Searcher *searcher = &broad->searchers.items[worker];
  for (int i = first; i < end; i++) {
    int a = sorted[i].body;
    PackedBox box = broad->proxies.items[a].box;
    float box_end = box.upper[sweep->axis];
    for (int j = i + 1; j < broad->sweep.count && sorted[j].start <= box_end; j++) {
      int b = sorted[j].body;
      if (!((broad->flags.items[a] | broad->flags.items[b]) & PROXY_CHANGED)) continue;
      searcher->tests++;
      if (packed_overlap(box, broad->proxies.items[b].box))
        offer_pair(sweep->search, searcher, a, b);
    }
  }
}

void search_by_sweep(PairSearch *search) {
  enum { BODIES_PER_CHUNK = 64 }; // enough work to repay handing it to another thread
  BroadPhase *broad = search->broad;
  if (!RESERVE(broad->sweep, broad->proxies.count)) {
    broad->searchers.items[0].out_of_memory = true;
    return;
  }
  AxisSweep sweep = {search, widest_axis(broad)};
  broad->sweep.count = 0;
  for (int body = 0; body < broad->proxies.count; body++)
    if (broad->flags.items[body] & PROXY_PRESENT)
      broad->sweep.items[broad->sweep.count++] =
          (SweepEntry){broad->proxies.items[body].box.lower[sweep.axis], body};
  qsort(broad->sweep.items, (size_t)broad->sweep.count, sizeof(SweepEntry), compare_starts);
  pool_for(search->pool, broad->sweep.count, BODIES_PER_CHUNK, test_against_following, &sweep);
}
