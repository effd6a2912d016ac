// Twist: what is left of the rotation from frame b to frame a once the swing is taken out. It is
// the angle of a hinge.
//
// Let q be that rotation as a quaternion, n an axis of b and u the same axis of a.
//
//   angle        T  = 2 atan2(q . n, q.w)
//   its rate     T' = (n + u) . (wa - wb) / (1 + n . u)      from q' = (wa - wb) q / 2
//
// With no swing that is n . (wa - wb). At a swing of half a turn the twist has no meaning.
//
// A rotation cannot tell 181 degrees from -179, so the angle is taken to be the one nearest to
// its previous value. That counts whole turns, and lets a limit lie anywhere.
#include "physics/joints/parts.h"

// A new joint has no previous angle. It takes the smallest angle that the range allows, or else the
// angle that is nearest to the range.
static float first_turn(float angle, tp_range range) {
  float half = fminf((range.high - range.low) / 2, GLM_PIf);
  return nearest_turn(angle, fminf(fmaxf(0, range.low + half), range.high - half));
}

Row twist_row(const JointFrames *frames, int axis, tp_range range) {
  versors q = compose(conjugate(frames->b.rotation), frames->a.rotation);
  float angle = 2 * portable_atan2f(q.raw[axis], q.w);
  angle = isnan(frames->last_angle) || is_locked(range) ? first_turn(angle, range)
                                                        : nearest_turn(angle, frames->last_angle);

  vec3s n = frame_axis(frames->b, axis), bisector = add(n, frame_axis(frames->a, axis));
  // |n + u|^2 = 2 (1 + n . u)
  float gearing = fminf(2 / fmaxf(length(bisector), PARALLEL_AXES_SINE), MAX_ANGLE_GEARING);
  return angle_row(angle, scale(direction_or(bisector, n), gearing));
}

// Only the twist can pass half a turn, and the two components of the swing are best treated alike.
// So the twist goes to the axis whose freedom differs from the other two, or else to the freest.
int choose_twist_axis(const tp_range about[3]) {
  int freedom[3]; // 0 if locked, 1 if limited, 2 if free
  for (int i = 0; i < 3; i++) freedom[i] = !is_locked(about[i]) + is_free(about[i]);
  for (int i = 0; i < 3; i++)
    if (freedom[(i + 1) % 3] == freedom[(i + 2) % 3]) return i;
  return freedom[0] == 2 ? 0 : freedom[1] == 2 ? 1 : 2;
}
