// Double-precision vectors, which cglm lacks, for building shapes. The differences and products of
// floats are exact or nearly so in them, so a sliver's normal and a thin hull's volume come out
// right.
#ifndef SHAPES_PRECISE_H
#define SHAPES_PRECISE_H

#include "physics/base/vector.h"

typedef struct Precise {
  double x, y, z;
} Precise;

static inline Precise precise(vec3s a) { return (Precise){a.x, a.y, a.z}; }
static inline vec3s rounded(Precise a) { return vec((float)a.x, (float)a.y, (float)a.z); }

static inline Precise precise_add(Precise a, Precise b) {
  return (Precise){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Precise precise_scale(Precise a, double s) {
  return (Precise){a.x * s, a.y * s, a.z * s};
}
static inline Precise precise_between(vec3s from, vec3s to) {
  return precise_add(precise(to), precise_scale(precise(from), -1));
}
static inline double precise_dot(Precise a, Precise b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Precise precise_cross(Precise a, Precise b) {
  return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double precise_length(Precise a) { return sqrt(precise_dot(a, a)); }
static inline Precise precise_unit(Precise a) {
  double size = precise_length(a);
  return size > 0 ? precise_scale(a, 1 / size) : a;
}

// Along the triangle's normal, and twice its area long.
static inline Precise triangle_area_vector(vec3s a, vec3s b, vec3s c) {
  return precise_cross(precise_between(a, b), precise_between(a, c));
}

#endif
