// From elapsed time to fixed steps, and from two steps to the pose in between.
//
// Fiedler, "Fix Your Timestep!", 2004.
#include "physics/base/vector.h"

tp_clock tp_make_clock(float rate, int max_steps) {
  return (tp_clock){.step = 1.0 / rate, .max_steps = max_steps};
}

int tp_advance_clock(tp_clock *clock, double elapsed) {
  if (!clock || !(clock->step > 0) || !isfinite(clock->step) || clock->max_steps < 0) return 0;
  if (elapsed > 0 && isfinite(elapsed)) clock->owed += elapsed;

  double due = floor(clock->owed / clock->step), steps = fmin(due, clock->max_steps);
  clock->owed = fmax(0, clock->owed - due * clock->step);
  clock->dropped += (due - steps) * clock->step;
  clock->alpha = (float)fmin(1, clock->owed / clock->step);
  return (int)steps;
}

// The quaternions q and -q are the same rotation, so this blends towards whichever is nearer.
tp_pose tp_blend_poses(tp_pose from, tp_pose to, float alpha) {
  if (alpha == 0) return from;
  if (alpha == 1) return to;
  return (tp_pose){add_scaled(from.position, sub(to.position, from.position), alpha),
                   quat_nlerp(from.rotation, to.rotation, alpha)};
}
