// Shorthand for a joint type's list of parameters, and the parameters that several types share.
#ifndef JOINTS_PARAMETERS_H
#define JOINTS_PARAMETERS_H

#include "physics/topple_joints.h"

// These bounds only catch mistakes. They lie far beyond any real use.
#define MAX_JOINT_ANGLE 36000 // degrees, which is a hundred turns
#define MAX_MOTOR_SPEED 1e6   // m/s or rad/s
#define MAX_JOINT_FORCE 1e30  // also for a stiffness or a damping, since none has a natural scale
#define MAX_JOINT_RATIO 1e6f  // and one over this is the least

// clang-format off
#define COUNT_OF(list) ((int)(sizeof(list) / sizeof *(list)))
#define PARAMETERS(list) .parameters = (list), .parameter_count = COUNT_OF(list)

// A parameter begins with one of these.
#define PARAMETER(key, kind, member) \
  .name = (key), .type = TP_JOINT_##kind, .offset = offsetof(tp_joint_spec, member)
#define NUMBER_PARAMETER(key, member) PARAMETER(key, NUMBER, member)
#define RANGE_PARAMETER(key, member) PARAMETER(key, RANGE, member)
#define GROUP_PARAMETER(key, list) \
  .name = (key), .type = TP_JOINT_GROUP, .members = (list), .member_count = COUNT_OF(list)

#define IN_DEGREES \
  .unit = "degrees", .low = -MAX_JOINT_ANGLE, .high = MAX_JOINT_ANGLE, .is_angle = true
#define IN_METRES .unit = "m", .low = -TP_MAX_COORDINATE, .high = TP_MAX_COORDINATE

#define TWIST_LIMITS_PARAMETER \
  {RANGE_PARAMETER("limits", def.limits), IN_DEGREES, \
   .help = "The least and greatest turn about the axis, from the loaded pose."}

#define LENGTH_PARAMETER \
  {NUMBER_PARAMETER("length", def.length), .unit = "m", .high = TP_MAX_LENGTH, .may_be_auto = true, \
   .help = "Between the two anchors. Left on auto, it is as loaded."}

#define MOTOR_PARAMETERS(speed_unit, force_unit) \
  {NUMBER_PARAMETER("speed", def.motor_speed), .unit = (speed_unit), \
   .low = -MAX_MOTOR_SPEED, .high = MAX_MOTOR_SPEED, \
   .help = "What the motor aims for. At 0 it is a brake."}, \
  {NUMBER_PARAMETER("max_force", def.motor_max_force), .unit = (force_unit), .high = MAX_JOINT_FORCE, \
   .is_required = true, .help = "The most that it may use. At 0 there is no motor."}

// `...` is IN_DEGREES or IN_METRES.
#define TARGET_PARAMETER(...) \
  {NUMBER_PARAMETER("target", target), __VA_ARGS__, .may_be_auto = true, \
   .has_offset = offsetof(tp_joint_spec, has_target), \
   .help = "Makes it a servo, which moves to here: no faster than `speed`, unless that is 0."}

#define SPRING_PARAMETERS(stiffness_unit, damping_unit, ...) \
  {NUMBER_PARAMETER("stiffness", spring.stiffness), .unit = (stiffness_unit), \
   .high = MAX_JOINT_FORCE, .help = "How hard it pulls back towards `rest`."}, \
  {NUMBER_PARAMETER("damping", spring.damping), .unit = (damping_unit), .high = MAX_JOINT_FORCE, \
   .help = "How hard it resists speed."}, \
  {NUMBER_PARAMETER("rest", spring.rest), __VA_ARGS__, \
   .help = "Where it is relaxed, from the loaded pose."}

#define FRICTION_PARAMETER(force_unit) \
  {NUMBER_PARAMETER("friction", friction), .unit = (force_unit), .high = MAX_JOINT_FORCE, \
   .help = "Dry friction of this size resists its motion, whatever its load."}
// clang-format on

#endif
