// The display clock decides which simulated time a frame shows.
//
// Snapshots arrive unevenly, because steps take uneven times and the two threads share cores. A
// frame that showed "the newest step, plus the time since it arrived" would show all of that
// jitter. So the display has a clock of its own, like a video player with a jitter buffer:
//
//   target = time + (now - deadline - delay) pace     where physics was, `delay` ago
//   shown += elapsed pace (1 + correction)            correction: towards the target, at most 5%
//
// The delay is one step, so that there are two poses to blend, plus the worst recent lateness. When
// physics cannot keep up, its pace falls below 1 and the picture turns into smooth slow motion.
//
// Fiedler, "Fix Your Timestep!", 2004, gives the blend for one thread.
#ifndef SIM_DISPLAY_CLOCK_H
#define SIM_DISPLAY_CLOCK_H

#include "sim/snapshot.h"

typedef struct DisplayClock {
  double shown; // s of simulated time
  double wall;  // s of wall time at which the clock was last advanced
  double delay; // s of wall time by which the target trails physics
  bool running; // It is false after a start or a pause, until the target reaches `shown`.
} DisplayClock;

void display_clock_reset(DisplayClock *clock, double shown, double now);

// Moves `shown` forward, but keeps it between `oldest` and the time of the latest step, because
// only those poses are known.
void display_clock_advance(DisplayClock *clock, const SimInfo *info, double oldest, double now);

#endif
