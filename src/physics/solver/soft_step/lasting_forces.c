// Evaluating the lasting forces at the start of a sub-step, with each body where it now is.
//
// A free body moves at its mean velocity, and its forces are found half a sub-step ahead. Together
// that is the position Verlet method, whose error falls with the square of the sub-step.
#include "physics/forces/evaluate.h"
#include "physics/solver/soft_step/workspace.h"

Acceleration acceleration_now(const Workspace *work, int slot, bool recorded) {
  const SolverData *data = work->data;
  int index = work->body_of.items[slot];
  const Body *body = &data->bodies->items[index];
  const SolverBody *now = body_in(work, slot);
  if (recorded && work->is_first_substep && starts_step(work))
    clear_force_records(data->forces, index);

  ForceQuery query = {.body = index,
                      .start =
                          (data->subset ? data->subset->start : 0) + (float)work->substep * work->h,
                      .duration = work->h,
                      .center = add(body->center, now->displacement),
                      .velocity = now->velocity,
                      .angular_velocity = now->angular_velocity,
                      .rotation = compose(mass_in(work, slot)->delta_rotation, body->pose.rotation),
                      .lookahead = moves_freely(body, now->unconstrained != 0) ? 0.5f : 0,
                      .weight = recorded ? work->h / data->forces->dt : 0};
  return total_acceleration(data->context, data->bodies, data->forces, &query);
}
