// Double-precision vectors, which cglm lacks, for building shapes and for GJK and EPA. Differences
// and products of floats are exact or nearly so in doubles, so the normal of a thin triangle and
// the volume of a thin hull come out right.
#ifndef PHYSICS_DOUBLE_VECTOR_H
#define PHYSICS_DOUBLE_VECTOR_H

#include "physics/base/vector.h"

typedef struct Vec3d {
  double x, y, z;
} Vec3d;

static inline Vec3d to_vec3d(vec3s a) { return (Vec3d){a.x, a.y, a.z}; }
static inline vec3s to_vec3(Vec3d a) { return vec((float)a.x, (float)a.y, (float)a.z); }

static inline Vec3d vec3d_add(Vec3d a, Vec3d b) { return (Vec3d){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3d vec3d_sub(Vec3d a, Vec3d b) { return (Vec3d){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3d vec3d_scale(Vec3d a, double s) { return (Vec3d){a.x * s, a.y * s, a.z * s}; }
static inline Vec3d vec3d_between(vec3s from, vec3s to) {
  return vec3d_add(to_vec3d(to), vec3d_scale(to_vec3d(from), -1));
}
static inline double vec3d_dot(Vec3d a, Vec3d b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Vec3d vec3d_cross(Vec3d a, Vec3d b) {
  return (Vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double vec3d_length(Vec3d a) { return sqrt(vec3d_dot(a, a)); }
static inline Vec3d vec3d_normalize(Vec3d a) {
  double size = vec3d_length(a);
  return size > 0 ? vec3d_scale(a, 1 / size) : a;
}

// Returns a vector along the triangle's normal whose length is twice the triangle's area.
static inline Vec3d triangle_area_vector(vec3s a, vec3s b, vec3s c) {
  return vec3d_cross(vec3d_between(a, b), vec3d_between(a, c));
}

#endif
