// Every joint, as a few parts.
//
//   joint        position                   rotation
//   ball         point
//   hinge        point                      aligned axes; twist with motor and limits
//   slider       two axes; x with motor     locked
//                and limits
//   cone-twist   point                      swing limit; twist limits
//   six-dof      a range along each axis    a range on the twist and on each part of the swing
//   fixed        point                      locked
//   distance, rope, spring: the distance, held, limited or sprung
//
// Solvers take rows in order and the last has the final word, so a motor comes before its limits.
#include "physics/joints/parts.h"

// ---- What can be done with a coordinate. Each writes rows at `next` and returns their end.

static Row *hold_at(Row *next, Row coordinate, float value) {
  coordinate.error -= value;
  *next = coordinate;
  return next + 1;
}

static Row *hold_above(Row *next, Row coordinate, float low) {
  coordinate.kind = ROW_LIMIT;
  return hold_at(next, coordinate, low);
}

static Row *hold_below(Row *next, Row coordinate, float high) {
  Row opposite = {.linear = negate(coordinate.linear),
                  .angular_a = negate(coordinate.angular_a),
                  .angular_b = negate(coordinate.angular_b),
                  .error = -coordinate.error};
  return hold_above(next, opposite, -high);
}

static Row *hold_within(Row *next, Row coordinate, tp_range range) {
  if (is_locked(range)) return hold_at(next, coordinate, range.low);
  if (isfinite(range.low)) next = hold_above(next, coordinate, range.low);
  if (isfinite(range.high)) next = hold_below(next, coordinate, range.high);
  return next;
}

static int range_row_count(tp_range range) {
  return is_locked(range) ? 1 : (isfinite(range.low) ? 1 : 0) + (isfinite(range.high) ? 1 : 0);
}

static bool has_motor(const tp_joint_def *def) {
  return def->motor_max_force > 0 && !is_locked(def->limits);
}

static void drive_and_limit(Row *next, Row coordinate, const tp_joint_def *def) {
  if (has_motor(def)) {
    *next = coordinate;
    next->kind = ROW_MOTOR;
    next->error = 0;
    next->speed = def->motor_speed;
    next->max_force = def->motor_max_force;
    next++;
  }
  hold_within(next, coordinate, def->limits);
}

static int driven_row_count(const tp_joint_def *def) {
  return has_motor(def) + range_row_count(def->limits);
}

// ---- Cone-twist

static int cone_row_count(const tp_joint_def *def) {
  if (def->swing == 0) return 2; // a cone with no width has no side to lean on: it is a hinge
  return def->swing < GLM_PIf ? 1 : 0;
}

static void cone_twist_rows(const tp_joint_def *def, const JointFrames *frames, Row *next) {
  int count = cone_row_count(def);
  if (count == 2) aligned_rows(frames, 0, next);
  if (count == 1) hold_below(next, cone_row(frames, 0), def->swing);
  if (!is_free(def->limits))
    hold_within(next + count, twist_row(frames, 0, def->limits), def->limits);
}

// ---- Six-dof

static bool is_locked_at_zero(tp_range range) { return range.low == 0 && range.high == 0; }

static bool all_locked_at_zero(const tp_range ranges[3]) {
  return is_locked_at_zero(ranges[0]) && is_locked_at_zero(ranges[1]) &&
         is_locked_at_zero(ranges[2]);
}

// Only the twist can pass half a turn, and the two parts of the swing are best treated alike. So
// the twist goes to the axis that is the odd one out, or else the freest.
int six_dof_twist_axis(const tp_joint_def *def) {
  int freedom[3];
  for (int i = 0; i < 3; i++) freedom[i] = !is_locked(def->axes[3 + i]) + is_free(def->axes[3 + i]);
  for (int i = 0; i < 3; i++)
    if (freedom[(i + 1) % 3] == freedom[(i + 2) % 3]) return i;
  return freedom[0] == 2 ? 0 : freedom[1] == 2 ? 1 : 2;
}

static void six_dof_rows(const tp_joint_def *def, const JointFrames *frames, Row *next) {
  if (!joint_has_point(def))
    for (int i = 0; i < 3; i++) next = hold_within(next, along_axis_row(frames, i), def->axes[i]);

  const tp_range *about = def->axes + 3;
  if (all_locked_at_zero(about)) {
    about_axes_rows(frames, next);
    return;
  }
  int axis = six_dof_twist_axis(def);
  tp_range first = about[(axis + 1) % 3], second = about[(axis + 2) % 3];
  Row swing[2];
  if (is_locked_at_zero(first) && is_locked_at_zero(second))
    aligned_rows(frames, axis, swing);
  else
    swing_rows(frames, axis, swing);
  next = hold_within(next, swing[0], first);
  next = hold_within(next, swing[1], second);
  hold_within(next, twist_row(frames, axis, about[axis]), about[axis]);
}

// ---- All of them

bool joint_has_point(const tp_joint_def *def) {
  switch (def->type) {
  case TP_BALL:
  case TP_HINGE:
  case TP_CONE_TWIST:
  case TP_FIXED:
    return true;
  case TP_SIX_DOF:
    return all_locked_at_zero(def->axes);
  case TP_DISTANCE:
  case TP_ROPE:
    return def->length == 0; // which leaves no direction to pull along
  default:
    return false;
  }
}

int joint_row_count(const tp_joint_def *def) {
  int count = 0;
  switch (def->type) {
  case TP_BALL:
    return POINT_ROWS;
  case TP_HINGE:
  case TP_SLIDER:
    return 5 + driven_row_count(def);
  case TP_CONE_TWIST:
    return POINT_ROWS + cone_row_count(def) + range_row_count(def->limits);
  case TP_SIX_DOF:
    for (int i = 0; i < 6; i++) count += range_row_count(def->axes[i]);
    return count;
  case TP_DISTANCE:
  case TP_ROPE:
  case TP_SPRING:
    return joint_has_point(def) ? POINT_ROWS : 1;
  case TP_FIXED:
    return POINT_ROWS + 3;
  default:
    return grab_row_count(def);
  }
}

void joint_rows(const tp_joint_def *def, const JointFrames *frames, Row rows[MAX_JOINT_ROWS]) {
  Row *next = rows;
  if (joint_has_point(def)) {
    point_rows(frames, rows);
    next += POINT_ROWS;
  }

  switch (def->type) {
  case TP_BALL:
    break;
  case TP_HINGE:
    aligned_rows(frames, 0, next);
    if (driven_row_count(def)) drive_and_limit(next + 2, twist_row(frames, 0, def->limits), def);
    break;
  case TP_SLIDER:
    about_axes_rows(frames, next);
    next[3] = along_axis_row(frames, 1);
    next[4] = along_axis_row(frames, 2);
    drive_and_limit(next + 5, along_axis_row(frames, 0), def);
    break;
  case TP_CONE_TWIST:
    cone_twist_rows(def, frames, next);
    break;
  case TP_SIX_DOF:
    six_dof_rows(def, frames, next);
    break;
  case TP_DISTANCE:
    if (next == rows) hold_at(next, distance_row(frames), def->length);
    break;
  case TP_ROPE:
    if (next == rows) hold_below(next, distance_row(frames), def->length);
    break;
  case TP_SPRING:
    hold_at(next, distance_row(frames), def->length);
    next->kind = ROW_SPRING;
    next->stiffness = def->stiffness;
    next->damping = def->damping;
    next->max_force = INFINITY;
    break;
  case TP_FIXED:
    about_axes_rows(frames, next);
    break;
  default:
    grab_rows(def, frames, next);
  }
}

Row joint_coordinate(const tp_joint_def *def, const JointFrames *frames) {
  switch (def->type) {
  case TP_HINGE:
  case TP_CONE_TWIST:
    return twist_row(frames, 0, def->limits);
  case TP_SLIDER:
    return along_axis_row(frames, 0);
  case TP_SIX_DOF: {
    int axis = six_dof_twist_axis(def);
    return twist_row(frames, axis, def->axes[3 + axis]);
  }
  case TP_DISTANCE:
  case TP_ROPE:
  case TP_SPRING:
    return distance_row(frames);
  default:
    return (Row){0};
  }
}

float joint_position(const tp_joint_def *def, const JointFrames *frames) {
  return joint_coordinate(def, frames).error;
}
