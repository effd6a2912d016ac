// Searches over a hull's vertices and faces, four at a time. They are the narrow phase's innermost
// loops, so they are inline.
#ifndef SHAPES_HULL_SEARCH_H
#define SHAPES_HULL_SEARCH_H

#include "physics/base/vector_quad.h"
#include "physics/shapes/hull.h"

// A running search for the maximum of many numbers and its index. Each lane keeps its own best.
typedef struct ArgMax {
  Float4 values, indices;
} ArgMax;

typedef struct Maximum {
  float value;
  int index;
} Maximum;

#define FIRST_INDICES ((Float4){0, 1, 2, 3})
#define EMPTY_ARGMAX ((ArgMax){{-INFINITY, -INFINITY, -INFINITY, -INFINITY}, {0}})

// Indices only increase, so the maximum of the old and the new index selects the new one.
static inline void argmax_add(ArgMax *argmax, Float4 values, Float4 indices) {
  argmax->indices = simd_max(argmax->indices, (Float4)((values > argmax->values) & (Int4)indices));
  argmax->values = simd_max(values, argmax->values);
}

// The last quad is padded with copies of the last entry, so an index past the end means that entry.
static inline Maximum argmax_result(ArgMax argmax, int count) {
  float value = simd_reduce_max(argmax.values);
  int index = (int)simd_reduce_max((Float4)((argmax.values == value) & (Int4)argmax.indices));
  return (Maximum){value, index < count ? index : count - 1};
}

static inline int furthest_vertex(const Hull *hull, vec3s direction) {
  ArgMax argmax = EMPTY_ARGMAX;
  Float4 indices = FIRST_INDICES;
  for (int i = 0; 4 * i < hull->vertex_count; i++, indices += 4)
    argmax_add(&argmax, quad_dot(&hull->vertex_quads[i], direction), indices);
  return argmax_result(argmax, hull->vertex_count).index;
}

// Finds the face with the greatest normal . point - weight * offset.
static inline Maximum highest_face(const Hull *hull, vec3s point, float weight) {
  ArgMax argmax = EMPTY_ARGMAX;
  Float4 indices = FIRST_INDICES;
  for (int i = 0; 4 * i < hull->face_count; i++, indices += 4)
    argmax_add(&argmax, quad_dot(&hull->normal_quads[i], point) - weight * hull->offset_quads[i],
               indices);
  return argmax_result(argmax, hull->face_count);
}

// Returns the greatest direction . vertex.
static inline float hull_support_distance(const Hull *hull, vec3s direction) {
  Float4 most = quad_dot(hull->vertex_quads, direction);
  for (int i = 1; 4 * i < hull->vertex_count; i++)
    most = simd_max(most, quad_dot(&hull->vertex_quads[i], direction));
  return simd_reduce_max(most);
}

#endif
