// More about joints: gears, pulleys, paths and wheels; springs, friction and servos; breaking; and
// a description of each type.
//
//   tp_joint_spec door = tp_default_joint_spec(TP_HINGE);
//   door.def.a = leaf;
//   tp_place_joint(world, &door.def, anchor, axis);
//   door.spring.stiffness = 20;
//   door.break_force = 5000;
//   tp_joint hinge = tp_add_joint_spec(world, &door);
#ifndef TOPPLE_JOINTS_H
#define TOPPLE_JOINTS_H

#include "topple.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Paths ------------------------------------------------------------------------------------

#define TP_MAX_PATH_POINTS 10000

// A smooth curve through points. Like a shape's geometry it never changes, and lives until its last
// reference is released. A world takes its own references.
typedef struct tp_path tp_path;

// Gives the caller a reference. A point that repeats the one before it is skipped.
tp_status tp_create_path(const tp_vec3 *points, int count, tp_path **path);
void tp_retain_path(tp_path *path); // Both do nothing for NULL.
void tp_release_path(tp_path *path);
const tp_vec3 *tp_path_points(const tp_path *path, int *count); // as they were given
// With `closed`, the curve goes on from its last point to its first. Its length is then 0 if it has
// too few points.
float tp_path_length(const tp_path *path, bool closed);
tp_vec3 tp_point_on_path(const tp_path *path, bool closed, float distance); // from its first point

// ---- Joints in full ---------------------------------------------------------------------------

// It applies -stiffness (position - rest) - damping speed.
typedef struct tp_joint_spring {
  float stiffness, damping; // N/m and N s/m, or N m/rad and N m s/rad (0: no spring)
  float rest;               // m or radians (0)
} tp_joint_spring;

typedef struct tp_steering {
  float target;    // radians about frame b's y axis (0)
  float speed;     // rad/s: the fastest that it turns (0: no limit)
  float max_force; // N m (0: the wheel is held rigidly at `target`)
} tp_steering;

// A definition, and everything else that a joint can have. tp_add_joint() gives the other members
// their defaults, and tp_set_joint() keeps them unless the type changes.
typedef struct tp_joint_spec {
  tp_joint_def def;

  // The joint is removed when its force or torque on a, averaged over a step, is more than this.
  float break_force, break_torque; // N and N m (TP_AUTO: never)

  tp_joint_spring spring; // hinge, slider, and the suspension of a wheel
  float friction;         // N m for a hinge, ball or wheel; N for a slider or path (0)
  // These make the motor of a hinge, slider or path a servo. It moves to the target, no faster than
  // def.motor_speed unless that is 0.
  bool has_target;
  float target; // radians or m

  // A gear keeps the position of joint_a + ratio x that of joint_b constant. The world fills in its
  // bodies and frames. It is removed with either joint.
  tp_joint joint_a, joint_b;
  float ratio; // (1)
  // A pulley keeps the distance from a to via[0] + ratio x that from b to via[1] within def.length.
  tp_vec3 via[2]; // in the world

  tp_path *path; // Its points are in frame b.
  bool closed;   // Otherwise the path has a stop at each end. (false)

  // A wheel's def.limits and `spring` are those of its suspension, which is rigid without a spring.
  // Its motor and `friction` act about its axle.
  tp_steering steering;
} tp_joint_spec;

tp_joint_spec tp_default_joint_spec(tp_joint_type type);
tp_status tp_check_joint_spec(const tp_joint_spec *spec); // all but the bodies and joints it names
tp_joint tp_add_joint_spec(tp_world *world, const tp_joint_spec *spec); // as tp_add_joint()
// The path that you get is borrowed.
tp_status tp_get_joint_spec(const tp_world *world, tp_joint joint, tp_joint_spec *spec);
tp_status tp_set_joint_spec(tp_world *world, tp_joint joint, const tp_joint_spec *spec);

// The `position` that a new joint would report if its frames had these poses in the world. It is 0
// for a gear, and for a joint that could not be added.
float tp_measure_joint(const tp_joint_spec *spec, tp_pose frame_a, tp_pose frame_b);

// What a joint did to one of its bodies in the latest step. The two loads are equal and opposite
// unless a support takes a part, as those of a pulley and a gear do.
typedef struct tp_joint_load {
  tp_body body;          // zeroed for the world
  tp_vec3 point;         // in the world
  tp_vec3 force, torque; // at that point, and about it
} tp_joint_load;

tp_status tp_get_joint_loads(const tp_world *world, tp_joint joint, tp_joint_load loads[2]);

typedef struct tp_joint_break {
  tp_joint joint; // no longer exists
  tp_body a, b;
  tp_vec3 point;       // frame a's origin, in the world
  float force, torque; // N and N m, averaged over the step
  void *user_data;
} tp_joint_break;

// The joints that broke in the latest step. The array holds until the next step.
const tp_joint_break *tp_broken_joints(const tp_world *world, int *count);

// ---- Descriptions, for programs that read, edit or draw joints of any type ----------------------
//
//   const tp_joint_info *info = tp_describe_joint(def.type);
//   for (int i = 0; i < info->parameter_count; i++) puts(info->parameters[i].name);

typedef enum tp_joint_parameter_type {
  TP_JOINT_NUMBER,     // a float
  TP_JOINT_RANGE,      // a tp_range
  TP_JOINT_GROUP,      // several parameters under one name, such as those of a motor
  TP_JOINT_SWITCH,     // a bool
  TP_JOINT_POINT_PAIR, // two tp_vec3
  TP_JOINT_CURVE       // a pointer to a tp_path
} tp_joint_parameter_type;

// A member of tp_joint_spec that a joint type uses. Its default is in tp_default_joint_spec().
typedef struct tp_joint_parameter {
  const char *name, *help; // the name is its key in a scene file
  tp_joint_parameter_type type;
  size_t offset;     // in tp_joint_spec
  size_t has_offset; // of the bool that says whether it is set, or 0 if there is none
  const char *unit;  // as shown to a user; NULL if it has none
  double low, high;  // the values that an editor accepts, in that unit
  bool is_angle;     // it is shown in degrees and stored in radians
  bool may_be_auto;  // TP_AUTO is also a value
  bool is_required;  // a file that gives its group must give this member too

  // Only a group has these. Its members are numbers and ranges.
  const char *noun; // what a message calls it: "a motor"
  const struct tp_joint_parameter *members;
  int member_count;
} tp_joint_parameter;

// What `position` in tp_joint_state means.
typedef enum tp_joint_coordinate {
  TP_COORDINATE_NONE,    // no single number describes the joint
  TP_COORDINATE_ANGLE,   // radians about the x axis
  TP_COORDINATE_TRAVEL,  // metres along the x axis, or along a path
  TP_COORDINATE_DISTANCE // metres between the origins of the frames, or of a pulley's rope
} tp_joint_coordinate;

// The mechanical parts that a picture of a joint is made of. A type may combine several.
enum {
  TP_VISUAL_BALL = 1,  // a ball at the anchor
  TP_VISUAL_WELD = 2,  // a bead of steel at the anchor
  TP_VISUAL_PIN = 4,   // a pin along a's x axis
  TP_VISUAL_RAIL = 8,  // a rail along b's x axis, with a stop at each of the `limits`
  TP_VISUAL_ROD = 16,  // a rod from one anchor to the other
  TP_VISUAL_ROPE = 32, // a rope between them, which sags while they are nearer than `length`
  TP_VISUAL_COIL = 64, // a coil spring between them
  TP_VISUAL_PULLEYS =
      128,              // a rope from one anchor, over a wheel at each point of `via`, to the other
  TP_VISUAL_WIRE = 256, // a wire along the `path`
  TP_VISUAL_GEARS = 512, // teeth on each of the two coupled joints
  TP_VISUAL_STRUT = 1024 // a coil spring along b's y axis, down to a's anchor
};

typedef struct tp_joint_info {
  const char *name, *help; // the name is its `type` in a scene file
  const tp_joint_parameter *parameters;
  int parameter_count;
  tp_joint_coordinate coordinate;
  unsigned visuals; // TP_VISUAL_ flags

  bool has_length;  // its anchors are two separate points, and the frames' axes do not matter
  bool has_axis;    // the direction of the frames' x axis changes what it allows
  bool has_up_axis; // and so does that of their y axis
  bool has_via;     // its length is measured over the points of `via`
  bool has_path;    // its `path` is in frame b, which need not be near frame a
  bool is_gearable; // a gear can couple it to another joint
  bool is_gear;     // it couples `joint_a` and `joint_b`, in place of two bodies
  bool has_motor;   // it obeys `motor_speed` and `motor_max_force`
  bool is_spring;   // it constrains nothing, and only pulls by `stiffness` and `damping`
} tp_joint_info;

// The description lasts as long as the program. It is NULL if `type` is not a joint type.
const tp_joint_info *tp_describe_joint(tp_joint_type type);

#ifdef __cplusplus
}
#endif

#endif
