// One constraint row between two slots of a group, for the parts of the soft step that are not
// wide.
#ifndef SOLVER_SLOT_ROW_H
#define SOLVER_SLOT_ROW_H

#include "physics/solver/group.h"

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

static inline void weigh_row(const Group *group, SlotRow *row) {
  const Frame *a = frame_in(group, row->a), *b = frame_in(group, row->b);
  row->spin_a = symmetric_times(a->inverse_inertia, row->angular_a);
  row->spin_b = symmetric_times(b->inverse_inertia, row->angular_b);
  float response =
      dot(row->linear, glms_vec3_mul(add(a->inverse_mass, b->inverse_mass), row->linear)) +
      dot(row->angular_a, row->spin_a) + dot(row->angular_b, row->spin_b);
  row->mass = response > 0 ? 1 / response : 0;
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
