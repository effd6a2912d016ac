// The hand: critically damped springs of bounded force, from a point of a body to a target.
//
//   stiffness k = m w^2      damping c = 2 m w      w = 2 pi x GRAB_HERTZ
//
// Such a spring closes a gap x at the speed (k / c) x. From far away that is more than a force of
// at most F can stop in time, and the body would fly past. Braking with F / 2 allows the speed
// sqrt(F x / m), so the spring is shown a gap of at most 2 sqrt(F x / k).
//
// The springs that hold the rotation are the same ones at the end of a lever, kept in `length`.
#include "physics/joints/parts.h"

#define GRAB_HERTZ 7.0f       // the natural frequency of the hand's springs
#define GRAB_SIDE_SHARE 0.12f // of the hand's force, kept for each direction across its pull

tp_joint_def grab_joint(const tp_grab_def *grab, float mass, float inertia, float reach) {
  const float w = 2 * GLM_PIf * GRAB_HERTZ;
  tp_joint_def def = tp_default_joint(JOINT_GRAB);
  def.a = grab->body;
  def.frame_a.position = grab->point;
  def.stiffness = mass * w * w;
  def.damping = 2 * mass * w;
  def.motor_max_force = mass * grab->max_acceleration;
  // The radius of gyration about the furthest point, so that a body held by its end does not sag.
  def.length = grab->hold_rotation ? sqrtf(inertia / mass + reach * reach) : 0;
  def.collide = true;
  return def;
}

int grab_row_count(const tp_joint_def *def) { return POINT_ROWS + (def->length > 0 ? 3 : 0); }

// Makes springs of three rows at right angles.
static void make_springs(const tp_joint_def *def, float lever, Row rows[3]) {
  float stiffness = def->stiffness * lever * lever, max_force = def->motor_max_force * lever;
  float full_stretch = max_force / stiffness;
  float gap = length(vec(rows[0].error, rows[1].error, rows[2].error));
  float shown = gap > 4 * full_stretch ? 2 * sqrtf(full_stretch / gap) : 1;

  // The bound is on the whole force, so the rows share it: most goes along the gap, and a little is
  // kept for each of the others.
  float kept = GRAB_SIDE_SHARE * (gap + full_stretch);
  float whole = sqrtf(gap * gap + 3 * kept * kept);
  for (Row *row = rows; row < rows + 3; row++) {
    row->kind = ROW_SPRING;
    row->max_force = whole > 0 ? max_force * (hypotf(row->error, kept) / whole) : 0;
    row->error *= shown;
    row->stiffness = stiffness;
    row->damping = def->damping * lever * lever;
  }
}

void grab_rows(const tp_joint_def *def, const JointFrames *frames, Row *rows) {
  point_rows(frames, rows);
  make_springs(def, 1, rows);
  if (def->length > 0) {
    about_axes_rows(frames, rows + POINT_ROWS);
    make_springs(def, def->length, rows + POINT_ROWS);
  }
}
