// The readings of one run in order of step: what the plots draw and export.
#ifndef SIM_SERIES_H
#define SIM_SERIES_H

#include "sim/sample.h"

#include <stdio.h>

enum { LONGEST_SERIES = 18000 }; // five minutes at 60 Hz; older readings are forgotten

// A zeroed one is empty.
typedef struct Series {
  Reading *ring;
  int first, count;
} Series;

// A reading of another run starts the series afresh. One of a step that it has already, as after
// a rewind, replaces that one. Those of a future that an edit has done away with are dropped.
void series_add(Series *series, const Reading *reading);
const Reading *series_at(const Series *series, int index); // 0 is the oldest
int series_find(const Series *series, double time); // the first index at or after it, or the count
void series_free(Series *series);

// A row for each reading: the step, the time and every quantity, and then the twin's if it had one.
void write_series(const Series *series, const Snapshot *names, FILE *to);

#endif
