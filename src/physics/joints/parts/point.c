// Point constraint: two origins stay together. It is one row for each world axis e.
//
//   constraint   C  = e . (pb - pa)
//   its rate     C' = e . (vb + wb x rb - va - wa x ra)
//   Jacobian     J  = [-e, -(ra x e), e, rb x e]
//
// Catto, "Iterative Dynamics with Temporal Coherence", 2005.
#include "physics/joints/parts.h"

void point_rows(const JointFrames *frames, Row rows[POINT_ROWS]) {
  static const vec3s axes[POINT_ROWS] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
  vec3s gap = sub(frames->b.position, frames->a.position);
  for (int i = 0; i < POINT_ROWS; i++)
    rows[i] = length_row(gap.raw[i], axes[i], frames->arm_a, frames->arm_b);
}
