// Distance between two origins: a rod holds it, a rope limits it and a spring pulls on it.
//
//   coordinate   d  = |pb - pa|
//   its rate     d' = n . (vb + wb x rb - va - wa x ra)      n: unit vector from pa to pb
//   Jacobian     J  = [-n, -(ra x n), n, rb x n]             so that d' = J v
//
// Catto, "Iterative Dynamics with Temporal Coherence", 2005.
#include "physics/joints/parts.h"

Row distance_row(const JointFrames *frames) {
  vec3s gap = sub(frames->b.position, frames->a.position);
  // Origins that coincide can separate in any direction, so any n will do.
  vec3s n = direction_or(gap, vec(0, 1, 0));
  return length_row(dot(n, gap), n, frames->arm_a, frames->arm_b);
}
