// The parts that joints are made of. Each is derived in a file of parts/.
//
// Most parts measure one coordinate of frame a relative to frame b. They return it as a row whose
// `error` is the coordinate and whose Jacobian gives its rate. A joint then locks, limits or drives
// that coordinate with the functions of hold.h. The derivations use these symbols:
//
//   pa, pb   the frames' origins         ra, rb   from each centre of mass to its origin
//   va, vb   the centres' velocities     wa, wb   the angular velocities
//
// Thus pa' = va + wa x ra. Each derivation takes w out as a factor by n . (w x r) = (r x n) . w.
#ifndef JOINTS_PARTS_H
#define JOINTS_PARTS_H

#include "physics/joints/rows.h"

// As a swing nears 180 degrees, a small turn of a body changes the measured angles without bound.
// This caps the ratio, in radians of twist or swing for each radian turned, to keep rows finite.
#define MAX_ANGLE_GEARING 20.0f

// Axis 0, 1 or 2 of a frame, in the world. The index wraps round, so axis + 1 is always the next.
static inline vec3s frame_axis(tp_pose frame, int axis) {
  axis %= 3;
  return rotate(frame.rotation, vec(axis == 0, axis == 1, axis == 2));
}

// ---- Every Jacobian is made by one of these three functions.

// A length whose rate is direction . (vb + wb x arm_b - va - wa x arm_a).
static inline Row length_row(float value, vec3s direction, vec3s arm_a, vec3s arm_b) {
  return (Row){.linear_a = negate(direction),
               .linear_b = direction,
               .angular_a = cross(direction, arm_a),
               .angular_b = cross(arm_b, direction),
               .error = value};
}

// An angle whose rate is direction . (wa - wb).
static inline Row angle_row(float angle, vec3s direction) {
  return (Row){.angular_a = direction, .angular_b = negate(direction), .error = angle};
}

// The same coordinate, measured in the opposite direction.
static inline Row negated_row(Row coordinate) {
  return (Row){.linear_a = negate(coordinate.linear_a),
               .linear_b = negate(coordinate.linear_b),
               .angular_a = negate(coordinate.angular_a),
               .angular_b = negate(coordinate.angular_b),
               .error = -coordinate.error};
}

// The same frames with a and b exchanged, and a row of those as a row of the original frames.
static inline JointFrames swapped_frames(const JointFrames *frames) {
  JointFrames swapped = *frames;
  swapped.a = frames->b;
  swapped.b = frames->a;
  swapped.arm_a = frames->arm_b;
  swapped.arm_b = frames->arm_a;
  return swapped;
}

static inline Row swapped_row(Row coordinate) {
  return (Row){.linear_a = coordinate.linear_b,
               .linear_b = coordinate.linear_a,
               .angular_a = coordinate.angular_b,
               .angular_b = coordinate.angular_a,
               .error = coordinate.error};
}

// Adds whole turns to an angle, to bring it nearest to `reference`. A NAN leaves it as it is.
static inline float nearest_turn(float angle, float reference) {
  const float turn = 2 * GLM_PIf;
  return fabsf(reference - angle) > GLM_PIf ? angle + turn * roundf((reference - angle) / turn)
                                            : angle;
}

// ---- The parts

void point_rows(const JointFrames *frames, Row rows[POINT_ROWS]); // point.c
Row distance_row(const JointFrames *frames);                      // distance.c
Row along_axis_row(const JointFrames *frames, int axis);          // along_axis.c
void about_axes_rows(const JointFrames *frames, Row rows[3]);     // about_axis.c

// swing.c measures how far a's `axis` has tipped away from b's.
Row cone_row(const JointFrames *frames, int axis);
void swing_rows(const JointFrames *frames, int axis, Row rows[2]);
void aligned_rows(const JointFrames *frames, int axis, Row rows[2]);

// bearing.c measures how far a has turned about its own `axis`, by watching a direction that is
// fixed in b, or by watching b's origin.
Row bearing_row(const JointFrames *frames, int axis, vec3s direction);
Row origin_bearing_row(const JointFrames *frames, int axis);

// twist.c measures how far a has turned about that axis. `range` tells which whole turn is meant.
Row twist_row(const JointFrames *frames, int axis, tp_range range);
// Given a range about each axis, this chooses the axis whose angle is measured as the twist.
int choose_twist_axis(const tp_range about[3]);

static inline int six_dof_twist_axis(const tp_joint_spec *spec) {
  return choose_twist_axis(spec->def.axes + 3);
}

static inline bool is_locked(tp_range range) { return range.low == range.high; }
static inline bool is_free(tp_range range) { return isinf(range.low) && isinf(range.high); }

#endif
