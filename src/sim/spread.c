#include "sim/spread.h"

#include <math.h>

// The first bin starts at this many ms, which is shorter than any step.
static const double SHORTEST = 1e-4;
// This is a bin's width in the natural logarithm. It gives an error of 0.25%, and puts the last bin
// at 78 s.
static const double WIDTH = 0.005;

void spread_add(Spread *spread, double ms) {
  spread->bins[(int)fmin(log(fmax(ms, SHORTEST) / SHORTEST) / WIDTH, SPREAD_BINS - 1)]++;
  spread->count++;
  spread->sum += ms;
  spread->max = fmax(spread->max, ms);
}

double spread_mean(const Spread *spread) {
  return spread->count ? spread->sum / (double)spread->count : 0;
}

double spread_percentile(const Spread *spread, double percent) {
  double wanted = percent / 100 * (double)spread->count, seen = 0;
  for (int bin = 0; bin < SPREAD_BINS - 1; bin++) {
    seen += spread->bins[bin];
    if (seen >= wanted) return fmin(SHORTEST * exp((bin + 0.5) * WIDTH), spread->max);
  }
  return spread->max;
}
