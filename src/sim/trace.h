// Writes frames and steps as Chrome trace events, which open in Perfetto (ui.perfetto.dev).
#ifndef SIM_TRACE_H
#define SIM_TRACE_H

#include "sim/sample.h"

#include <stdio.h>

typedef struct Trace {
  FILE *file;
  int workers;   // how many have a named track so far
  double origin; // the wall time that the trace calls 0
} Trace;

void trace_begin(Trace *trace);
void trace_frame(Trace *trace, const FrameSample *frame);
void trace_step(Trace *trace, const StepSample *step);
void trace_end(Trace *trace);

#endif
