// What the distance, rope and spring joints share. The coordinate of each is the distance between
// its anchors.
#ifndef JOINTS_LENGTH_H
#define JOINTS_LENGTH_H

#include "physics/joints/parts.h"

static inline Row anchor_distance(const tp_joint_spec *spec, const JointFrames *frames) {
  (void)spec;
  return distance_row(frames);
}

// A rod or a rope of zero length has no direction to pull along, so it is a point constraint.
static inline bool has_zero_length(const tp_joint_spec *spec) { return spec->def.length == 0; }

static inline int length_row_count(const tp_joint_spec *spec) {
  return has_zero_length(spec) ? POINT_ROWS : 1;
}

static inline const char *length_row_name(const tp_joint_spec *spec, int index) {
  (void)spec;
  (void)index;
  return "length";
}

#endif
