// The mean and the percentiles of any number of durations, in a fixed amount of memory.
//
// Each duration is counted in a bin. Bins widen by a constant factor, so every percentile is right
// to within the same small fraction, whether it is of microseconds or of minutes.
#ifndef SIM_SPREAD_H
#define SIM_SPREAD_H

#include <stdint.h>

enum { SPREAD_BINS = 4096 };

// A zeroed one is empty, and all its figures are 0. Durations are in ms.
typedef struct Spread {
  uint64_t count;
  double sum, max;
  uint32_t bins[SPREAD_BINS];
} Spread;

void spread_add(Spread *spread, double ms);
double spread_mean(const Spread *spread);
double spread_percentile(const Spread *spread, double percent); // to within 0.3%

#endif
