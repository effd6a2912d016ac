// The table of joint types. A type that is missing from it, or is in it twice, fails to compile.
#include "physics/joints/kind.h"

// Each line gives a type and the JointKind that its file defines.
#define EACH_JOINT_KIND(ENTRY)                                                                     \
  ENTRY(TP_BALL, ball_joint_kind)                                                                  \
  ENTRY(TP_HINGE, hinge_joint_kind)                                                                \
  ENTRY(TP_SLIDER, slider_joint_kind)                                                              \
  ENTRY(TP_CONE_TWIST, cone_twist_joint_kind)                                                      \
  ENTRY(TP_SIX_DOF, six_dof_joint_kind)                                                            \
  ENTRY(TP_DISTANCE, distance_joint_kind)                                                          \
  ENTRY(TP_ROPE, rope_joint_kind)                                                                  \
  ENTRY(TP_SPRING, spring_joint_kind)                                                              \
  ENTRY(TP_FIXED, fixed_joint_kind)                                                                \
  ENTRY(TP_GEAR, gear_joint_kind)                                                                  \
  ENTRY(TP_PULLEY, pulley_joint_kind)                                                              \
  ENTRY(TP_PATH, path_joint_kind)                                                                  \
  ENTRY(TP_WHEEL, wheel_joint_kind)                                                                \
  ENTRY(JOINT_MOUSE, mouse_joint_kind)

#define DECLARE(type, kind) extern const JointKind kind;
EACH_JOINT_KIND(DECLARE)

#define ELEMENT(type, kind) [type] = &(kind),
const JointKind *const joint_kinds[] = {EACH_JOINT_KIND(ELEMENT)};

// This enum has one value for each line of the list, so its last value counts them.
#define ENUMERATE(type, kind) LISTED_##type,
enum { EACH_JOINT_KIND(ENUMERATE) LISTED_KINDS };
_Static_assert(LISTED_KINDS == TP_JOINT_TYPES + 1, "every joint type needs a line in the list");

const tp_joint_info *tp_describe_joint(tp_joint_type type) {
  return (unsigned)type < TP_JOINT_TYPES ? &joint_kinds[type]->info : NULL;
}
