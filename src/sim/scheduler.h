// The fixed-step scheduler decides when the next step is due.
//
// Deadlines are absolute, each one period after the last, so that a late step does not delay those
// after it and the rate has no drift. A late simulation catches up by stepping without a pause. If
// steps take longer than their period, the backlog grows for ever: this is the "spiral of death".
// So the backlog is limited to a few steps. Time beyond that is dropped, and counted.
//
// The scheduler reads no clock itself, so tests can use a fake one. All times are wall seconds.
#ifndef SIM_SCHEDULER_H
#define SIM_SCHEDULER_H

#include "sim/snapshot.h"

// The cost of a step is averaged over this many steps, which is few enough to follow a change
// quickly.
enum { SCHEDULER_COSTS = 8 };

typedef struct Scheduler {
  double step, period; // simulated and wall seconds for one step
  int catch_up;        // the largest backlog in steps; 0 for no limit
  double deadline;     // when the next step is due
  double dropped, finished, lateness;
  double costs[SCHEDULER_COSTS]; // how long the latest steps took
  uint64_t cost_count;
} Scheduler;

// `speed` is 1 for real time. The wait for the next step stays the same fraction of a period.
void scheduler_set_rate(Scheduler *scheduler, double step, double speed, double now);
// Clears the backlog. Call it at a start or after a pause.
void scheduler_start(Scheduler *scheduler, double now);
// Drops the time that exceeds the backlog limit, and then returns whether a step is due.
bool scheduler_due(Scheduler *scheduler, double now);
void scheduler_stepped(Scheduler *scheduler, double started, double finished);
Timing scheduler_timing(const Scheduler *scheduler, double now);

#endif
