// What the engine needs to know of any shape.
#ifndef SHAPES_SHAPE_H
#define SHAPES_SHAPE_H

#include "physics/vector.h"

typedef struct ShapeExtent {
  float inner; // m: half the shape's thinnest width; of a compound, its thinnest part's.
               // Infinite for a plane or a mesh, which set no scale of their own
  float outer; // m: from `center` to the shape's furthest point
} ShapeExtent;

ShapeExtent shape_extent(const tp_shape *shape, vec3s center);

// The point of a convex shape that lies furthest along `direction`; both in the shape's frame.
vec3s shape_support(const tp_shape *shape, vec3s direction);

// The box around a box that is given in the frame `pose`.
tp_aabb aabb_to_world(tp_pose pose, tp_aabb local);

static inline bool shape_is_convex(const tp_shape *shape) { return shape->type <= TP_HULL; }

#endif
