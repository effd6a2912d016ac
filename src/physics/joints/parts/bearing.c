// Bearing: how far frame a has turned about its own axis n, measured as a sailor does, by watching
// something else go round. Let e be the line of sight, and p = e - (e . n) n its part across n.
//
//   angle        B  = -atan2(e . z, e . y)           y, z: a's other two axes
//   its rate     B' = -t . e'                        t = n x e / |p|^2, with e' as seen from a
//
// For a direction that is fixed in b, e' = (wb - wa) x e, so B' = (e x t) . (wa - wb). For b's
// origin, e' is the velocity of that point relative to the point of a that it is passing.
#include "physics/joints/parts.h"

static float bearing(const JointFrames *frames, int axis, vec3s sight) {
  return -portable_atan2f(dot(sight, frame_axis(frames->a, axis + 2)),
                          dot(sight, frame_axis(frames->a, axis + 1)));
}

// A line of sight that is nearly along the axis says little, so t is capped to stay finite.
static vec3s sideways(const JointFrames *frames, int axis, vec3s sight) {
  vec3s across = cross(frame_axis(frames->a, axis), sight);
  float least = length_squared(sight) / (MAX_ANGLE_GEARING * MAX_ANGLE_GEARING);
  float squared = fmaxf(length_squared(across), least);
  return squared > FLT_MIN ? scale(across, 1 / squared) : ZERO;
}

Row bearing_row(const JointFrames *frames, int axis, vec3s direction) {
  return angle_row(bearing(frames, axis, direction),
                   cross(direction, sideways(frames, axis, direction)));
}

Row origin_bearing_row(const JointFrames *frames, int axis) {
  vec3s sight = sub(frames->b.position, frames->a.position);
  vec3s n = frame_axis(frames->a, axis), across = add_scaled(sight, n, -dot(sight, n));
  return length_row(bearing(frames, axis, sight), negate(sideways(frames, axis, across)),
                    add(frames->arm_a, sight), frames->arm_b);
}
