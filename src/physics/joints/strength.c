// The loads that a joint puts on its bodies, and whether they break it.
//
// Between rigid bodies a blow is an impulse, whose force would depend on the sub-step. So a joint
// is judged by its mean force over a whole step. It breaks if its force or its torque on body a is
// more than its limit, or if any one rigid row alone is.
//
// A weak rope should not stop a wrecking ball and only then break. A solver may therefore bound
// each rigid row just above the limit: a row that reaches its bound has broken the joint anyway.
#include "physics/joints/kind.h"

#define BOUND_OVER_LIMIT 1.05f // enough that rounding cannot hide the excess

static float limit_or_infinity(float limit) { return limit == TP_AUTO ? INFINITY : limit; }

// The force along a row at which that row alone breaks the joint.
static float breaking_force(const tp_joint_spec *spec, const Row *row) {
  if (!joint_can_break(spec) || (row->kind != ROW_EQUAL && row->kind != ROW_LIMIT)) return INFINITY;
  float linear = length(row->linear_a), angular = length(row->angular_a);
  if (linear > 0) return limit_or_infinity(spec->break_force) / linear;
  return angular > 0 ? limit_or_infinity(spec->break_torque) / angular : INFINITY;
}

// A limit of zero still needs a bound above it.
float row_strength(const tp_joint_spec *spec, const Row *row) {
  return BOUND_OVER_LIMIT * breaking_force(spec, row) + FLT_EPSILON * FLT_EPSILON;
}

tp_joint_load joint_load(const tp_joint_spec *spec, const JointFrames *frames, const float *forces,
                         int side) {
  Row rows[MAX_JOINT_ROWS];
  joint_rows(spec, frames, rows);
  bool is_at_a = side == 0 || joint_kind(&spec->def)->acts_at_a;
  tp_joint_load load = {.point = add(frames->origin, (is_at_a ? frames->a : frames->b).position)};
  for (int i = 0; i < joint_row_count(spec); i++) {
    load.force = add_scaled(load.force, side ? rows[i].linear_b : rows[i].linear_a, forces[i]);
    load.torque = add_scaled(load.torque, side ? rows[i].angular_b : rows[i].angular_a, forces[i]);
  }
  load.torque = sub(load.torque, cross(joint_lever(spec, frames, side), load.force));
  return load;
}

bool joint_is_overloaded(const tp_joint_spec *spec, const JointFrames *frames,
                         const float *forces) {
  Row rows[MAX_JOINT_ROWS];
  joint_rows(spec, frames, rows);
  for (int i = 0; i < joint_row_count(spec); i++)
    if (fabsf(forces[i]) > breaking_force(spec, &rows[i])) return true;
  tp_joint_load load = joint_load(spec, frames, forces, 0);
  return length(load.force) > limit_or_infinity(spec->break_force) ||
         length(load.torque) > limit_or_infinity(spec->break_torque);
}
