// Springs, friction, motors and servos on one coordinate x.
//
// Dry friction is a motor that aims for no speed, with the friction as its greatest force. A servo
// is a motor whose speed follows from the gap g = target - x:
//
//   speed = gain g
//
// It therefore holds any load within its force at the target itself, as a spring could not. From
// far away that speed is more than its force F can take out of the inertia I in time. Braking with
// F / 2 allows the speed sqrt(F |g| / I), so it asks for no more than that.
#include "physics/joints/drive.h"
#include "physics/joints/kind.h"

// A servo aims to close this fraction of its gap in a step. Above 1 it would overshoot.
#define SERVO_FRACTION 0.5f

Row *apply_spring(Row *next, Row coordinate, const tp_joint_spec *spec) {
  if (!has_spring(spec)) return next;
  tp_joint_spring spring = spec->spring;
  return pull_towards(next, coordinate, spring.rest, spring.stiffness, spring.damping);
}

double spring_energy_at(const tp_joint_spec *spec, float position) {
  double stretch = position - spec->spring.rest;
  return 0.5 * spec->spring.stiffness * stretch * stretch;
}

void tune_servo(const tp_joint_spec *spec, const JointBodies *bodies, const float *forces,
                JointCache *cache) {
  (void)forces;
  bool is_angle = joint_kind(&spec->def)->info.coordinate == TP_COORDINATE_ANGLE;
  cache->servo.gain = SERVO_FRACTION * bodies->rate;
  cache->servo.inertia = anchored_inertia(bodies, is_angle);
}

float servo_speed(const JointFrames *frames, float gap, float max_speed, float max_force) {
  float speed = frames->cache->servo.gain * fabsf(gap), inertia = frames->cache->servo.inertia;
  if (speed * speed * inertia > max_force * fabsf(gap))
    speed = sqrtf(max_force * fabsf(gap) / inertia);
  if (max_speed > 0) speed = fminf(speed, max_speed);
  return copysignf(speed, gap);
}

Row *apply_motors(Row *next, Row coordinate, const tp_joint_spec *spec, const JointFrames *frames) {
  if (spec->friction > 0) next = drive_at(next, coordinate, 0, spec->friction);
  float speed = spec->def.motor_speed, max_force = spec->def.motor_max_force;
  if (max_force == 0) return next;
  if (spec->has_target)
    speed = servo_speed(frames, spec->target - coordinate.error, fabsf(speed), max_force);
  return drive_at(next, coordinate, speed, max_force);
}

Row *drive_and_limit(Row *next, Row coordinate, const tp_joint_spec *spec,
                     const JointFrames *frames) {
  if (!is_locked(spec->def.limits))
    next = apply_motors(apply_spring(next, coordinate, spec), coordinate, spec, frames);
  return hold_within(next, coordinate, spec->def.limits);
}
