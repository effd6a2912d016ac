// Checks of the vectors and poses that a user passes to the library.
#ifndef BASE_CHECKS_H
#define BASE_CHECKS_H

#include "physics/base/vector.h"

#define MAX_MAGNITUDE 1e18f // in any unit: the square of a larger component could overflow a float
#define UNIT_ROUNDING 1e-6f // a squared length this near to 1 differs from it only by rounding

// Returns whether the vector is finite and small enough to square.
static inline bool is_usable(vec3s v) {
  return fabsf(v.x) <= MAX_MAGNITUDE && fabsf(v.y) <= MAX_MAGNITUDE && fabsf(v.z) <= MAX_MAGNITUDE;
}

static inline tp_status check_pose(tp_pose pose) {
  versors q = pose.rotation;
  if (!is_finite(pose.position) || !is_finite(vec(q.x, q.y, q.z)) || !isfinite(q.w))
    return TP_NOT_FINITE;
  if (glms_vec3_max(glms_vec3_abs(pose.position)) > TP_MAX_COORDINATE) return TP_BAD_POSITION;
  return fabsf(quat_dot(q, q) - 1) <= POSE_UNIT_ERROR ? TP_OK : TP_BAD_ROTATION;
}

// Normalises a rotation unless it is of unit length already. Normalising twice can change the last
// bit, and a pose that is read and then set again must not change.
static inline versors unit_rotation(versors rotation) {
  return fabsf(quat_dot(rotation, rotation) - 1) <= UNIT_ROUNDING ? rotation
                                                                  : quat_normalize(rotation);
}

#endif
