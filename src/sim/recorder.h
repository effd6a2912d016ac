// The record of a window's frames and steps: the recent past for the panels, and the whole of it
// for
// --seconds, --report, --frames, --trace and --sweep.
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

// Any may be NULL.
typedef struct RecorderOptions {
  const char *report_path, *frames_path, *trace_path;
  const char *track; // a body's name
} RecorderOptions;

// Opens the files at once. NULL, after saying why on stderr, if one cannot be written or the scene
// has no body to track.
Recorder *recorder_create(const RecorderOptions *options, const Scene *scene);
bool recorder_finish(Recorder *recorder); // completes the files; false after saying why on stderr
void recorder_destroy(Recorder *recorder);

void recorder_begin_frame(Recorder *recorder);
void recorder_end_frame(Recorder *recorder, Sim *sim);
double recorder_seconds(const Recorder *recorder); // since a scene was first on screen

bool recorder_is_tracing(const Recorder *recorder);

// What a frame spent its time on, if the frame loop cares to say: call it before ending the frame.
void recorder_note_drawing(Recorder *recorder, double prepare_ms, int draw_calls);

// The latest frames and steps, for the panels: `age` 0 is the newest. NULL beyond the oldest kept.
const FrameSample *recorder_frame(const Recorder *recorder, int age);
const StepSample *recorder_step(const Recorder *recorder, int age);

void recorder_print_summary(const Recorder *recorder, FILE *to);
// The columns of --sweep that follow the value, each with its comma, and the end of the line.
void recorder_print_sweep_header(FILE *to);
void recorder_print_sweep_row(const Recorder *recorder, FILE *to);

#endif
