// One constraint row between two slots, for the impacts, which do not use SIMD.
#ifndef SOLVER_SLOT_ROW_H
#define SOLVER_SLOT_ROW_H

#include "physics/solver/soft_step/workspace.h"

typedef struct SlotRow {
  int a, b;
  vec3s linear_a, angular_a, linear_b, angular_b; // J, as in joints/rows.h
  vec3s response_a, response_b;                   // from a unit impulse
  float mass;                                     // 1 / (J M^-1 J^T), or zero
} SlotRow;

static inline SlotRow point_row(int a, int b, vec3s direction, vec3s arm_a, vec3s arm_b) {
  return (SlotRow){.a = a,
                   .b = b,
                   .linear_a = negate(direction),
                   .angular_a = cross(direction, arm_a),
                   .linear_b = direction,
                   .angular_b = cross(arm_b, direction)};
}

// This is the response that a row would have in a locked body's freest direction, for use with
// LOCKED_ROW_FLOOR. It is zero for a body without locks.
static inline float locked_response(const SolverMass *frame, vec3s linear, vec3s angular) {
  SymMat3 w = frame->inverse_inertia;
  if (glms_vec3_min(frame->inverse_mass) > 0 && w.xx > 0 && w.yy > 0 && w.zz > 0) return 0;
  return glms_vec3_max(frame->inverse_mass) * length_squared(linear) +
         (w.xx + w.yy + w.zz) * length_squared(angular);
}

static inline float least_response(const Workspace *work, const SlotRow *row) {
  return LOCKED_ROW_FLOOR * (locked_response(mass_in(work, row->a), row->linear_a, row->angular_a) +
                             locked_response(mass_in(work, row->b), row->linear_b, row->angular_b));
}

static inline void find_row_mass(const Workspace *work, SlotRow *row) {
  const SolverMass *a = mass_in(work, row->a), *b = mass_in(work, row->b);
  row->response_a = symmetric_times(a->inverse_inertia, row->angular_a);
  row->response_b = symmetric_times(b->inverse_inertia, row->angular_b);
  float response = dot(row->linear_a, glms_vec3_mul(a->inverse_mass, row->linear_a)) +
                   dot(row->linear_b, glms_vec3_mul(b->inverse_mass, row->linear_b)) +
                   dot(row->angular_a, row->response_a) + dot(row->angular_b, row->response_b);
  row->mass = response > 0 ? 1 / glm_max(response, least_response(work, row)) : 0;
}

static inline float row_speed(const Workspace *work, const SlotRow *row) {
  const SolverBody *a = body_in(work, row->a), *b = body_in(work, row->b);
  return dot(row->linear_a, a->velocity) + dot(row->linear_b, b->velocity) +
         dot(row->angular_a, a->angular_velocity) + dot(row->angular_b, b->angular_velocity);
}

static inline void push_along(const Workspace *work, const SlotRow *row, float impulse) {
  SolverBody *a = body_in(work, row->a), *b = body_in(work, row->b);
  a->velocity = add_scaled(
      a->velocity, glms_vec3_mul(mass_in(work, row->a)->inverse_mass, row->linear_a), impulse);
  b->velocity = add_scaled(
      b->velocity, glms_vec3_mul(mass_in(work, row->b)->inverse_mass, row->linear_b), impulse);
  a->angular_velocity = add_scaled(a->angular_velocity, row->response_a, impulse);
  b->angular_velocity = add_scaled(b->angular_velocity, row->response_b, impulse);
}

#endif
