// What a solver asks of a joint. Each function passes the question to the joint's own kind.
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"

AngleLimits joint_angle_limits(const tp_joint_spec *spec) {
  return joint_kind(&spec->def)->angle_limits(spec);
}

// A motor, a spring or friction would add rows.
bool joint_only_limits(const tp_joint_spec *spec) {
  if (!joint_kind(&spec->def)->angle_limits || joint_can_break(spec)) return false;
  AngleLimits limits = joint_angle_limits(spec);
  return joint_row_count(spec) ==
         POINT_ROWS + cone_row_count(limits.swing) + range_row_count(limits.twist);
}

bool joint_has_point(const tp_joint_spec *spec) {
  const JointKind *kind = joint_kind(&spec->def);
  return kind->has_point && kind->has_point(spec);
}

int joint_row_count(const tp_joint_spec *spec) { return joint_kind(&spec->def)->row_count(spec); }

void joint_rows(const tp_joint_spec *spec, const JointFrames *frames, Row rows[MAX_JOINT_ROWS]) {
  joint_kind(&spec->def)->rows(spec, frames, rows);
}

Row joint_coordinate(const tp_joint_spec *spec, const JointFrames *frames) {
  const JointKind *kind = joint_kind(&spec->def);
  return kind->coordinate ? kind->coordinate(spec, frames) : (Row){0};
}

float joint_position(const tp_joint_spec *spec, const JointFrames *frames) {
  return joint_coordinate(spec, frames).error;
}

bool joint_is_driven(const tp_joint_spec *spec) {
  const JointKind *kind = joint_kind(&spec->def);
  bool runs = spec->def.motor_max_force > 0 && spec->def.motor_speed != 0 && !spec->has_target;
  return kind->is_driven || (kind->info.has_motor && runs);
}

float joint_tension(const tp_joint_spec *spec, const float forces[MAX_JOINT_ROWS]) {
  if (joint_has_point(spec)) return length(vec(forces[0], forces[1], forces[2]));
  const tp_joint_info *info = &joint_kind(&spec->def)->info;
  return info->has_length && !info->is_spring ? fabsf(forces[0]) : 0;
}

bool joint_stores_energy(const tp_joint_spec *spec) {
  const JointKind *kind = joint_kind(&spec->def);
  return kind->potential_energy && (kind->info.is_spring || spec->spring.stiffness > 0);
}

double joint_potential_energy(const tp_joint_spec *spec, const JointFrames *frames) {
  return joint_stores_energy(spec) ? joint_kind(&spec->def)->potential_energy(spec, frames) : 0;
}

vec3s joint_lever(const tp_joint_spec *spec, const JointFrames *frames, int side) {
  if (side == 0) return frames->arm_a;
  if (!joint_kind(&spec->def)->acts_at_a) return frames->arm_b;
  return add(frames->arm_b, sub(frames->a.position, frames->b.position));
}

bool joint_needs_upkeep(const tp_joint_spec *spec) {
  return joint_can_break(spec) || joint_kind(&spec->def)->info.is_gear || spec->path ||
         spec->friction > 0 || spec->has_target || spec->steering.max_force > 0;
}

void joint_begin_step(const tp_joint_spec *spec, const JointBodies *bodies, const float *forces,
                      JointCache *cache) {
  const JointKind *kind = joint_kind(&spec->def);
  if (kind->begin_step) kind->begin_step(spec, bodies, forces, cache);
}

float anchored_inertia(const JointBodies *bodies, bool is_angle) {
  float inverse = 0;
  for (int side = 0; side < 2; side++) {
    float mass = bodies->mass[side];
    if (mass == 0) continue;
    inverse +=
        1 / (is_angle ? bodies->moment[side] + mass * length_squared(bodies->arms[side]) : mass);
  }
  return inverse > 0 ? 1 / inverse : 0;
}

float tp_measure_joint(const tp_joint_spec *spec, tp_pose frame_a, tp_pose frame_b) {
  if (!spec || joint_check(spec) != TP_OK) return 0;
  const JointCache cache = {0};
  return joint_position(spec, &(JointFrames){frame_a, frame_b, .last_angle = NAN, .cache = &cache});
}
