// Travel of a's origin along an axis n of frame b. A slider locks two of these and keeps the third.
//
//   coordinate   x  = n . d                                  d = pa - pb
//   its rate     x' = n . (va + wa x ra - vb - wb x rb) + (wb x n) . d
//   Jacobian     J  = [n, ra x n, -n, -((rb + d) x n)]
//
// The last term of the rate is there because the axis turns with b. It moves b's arm from rb to
// rb + d, so both bodies are pushed at the same point and angular momentum is conserved.
#include "physics/joints/parts.h"

Row along_axis_row(const JointFrames *frames, int axis) {
  vec3s n = frame_axis(frames->b, axis), d = sub(frames->a.position, frames->b.position);
  return length_row(dot(n, d), negate(n), frames->arm_a, add(frames->arm_b, d));
}
