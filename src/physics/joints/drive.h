// What may act along a joint's free coordinate: a spring, friction, a motor and limits. As in
// hold.h, each function writes its rows at `next`, and returns the place after the last of them.
#ifndef JOINTS_DRIVE_H
#define JOINTS_DRIVE_H

#include "physics/joints/hold.h"

static inline bool has_spring(const tp_joint_spec *spec) {
  return spec->spring.stiffness > 0 || spec->spring.damping > 0;
}
Row *apply_spring(Row *next, Row coordinate, const tp_joint_spec *spec);
double spring_energy_at(const tp_joint_spec *spec, float position);

// Friction, and then the motor or servo.
static inline int motor_row_count(const tp_joint_spec *spec) {
  return (spec->friction > 0) + (spec->def.motor_max_force > 0);
}
Row *apply_motors(Row *next, Row coordinate, const tp_joint_spec *spec, const JointFrames *frames);

// All of those, and then the definition's `limits`. A coordinate that is locked gets only its lock.
static inline int driven_row_count(const tp_joint_spec *spec) {
  if (is_locked(spec->def.limits)) return 1;
  return has_spring(spec) + motor_row_count(spec) + range_row_count(spec->def.limits);
}
Row *drive_and_limit(Row *next, Row coordinate, const tp_joint_spec *spec,
                     const JointFrames *frames);

// The speed at which a servo closes a gap. A `max_speed` of 0 is no limit.
float servo_speed(const JointFrames *frames, float gap, float max_speed, float max_force);
// This is the `begin_step` of a type that can have a servo.
void tune_servo(const tp_joint_spec *spec, const JointBodies *bodies, const float *forces,
                JointCache *cache);

#endif
