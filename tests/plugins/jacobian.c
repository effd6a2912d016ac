// A model solution of docs/exercises/jacobian.c.
#include "../../docs/exercises/jacobian.h"

static Jacobian along(vec3s n, vec3s arm_a, vec3s arm_b) {
  return (Jacobian){glms_vec3_negate(n), glms_vec3_cross(n, arm_a), n, glms_vec3_cross(arm_b, n)};
}

Jacobian rod_jacobian(Anchors anchors) {
  return along(glms_vec3_normalize(anchors.gap), anchors.arm_a, anchors.arm_b);
}

// The plane turns with a, which lengthens a's arm so that it reaches b's anchor.
Jacobian plane_jacobian(Anchors anchors) {
  return along(anchors.axis_a, glms_vec3_add(anchors.arm_a, anchors.gap), anchors.arm_b);
}

Jacobian right_angle_jacobian(Anchors anchors) {
  vec3s across = glms_vec3_cross(anchors.axis_a, anchors.axis_b);
  return (Jacobian){.angular_a = across, .angular_b = glms_vec3_negate(across)};
}
