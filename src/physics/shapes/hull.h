// What the files that build and use hulls share.
#ifndef SHAPES_HULL_H
#define SHAPES_HULL_H

#include "physics/shapes/geometry.h"

static inline int quad_count(int count) { return (count + 3) / 4; }

// Fills in the vertices, faces and corners of a zeroed hull around finite points.
tp_status find_hull_faces(const vec3s *points, int count, Hull *hull);

tp_mass hull_unit_mass(const Hull *hull);
tp_aabb hull_bounds(const Hull *hull, tp_pose pose);
float hull_reach(const Hull *hull, vec3s center); // to the furthest vertex

// The hull around the points after a linear map.
tp_status stretched_hull(const vec3s *points, int count, mat3s stretch, tp_shape *shape);

#endif
