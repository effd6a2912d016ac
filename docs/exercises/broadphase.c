// Exercise 2: a broad phase.
//
// Report every two boxes that overlap or touch. Start by testing all pairs. Then make fewer tests:
// sort the boxes along an axis, and test each only against those that begin before it ends. The
// check prints your count of tests beside that of testing all pairs.
//
// Build it, have it marked, and watch it run:
//
//   make build/docs/exercises/broadphase.so
//   build/topple check --plugin build/docs/exercises/broadphase.so docs/exercises/heap.yaml
//   build/topple --plugin build/docs/exercises/broadphase.so docs/exercises/heap.yaml
//
// tp_pair_search is in src/physics/topple_plugin.h. A box has a `lower` and an `upper` corner, each
// with .x, .y and .z. The ground's box is far larger than the rest.
#include <topple_plugin.h>

static void find_pairs(void *context, tp_pair_search *search) {
  (void)context;
  // Your turn. So far each box is tested only against the first, and only for height.
  for (int i = 1; i < search->count; i++) {
    search->tests++;
    if (search->boxes[i].lower.y <= search->boxes[0].upper.y) search->report(search, 0, i);
  }
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "My broad phase", .find_pairs = find_pairs};
