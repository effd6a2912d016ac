#include "sim/display_clock.h"

#include <cglm/util.h>
#include <math.h>

static const double SPARE_DELAY = 0.003;     // s beyond the worst lateness seen
static const double CORRECTION_TIME = 0.25;  // s in which a small error would be made up
static const float MOST_CORRECTION = 0.05F;  // of the pace: too little to see
static const float MOST_WHEN_SLOWED = 0.30F; // slow motion hides more, and its pace is less sure

void display_clock_reset(DisplayClock *clock, double shown, double now) {
  *clock = (DisplayClock){.shown = shown, .wall = now};
}

static double target_time(DisplayClock *clock, const Figures *figures, double elapsed, double now) {
  const Timing *timing = &figures->timing;
  double period = figures->step / timing->pace, since = now - timing->deadline;
  if (timing->behind) {
    // Deadlines mean nothing now: steps come when they are done. Aim midway through the spare one.
    since = now - timing->published;
    clock->delay = 1.5 * period;
  } else {
    // The previous copy reaches back one step or one frame. A longer delay would have no poses.
    double reach = timing->cost + fmax(0.9 * period, elapsed / 2);
    clock->delay = period + fmin(timing->lateness + SPARE_DELAY, reach);
  }
  return figures->stats.time + (since - clock->delay) * timing->pace;
}

void display_clock_advance(DisplayClock *clock, const Figures *figures, double oldest, double now) {
  const Timing *timing = &figures->timing;
  double elapsed = now - clock->wall, newest = figures->stats.time;
  double shown = clock->shown + elapsed * timing->pace;
  clock->wall = now;

  if (timing->paused) {
    // Glide the last step or so to the exact state. After that, single steps show at once.
    if (!clock->running || shown >= newest) shown = newest, clock->running = false;
  } else if (clock->running) {
    double error = (target_time(clock, figures, elapsed, now) - shown) / timing->pace;
    float most = timing->pace < 1 - MOST_CORRECTION ? MOST_WHEN_SLOWED : MOST_CORRECTION;
    float correction = glm_clamp((float)(error / fmax(CORRECTION_TIME, elapsed)), -most, most);
    shown += elapsed * timing->pace * correction;
  } else {
    // Wait for the target to come by; but a slow simulation has kept the viewer waiting enough.
    double target = target_time(clock, figures, elapsed, now);
    clock->running = newest > clock->shown && (target > clock->shown || timing->behind);
    if (!clock->running)
      shown = clock->shown;
    else if (target > clock->shown)
      shown = target;
  }
  clock->shown = fmax(clock->shown, fmin(fmax(shown, oldest), newest));
}
