// A model solution of docs/exercises/broadphase.c: sweep and prune along x.
#include <stdlib.h>
#include <topple_plugin.h>

typedef struct Entry {
  tp_aabb box;
  int index;
} Entry;

static int by_start(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  return (a->box.lower.x > b->box.lower.x) - (a->box.lower.x < b->box.lower.x);
}

static bool overlap_along(const Entry *a, const Entry *b, int axis) {
  return a->box.lower.raw[axis] <= b->box.upper.raw[axis] &&
         b->box.lower.raw[axis] <= a->box.upper.raw[axis];
}

static void find_pairs(void *context, tp_pair_search *search) {
  (void)context;
  Entry *sorted = calloc((size_t)search->count + 1, sizeof *sorted), *end = sorted + search->count;
  if (!sorted) abort();
  for (int i = 0; i < search->count; i++) sorted[i] = (Entry){search->boxes[i], i};
  qsort(sorted, (size_t)search->count, sizeof *sorted, by_start);

  for (const Entry *a = sorted; a < end; a++)
    for (const Entry *b = a + 1; b < end && b->box.lower.x <= a->box.upper.x; b++) {
      search->tests++;
      if (overlap_along(a, b, 1) && overlap_along(a, b, 2))
        search->report(search, a->index, b->index);
    }
  free(sorted);
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "Model sweep", .find_pairs = find_pairs};
