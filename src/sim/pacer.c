#include "sim/pacer.h"

#include <math.h>

// The backlog limit counts steps of at least this many seconds. At higher rates it allows more
// steps, because the operating system's delays do not shrink with the step.
static const double SHORTEST_OWED_STEP = 1.0 / 60;
// The worst lateness decays by a factor e in this many seconds, so that one slow step does not
// delay the display for long.
static const double LATENESS_MEMORY = 5;
// Lateness is capped at this many seconds. Anything longer is a stall and not jitter.
static const double LONGEST_LATENESS = 0.1;

void pacer_set_rate(Pacer *pacer, double step, double speed, double now) {
  double period = step / speed;
  if (pacer->period > 0 && pacer->deadline > now)
    pacer->deadline = now + (pacer->deadline - now) * period / pacer->period;
  pacer->step = step;
  pacer->period = period;
}

void pacer_start(Pacer *pacer, double now) {
  // With the first deadline half a period away, the step count is always elapsed time x rate,
  // rounded to the nearest step.
  pacer->deadline = now + pacer->period / 2;
  pacer->finished = now;
}

bool pacer_due(Pacer *pacer, double now) {
  double owed = floor((now - pacer->deadline) / pacer->period) + 1;
  double allowed = pacer->catch_up * fmax(1, round(SHORTEST_OWED_STEP / pacer->period));
  if (pacer->catch_up > 0 && owed > allowed) {
    pacer->deadline += (owed - allowed) * pacer->period;
    pacer->dropped += (owed - allowed) * pacer->period;
  }
  return owed >= 1;
}

void pacer_stepped(Pacer *pacer, double started, double finished) {
  pacer->lateness = fmax(pacer->lateness * exp(-pacer->period / LATENESS_MEMORY),
                         fmin(finished - pacer->deadline, LONGEST_LATENESS));
  pacer->costs[pacer->cost_count++ % PACER_COSTS] = finished - started;
  pacer->finished = finished;
  pacer->deadline += pacer->period;
}

// Returns the mean step time without the slowest step, so that one outlier does not make the scene
// look too heavy.
static double usual_cost(const Pacer *pacer) {
  int count = pacer->cost_count < PACER_COSTS ? (int)pacer->cost_count : PACER_COSTS;
  double sum = 0, slowest = 0;
  for (int i = 0; i < count; i++) {
    sum += pacer->costs[i];
    slowest = fmax(slowest, pacer->costs[i]);
  }
  return count > 1 ? (sum - slowest) / (count - 1) : sum;
}

Timing pacer_timing(const Pacer *pacer, double now) {
  double cost = usual_cost(pacer);
  return (Timing){.deadline = pacer->deadline - pacer->period,
                  .published = pacer->finished,
                  .cost = cost,
                  .lateness = pacer->lateness,
                  .pace = pacer->step / fmax(cost, pacer->period),
                  .dropped = pacer->dropped,
                  .owed = fmax(0, now - pacer->deadline),
                  .behind = cost > pacer->period};
}
