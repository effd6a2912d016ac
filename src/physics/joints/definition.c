// A joint's definition: its defaults, and what makes one valid.
#include "physics/base/checks.h"
#include "physics/joints/kind.h"

// Every member has a valid default for every type, so a caller may change the type afterwards.
tp_joint_def tp_default_joint(tp_joint_type type) {
  tp_joint_def def = {.type = type,
                      .frame_a = IDENTITY_POSE,
                      .frame_b = IDENTITY_POSE,
                      .limits = {-INFINITY, INFINITY},
                      .swing = GLM_PI_4f,
                      .length = TP_AUTO,
                      .stiffness = 100};
  bool has_kind = (unsigned)type <= JOINT_MOUSE;
  if (has_kind && joint_kind(&def)->set_defaults) joint_kind(&def)->set_defaults(&def);
  return def;
}

static tp_status check_range(tp_range range) {
  if (isnan(range.low) || isnan(range.high)) return TP_NOT_FINITE;
  bool reachable = range.low <= TP_MAX_COORDINATE && range.high >= -TP_MAX_COORDINATE;
  return range.low <= range.high && reachable ? TP_OK : TP_BAD_LIMITS;
}

tp_status joint_check(const tp_joint_def *def) {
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
  return joint_kind(def)->check ? joint_kind(def)->check(def) : TP_OK;
}

void joint_resolve_auto(tp_joint_def *def, const JointFrames *frames) {
  if (joint_kind(def)->info.has_length && def->length == TP_AUTO)
    def->length = length(sub(frames->b.position, frames->a.position));
}
