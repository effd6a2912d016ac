// A joint's definition: its defaults, and what makes one valid.
#include "physics/base/checks.h"
#include "physics/joints/kind.h"

// Every member has a valid default for every type, so a caller may change the type afterwards.
tp_joint_spec tp_default_joint_spec(tp_joint_type type) {
  tp_joint_spec spec = {.def = {.type = type,
                                .frame_a = IDENTITY_POSE,
                                .frame_b = IDENTITY_POSE,
                                .limits = {-INFINITY, INFINITY},
                                .swing = GLM_PI_4f,
                                .length = TP_AUTO,
                                .stiffness = 100},
                        .break_force = TP_AUTO,
                        .break_torque = TP_AUTO,
                        .ratio = 1};
  bool has_kind = (unsigned)type <= JOINT_MOUSE;
  if (has_kind && joint_kinds[type]->set_defaults) joint_kinds[type]->set_defaults(&spec);
  return spec;
}

tp_joint_def tp_default_joint(tp_joint_type type) { return tp_default_joint_spec(type).def; }

static tp_status check_range(tp_range range) {
  if (isnan(range.low) || isnan(range.high)) return TP_NOT_FINITE;
  bool reachable = range.low <= TP_MAX_COORDINATE && range.high >= -TP_MAX_COORDINATE;
  return range.low <= range.high && reachable ? TP_OK : TP_BAD_LIMITS;
}

static tp_status check_definition(const tp_joint_def *def) {
  if ((unsigned)def->type >= TP_JOINT_TYPES) return TP_BAD_CHOICE;

  tp_status status = check_pose(def->frame_a);
  if (!status) status = check_pose(def->frame_b);
  if (!status) status = check_range(def->limits);
  for (int i = 0; i < 6 && !status; i++) status = check_range(def->axes[i]);
  if (status) return status;

  // A motor may be infinitely strong.
  if (!isfinite(def->motor_speed) || isnan(def->motor_max_force) || !isfinite(def->swing) ||
      !isfinite(def->length) || !isfinite(def->stiffness) || !isfinite(def->damping))
    return TP_NOT_FINITE;
  if (def->swing < 0 || def->swing > GLM_PIf) return TP_BAD_LIMITS;
  if (def->length != TP_AUTO && (def->length < 0 || def->length > TP_MAX_LENGTH))
    return TP_BAD_LENGTH;
  if (def->motor_max_force < 0 || def->stiffness < 0 || def->damping < 0) return TP_BAD_MATERIAL;
  return TP_OK;
}

static bool is_strength(float limit) { return limit >= 0 || limit == TP_AUTO; }

static tp_status check_other_members(const tp_joint_spec *spec) {
  tp_joint_spring spring = spec->spring;
  tp_steering steering = spec->steering;
  if (!is_finite(vec(spring.stiffness, spring.damping, spec->friction)) ||
      !is_usable(vec(spring.rest, spec->target, spec->ratio)) ||
      !is_usable(vec(steering.target, steering.speed, 0)) || isnan(steering.max_force) ||
      isnan(spec->break_force) || isnan(spec->break_torque))
    return TP_NOT_FINITE;
  if (spring.stiffness < 0 || spring.damping < 0 || spec->friction < 0 || steering.speed < 0 ||
      steering.max_force < 0 || !is_strength(spec->break_force) || !is_strength(spec->break_torque))
    return TP_BAD_MATERIAL;
  return TP_OK;
}

tp_status joint_check(const tp_joint_spec *spec) {
  tp_status status = check_definition(&spec->def);
  if (!status) status = check_other_members(spec);
  if (!status && joint_kind(&spec->def)->check) status = joint_kind(&spec->def)->check(spec);
  return status;
}

tp_status tp_check_joint_spec(const tp_joint_spec *spec) {
  return spec ? joint_check(spec) : TP_NULL_ARGUMENT;
}

void joint_resolve_auto(tp_joint_spec *spec, const JointFrames *frames) {
  const tp_joint_info *info = &joint_kind(&spec->def)->info;
  if (!info->has_length || spec->def.length != TP_AUTO) return;
  spec->def.length = info->has_via ? joint_position(spec, frames)
                                   : length(sub(frames->b.position, frames->a.position));
}
