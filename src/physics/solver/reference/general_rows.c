// The rows of pulleys and gears.
//
// A tp_row has one linear vector, so it pushes its two bodies equally and oppositely. A pulley
// pulls both of its bodies up. Its row has a general Jacobian, with a linear part for each body.
//
// These rows are kept in a list of their own, which gets one pass of sequential impulses before
// each pass of the chosen solver. Together the two are one Gauss-Seidel sweep over all the rows,
// and a solver plugin handles a pulley without ever seeing it.
#include "physics/solver/reference/system.h"

float general_row_rate(const GeneralRow *general, const tp_solver_body *bodies) {
  const tp_row *row = &general->row;
  const tp_solver_body *a = &bodies[row->a], *b = &bodies[row->b];
  return dot(general->linear_a, a->velocity) + dot(row->angular_a, a->angular_velocity) +
         dot(row->linear, b->velocity) + dot(row->angular_b, b->angular_velocity);
}

static void push(tp_solver_body *body, vec3s linear, vec3s angular, float impulse) {
  VelocityChange change = velocity_change(body, linear, angular);
  body->velocity = add_scaled(body->velocity, change.linear, impulse);
  body->angular_velocity = add_scaled(body->angular_velocity, change.angular, impulse);
}

// Raises the row's impulse to `total`, as nearly as its bounds allow.
static void set_impulse(GeneralRow *general, tp_solver_body *bodies, float total) {
  tp_row *row = &general->row;
  total = clamp_to((tp_range){row->low, row->high}, total);
  push(&bodies[row->a], general->linear_a, row->angular_a, total - row->impulse);
  push(&bodies[row->b], row->linear, row->angular_b, total - row->impulse);
  row->impulse = total;
}

void warm_start_general_rows(System *system, bool warm) {
  for (int i = 0; i < system->general_rows.count; i++) {
    GeneralRow *general = &system->general_rows.items[i];
    tp_row *row = &general->row;
    float last = row->impulse;
    row->effective_mass = general_effective_mass(row, general->linear_a, system->bodies.items);
    row->impulse = 0;
    if (warm && row->effective_mass > 0) set_impulse(general, system->bodies.items, last);
  }
}

void solve_general_rows(System *system) {
  for (int i = 0; i < system->general_rows.count; i++) {
    GeneralRow *general = &system->general_rows.items[i];
    const tp_row *row = &general->row;
    float residual = row->target - general_row_rate(general, system->bodies.items);
    set_impulse(general, system->bodies.items, row->impulse + row->effective_mass * residual);
  }
}
