// Bodies and rows in the plain form that the readable solvers take.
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

// What a unit impulse would do at best: along the direction in which the body gives way most.
static float most_response(const tp_solver_body *body, vec3s linear, vec3s angular) {
  return glms_vec3_max(body->inverse_mass) * length_squared(linear) +
         glms_mat3_trace(body->inverse_inertia) * length_squared(angular);
}

float effective_mass(const tp_row *row, const tp_solver_body *bodies) {
  const tp_solver_body *a = &bodies[row->a], *b = &bodies[row->b];
  Response on_a = respond(a, row->linear, row->angular_a);
  Response on_b = respond(b, row->linear, row->angular_b);
  float response = dot(row->linear, add(on_a.linear, on_b.linear)) +
                   dot(row->angular_a, on_a.angular) + dot(row->angular_b, on_b.angular);

  // Along a locked axis only rounding is left, and its inverse would be a huge impulse.
  float most =
      most_response(a, row->linear, row->angular_a) + most_response(b, row->linear, row->angular_b);
  float mass = 1 / (response + row->softness);
  return response > LOCKED_ROW_FRACTION * most && isfinite(mass) ? mass : 0;
}

float system_residual(const System *system) {
  float largest = 0;
  for (int i = 0; i < system->rows.count; i++) {
    const tp_row *row = &system->rows.items[i];
    if (row->effective_mass == 0) continue;
    float miss = row->target - row_rate(row, system->bodies.items) - row->softness * row->impulse;
    // A row that is at its bound has done all that it can.
    tp_range bounds = row_bounds(row, system->rows.items);
    tp_range can_change = {(bounds.low - row->impulse) / row->effective_mass,
                           (bounds.high - row->impulse) / row->effective_mass};
    largest = fmaxf(largest, fabsf(clamp_to(can_change, miss)));
  }
  return largest;
}
