// What the files that build and use hulls share.
#ifndef SHAPES_HULL_H
#define SHAPES_HULL_H

#include "physics/shapes/geometry.h"

static inline int quad_count(int count) { return (count + 3) / 4; }

// Fills in the vertices, faces and corners of a zeroed hull around finite points.
tp_status find_hull_faces(const vec3s *points, int count, Hull *hull);

void fill_quads(Hull *hull);           // from its vertices and faces
void measure_hull(Geometry *geometry); // its bounds, and its extent about unit_mass.center
tp_mass hull_unit_mass(const Hull *hull);
tp_aabb hull_bounds(const Hull *hull, tp_pose pose);
float hull_max_extent(const Hull *hull, vec3s center); // to the furthest vertex

// The hull around the points after a linear map.
tp_status stretched_hull(const vec3s *points, int count, mat3s stretch, tp_shape *shape);

typedef struct Hexahedron {
  Geometry geometry;
  vec3s vertices[8];
  HullFace faces[6];
  HullEdge edges[12];
  int corners[24];
  VectorQuad vertex_quads[2], normal_quads[2];
  Float4 offset_quads[2];
} Hexahedron;

// Makes a hull that serves only for collision tests, and is valid as long as `storage` is. Bits 0,
// 1 and 2 of a vertex's index put it on the +x, +y and +z side. The planes come in the order -x,
// +x, -y, +y, -z, +z.
tp_shape make_hexahedron(Hexahedron *storage, const vec3s vertices[8], const HalfSpace planes[6]);

#endif
