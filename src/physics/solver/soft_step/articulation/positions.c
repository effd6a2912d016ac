// Removing the errors of an articulation's joints. They come from rounding, from the terms that the
// curvature leaves out, and from bodies that were placed apart.
//
// One step of Newton's method gives the smallest motion that closes them: M^-1 J^T K^-1 (-C). The
// links get the velocity that makes this motion, and lose it again once they have moved. So a
// correction adds no kinetic energy, and does not appear in the joints' forces.
#include "physics/solver/soft_step/articulation/articulation.h"

#define LINEAR_TURN 1e-3f // rad: for a correction that turns a link less, J is exact enough

static float error_of(RowKind kind, float error) {
  return kind == ROW_EQUAL ? error : kind == ROW_LIMIT ? glm_min(error, 0) : 0;
}

// The sum of the squared errors, after the corrections have acted for this time.
static double error_after(const Mechanism *m, float time) {
  double sum = 0;
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
    Row rows[MAX_JOINT_ROWS];
    predict_rows(joint, &m->links[joint->constraint.a].correction,
                 &m->links[joint->constraint.b].correction, time, rows);
    for (int i = 0; i < joint->row_count; i++) {
      double error = error_of(rows[i].kind, rows[i].error);
      if (is_angle_row(&rows[i])) error *= m->whole->extent;
      sum += error * error;
    }
  }
  return sum;
}

// Returns the fraction of the corrections that is safe. Near a dead point, such as that of a chain
// which is too short for its span, Newton's step is far too long. It is halved until it helps.
static float safe_fraction(const Mechanism *m) {
  float speed = 0, turn = 0, h = m->work->h;
  for (const int *slot = m->slots; slot < m->end_slot; slot++) {
    speed = glm_max(speed, length(linear_part(&m->links[*slot].correction)));
    turn = glm_max(turn, h * length(angular_part(&m->links[*slot].correction)));
  }
  if (!isfinite(speed) || !isfinite(turn)) return 0;
  speed = glm_max(speed, turn / h);
  float fraction = speed > MAX_JOINT_CORRECTION_SPEED ? MAX_JOINT_CORRECTION_SPEED / speed : 1;
  if (fraction * turn <= LINEAR_TURN) return fraction;
  double before = error_after(m, 0);
  while (error_after(m, fraction * h) >= before) {
    fraction /= 2;
    if (fraction * turn <= LINEAR_TURN) return 0;
  }
  return fraction;
}

void find_corrections(const Mechanism *m) {
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    m->links[joint->constraint.a].correction = m->links[joint->constraint.b].correction = (Vec6){0};
  if (!m->work->data->context->settings.position_correction) return;

  for (LinkRow *row = m->rows; row < m->end_row; row++)
    row->x = row->active ? -CORRECTED_FRACTION * error_of(row->kind, row->error) / m->work->h : 0;
  substitute(m);
  for (const LinkRow *row = m->rows; row < m->end_row; row++)
    for (int side = 0; side < 2 && row->active; side++)
      add_scaled6(&m->links[row->slots[side]].correction, &row->response[side], row->x);

  float fraction = safe_fraction(m);
  for (const int *slot = m->slots; slot < m->end_slot; slot++) {
    Vec6 whole = m->links[*slot].correction;
    m->links[*slot].correction = (Vec6){0};
    if (fraction > 0) add_scaled6(&m->links[*slot].correction, &whole, fraction);
  }
}
