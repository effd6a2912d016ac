#include "sim/histogram.h"

#include <math.h>

// The first bin starts at this many ms, which is shorter than any step.
static const double MIN_DURATION = 1e-4;
// This is a bin's width in the natural logarithm. It gives an error of 0.25%, and puts the last bin
// at 78 s.
static const double WIDTH = 0.005;

void histogram_add(Histogram *histogram, double ms) {
  histogram
      ->bins[(int)fmin(log(fmax(ms, MIN_DURATION) / MIN_DURATION) / WIDTH, HISTOGRAM_BINS - 1)]++;
  histogram->count++;
  histogram->sum += ms;
  histogram->max = fmax(histogram->max, ms);
}

double histogram_mean(const Histogram *histogram) {
  return histogram->count ? histogram->sum / (double)histogram->count : 0;
}

double histogram_percentile(const Histogram *histogram, double percent) {
  double wanted = percent / 100 * (double)histogram->count, seen = 0;
  for (int bin = 0; bin < HISTOGRAM_BINS - 1; bin++) {
    seen += histogram->bins[bin];
    if (seen >= wanted) return fmin(MIN_DURATION * exp((bin + 0.5) * WIDTH), histogram->max);
  }
  return histogram->max;
}
