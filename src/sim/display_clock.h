// The display clock: which moment of simulated time a frame shows.
//
// Snapshots arrive unevenly, because steps take uneven times and the two threads share cores. A
// frame that showed "the newest step, plus the time since it arrived" would inherit every bump. So
// the display has a clock of its own, like a video player behind a network buffer:
//
//   target = time + (now - deadline - delay) pace     where physics was, `delay` ago
//   shown += elapsed pace (1 + correction)            correction: towards the target, at most 5%
//
// The delay is one step, so that there are two poses to blend, plus the recent worst lateness.
// When physics cannot keep up, its pace falls below 1 and the picture turns into even slow motion.
//
// Fiedler, "Fix Your Timestep!", 2004, gives the blend for one thread.
#ifndef SIM_DISPLAY_CLOCK_H
#define SIM_DISPLAY_CLOCK_H

#include "sim/snapshot.h"

typedef struct DisplayClock {
  double shown; // simulated s
  double wall;  // s: when it was last advanced
  double delay; // wall s by which the target trails physics
  bool running; // false from a start or a pause until the target reaches `shown`
} DisplayClock;

void display_clock_reset(DisplayClock *clock, double shown, double now);

// Moves `shown` forward, keeping it within the poses at hand: from `oldest` to the figures' time.
void display_clock_advance(DisplayClock *clock, const Figures *figures, double oldest, double now);

#endif
