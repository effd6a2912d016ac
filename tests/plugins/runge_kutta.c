// A model solution of the second part of docs/exercises/integrator.c.
#include <cglm/struct.h>
#include <topple_plugin.h>

static tp_vec3 ahead(tp_vec3 from, tp_vec3 slope, float time) {
  return glms_vec3_add(from, glms_vec3_scale(slope, time));
}

static void integrate(void *context, tp_motion *motion) {
  (void)context;
  const float h = motion->step, share[4] = {h / 6, h / 3, h / 3, h / 6}, to[4] = {h / 2, h / 2, h};
  tp_vec3 *x0 = motion->scratch[0], *v0 = motion->scratch[1];
  tp_vec3 *x = motion->scratch[2], *v = motion->scratch[3], *a = motion->scratch[4];
  for (int i = 0; i < motion->count; i++) {
    x[i] = x0[i] = motion->positions[i];
    v[i] = v0[i] = motion->velocities[i];
  }
  for (int k = 0; k < 4; k++) {
    motion->accelerate(motion, x, v, a);
    for (int i = 0; i < motion->count; i++) {
      motion->positions[i] = ahead(motion->positions[i], v[i], share[k]);
      motion->velocities[i] = ahead(motion->velocities[i], a[i], share[k]);
      x[i] = ahead(x0[i], v[i], to[k]);
      v[i] = ahead(v0[i], a[i], to[k]);
    }
  }
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "Model RK4", .integrate = integrate};
