// Everything that differs from one joint type to another. Each type fills in one JointKind in its
// own file, and no code outside this folder names a type.
//
// To add a joint type:
//   1. Add its value to tp_joint_type in topple.h, just before TP_JOINT_TYPES.
//   2. Write NAME.c in this folder, with hinge.c as the model.
//   3. Add its line to the list in kinds.c.
// Scene files, the schema, the inspector and the renderer learn the rest from its `info`.
#ifndef JOINTS_KIND_H
#define JOINTS_KIND_H

#include "physics/joints/rows.h"
#include "physics/topple_joints.h"

// The figures that the joint overlay is made of. A type may combine several.
enum {
  JOINT_OVERLAY_FRAMES = 1,       // a's axes, and any gap between the two origins
  JOINT_OVERLAY_HINGE = 2,        // the x axis, and a dial with the angle and the `limits`
  JOINT_OVERLAY_TRAVEL = 4,       // a rail along x, with the travel and the `limits`
  JOINT_OVERLAY_CONE = 8,         // the cone of `swing`, and a dial if the twist has `limits`
  JOINT_OVERLAY_AXIS_RANGES = 16, // a rail or a dial for each of the six `axes`
  JOINT_OVERLAY_LENGTH = 32,      // the line between the origins, with a ring at `length`
  JOINT_OVERLAY_JACOBIAN = 64     // the directions in which its equalities and taut limits act
};

typedef struct JointKind {
  tp_joint_info info; // the public part
  unsigned overlays;  // JOINT_OVERLAY_ flags

  bool has_equality; // it holds some coordinate rigidly, in both directions
  bool counts_turns; // its coordinate is found from the previous one, so `last_angle` is kept
  bool can_go_slack; // it does nothing while its anchors are nearer than `length`
  bool is_driven;    // it moves its body even though it has no motor
  bool is_supported; // something other than a and b takes part of its force: linear_a != -linear_b
  bool acts_at_a;    // it pushes body b at a's origin, wherever b's own origin is

  // Every type has these two. Solvers take rows in order and satisfy the last one best, so a motor
  // comes before its limits.
  int (*row_count)(const tp_joint_spec *spec);
  void (*rows)(const tp_joint_spec *spec, const JointFrames *frames, Row *rows);

  // A type may leave out any of the rest. These three are described in rows.h, and then give
  // false or zero.
  bool (*has_point)(const tp_joint_spec *spec);
  Row (*coordinate)(const tp_joint_spec *spec, const JointFrames *frames);
  double (*potential_energy)(const tp_joint_spec *spec, const JointFrames *frames);
  // A type that turns about a point gives its limits, so that it can be solved in a tree.
  AngleLimits (*angle_limits)(const tp_joint_spec *spec);
  // The radius, in m, of the tightest circle on which it makes an anchor move. It is 0 if unknown.
  float (*turning_radius)(const tp_joint_spec *spec, const JointFrames *frames);
  // Brings the cache up to date before a step, given the rows' latest forces.
  void (*begin_step)(const tp_joint_spec *spec, const JointBodies *bodies, const float *forces,
                     JointCache *cache);
  // Returns a row's name, or NULL to have it named after its axis.
  const char *(*row_name)(const tp_joint_spec *spec, int index);
  // These add to the defaults and the checks that all types share, which are in definition.c.
  void (*set_defaults)(tp_joint_spec *spec);
  tp_status (*check)(const tp_joint_spec *spec);
} JointKind;

extern const JointKind *const joint_kinds[TP_JOINT_TYPES + 1]; // the last is the mouse joint

static inline const JointKind *joint_kind(const tp_joint_def *def) {
  return joint_kinds[def->type];
}

// This is the `has_point` of a type whose rows always begin with a point constraint.
static inline bool always_has_point(const tp_joint_spec *spec) {
  (void)spec;
  return true;
}

// This is the `row_count` of a type that is a single row.
static inline int has_one_row(const tp_joint_spec *spec) {
  (void)spec;
  return 1;
}

#endif
