#include "sim/recorder.h"

#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/file.h"
#include "sim/histogram.h"
#include "sim/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { REPORT, FRAMES, TRACE, OUTPUTS };
// The panels can see this many frames and steps, which covers their 5 s graphs at up to 400 Hz.
enum { RECENT = 2048 };

struct Recorder {
  const char *paths[OUTPUTS];
  FILE *files[OUTPUTS];
  Trace trace;
  uint32_t tracked_id;

  FrameSample frame; // the frame in progress
  FrameSample recent_frames[RECENT];
  StepSample recent_steps[RECENT];
  uint64_t frames, step_samples; // counts so far
  uint64_t serial;               // of the snapshot in the latest frame

  // The record runs from the end of the first frame, which is only a warm-up, to the end of the
  // latest.
  double start, end;
  uint64_t steps; // Physics counts these, because a stalled renderer can miss samples.
  double dropped;
  Histogram frame_ms, step_ms, publish_ms, own_ms;
  int bodies, awake;
};

static void report_write_error(const char *path) {
  const char *reason = strerror(errno);
  fputs("topple: cannot write ", stderr);
  print_text(stderr, path);
  fprintf(stderr, ": %s\n", reason);
}

static bool find_tracked(Recorder *recorder, const char *name, const Scene *scene) {
  int index = find_scene_body(scene, name);
  if (index >= 0) {
    recorder->tracked_id = scene->bodies[index].id;
    return true;
  }
  fputs("topple: --track: the scene has no body named '", stderr);
  print_text(stderr, name);
  fputs("'; use a body's name, or #INDEX for one that has none\n", stderr);
  return false;
}

Recorder *recorder_create(const RecorderOptions *options, const Scene *scene) {
  Recorder *recorder = allocate(1, sizeof *recorder);
  recorder->paths[REPORT] = options->report_path;
  recorder->paths[FRAMES] = options->frames_path;
  recorder->paths[TRACE] = options->trace_path;
  bool ready = !options->track || find_tracked(recorder, options->track, scene);
  for (int i = 0; ready && i < OUTPUTS; i++) {
    if (!recorder->paths[i]) continue;
    // The file is emptied only once a window has opened.
    recorder->files[i] = fopen(recorder->paths[i], "a");
    ready = recorder->files[i] != NULL;
    if (!ready) report_write_error(recorder->paths[i]);
  }
  if (!ready) {
    recorder_destroy(recorder);
    return NULL;
  }
  return recorder;
}

void recorder_destroy(Recorder *recorder) {
  for (int i = 0; recorder && i < OUTPUTS; i++)
    if (recorder->files[i]) fclose(recorder->files[i]);
  free(recorder);
}

static void start_record(Recorder *recorder, double now) {
  recorder->start = recorder->end = now;
  for (int i = 0; i < OUTPUTS; i++)
    if (recorder->files[i]) os_empty_file(recorder->files[i]); // This fails harmlessly for a pipe.
  if (recorder->files[FRAMES])
    fprintf(recorder->files[FRAMES], "frame,wall,step,alpha,shown_time%s\n",
            recorder->tracked_id ? ",x,y,z" : "");
  recorder->trace = (Trace){.file = recorder->files[TRACE], .origin = now};
  if (recorder->trace.file) trace_begin(&recorder->trace);
}

// ---- Each frame ---------------------------------------------------------------------------------

const FrameSample *recorder_frame(const Recorder *recorder, int age) {
  if (age >= RECENT || (uint64_t)age >= recorder->frames) return NULL;
  return &recorder->recent_frames[(recorder->frames - 1 - age) % RECENT];
}

const StepSample *recorder_step(const Recorder *recorder, int age) {
  if (age >= RECENT || (uint64_t)age >= recorder->step_samples) return NULL;
  return &recorder->recent_steps[(recorder->step_samples - 1 - age) % RECENT];
}

bool recorder_is_tracing(const Recorder *recorder) { return recorder->files[TRACE] != NULL; }

void recorder_begin_frame(Recorder *recorder) {
  recorder->frame = (FrameSample){.started = os_now()};
}

void recorder_note_drawing(Recorder *recorder, double prepare_ms, int draw_calls) {
  recorder->frame.prepare_ms = prepare_ms;
  recorder->frame.draw_calls = draw_calls;
}

static void write_frame_row(const Recorder *recorder, const View *view, FILE *to) {
  const RenderTime *render_time = &view->render_time;
  fprintf(to, "%" PRIu64 ",%.6f,%" PRIu64 ",%s,%.9f", recorder->frames,
          render_time->wall - recorder->start, render_time->step,
          float_text(render_time->alpha).text, render_time->time);
  int slot = snapshot_find_body(&view->snapshot, recorder->tracked_id);
  for (int axis = 0; recorder->tracked_id && axis < 3; axis++)
    fprintf(to, ",%s", slot < 0 ? "" : float_text(view->poses[slot].position.raw[axis]).text);
  fputc('\n', to);
}

static void take_steps(Recorder *recorder, Sim *sim) {
  for (StepSample step; sim_next_sample(sim, &step);) {
    recorder->recent_steps[recorder->step_samples++ % RECENT] = step;
    recorder->steps = step.number;
    histogram_add(&recorder->step_ms, (step.published - step.started) * 1000);
    histogram_add(&recorder->publish_ms, (step.published - step.loaded) * 1000);
    if (recorder->trace.file) trace_step(&recorder->trace, &step);
  }
}

void recorder_end_frame(Recorder *recorder, Sim *sim) {
  const View *view = sim_view(sim);
  const SimInfo *info = &view->snapshot.info;
  if (view->snapshot.serial == 0) return;

  FrameSample *frame = &recorder->frame;
  frame->finished = recorder->end = os_now();
  recorder->bodies = info->stats.bodies;
  recorder->awake = info->stats.awake;
  if (recorder->start == 0) {
    start_record(recorder, frame->finished);
    return;
  }
  frame->render_time = view->render_time;
  frame->sample_ms = view->sample_ms;
  frame->fresh = view->snapshot.serial != recorder->serial;
  frame->paused = info->timing.paused;
  const FrameSample *before = recorder_frame(recorder, 0);
  if (before) histogram_add(&recorder->frame_ms, (frame->finished - before->finished) * 1000);
  histogram_add(&recorder->own_ms, frame->sample_ms + frame->prepare_ms);
  recorder->serial = view->snapshot.serial;
  recorder->dropped = info->timing.dropped;

  if (recorder->files[FRAMES]) write_frame_row(recorder, view, recorder->files[FRAMES]);
  if (recorder->trace.file) trace_frame(&recorder->trace, frame);
  recorder->recent_frames[recorder->frames++ % RECENT] = *frame;
  take_steps(recorder, sim);
}

double recorder_seconds(const Recorder *recorder) {
  return recorder->start > 0 ? os_now() - recorder->start : 0;
}

// ---- Totals -------------------------------------------------------------------------------------

static double step_rate(const Recorder *recorder) {
  return recorder->frames ? (double)recorder->steps / (recorder->end - recorder->start) : 0;
}

static double frame_rate(const Recorder *recorder) {
  return recorder->frames > 1 ? 1000 / histogram_mean(&recorder->frame_ms) : 0;
}

static void write_histogram(FILE *to, const char *name, const Histogram *histogram) {
  fprintf(to, "  \"%s\": {\"mean\": %.4f, \"p50\": %.4f, \"p99\": %.4f, \"max\": %.4f},\n", name,
          histogram_mean(histogram), histogram_percentile(histogram, 50),
          histogram_percentile(histogram, 99), histogram->max);
}

static void write_report(const Recorder *recorder, FILE *to) {
  const FrameSample *latest = recorder_frame(recorder, 0);
  fprintf(to, "{\n  \"seconds\": %.4f,\n  \"frames\": %" PRIu64 ",\n  \"fps\": %.3f,\n",
          recorder->end - recorder->start, recorder->frames, frame_rate(recorder));
  write_histogram(to, "frame_ms", &recorder->frame_ms);
  write_histogram(to, "prepare_ms", &recorder->own_ms);
  fprintf(to, "  \"draw_calls\": %d,\n  \"steps\": %" PRIu64 ",\n  \"step_hz\": %.3f,\n",
          latest ? latest->draw_calls : 0, recorder->steps, step_rate(recorder));
  write_histogram(to, "step_ms", &recorder->step_ms);
  write_histogram(to, "publish_ms", &recorder->publish_ms);
  fprintf(to, "  \"dropped_s\": %.4f,\n  \"bodies\": %d,\n  \"awake\": %d\n}\n", recorder->dropped,
          recorder->bodies, recorder->awake);
}

bool recorder_finish(Recorder *recorder) {
  if (recorder->start == 0) start_record(recorder, os_now());
  const FrameSample *latest = recorder_frame(recorder, 0);
  // A paused window may have slept since its latest frame.
  if (latest && latest->paused) recorder->end = os_now();
  if (recorder->files[REPORT]) write_report(recorder, recorder->files[REPORT]);
  if (recorder->trace.file) trace_end(&recorder->trace);
  recorder->trace.file = NULL;
  bool written = true;
  for (int i = 0; i < OUTPUTS; i++) {
    FILE *file = recorder->files[i];
    recorder->files[i] = NULL;
    bool failed = file && ferror(file);
    if (file && (fclose(file) != 0 || failed)) {
      report_write_error(recorder->paths[i]);
      written = false;
    }
  }
  return written;
}

static void print_histogram(FILE *to, const char *name, uint64_t count, double rate,
                            const Histogram *histogram) {
  fprintf(to, "%-7s %7" PRIu64 " %9.2f %9.3f %9.3f %9.3f %9.3f\n", name, count, rate,
          histogram_mean(histogram), histogram_percentile(histogram, 50),
          histogram_percentile(histogram, 99), histogram->max);
}

void recorder_print_summary(const Recorder *recorder, FILE *to) {
  fprintf(to, "%.2f s with %d bodies, %d awake; physics dropped %.2f s\n",
          recorder->end - recorder->start, recorder->bodies, recorder->awake, recorder->dropped);
  fprintf(to, "%-7s %7s %9s %9s %9s %9s %9s\n", "", "count", "a second", "mean ms", "p50 ms",
          "p99 ms", "max ms");
  print_histogram(to, "frames", recorder->frames, frame_rate(recorder), &recorder->frame_ms);
  print_histogram(to, "steps", recorder->steps, step_rate(recorder), &recorder->step_ms);
}

void recorder_print_sweep_header(FILE *to) {
  fputs(",bodies,awake,step_ms,step_hz,frame_ms,fps\n", to);
}

void recorder_print_sweep_row(const Recorder *recorder, FILE *to) {
  fprintf(to, ",%d,%d,%.4f,%.2f,%.3f,%.2f\n", recorder->bodies, recorder->awake,
          histogram_mean(&recorder->step_ms), step_rate(recorder),
          histogram_mean(&recorder->frame_ms), frame_rate(recorder));
}
