// The timeline shows what the render thread, the physics thread and the workers did, and when.
#ifndef UI_PANELS_TIMELINE_H
#define UI_PANELS_TIMELINE_H

#include "sim/recorder.h"

// A zeroed timeline is empty.
typedef struct Timeline {
  FrameSample *frames; // stb_ds arrays, newest first
  StepSample *steps;
  double end; // the wall time at its right edge
} Timeline;

// Copies the samples of the last `seconds` before `end`, so that they stay while the timeline is
// held.
void fill_timeline(Timeline *timeline, const Recorder *recorder, double end, double seconds);
void draw_timeline(const Timeline *timeline, double seconds, float height);
void free_timeline(Timeline *timeline);

#endif
