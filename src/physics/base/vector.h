// Short names for cglm's operations, so that formulas read as formulas, and rigid motions built
// from them. Quaternions and the product of matrices are written out here, because cglm rounds them
// differently on each processor.
#ifndef PHYSICS_VECTOR_H
#define PHYSICS_VECTOR_H

#include "physics/base/portable_math.h"

#include <cglm/struct.h>
#include <math.h>

// How far a rotation's squared length may be from 1. It admits a quaternion typed to 2 or 3 digits.
#define POSE_UNIT_ERROR 0.01f
// The sine of the angle below which two axes count as parallel. It is about 8 float roundings.
#define PARALLEL_AXES_SINE 1e-6f

#define ZERO ((vec3s){{0, 0, 0}})
#define NO_ROTATION ((versors){{0, 0, 0, 1}})
#define IDENTITY_POSE ((tp_pose){ZERO, NO_ROTATION})

static inline vec3s vec(float x, float y, float z) { return (vec3s){{x, y, z}}; }
static inline vec3s add(vec3s a, vec3s b) { return glms_vec3_add(a, b); }
static inline vec3s sub(vec3s a, vec3s b) { return glms_vec3_sub(a, b); }
static inline vec3s negate(vec3s a) { return glms_vec3_negate(a); }
static inline vec3s scale(vec3s a, float s) { return glms_vec3_scale(a, s); }
static inline vec3s add_scaled(vec3s a, vec3s b, float s) { return add(a, scale(b, s)); }
static inline float dot(vec3s a, vec3s b) { return glms_vec3_dot(a, b); }
static inline vec3s cross(vec3s a, vec3s b) { return glms_vec3_cross(a, b); }
static inline float length(vec3s a) { return glms_vec3_norm(a); }
static inline float length_squared(vec3s a) { return glms_vec3_norm2(a); }

static inline bool is_finite(vec3s a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

// The direction of `a`, or `fallback` if it is too short to have one.
static inline vec3s direction_or(vec3s a, vec3s fallback) {
  float squared = length_squared(a);
  return squared > 1e-30f ? scale(a, 1 / sqrtf(squared)) : fallback;
}

// Returns a unit vector at right angles to the unit vector n. Some component of n is at least 1 /
// sqrt(3) = 0.577, so the chosen side is never short.
static inline vec3s perpendicular(vec3s n) {
  vec3s side = fabsf(n.x) > 0.57f ? vec(n.y, -n.x, 0) : vec(0, n.z, -n.y);
  return scale(side, 1 / length(side));
}

static inline mat3s matrix_product(mat3s a, mat3s b) {
  for (int i = 0; i < 3; i++) b.col[i] = glms_mat3_mulv(a, b.col[i]);
  return b;
}

static inline float quat_dot(versors a, versors b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

static inline versors quat_normalize(versors q) {
  float size = sqrtf(quat_dot(q, q));
  return size == 0 ? NO_ROTATION : (versors){{q.x / size, q.y / size, q.z / size, q.w / size}};
}

// Interpolates along a straight line and normalises. Both q and -q are the same rotation, so it
// goes to whichever is nearer.
static inline versors quat_nlerp(versors from, versors to, float fraction) {
  float sign = quat_dot(from, to) >= 0 ? 1 : -1;
  for (int i = 0; i < 4; i++) from.raw[i] += fraction * (sign * to.raw[i] - from.raw[i]);
  return quat_normalize(from);
}

static inline versors conjugate(versors q) { return (versors){{-q.x, -q.y, -q.z, q.w}}; }

// The product a b, which is the rotation b followed by the rotation a.
static inline versors compose(versors a, versors b) {
  return (versors){{(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                    (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                    (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                    (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)}};
}

// The quaternion must be of unit length.
static inline vec3s rotate(versors q, vec3s v) {
  vec3s axis = vec(q.x, q.y, q.z), t = scale(cross(axis, v), 2);
  return add(add_scaled(v, t, q.w), cross(axis, t));
}
static inline vec3s unrotate(versors q, vec3s v) {
  return rotate((versors){{q.x, q.y, q.z, -q.w}}, v);
}

// The rotation by |turn| radians about the direction of `turn`.
static inline versors rotation_by(vec3s turn) {
  float angle = length(turn), s = angle > 1e-6f ? portable_sinf(angle / 2) / angle : 0.5f;
  return (versors){{turn.x * s, turn.y * s, turn.z * s, portable_cosf(angle / 2)}};
}

// The inverse of rotation_by(). It gives the rotation vector whose angle is at most pi.
static inline vec3s turn_of(versors q) {
  vec3s axis = scale(vec(q.x, q.y, q.z), q.w < 0 ? -1.0f : 1.0f);
  float s = length(axis);
  return scale(axis, s > 1e-6f ? 2 * portable_atan2f(s, fabsf(q.w)) / s : 2);
}

// The smallest rotation that takes one unit vector to another.
static inline versors rotation_between(vec3s from, vec3s to) {
  vec3s about = cross(from, to);
  float angle = portable_atan2f(length(about), dot(from, to));
  return rotation_by(scale(direction_or(about, perpendicular(from)), angle));
}

static inline vec3s to_world(tp_pose pose, vec3s local) {
  return add(pose.position, rotate(pose.rotation, local));
}
static inline vec3s to_local(tp_pose pose, vec3s world) {
  return unrotate(pose.rotation, sub(world, pose.position));
}
static inline tp_pose pose_to_world(tp_pose frame, tp_pose local) {
  return (tp_pose){to_world(frame, local.position), compose(frame.rotation, local.rotation)};
}
static inline tp_pose pose_to_local(tp_pose frame, tp_pose world) {
  return (tp_pose){to_local(frame, world.position),
                   compose(conjugate(frame.rotation), world.rotation)};
}

// This uses & rather than &&, because six comparisons cost less than one mispredicted branch.
static inline bool aabbs_overlap(tp_aabb a, tp_aabb b) {
  return (a.lower.x <= b.upper.x) & (b.lower.x <= a.upper.x) & (a.lower.y <= b.upper.y) &
         (b.lower.y <= a.upper.y) & (a.lower.z <= b.upper.z) & (b.lower.z <= a.upper.z);
}
static inline bool aabb_contains(tp_aabb outer, tp_aabb inner) {
  return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y &&
         outer.lower.z <= inner.lower.z && inner.upper.x <= outer.upper.x &&
         inner.upper.y <= outer.upper.y && inner.upper.z <= outer.upper.z;
}
static inline tp_aabb aabb_union(tp_aabb a, tp_aabb b) {
  return (tp_aabb){glms_vec3_minv(a.lower, b.lower), glms_vec3_maxv(a.upper, b.upper)};
}
static inline tp_aabb aabb_grown(tp_aabb a, float margin) {
  return (tp_aabb){glms_vec3_subs(a.lower, margin), glms_vec3_adds(a.upper, margin)};
}

#endif
