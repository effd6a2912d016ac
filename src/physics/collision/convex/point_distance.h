// The signed distance from a point to a core, which is all that a test against a sphere needs.
#ifndef COLLISION_POINT_DISTANCE_H
#define COLLISION_POINT_DISTANCE_H

#include "physics/base/vector_quad.h"
#include "physics/collision/convex/axis.h"

// The distance from a core's surface to a point, which is negative inside, and the outward normal
// there. Both are in the core's frame.
typedef struct PointDistance {
  vec3s normal;
  float distance;
} PointDistance;

// `gap` is the vector from the core's nearest point. If it is zero, the normal is `otherwise`.
static inline PointDistance distance_along(vec3s gap, vec3s otherwise) {
  float distance = length(gap);
  return (PointDistance){distance > MIN_DISTANCE ? scale(gap, 1 / distance) : otherwise, distance};
}

__attribute__((always_inline)) static inline PointDistance box_distance(vec3s half, vec3s p) {
  Float4 gap =
      float4_from_vec3(p) -
      simd_max(-float4_from_vec3(half), simd_min(float4_from_vec3(p), float4_from_vec3(half)));
  PointDistance outside = distance_along(vec(gap[0], gap[1], gap[2]), ZERO);
  if (outside.distance > MIN_DISTANCE) return outside;
  vec3s out = sub(absolute(p), half);
  if (out.y >= glm_max(out.x, out.z)) return (PointDistance){vec(0, copysignf(1, p.y), 0), out.y};
  if (out.x >= out.z) return (PointDistance){vec(copysignf(1, p.x), 0, 0), out.x};
  return (PointDistance){vec(0, 0, copysignf(1, p.z)), out.z};
}

// The point is placed from the sphere's centre, so a force along the normal never turns the sphere.
static inline Axis sphere_axis(vec3s normal, float separation, vec3s center, float radius) {
  return (Axis){normal, separation, add_scaled(center, normal, -radius - separation / 2)};
}

#endif
