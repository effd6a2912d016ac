// Exercise 5: the Jacobians of a joint.
//
// A constraint is a number C that should be zero. Its Jacobian gives C's rate from the velocities:
//
//   C' = linear_a . va + angular_a . wa + linear_b . vb + angular_b . wb
//
// The rod is done for you. For each of the other two, differentiate C on paper, and write the four
// vectors. A vector r that is fixed in a body changes at the rate w x r.
//
// Build it and have it marked. The marking moves each body a little, and sees how C changes.
//
//   cc docs/exercises/jacobian.c docs/exercises/mark_jacobian.c -lm -o jacobian && ./jacobian
//
// Vectors are cglm's: glms_vec3_add(a, b), glms_vec3_cross(a, b), glms_vec3_negate(a).
#include "jacobian.h"

// C = |gap| - length
Jacobian rod_jacobian(Anchors anchors) {
  vec3s n = glms_vec3_normalize(anchors.gap);
  return (Jacobian){.linear_a = glms_vec3_negate(n),
                    .angular_a = glms_vec3_negate(glms_vec3_cross(anchors.arm_a, n)),
                    .linear_b = n,
                    .angular_b = glms_vec3_cross(anchors.arm_b, n)};
}

// C = axis_a . gap, which keeps b's anchor in a plane of a. A slider has two of these rows.
Jacobian plane_jacobian(Anchors anchors) {
  // Your turn. So far neither body may turn.
  return (Jacobian){.linear_a = glms_vec3_negate(anchors.axis_a), .linear_b = anchors.axis_a};
}

// C = axis_a . axis_b, which keeps two axes at right angles. A hinge has two of these rows.
Jacobian right_angle_jacobian(Anchors anchors) {
  // Your turn.
  (void)anchors;
  return (Jacobian){0};
}
