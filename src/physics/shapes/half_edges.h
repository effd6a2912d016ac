// Finding which faces share an edge. Each face lists its sides as half edges; sorting them by their
// two ends brings together those that lie on the same edge.
#ifndef SHAPES_HALF_EDGES_H
#define SHAPES_HALF_EDGES_H

#include <stddef.h>

typedef struct HalfEdge {
  int tail, head; // vertices
  int face, side;
} HalfEdge;

void sort_half_edges(HalfEdge *halves, size_t count);

// How many sorted half edges, from the first on, lie on the first one's edge.
size_t half_edge_run(const HalfEdge *halves, size_t count);

#endif
