// The parts that joints are made of.
//
// Most parts measure one coordinate of frame a relative to frame b. They return it as a row whose
// `error` is the coordinate and whose Jacobian gives its rate. A joint then locks, limits or drives
// that coordinate. Symbols in the derivations:
//
//   pa, pb   the frames' origins         ra, rb   from each centre of mass to its origin
//   va, vb   the centres' velocities     wa, wb   the angular velocities
//
// so that pa' = va + wa x ra. Each derivation uses n . (w x r) = (r x n) . w to free w.
#ifndef JOINTS_PARTS_H
#define JOINTS_PARTS_H

#include "physics/joints/rows.h"

#define MAX_ANGLE_GEARING                                                                          \
  20.0f // rad of twist or swing per rad turned, as a swing nears 180 degrees

// Axis 0, 1 or 2 of a frame, in the world. Counting goes round, so axis + 1 is always the next.
static inline vec3s frame_axis(tp_pose frame, int axis) {
  axis %= 3;
  return rotate(frame.rotation, vec(axis == 0, axis == 1, axis == 2));
}

// An angle whose rate is direction . (wa - wb).
static inline Row angle_row(float angle, vec3s direction) {
  return (Row){.angular_a = direction, .angular_b = negate(direction), .error = angle};
}

void point_rows(const JointFrames *frames, Row rows[POINT_ROWS]); // point.c
Row distance_row(const JointFrames *frames);                      // distance.c
Row along_axis_row(const JointFrames *frames, int axis);          // along_axis.c
void about_axes_rows(const JointFrames *frames, Row rows[3]);     // about_axis.c

// swing.c: how far a's `axis` has tipped away from b's
Row cone_row(const JointFrames *frames, int axis);
void swing_rows(const JointFrames *frames, int axis, Row rows[2]);
void aligned_rows(const JointFrames *frames, int axis, Row rows[2]);

// twist.c: how far a has turned about that axis. `range` tells which whole turn is meant.
Row twist_row(const JointFrames *frames, int axis, tp_range range);

// grab.c
int grab_row_count(const tp_joint_def *def);
void grab_rows(const tp_joint_def *def, const JointFrames *frames, Row *rows);

static inline bool is_locked(tp_range range) { return range.low == range.high; }
static inline bool is_free(tp_range range) { return isinf(range.low) && isinf(range.high); }

#endif
