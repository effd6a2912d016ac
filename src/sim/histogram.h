// A histogram gives the mean and percentiles of any number of durations in a fixed amount of
// memory.
//
// The bins are logarithmic: each is wider than the last by a constant factor. So every percentile
// has the same small relative error, whether it is microseconds or minutes.
#ifndef SIM_HISTOGRAM_H
#define SIM_HISTOGRAM_H

#include <stdint.h>

// With this many bins, the range is from 0.1 microseconds to over a minute.
enum { HISTOGRAM_BINS = 4096 };

// A zeroed histogram is empty, and all its statistics are 0. Durations are in ms.
typedef struct Histogram {
  uint64_t count;
  double sum, max;
  uint32_t bins[HISTOGRAM_BINS];
} Histogram;

void histogram_add(Histogram *histogram, double ms);
double histogram_mean(const Histogram *histogram);
// The result is within 0.3%.
double histogram_percentile(const Histogram *histogram, double percent);

#endif
