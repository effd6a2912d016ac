// What a joint can do with a coordinate from parts.h: lock it, limit it, drive it or spring it.
// Each function writes its rows at `next`, and returns the place after the last of them.
#ifndef JOINTS_HOLD_H
#define JOINTS_HOLD_H

#include "physics/joints/parts.h"

static inline Row *hold_at(Row *next, Row coordinate, float value) {
  coordinate.error -= value;
  *next = coordinate;
  return next + 1;
}

static inline Row *hold_above(Row *next, Row coordinate, float low) {
  coordinate.kind = ROW_LIMIT;
  return hold_at(next, coordinate, low);
}

static inline Row *hold_below(Row *next, Row coordinate, float high) {
  return hold_above(next, negated_row(coordinate), -high);
}

static inline Row *hold_within(Row *next, Row coordinate, tp_range range) {
  if (is_locked(range)) return hold_at(next, coordinate, range.low);
  if (isfinite(range.low)) next = hold_above(next, coordinate, range.low);
  if (isfinite(range.high)) next = hold_below(next, coordinate, range.high);
  return next;
}

// The number of rows that hold_within() writes.
static inline int range_row_count(tp_range range) {
  return is_locked(range) ? 1 : (isfinite(range.low) ? 1 : 0) + (isfinite(range.high) ? 1 : 0);
}

// A spring and a damper pull the coordinate towards `rest`, with no bound on their force.
static inline Row *pull_towards(Row *next, Row coordinate, float rest, float stiffness,
                                float damping) {
  coordinate.kind = ROW_SPRING;
  coordinate.stiffness = stiffness;
  coordinate.damping = damping;
  coordinate.max_force = INFINITY;
  return hold_at(next, coordinate, rest);
}

// A motor of bounded force aims for this rate of the coordinate.
static inline Row *drive_at(Row *next, Row coordinate, float speed, float max_force) {
  *next = coordinate;
  next->kind = ROW_MOTOR;
  next->error = 0;
  next->speed = speed;
  next->max_force = max_force;
  return next + 1;
}

#endif
