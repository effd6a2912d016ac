#include "sim/display_clock.h"

#include <cglm/util.h>
#include <math.h>

// The delay exceeds the worst recent lateness by this many seconds, as a safety margin.
static const double DELAY_MARGIN = 0.003;
// This is the time constant, in seconds, with which the clock approaches its target.
static const double CORRECTION_TIME = 0.25;
// The clock's speed is corrected by at most this fraction, which is too little to see.
static const float MAX_CORRECTION = 0.05F;
// In slow motion a larger fraction is allowed: it is harder to see, and the pace is less certain.
static const float MAX_SLOW_MOTION_CORRECTION = 0.30F;

void display_clock_reset(DisplayClock *clock, double shown, double now) {
  *clock = (DisplayClock){.shown = shown, .wall = now};
}

static double target_time(DisplayClock *clock, const SimInfo *info, double elapsed, double now) {
  const Timing *timing = &info->timing;
  double period = info->step / timing->pace, since = now - timing->deadline;
  if (timing->behind) {
    // Physics is missing its deadlines, so we measure from when the step was published. The extra
    // half period of delay leaves the same margin for an early step as for a late one.
    since = now - timing->published;
    clock->delay = 1.5 * period;
  } else {
    // The previous snapshot reaches back one step or one frame. There are no poses for a longer
    // delay.
    double reach = timing->cost + fmax(0.9 * period, elapsed / 2);
    clock->delay = period + fmin(timing->lateness + DELAY_MARGIN, reach);
  }
  return info->stats.time + (since - clock->delay) * timing->pace;
}

void display_clock_advance(DisplayClock *clock, const SimInfo *info, double oldest, double now) {
  const Timing *timing = &info->timing;
  double elapsed = now - clock->wall, newest = info->stats.time;
  double shown = clock->shown + elapsed * timing->pace;
  clock->wall = now;

  if (timing->paused) {
    // After a pause, the clock runs on until it reaches the newest state. From then on, single
    // steps are shown at once.
    if (!clock->running || shown >= newest) shown = newest, clock->running = false;
  } else if (clock->running) {
    double error = (target_time(clock, info, elapsed, now) - shown) / timing->pace;
    float most = timing->pace < 1 - MAX_CORRECTION ? MAX_SLOW_MOTION_CORRECTION : MAX_CORRECTION;
    float correction = glm_clamp((float)(error / fmax(CORRECTION_TIME, elapsed)), -most, most);
    shown += elapsed * timing->pace * correction;
  } else {
    // After a start, the clock waits until the target passes it. If physics is behind, the user has
    // waited long enough, so the clock starts at once.
    double target = target_time(clock, info, elapsed, now);
    clock->running = newest > clock->shown && (target > clock->shown || timing->behind);
    if (!clock->running)
      shown = clock->shown;
    else if (target > clock->shown)
      shown = target;
  }
  clock->shown = fmax(clock->shown, fmin(fmax(shown, oldest), newest));
}
