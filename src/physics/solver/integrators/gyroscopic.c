// The gyroscopic term, for the reference solvers. Without a torque, the angular momentum L = I w is
// constant while the inertia I rotates with the body, so w has to change. In the body's principal
// axes:
//
//   I w' = L x w                                  Euler's equations
//
// An explicit step of that equation gains energy without bound, so this uses the mean of the old
// and new w (the implicit midpoint rule):
//
//   (I - h/2 [L]) w2 = (I + h/2 [L]) w1           [L] w = L x w
//
// The change I (w2 - w1) is then at right angles to w1 + w2, which conserves energy exactly for any
// L. A second pass, with L from the middle of the step, very nearly conserves the length of L too.
#include "physics/solver/reference/reference_step.h"

vec3s tumble_freely(const Body *body, vec3s angular_velocity, float step) {
  if (is_isotropic(body)) return angular_velocity;

  // Only the ratios of the moments matter, and they are safe to invert at any mass.
  vec3s inertia = glms_vec3_divs(body->moments, body->moments.z);
  versors axes = compose(body->pose.rotation, body->principal);
  vec3s before = unrotate(axes, angular_velocity), after = before;
  for (int pass = 0; pass < 2; pass++) {
    vec3s k = scale(glms_vec3_mul(inertia, add(before, after)), step / 4); // h/2 L
    mat3s left = {.raw = {{inertia.x, -k.z, k.y}, {k.z, inertia.y, -k.x}, {-k.y, k.x, inertia.z}}};
    after = add(before, glms_mat3_mulv(glms_mat3_inv(left), scale(cross(k, before), 2)));
  }
  return add(angular_velocity, rotate(axes, sub(after, before)));
}
