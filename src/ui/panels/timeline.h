// A timeline of the render thread, the physics thread and the workers.
#ifndef UI_PANELS_TIMELINE_H
#define UI_PANELS_TIMELINE_H

#include "sim/recorder.h"

// A zeroed one is empty.
typedef struct Timeline {
  FrameSample *frames; // stb_ds arrays, newest first
  StepSample *steps;
  double end; // the wall time at its right edge
} Timeline;

// Takes the last `seconds` before `end`. It keeps them, however long it is looked at.
void fill_timeline(Timeline *timeline, const Recorder *recorder, double end, double seconds);
void draw_timeline(const Timeline *timeline, double seconds, float height);
void free_timeline(Timeline *timeline);

#endif
