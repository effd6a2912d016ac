// A core's vertices by index, so that a simplex can be cached. Not for curved cores or planes.
#ifndef NARROWPHASE_VERTICES_H
#define NARROWPHASE_VERTICES_H

#include "physics/collision/convex/convex.h"
#include "physics/shapes/hull_search.h"

// A point and a segment count as flat boxes. Bit i of a box's corner puts it on the minus side of
// axis i.
static inline int vertex_count(const Convex *convex) {
  if (convex->core == CORE_HULL) return convex->geometry->hull.vertex_count;
  return convex->core == CORE_TRIANGLE ? 3 : has_curved_core(convex) ? 0 : 8;
}

static inline int support_vertex(const Convex *convex, vec3s direction) {
  if (convex->core == CORE_HULL) return furthest_vertex(&convex->geometry->hull, direction);
  if (convex->core != CORE_TRIANGLE) return (int)simd_sign_bits(float4_from_vec3(direction) < 0);
  const vec3s *corners = convex->corners;
  float first = dot(corners[0], direction), second = dot(corners[1], direction);
  return dot(corners[2], direction) > glm_max(first, second) ? 2 : second > first;
}

static inline vec3s core_vertex(const Convex *convex, int index) {
  static const float signs[2] = {1, -1};
  if (convex->core == CORE_HULL) return convex->geometry->hull.vertices[index];
  if (convex->core == CORE_TRIANGLE) return convex->corners[index];
  return glms_vec3_mul(convex->half,
                       vec(signs[index & 1], signs[index >> 1 & 1], signs[index >> 2]));
}

#endif
