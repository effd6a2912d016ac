// A hull with the topology of a box, such as a view frustum. Its faces are known beforehand, so it
// needs neither Qhull nor the heap.
#include "physics/shapes/hull.h"

#include <string.h>

static const int face_corners[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                       {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
static const HullEdge edges[12] = {{0, 4, 0, 2}, {4, 6, 0, 5}, {6, 2, 0, 3}, {2, 0, 0, 4},
                                   {1, 3, 1, 4}, {3, 7, 1, 3}, {7, 5, 1, 5}, {5, 1, 1, 2},
                                   {0, 1, 2, 4}, {5, 4, 2, 5}, {6, 7, 3, 5}, {3, 2, 3, 4}};

tp_shape make_hexahedron(Hexahedron *storage, const vec3s vertices[8], const HalfSpace planes[6]) {
  *storage = (Hexahedron){.geometry.type = TP_HULL};
  memcpy(storage->vertices, vertices, sizeof storage->vertices);
  memcpy(storage->corners, face_corners, sizeof storage->corners);
  memcpy(storage->edges, edges, sizeof storage->edges);
  for (int f = 0; f < 6; f++)
    storage->faces[f] = (HullFace){planes[f].normal, planes[f].offset, 4 * f, 4};

  Geometry *geometry = &storage->geometry;
  geometry->hull = (Hull){.vertices = storage->vertices,
                          .faces = storage->faces,
                          .edges = storage->edges,
                          .corners = storage->corners,
                          .vertex_quads = storage->vertex_quads,
                          .normal_quads = storage->normal_quads,
                          .offset_quads = storage->offset_quads,
                          .vertex_count = 8,
                          .face_count = 6,
                          .edge_count = 12};
  fill_quads(&geometry->hull);
  vec3s center = ZERO;
  for (int i = 0; i < 8; i++) center = add_scaled(center, vertices[i], 1.0f / 8);
  geometry->unit_mass.center = center;
  measure_hull(geometry);
  return (tp_shape){.type = TP_HULL, .geometry = geometry};
}
