// Explicit Euler: move with the velocity that the step began with.
//
//   x' = x + h v
//   v' = v + h a(x, v)
//
// It moves along the tangent, so it always ends up on the outside of a curved path. A spring of
// angular frequency w has its energy multiplied by 1 + (w h)^2 in every step, however small the
// step is.
#include "physics/solver/reference/reference_step.h"

void explicit_euler(tp_motion *motion) {
  vec3s *x = motion->positions, *v = motion->velocities, *a = motion->scratch[0];
  motion->accelerate(motion, x, v, a);
  for (int i = 0; i < motion->count; i++) {
    x[i] = add_scaled(x[i], v[i], motion->step);
    v[i] = add_scaled(v[i], a[i], motion->step);
  }
}
