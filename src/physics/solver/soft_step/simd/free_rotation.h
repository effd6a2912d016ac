// How a free body turns when its moments of inertia differ.
//
// Its angular momentum L stays fixed, and its angular velocity I^-1 L changes as it turns. In its
// principal axes its energy can be written as three terms:
//
//   E = |L|^2 / 2 I2   +   L1^2 (1/I1 - 1/I2) / 2   +   L3^2 (1/I3 - 1/I2) / 2
//
// Each term alone gives a steady rotation: about L, about axis 1, and about axis 3. Taking them in
// turn keeps L exactly, and the energy without drift.
//
// McLachlan, "Explicit Lie-Poisson Integration and the Euler Equations", 1993.
#ifndef SIMD_FREE_ROTATION_H
#define SIMD_FREE_ROTATION_H

#include "physics/solver/soft_step/simd/bodies.h"

// A rotation by an angle t has cos(t/2), and sin(t/2) along its axis. Both follow from tan(t/4) by
// arithmetic alone, and the result is of unit length however rough that tangent is.
typedef struct HalfAngle {
  Float sine_over_angle, cosine;
} HalfAngle;

SIMD_INLINE HalfAngle half_angle(Float squared_angle) {
  const float largest = 1e6f; // keeps the series below from overflowing
  Float x2 = simd_min(squared_angle, simd_splat(largest)) * (1.0f / 16);
  Float ratio = 0.25f + x2 * (1.0f / 12 + x2 * (1.0f / 30)); // tan(t/4) / t
  Float squared_tangent = ratio * ratio * squared_angle, share = 2 / (1 + squared_tangent);
  return (HalfAngle){ratio * share, share - 1};
}

SIMD_INLINE FourFields rotation_of(Vec turn) {
  HalfAngle half = half_angle(vdot(turn, turn));
  return with_w(vscale(turn, half.sine_over_angle), half.cosine);
}

typedef struct Planar { // a rotation about one axis
  Float sine, cosine;   // of half its angle
} Planar;

// Turns the body about one of its axes, so that L's other two components, p and q, turn the other
// way.
SIMD_INLINE Planar turn_about(Float angle, Float *p, Float *q) {
  // With two equal moments, as a capsule or a wheel has, one of the energy's terms is zero.
  if (!simd_any(angle != 0)) return (Planar){simd_splat(0), simd_splat(1)};
  HalfAngle half = half_angle(angle * angle);
  Float s = half.sine_over_angle * angle, sine = 2 * s * half.cosine, versine = 2 * s * s;
  Float old_p = *p;
  *p += sine * *q - versine * old_p;
  *q -= sine * old_p + versine * *q;
  return (Planar){s, half.cosine};
}

typedef struct FreeRotation {
  FourFields step;             // the rotation, in world axes
  Vec angular_velocity_change; // likewise
} FreeRotation;

SIMD_INLINE FreeRotation rotate_freely(FourFields axes, Vec inverse_moments, Vec angular_velocity,
                                       Float h) {
  // m = L / I2, so that nothing here depends on the body's mass.
  Float r1 = inverse_moments.x / inverse_moments.y, r3 = inverse_moments.z / inverse_moments.y;
  Vec before = vunrotate(axes, angular_velocity), m = {before.x / r1, before.y, before.z / r3};

  Planar first = turn_about(0.5f * h * (r3 - 1) * m.z, &m.x, &m.y);
  Planar second = turn_about(h * (r1 - 1) * m.x, &m.y, &m.z);
  Planar third = turn_about(0.5f * h * (r3 - 1) * m.z, &m.x, &m.y);

  // first (about z), then second (about x), then third (about z), each in the axes left by the last
  Float sum_sine = first.sine * third.cosine + first.cosine * third.sine;
  Float sum_cosine = first.cosine * third.cosine - first.sine * third.sine;
  Float gap_sine = first.sine * third.cosine - first.cosine * third.sine;
  Float gap_cosine = first.cosine * third.cosine + first.sine * third.sine;
  FourFields local = {second.sine * gap_cosine, second.sine * gap_sine, second.cosine * sum_sine,
                      second.cosine * sum_cosine};
  local = vcompose(local, rotation_of(vscale(m, h)));

  Vec after = vrotate(local, (Vec){m.x * r1, m.y, m.z * r3});
  return (FreeRotation){with_w(vrotate(axes, xyz(local)), local.w),
                        vrotate(axes, vsub(after, before))};
}

#endif
