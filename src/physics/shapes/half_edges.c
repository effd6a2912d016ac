#include "physics/shapes/half_edges.h"

#include <stdint.h>
#include <stdlib.h>

// The same for both directions along an edge.
static int64_t edge_key(const HalfEdge *half) {
  int64_t tail = half->tail, head = half->head;
  return tail < head ? tail << 32 | head : head << 32 | tail;
}

static int compare_half_edges(const void *first, const void *second) {
  const HalfEdge *a = first, *b = second;
  if (edge_key(a) != edge_key(b)) return edge_key(a) < edge_key(b) ? -1 : 1;
  return a->face - b->face;
}

void sort_half_edges(HalfEdge *halves, size_t count) {
  qsort(halves, count, sizeof *halves, compare_half_edges);
}

size_t half_edge_run(const HalfEdge *halves, size_t count) {
  size_t run = 1;
  while (run < count && edge_key(&halves[run]) == edge_key(halves)) run++;
  return run;
}
