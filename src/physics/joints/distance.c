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
  // Origins that coincide can part in any direction.
  vec3s n = direction_or(gap, vec(0, 1, 0));
  return (Row){.linear = n,
               .angular_a = cross(n, frames->arm_a),
               .angular_b = cross(frames->arm_b, n),
               .error = dot(n, gap)};
}
