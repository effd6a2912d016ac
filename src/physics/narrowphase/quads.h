// Arithmetic on four numbers or four vectors at once. Each lane rounds as a plain float does.
#ifndef NARROWPHASE_QUADS_H
#define NARROWPHASE_QUADS_H

#include "physics/shapes/hull.h"

static inline Float4 lanes_of(vec3s a) { return (Float4){a.x, a.y, a.z, 0}; }
static inline Float4 lanes_abs(Float4 a) { return (Float4)((Int4)a & INT32_MAX); }
static inline Float4 lanes_select(Int4 condition, Float4 yes, Float4 no) {
  return (Float4)int4_select(condition, (Int4)yes, (Int4)no);
}
static inline Float4 lanes_sqrt(Float4 a) {
#if defined(__SSE__)
  return __builtin_ia32_sqrtps(a);
#else
  return (Float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}
// The first lane that holds `value`, or the last lane.
static inline int lane_of(Float4 a, float value) {
  return __builtin_ctz(int4_bits(a == value) | 8);
}

static inline Float4 dot_each(const VectorQuad *quad, vec3s v) {
  return quad->x * v.x + quad->y * v.y + quad->z * v.z;
}

// The greatest direction . vertex.
static inline float hull_furthest(const Hull *hull, vec3s direction) {
  Float4 most = dot_each(hull->vertex_quads, direction);
  for (int i = 1; 4 * i < hull->vertex_count; i++)
    most = float4_max(most, dot_each(&hull->vertex_quads[i], direction));
  return float4_greatest(most);
}

#endif
