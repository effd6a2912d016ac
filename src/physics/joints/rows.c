// What a solver asks of a joint. Each function passes the question to the joint's own kind.
#include "physics/joints/kind.h"

bool joint_has_point(const tp_joint_def *def) {
  const JointKind *kind = joint_kind(def);
  return kind->has_point && kind->has_point(def);
}

int joint_row_count(const tp_joint_def *def) { return joint_kind(def)->row_count(def); }

void joint_rows(const tp_joint_def *def, const JointFrames *frames, Row rows[MAX_JOINT_ROWS]) {
  joint_kind(def)->rows(def, frames, rows);
}

Row joint_coordinate(const tp_joint_def *def, const JointFrames *frames) {
  const JointKind *kind = joint_kind(def);
  return kind->coordinate ? kind->coordinate(def, frames) : (Row){0};
}

float joint_position(const tp_joint_def *def, const JointFrames *frames) {
  return joint_coordinate(def, frames).error;
}

bool joint_is_driven(const tp_joint_def *def) {
  const JointKind *kind = joint_kind(def);
  return kind->is_driven ||
         (kind->info.has_motor && def->motor_max_force > 0 && def->motor_speed != 0);
}

float joint_tension(const tp_joint_def *def, const float forces[MAX_JOINT_ROWS]) {
  if (joint_has_point(def)) return length(vec(forces[0], forces[1], forces[2]));
  const tp_joint_info *info = &joint_kind(def)->info;
  return info->has_length && !info->is_spring ? fabsf(forces[0]) : 0;
}

bool joint_stores_energy(const tp_joint_def *def) {
  return joint_kind(def)->potential_energy != NULL;
}

double joint_potential_energy(const tp_joint_def *def, const JointFrames *frames) {
  return joint_stores_energy(def) ? joint_kind(def)->potential_energy(def, frames) : 0;
}
