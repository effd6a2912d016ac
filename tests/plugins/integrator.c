// A model solution of docs/exercises/integrator.c: semi-implicit Euler.
#include <cglm/struct.h>
#include <topple_plugin.h>

static void integrate(void *context, tp_motion *motion) {
  (void)context;
  tp_vec3 *x = motion->positions, *v = motion->velocities, *a = motion->scratch[0];
  motion->accelerate(motion, x, v, a);
  for (int i = 0; i < motion->count; i++) {
    tp_vec3 faster = glms_vec3_add(v[i], glms_vec3_scale(a[i], motion->step));
    x[i] = glms_vec3_add(x[i], glms_vec3_scale(faster, motion->step));
    v[i] = faster;
  }
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "Model integrator", .integrate = integrate};
