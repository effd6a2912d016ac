// Descriptions of the joint types, for programs that read, edit or draw joints of any type.
//
//   const tp_joint_info *info = tp_describe_joint(def.type);
//   for (int i = 0; i < info->parameter_count; i++) puts(info->parameters[i].name);
#ifndef TOPPLE_JOINTS_H
#define TOPPLE_JOINTS_H

#include "topple.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tp_joint_parameter_type {
  TP_JOINT_NUMBER, // a float
  TP_JOINT_RANGE,  // a tp_range
  TP_JOINT_GROUP   // several parameters under one name, such as those of a motor
} tp_joint_parameter_type;

// A member of tp_joint_def that a joint type uses. Its default is its value in tp_default_joint().
typedef struct tp_joint_parameter {
  const char *name, *help; // the name is its key in a scene file
  tp_joint_parameter_type type;
  size_t offset;    // in tp_joint_def
  const char *unit; // as shown to a user; NULL if it has none
  double low, high; // the values that an editor accepts, in that unit
  bool is_angle;    // it is shown in degrees and stored in radians
  bool may_be_auto; // TP_AUTO is also a value
  bool is_required; // a file that gives its group must give this member too

  // Only a group has these. Its members are numbers and ranges.
  const char *noun; // what a message calls it: "a motor"
  const struct tp_joint_parameter *members;
  int member_count;
} tp_joint_parameter;

// What `position` in tp_joint_state means.
typedef enum tp_joint_coordinate {
  TP_COORDINATE_NONE,    // no single number describes the joint
  TP_COORDINATE_ANGLE,   // radians about the x axis
  TP_COORDINATE_TRAVEL,  // metres along the x axis
  TP_COORDINATE_DISTANCE // metres between the origins of the frames
} tp_joint_coordinate;

// The mechanical parts that a picture of a joint is made of. A type may combine several.
enum {
  TP_VISUAL_BALL = 1,  // a ball at the anchor
  TP_VISUAL_WELD = 2,  // a bead of steel at the anchor
  TP_VISUAL_PIN = 4,   // a pin along a's x axis
  TP_VISUAL_RAIL = 8,  // a rail along b's x axis, with a stop at each of the `limits`
  TP_VISUAL_ROD = 16,  // a rod from one anchor to the other
  TP_VISUAL_ROPE = 32, // a rope between them, which sags while they are nearer than `length`
  TP_VISUAL_COIL = 64  // a coil spring between them
};

typedef struct tp_joint_info {
  const char *name, *help; // the name is its `type` in a scene file
  const tp_joint_parameter *parameters;
  int parameter_count;
  tp_joint_coordinate coordinate;
  unsigned visuals; // TP_VISUAL_ flags

  bool has_length; // its anchors are two separate points, and the frames' axes do not matter
  bool has_axis;   // the direction of the frames' x axis changes what it allows
  bool has_motor;  // it obeys `motor_speed` and `motor_max_force`
  bool is_spring;  // it constrains nothing, and only pulls by `stiffness` and `damping`
} tp_joint_info;

// The description lasts as long as the program. It is NULL if `type` is not a joint type.
const tp_joint_info *tp_describe_joint(tp_joint_type type);

#ifdef __cplusplus
}
#endif

#endif
