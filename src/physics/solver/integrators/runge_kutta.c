// The classical Runge-Kutta method evaluates the slope at four points and steps along their
// weighted mean. With y = (x, v), whose slope is f(y) = (v, a(x, v)):
//
//   k1 = f(y)      k2 = f(y + h/2 k1)      k3 = f(y + h/2 k2)      k4 = f(y + h k3)
//
//   y' = y + h (k1 + 2 k2 + 2 k3 + k4) / 6
//
// Halving the step divides the error by 16, where Euler's methods only halve it, and a constant
// acceleration is followed exactly. That needs smooth forces, so a collision gains nothing from it.
#include "physics/solver/reference/reference_step.h"

void runge_kutta(tp_motion *motion) {
  static const float weights[4] = {1, 2, 2, 1}, next_trial[4] = {0.5f, 0.5f, 1, 0};
  const float h = motion->step;
  vec3s *x = motion->positions, *v = motion->velocities, *a = motion->scratch[0];
  vec3s *trial_x = motion->scratch[1], *trial_v = motion->scratch[2];
  vec3s *sum_v = motion->scratch[3], *sum_a = motion->scratch[4];

  for (int i = 0; i < motion->count; i++) {
    trial_x[i] = x[i];
    trial_v[i] = v[i];
    sum_v[i] = sum_a[i] = ZERO;
  }
  for (int k = 0; k < 4; k++) {
    motion->accelerate(motion, trial_x, trial_v, a);
    for (int i = 0; i < motion->count; i++) {
      sum_v[i] = add_scaled(sum_v[i], trial_v[i], weights[k]);
      sum_a[i] = add_scaled(sum_a[i], a[i], weights[k]);
      trial_x[i] = add_scaled(x[i], trial_v[i], next_trial[k] * h);
      trial_v[i] = add_scaled(v[i], a[i], next_trial[k] * h);
    }
  }
  for (int i = 0; i < motion->count; i++) {
    x[i] = add_scaled(x[i], sum_v[i], h / 6);
    v[i] = add_scaled(v[i], sum_a[i], h / 6);
  }
}
