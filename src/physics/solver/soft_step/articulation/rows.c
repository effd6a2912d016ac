// Keeping an articulation's links and rows up to date with the bodies in their slots.
#include "physics/solver/soft_step/articulation/articulation.h"

#include "physics/joints/kind.h"

// This goes through the joints, so that it reaches the static and kinematic slots too.
void load_velocities(const Mechanism *m) {
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    for (int side = 0; side < 2; side++) {
      int slot = side ? joint->constraint.b : joint->constraint.a;
      const SolverBody *body = body_in(m->work, slot);
      m->links[slot].velocity = make_vec6(body->velocity, body->angular_velocity);
    }
}

void store_velocities(const Mechanism *m) {
  for (const int *slot = m->slots; slot < m->end_slot; slot++) {
    body_in(m->work, *slot)->velocity = linear_part(&m->links[*slot].velocity);
    body_in(m->work, *slot)->angular_velocity = angular_part(&m->links[*slot].velocity);
  }
}

static Vec6 response_to(const Link *link, const Vec6 *impulse) {
  const double *p = impulse->at;
  const SymMat3 *w = &link->inverse_inertia;
  return (Vec6){{link->inverse_mass.x * p[0], link->inverse_mass.y * p[1],
                 link->inverse_mass.z * p[2], w->xx * p[3] + w->xy * p[4] + w->xz * p[5],
                 w->xy * p[3] + w->yy * p[4] + w->yz * p[5],
                 w->xz * p[3] + w->yz * p[4] + w->zz * p[5]}};
}

void update_responses(const Mechanism *m) {
  for (LinkRow *row = m->rows; row < m->end_row; row++)
    for (int side = 0; side < 2; side++)
      row->response[side] = response_to(&m->links[row->slots[side]], &row->jacobian[side]);
  m->whole->factored = false;
}

void load_masses(const Mechanism *m) {
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    for (int side = 0; side < 2; side++) {
      int slot = side ? joint->constraint.b : joint->constraint.a;
      m->links[slot].inverse_mass = mass_in(m->work, slot)->inverse_mass;
      m->links[slot].inverse_inertia = mass_in(m->work, slot)->inverse_inertia;
    }
}

// A spring's impulse is -h k C - drag x J v. If the drag is zero, that is known in advance.
static void set_spring(const Mechanism *m, LinkRow *row, const Row *given) {
  float h = m->work->h, inverse_mass = 0;
  for (int side = 0; side < 2; side++) {
    Vec6 response = response_to(&m->links[row->slots[side]], &row->jacobian[side]);
    inverse_mass += (float)dot6(&row->jacobian[side], &response);
  }
  row->squared_frequency = given->stiffness * inverse_mass;
  float implicit = implicit_fraction(row->squared_frequency, h);
  float drag = h * (given->damping + implicit * h * given->stiffness);
  float elastic = -h * given->stiffness * given->error;
  if (drag * inverse_mass > FLT_EPSILON) {
    row->compliance = 1.0 / drag;
    row->target = elastic / drag;
  } else {
    row->low = row->high = glm_clamp(elastic, row->low, row->high);
  }
}

static void set_row(const Mechanism *m, LinkRow *row, const Row *given) {
  float h = m->work->h;
  row->jacobian[0] = make_vec6(given->linear_a, given->angular_a);
  row->jacobian[1] = make_vec6(given->linear_b, given->angular_b);
  row->kind = given->kind;
  row->error = given->error;
  row->compliance = row->target = row->squared_frequency = 0;
  row->high =
      given->kind == ROW_MOTOR || given->kind == ROW_SPRING ? given->max_force * h : INFINITY;
  row->low = given->kind == ROW_LIMIT ? 0 : -row->high;
  if (given->kind == ROW_LIMIT)
    row->target = -glm_max(given->error, 0) / h; // It may close its gap.
  if (given->kind == ROW_MOTOR) row->target = given->speed;
  if (given->kind == ROW_SPRING) set_spring(m, row, given);
}

static void set_rows(const Mechanism *m, const LinkJoint *joint, const JointFrames *frames,
                     bool gives_way) {
  Row given[MAX_JOINT_ROWS];
  joint_rows(&joint->source->spec, frames, given);
  for (int i = 0; i < joint->row_count; i++)
    set_row(m, &m->all_rows[joint->first_row + i], &given[i]);
  if (gives_way) bound_by_strength(m, joint, given);
}

// While a joint's two anchors are apart, its rows resist a rotation of both bodies together. That
// would hide the rows that it repeats, so those are sought as if every such gap were closed.
static void find_redundant_rows_without_gaps(const Mechanism *m) {
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
    JointFrames closed = joint->frames;
    if (joint_has_point(&joint->source->spec)) {
      closed.arm_a = add(closed.arm_a, sub(closed.b.position, closed.a.position));
      closed.a.position = closed.b.position;
    }
    set_rows(m, joint, &closed, false);
  }
  find_redundant_rows(m);
}

void update_rows(const Mechanism *m) {
  load_masses(m);
  for (LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    joint->frames = frames_now(m->work, joint->constraint, &joint->start);
  if (m->whole->has_loops) find_redundant_rows_without_gaps(m);
  bool gives_way = m->whole->can_break && !has_redundant_rows(m);
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    set_rows(m, joint, &joint->frames, gives_way);
  update_responses(m);
}

void predict_rows(const LinkJoint *joint, const Vec6 *velocity_a, const Vec6 *velocity_b,
                  float time, Row rows[MAX_JOINT_ROWS]) {
  JointFrames frames = joint->frames;
  move_frame(&frames.a, &frames.arm_a, scale(linear_part(velocity_a), time),
             rotation_by(scale(angular_part(velocity_a), time)));
  move_frame(&frames.b, &frames.arm_b, scale(linear_part(velocity_b), time),
             rotation_by(scale(angular_part(velocity_b), time)));
  joint_rows(&joint->source->spec, &frames, rows);
}
