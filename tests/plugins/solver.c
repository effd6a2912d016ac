// A model solution of docs/exercises/solver.c.
#include <cglm/struct.h>
#include <topple_plugin.h>

static float rate_of(const tp_solver_body *body, tp_vec3 linear, tp_vec3 angular) {
  return glms_vec3_dot(linear, body->velocity) + glms_vec3_dot(angular, body->angular_velocity);
}

static void push(tp_solver_body *body, tp_vec3 linear, tp_vec3 angular, float impulse) {
  tp_vec3 twist = glms_mat3_mulv(body->inverse_inertia, glms_vec3_scale(angular, impulse));
  body->velocity =
      glms_vec3_muladd(body->inverse_mass, glms_vec3_scale(linear, impulse), body->velocity);
  body->angular_velocity = glms_vec3_add(body->angular_velocity, twist);
}

static void solve(void *context, tp_system *system) {
  (void)context;
  for (tp_row *row = system->rows; row < system->rows + system->row_count; row++) {
    tp_solver_body *a = &system->bodies[row->a], *b = &system->bodies[row->b];
    tp_vec3 back = glms_vec3_negate(row->linear);
    float rate = rate_of(a, back, row->angular_a) + rate_of(b, row->linear, row->angular_b);
    float wanted = row->effective_mass * (row->target - rate - row->softness * row->impulse);

    float low = row->low, high = row->high;
    if (row->normal_row >= 0) {
      high = row->friction * system->rows[row->normal_row].impulse;
      low = -high;
    }
    float change = glm_clamp(row->impulse + wanted, low, high) - row->impulse;
    row->impulse += change;
    push(a, back, row->angular_a, change);
    push(b, row->linear, row->angular_b, change);
  }
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "Model solver", .solve = solve};
