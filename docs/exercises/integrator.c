// Exercise 1: an integrator.
//
// Advance every position and velocity by one step of semi-implicit Euler. Then make it the
// classical Runge-Kutta method, and check that with `--set integrator=rk4` added.
//
// Build it, have it marked, and watch it run:
//
//   make build/docs/exercises/integrator.so
//   build/topple check --plugin build/docs/exercises/integrator.so docs/exercises/springs.yaml
//   build/topple --plugin build/docs/exercises/integrator.so docs/exercises/springs.yaml
//
// tp_motion is in src/physics/topple_plugin.h. Turning is just more entries in the same arrays, so
// one loop does for both. Vectors are cglm's: glms_vec3_add(a, b), glms_vec3_scale(a, s).
#include <cglm/struct.h>
#include <topple_plugin.h>

static void integrate(void *context, tp_motion *motion) {
  (void)context;
  tp_vec3 *x = motion->positions, *v = motion->velocities, *a = motion->scratch[0];
  motion->accelerate(motion, x, v, a);

  for (int i = 0; i < motion->count; i++) {
    // Your turn. So far each body only coasts, and a[i] goes unused.
    x[i] = glms_vec3_add(x[i], glms_vec3_scale(v[i], motion->step));
  }
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "My integrator", .integrate = integrate};
