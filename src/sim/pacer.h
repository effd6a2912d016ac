// The pacer: when the next step is due.
//
// Deadlines are absolute, each one period after the last, so that a late step does not delay those
// after it and the rate has no drift. A late simulation catches up by stepping without a rest. If
// steps take longer than their period, that debt grows for ever: the "spiral of death". So only a
// few steps may be owed; time beyond that is dropped, and counted.
//
// It reads no clock itself, so tests can give it any. All times are wall seconds.
#ifndef SIM_PACER_H
#define SIM_PACER_H

#include "sim/snapshot.h"

enum { PACER_COSTS = 8 };

typedef struct Pacer {
  double step, period; // simulated and wall seconds for one step
  int catch_up;        // the most steps that may be owed; 0 for no limit
  double deadline;     // of the next step
  double dropped, finished, lateness;
  double costs[PACER_COSTS]; // of the latest steps
  uint64_t cost_count;
} Pacer;

// `speed` is 1 for real time. The wait for the next step keeps its share of a period.
void pacer_set_rate(Pacer *pacer, double step, double speed, double now);
// Forgets any debt, at a start or after a pause.
void pacer_start(Pacer *pacer, double now);
// Drops the time that is beyond catching up, then says whether a step is due.
bool pacer_due(Pacer *pacer, double now);
void pacer_stepped(Pacer *pacer, double started, double finished);
Timing pacer_timing(const Pacer *pacer, double now);

#endif
