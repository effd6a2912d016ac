// Semi-implicit Euler: change the velocity first, and move with the new one.
//
//   v' = v + h a(x, v)
//   x' = x + h v'
//
// It costs the same as explicit Euler and is no more exact, but its errors cancel over a cycle. The
// energy of a spring of angular frequency w oscillates and does not drift, as long as w h < 2. That
// is why nearly every game uses it.
#include "physics/solver/reference/reference_step.h"

void semi_implicit_euler(tp_motion *motion) {
  vec3s *x = motion->positions, *v = motion->velocities, *a = motion->scratch[0];
  motion->accelerate(motion, x, v, a);
  for (int i = 0; i < motion->count; i++) {
    v[i] = add_scaled(v[i], a[i], motion->step);
    x[i] = add_scaled(x[i], v[i], motion->step);
  }
}
