// One constraint row between two slots of a group, for the parts of the soft step that are not
// wide.
#ifndef SOLVER_SLOT_ROW_H
#define SOLVER_SLOT_ROW_H

#include "physics/solver/soft_step/group.h"

typedef struct SlotRow {
  int a, b;
  vec3s linear, angular_a, angular_b; // J, as in joints/rows.h
  vec3s spin_a, spin_b;               // from a unit impulse
  float mass;                         // 1 / (J M^-1 J^T), or zero
} SlotRow;

static inline SlotRow slot_row(Entry entry, vec3s linear, vec3s angular_a, vec3s angular_b) {
  return (SlotRow){
      .a = entry.a, .b = entry.b, .linear = linear, .angular_a = angular_a, .angular_b = angular_b};
}

// A row that lies nearly along a locked axis has next to no response, and its inverse would be a
// huge impulse. So it is measured against this: what it would do where the body gives way most.
// Zero for a body without locks.
static inline float locked_response(const Frame *frame, vec3s linear, vec3s angular) {
  SymMat3 w = frame->inverse_inertia;
  if (glms_vec3_min(frame->inverse_mass) > 0 && w.xx > 0 && w.yy > 0 && w.zz > 0) return 0;
  return glms_vec3_max(frame->inverse_mass) * length_squared(linear) +
         (w.xx + w.yy + w.zz) * length_squared(angular);
}

static inline float least_response(const Group *group, const SlotRow *row) {
  return LOCKED_ROW_FLOOR * (locked_response(frame_in(group, row->a), row->linear, row->angular_a) +
                             locked_response(frame_in(group, row->b), row->linear, row->angular_b));
}

static inline void weigh_row(const Group *group, SlotRow *row) {
  const Frame *a = frame_in(group, row->a), *b = frame_in(group, row->b);
  row->spin_a = symmetric_times(a->inverse_inertia, row->angular_a);
  row->spin_b = symmetric_times(b->inverse_inertia, row->angular_b);
  float response =
      dot(row->linear, glms_vec3_mul(add(a->inverse_mass, b->inverse_mass), row->linear)) +
      dot(row->angular_a, row->spin_a) + dot(row->angular_b, row->spin_b);
  row->mass = response > 0 ? 1 / glm_max(response, least_response(group, row)) : 0;
}

static inline float row_speed(const Group *group, const SlotRow *row) {
  const Motion *a = motion_in(group, row->a), *b = motion_in(group, row->b);
  return dot(row->linear, sub(b->velocity, a->velocity)) + dot(row->angular_a, a->spin) +
         dot(row->angular_b, b->spin);
}

static inline void push_along(const Group *group, const SlotRow *row, float impulse) {
  Motion *a = motion_in(group, row->a), *b = motion_in(group, row->b);
  vec3s linear = scale(row->linear, impulse);
  a->velocity = sub(a->velocity, glms_vec3_mul(frame_in(group, row->a)->inverse_mass, linear));
  b->velocity = add(b->velocity, glms_vec3_mul(frame_in(group, row->b)->inverse_mass, linear));
  a->spin = add_scaled(a->spin, row->spin_a, impulse);
  b->spin = add_scaled(b->spin, row->spin_b, impulse);
}

#endif
