#include "sim/scheduler.h"

#include <math.h>

// The backlog limit counts steps of at least this many seconds. At higher rates it allows more
// steps, because the operating system's delays do not shrink with the step.
static const double MIN_BACKLOG_STEP = 1.0 / 60;
// The worst lateness decays by a factor e in this many seconds, so that one slow step does not
// delay the display for long.
static const double LATENESS_MEMORY = 5;
// Lateness is capped at this many seconds. Anything longer is a stall and not jitter.
static const double MAX_LATENESS = 0.1;

void scheduler_set_rate(Scheduler *scheduler, double step, double speed, double now) {
  double period = step / speed;
  if (scheduler->period > 0 && scheduler->deadline > now)
    scheduler->deadline = now + (scheduler->deadline - now) * period / scheduler->period;
  scheduler->step = step;
  scheduler->period = period;
}

void scheduler_start(Scheduler *scheduler, double now) {
  // With the first deadline half a period away, the step count is always elapsed time x rate,
  // rounded to the nearest step.
  scheduler->deadline = now + scheduler->period / 2;
  scheduler->finished = now;
}

bool scheduler_due(Scheduler *scheduler, double now) {
  double backlog = floor((now - scheduler->deadline) / scheduler->period) + 1;
  double allowed = scheduler->catch_up * fmax(1, round(MIN_BACKLOG_STEP / scheduler->period));
  if (scheduler->catch_up > 0 && backlog > allowed) {
    scheduler->deadline += (backlog - allowed) * scheduler->period;
    scheduler->dropped += (backlog - allowed) * scheduler->period;
  }
  return backlog >= 1;
}

void scheduler_stepped(Scheduler *scheduler, double started, double finished) {
  scheduler->lateness = fmax(scheduler->lateness * exp(-scheduler->period / LATENESS_MEMORY),
                             fmin(finished - scheduler->deadline, MAX_LATENESS));
  scheduler->costs[scheduler->cost_count++ % SCHEDULER_COSTS] = finished - started;
  scheduler->finished = finished;
  scheduler->deadline += scheduler->period;
}

// Returns the mean step time without the slowest step, so that one outlier does not make the scene
// look too heavy.
static double typical_cost(const Scheduler *scheduler) {
  int count =
      scheduler->cost_count < SCHEDULER_COSTS ? (int)scheduler->cost_count : SCHEDULER_COSTS;
  double sum = 0, slowest = 0;
  for (int i = 0; i < count; i++) {
    sum += scheduler->costs[i];
    slowest = fmax(slowest, scheduler->costs[i]);
  }
  return count > 1 ? (sum - slowest) / (count - 1) : sum;
}

Timing scheduler_timing(const Scheduler *scheduler, double now) {
  double cost = typical_cost(scheduler);
  return (Timing){.deadline = scheduler->deadline - scheduler->period,
                  .published = scheduler->finished,
                  .cost = cost,
                  .lateness = scheduler->lateness,
                  .pace = scheduler->step / fmax(cost, scheduler->period),
                  .dropped = scheduler->dropped,
                  .backlog = fmax(0, now - scheduler->deadline),
                  .behind = cost > scheduler->period};
}
