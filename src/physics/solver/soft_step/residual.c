// The soft step's residual: the fastest that a loaded contact or a joint is still closing or coming
// apart. It is read from the bodies and forces that a sub-step leaves, so the solver pays nothing.
#include "physics/solver/reference/reference_step.h"
#include "physics/solver/soft_step/soft_step.h"

#define FULL_FORCE 0.999f // of a motor's greatest force, which allows for rounding

// Before the first sub-step, the error is what a step of free fall would bring.
static tp_solver_body measured_body(const SolverData *data, int index, bool before) {
  tp_solver_body body = solver_body(data->bodies, index);
  if (index == NONE || !before || !is_awake(&data->bodies->items[index])) return body;
  const Body *real = &data->bodies->items[index];
  body.velocity = add_scaled(body.velocity, real->acceleration, data->context->dt);
  body.angular_velocity =
      add_scaled(body.angular_velocity, real->angular_acceleration, data->context->dt);
  return body;
}

// A row that only pushes is satisfied if it is at rest, or if it has no force and its gap stays
// open.
static float inequality_residual(const SolverData *data, float rate, float gap, float force) {
  float spare = rate + fmaxf(gap, 0) * data->context->settings.rate;
  return fmaxf(-spare, force > 0 ? rate : 0);
}

static float contact_residual(const SolverData *data, const Contact *contact,
                              const tp_solver_body *a, const tp_solver_body *b) {
  float largest = 0;
  for (int i = 0; i < contact->point_count; i++) {
    Row row = contact_row(contact, contact->points[i].arm, contact->normal);
    largest = fmaxf(largest,
                    inequality_residual(data, joint_row_rate(&row, a, b),
                                        contact->points[i].separation, contact->normal_force[i]));
  }
  return largest;
}

static tp_pose motion_so_far(const SolverData *data, int index) {
  if (index == NONE) return IDENTITY_POSE;
  const Body *body = &data->bodies->items[index];
  return is_dynamic(body) ? (tp_pose){body->delta_position, body->delta_rotation} : IDENTITY_POSE;
}

static float joint_residual(const SolverData *data, const ConstraintEdge *edge,
                            const tp_solver_body *a, const tp_solver_body *b, bool before) {
  const Joint *joint = &data->graph->joints.items[edge->id];
  JointFrames frames = joint_frames(data->bodies, joint);
  if (!before)
    frames = moved_frames(frames, motion_so_far(data, edge->a), motion_so_far(data, edge->b));
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &frames, rows);

  float largest = 0;
  for (int i = 0, count = joint_row_count(&joint->spec); i < count; i++) {
    float rate = joint_row_rate(&rows[i], a, b), force = joint->forces[i];
    bool at_full_force = fabsf(force) >= FULL_FORCE * rows[i].max_force;
    if (rows[i].kind == ROW_EQUAL) largest = fmaxf(largest, fabsf(rate));
    if (rows[i].kind == ROW_LIMIT)
      largest = fmaxf(largest, inequality_residual(data, rate, rows[i].error, force));
    if (rows[i].kind == ROW_MOTOR && !at_full_force)
      largest = fmaxf(largest, fabsf(rate - rows[i].speed));
  }
  return largest;
}

float soft_residual(const SolverData *data, bool before) {
  float largest = 0;
  for (int i = 0; i < data->graph->edges.count; i++) {
    const ConstraintEdge *edge = &data->graph->edges.items[i];
    tp_solver_body a = measured_body(data, edge->a, before);
    tp_solver_body b = measured_body(data, edge->b, before);
    largest = fmaxf(largest,
                    is_joint(edge)
                        ? joint_residual(data, edge, &a, &b, before)
                        : contact_residual(data, &data->graph->contacts.items[edge->id], &a, &b));
  }
  return largest;
}
