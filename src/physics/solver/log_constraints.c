#include "physics/solver/log_constraints.h"

void log_contact_impulse(const SolverData *data, const ConstraintEdge *edge, vec3s normal,
                         vec3s friction) {
  const Contact *contact = &data->graph->contacts.items[edge->id];
  vec3s arm_b = contact_center(contact), arm_a = add(arm_b, contact->offset);
  log_impulse(data->context, edge->a, TP_FROM_NORMAL, edge->b, negate(normal), arm_a);
  log_impulse(data->context, edge->a, TP_FROM_FRICTION, edge->b, negate(friction), arm_a);
  log_impulse(data->context, edge->b, TP_FROM_NORMAL, edge->a, normal, arm_b);
  log_impulse(data->context, edge->b, TP_FROM_FRICTION, edge->a, friction, arm_b);
}

void log_joint_impulse(const SolverData *data, const ConstraintEdge *edge, vec3s on_a, vec3s on_b) {
  JointFrames frames = joint_frames(data->bodies, &data->graph->joints.items[edge->id]);
  bool is_mouse = edge->id == data->graph->joints.mouse;
  tp_force_origin origin = is_mouse ? TP_FROM_GRAB : TP_FROM_JOINT;
  log_impulse(data->context, edge->a, origin, is_mouse ? NONE : edge->id, on_a, frames.arm_a);
  log_impulse(data->context, edge->b, origin, edge->id, on_b, frames.arm_b);
}

void log_contact_forces(const SolverData *data, const ConstraintEdge *edge, float time) {
  const Contact *contact = &data->graph->contacts.items[edge->id];
  log_contact_impulse(data, edge, scale(contact->normal, total_normal_force(contact) * time),
                      scale(contact->friction_force, time));
}

void log_joint_forces(const SolverData *data, const ConstraintEdge *edge, const JointFrames *frames,
                      float time) {
  const Joint *joint = &data->graph->joints.items[edge->id];
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, frames, rows);
  vec3s on_a = ZERO, on_b = ZERO;
  for (int i = 0; i < joint_row_count(&joint->spec); i++) {
    on_a = add_scaled(on_a, rows[i].linear_a, joint->forces[i] * time);
    on_b = add_scaled(on_b, rows[i].linear_b, joint->forces[i] * time);
  }
  log_joint_impulse(data, edge, on_a, on_b);
}
