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

float effective_mass(const tp_row *row, const tp_solver_body *bodies) {
  const tp_solver_body *a = &bodies[row->a], *b = &bodies[row->b];
  VelocityChange on_a = velocity_change(a, row->linear, row->angular_a);
  VelocityChange on_b = velocity_change(b, row->linear, row->angular_b);
  float inverse_mass = dot(row->linear, add(on_a.linear, on_b.linear)) +
                       dot(row->angular_a, on_a.angular) + dot(row->angular_b, on_b.angular);

  // Along a locked axis the inverse mass is only rounding error, and inverting it would give a huge
  // impulse.
  float most = max_inverse_mass(a, row->linear, row->angular_a) +
               max_inverse_mass(b, row->linear, row->angular_b);
  float mass = 1 / (inverse_mass + row->softness);
  return inverse_mass > LOCKED_ROW_FRACTION * most && isfinite(mass) ? mass : 0;
}

float system_residual(const System *system) {
  float largest = 0;
  for (int i = 0; i < system->rows.count; i++) {
    const tp_row *row = &system->rows.items[i];
    if (row->effective_mass == 0) continue;
    float residual =
        row->target - row_rate(row, system->bodies.items) - row->softness * row->impulse;
    // A row whose impulse is at its bound cannot get nearer to its target, so that does not count.
    tp_range bounds = row_bounds(row, system->rows.items);
    tp_range can_change = {(bounds.low - row->impulse) / row->effective_mass,
                           (bounds.high - row->impulse) / row->effective_mass};
    largest = fmaxf(largest, fabsf(clamp_to(can_change, residual)));
  }
  return largest;
}
