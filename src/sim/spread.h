// A histogram gives the mean and percentiles of any number of durations in a fixed amount of
// memory.
//
// The bins are logarithmic: each is wider than the last by a constant factor. So every percentile
// has the same small relative error, whether it is microseconds or minutes.
#ifndef SIM_SPREAD_H
#define SIM_SPREAD_H

#include <stdint.h>

enum { SPREAD_BINS = 4096 };

// A zeroed histogram is empty, and all its statistics are 0. Durations are in ms.
typedef struct Spread {
  uint64_t count;
  double sum, max;
  uint32_t bins[SPREAD_BINS];
} Spread;

void spread_add(Spread *spread, double ms);
double spread_mean(const Spread *spread);
// The result is within 0.3%.
double spread_percentile(const Spread *spread, double percent);

#endif
