// Bodies and rows in the form that the reference solvers take.
#include "physics/solver/reference/system.h"

tp_solver_body solver_body(const BodySet *bodies, int index) {
  if (index == NONE) return (tp_solver_body){0};
  const Body *body = &bodies->items[index];
  SymMat3 m = body->inverse_inertia;
  return (tp_solver_body){
      .velocity = body->velocity,
      .angular_velocity = body->angular_velocity,
      .inverse_mass = body->inverse_mass,
      .inverse_inertia = {.raw = {{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}}},
      .body = body_handle(bodies, index)};
}

// An upper bound on the speed that a unit impulse gives the body, whichever direction it acts in.
static float max_inverse_mass(const tp_solver_body *body, vec3s linear, vec3s angular) {
  return glms_vec3_max(body->inverse_mass) * length_squared(linear) +
         glms_mat3_trace(body->inverse_inertia) * length_squared(angular);
}

// `linear_part` is what the row's linear parts add to J M^-1 J^T.
static float mass_along(const tp_row *row, vec3s linear_a, float linear_part,
                        const tp_solver_body *bodies) {
  const tp_solver_body *a = &bodies[row->a], *b = &bodies[row->b];
  float inverse_mass = linear_part +
                       dot(row->angular_a, glms_mat3_mulv(a->inverse_inertia, row->angular_a)) +
                       dot(row->angular_b, glms_mat3_mulv(b->inverse_inertia, row->angular_b));

  // Along a locked axis the inverse mass is only rounding error, and inverting it would give a huge
  // impulse.
  float most = max_inverse_mass(a, linear_a, row->angular_a) +
               max_inverse_mass(b, row->linear, row->angular_b);
  float mass = 1 / (inverse_mass + row->softness);
  return inverse_mass > LOCKED_ROW_FRACTION * most && isfinite(mass) ? mass : 0;
}

float effective_mass(const tp_row *row, const tp_solver_body *bodies) {
  vec3s change = add(glms_vec3_mul(bodies[row->a].inverse_mass, row->linear),
                     glms_vec3_mul(bodies[row->b].inverse_mass, row->linear));
  return mass_along(row, row->linear, dot(row->linear, change), bodies);
}

float general_effective_mass(const tp_row *row, vec3s linear_a, const tp_solver_body *bodies) {
  float on_a = dot(linear_a, glms_vec3_mul(bodies[row->a].inverse_mass, linear_a));
  float on_b = dot(row->linear, glms_vec3_mul(bodies[row->b].inverse_mass, row->linear));
  return mass_along(row, linear_a, on_a + on_b, bodies);
}

// A row whose impulse is at its bound cannot get nearer to its target, so that does not count.
static float row_residual(const tp_row *row, float rate, const tp_row *rows) {
  if (row->effective_mass == 0) return 0;
  float residual = row->target - rate - row->softness * row->impulse;
  tp_range bounds = row_bounds(row, rows);
  tp_range can_change = {(bounds.low - row->impulse) / row->effective_mass,
                         (bounds.high - row->impulse) / row->effective_mass};
  return fabsf(clamp_to(can_change, residual));
}

float system_residual(const System *system) {
  const tp_row *rows = system->rows.items;
  const tp_solver_body *bodies = system->bodies.items;
  float largest = 0;
  for (int i = 0; i < system->rows.count; i++)
    largest = fmaxf(largest, row_residual(&rows[i], row_rate(&rows[i], bodies), rows));
  for (int i = 0; i < system->general_rows.count; i++) {
    const GeneralRow *general = &system->general_rows.items[i];
    largest = fmaxf(largest, row_residual(&general->row, general_row_rate(general, bodies), rows));
  }
  return largest;
}
