// Vectors, quaternions and matrices with one in each SIMD lane.
//
// This folder is compiled once for each number of lanes. It calls nothing of cglm's, whose code
// depends on the instruction set.
#ifndef SIMD_VECTOR_H
#define SIMD_VECTOR_H

#include "physics/base/lanes.h"
#include "physics/base/vector.h"

typedef struct Vec {
  Float x, y, z;
} Vec;

SIMD_INLINE Vec vsplat(float s) { return (Vec){simd_splat(s), simd_splat(s), simd_splat(s)}; }
SIMD_INLINE Vec vadd(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD_INLINE Vec vsub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD_INLINE Vec vnegate(Vec a) { return (Vec){-a.x, -a.y, -a.z}; }
SIMD_INLINE Vec vmul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
SIMD_INLINE Vec vscale(Vec a, Float s) { return (Vec){a.x * s, a.y * s, a.z * s}; }
SIMD_INLINE Vec vadd_scaled(Vec a, Vec b, Float s) { return vadd(a, vscale(b, s)); }
SIMD_INLINE Float vdot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SIMD_INLINE Float vlength(Vec a) { return simd_sqrt(vdot(a, a)); }
SIMD_INLINE Vec vcross(Vec a, Vec b) {
  return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SIMD_INLINE Vec vselect(Mask mask, Vec yes, Vec no) {
  return (Vec){simd_select(mask, yes.x, no.x), simd_select(mask, yes.y, no.y),
               simd_select(mask, yes.z, no.z)};
}
SIMD_INLINE Vec xyz(FourFields q) { return (Vec){q.x, q.y, q.z}; }
SIMD_INLINE FourFields with_w(Vec v, Float w) { return (FourFields){v.x, v.y, v.z, w}; }
SIMD_INLINE vec3s vec_in_lane(const Vec *v, int lane) {
  return (vec3s){{v->x[lane], v->y[lane], v->z[lane]}};
}

// A quaternion is kept in a FourFields.
SIMD_INLINE Vec vrotate(FourFields q, Vec v) {
  Vec t = vcross(xyz(q), v);
  t = vadd(t, t);
  return vadd(vadd_scaled(v, t, q.w), vcross(xyz(q), t));
}
SIMD_INLINE Vec vunrotate(FourFields q, Vec v) { return vrotate(with_w(xyz(q), -q.w), v); }
SIMD_INLINE FourFields vcompose(FourFields second, FourFields first) {
  Vec a = xyz(second), b = xyz(first);
  return with_w(vadd(vadd_scaled(vscale(a, first.w), b, second.w), vcross(a, b)),
                second.w * first.w - vdot(a, b));
}

typedef struct SymMatrix { // symmetric
  Float xx, yy, zz, xy, xz, yz;
} SymMatrix;

SIMD_INLINE Vec vtimes(const SymMatrix *m, Vec v) {
  return (Vec){m->xx * v.x + m->xy * v.y + m->xz * v.z, m->xy * v.x + m->yy * v.y + m->yz * v.z,
               m->xz * v.x + m->yz * v.y + m->zz * v.z};
}

SIMD_INLINE SymMatrix symmetric_sum(const SymMatrix *a, const SymMatrix *b) {
  return (SymMatrix){a->xx + b->xx, a->yy + b->yy, a->zz + b->zz,
                     a->xy + b->xy, a->xz + b->xz, a->yz + b->yz};
}

// By K = L D L^T, which multiplies no two masses. A direction in which locks allow no motion has no
// pivot, and gets no impulse.
SIMD_INLINE SymMatrix inverted(SymMatrix k) {
  const float rounding = 4e-7f; // of the trace: a smaller pivot is only rounding error
  Float least = rounding * (k.xx + k.yy + k.zz);
  Float d1 = simd_zero_unless(k.xx > least, 1 / k.xx), l21 = k.xy * d1, l31 = k.xz * d1;
  Float pivot_2 = k.yy - l21 * k.xy, rest = k.yz - l21 * k.xz;
  Float d2 = simd_zero_unless(pivot_2 > least, 1 / pivot_2), l32 = rest * d2;
  Float pivot_3 = k.zz - l31 * k.xz - l32 * rest;
  Float d3 = simd_zero_unless(pivot_3 > least, 1 / pivot_3), m31 = l21 * l32 - l31;
  return (SymMatrix){.xx = d1 + l21 * l21 * d2 + m31 * m31 * d3,
                     .yy = d2 + l32 * l32 * d3,
                     .zz = d3,
                     .xy = -l21 * d2 - m31 * l32 * d3,
                     .xz = m31 * d3,
                     .yz = -l32 * d3};
}

#endif
