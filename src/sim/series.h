// A series holds the plot samples of one run in order of step. The plots draw and export it.
#ifndef SIM_SERIES_H
#define SIM_SERIES_H

#include "sim/sample.h"

#include <stdio.h>

// This is five minutes at 60 Hz. Older samples are dropped.
enum { MAX_SERIES_LENGTH = 18000 };

// A zeroed series is empty.
typedef struct Series {
  PlotSample *ring;
  int first, count;
} Series;

// A sample from another run restarts the series. A sample of a step that is already there, as after
// a rewind, replaces the old one. Samples from a future that an edit has erased are dropped.
void series_add(Series *series, const PlotSample *plot_sample);
const PlotSample *series_at(const Series *series, int index); // 0 is the oldest
// Returns the first index at or after `time`, or the count if there is none.
int series_find(const Series *series, double time);
void series_free(Series *series);

// Writes a CSV row for each sample: the step, the time and every quantity, followed by those of the
// comparison world if there was one.
void write_series(const Series *series, const Snapshot *names, FILE *to);

#endif
