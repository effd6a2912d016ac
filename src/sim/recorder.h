// The recorder collects the timings of a window's frames and steps. It keeps the recent ones for
// the panels, and sums up or writes all of them for --seconds, --report, --frames, --trace and
// --sweep.
//
//   while (recorder_seconds(recorder) < seconds) {
//     recorder_begin_frame(recorder);
//     const View *view = sim_frame(sim);
//     draw(view), swap;
//     recorder_end_frame(recorder, sim);
//     wait for the frame cap;
//   }
//   recorder_finish(recorder);
#ifndef SIM_RECORDER_H
#define SIM_RECORDER_H

#include "sim/sim.h"

#include <stdio.h>

typedef struct Recorder Recorder;

// Any of these may be NULL.
typedef struct RecorderOptions {
  const char *report_path, *frames_path, *trace_path;
  const char *track; // a body's name
} RecorderOptions;

// Opens the files at once. If one cannot be written, or the tracked body does not exist, it prints
// the reason on stderr and returns NULL.
Recorder *recorder_create(const RecorderOptions *options, const Scene *scene);
// Completes the files. On failure it prints the reason on stderr and returns false.
bool recorder_finish(Recorder *recorder);
void recorder_destroy(Recorder *recorder);

void recorder_begin_frame(Recorder *recorder);
void recorder_end_frame(Recorder *recorder, Sim *sim);
// Returns the time since a scene was first on screen.
double recorder_seconds(const Recorder *recorder);

bool recorder_is_tracing(const Recorder *recorder);

// Records how long the frame took to prepare. It is optional, and comes before the end of the
// frame.
void recorder_note_drawing(Recorder *recorder, double prepare_ms, int draw_calls);

// These return the latest frames and steps, where `age` 0 is the newest. They return NULL beyond
// the oldest that is kept.
const FrameSample *recorder_frame(const Recorder *recorder, int age);
const StepSample *recorder_step(const Recorder *recorder, int age);

void recorder_print_summary(const Recorder *recorder, FILE *to);
// These print the columns of --sweep that follow the value, each with its comma, and end the line.
void recorder_print_sweep_header(FILE *to);
void recorder_print_sweep_row(const Recorder *recorder, FILE *to);

#endif
