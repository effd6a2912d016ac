#include "sim/trace.h"

#include <inttypes.h>
#include <math.h>

enum { RENDER_TRACK = 1, PHYSICS_TRACK };

static void name_track(Trace *trace, int track, const char *name) {
  fprintf(trace->file,
          ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\","
          "\"args\":{\"name\":\"%s\"}}",
          track, name);
}

// We use whole nanoseconds, so that rounding cannot make a span extend beyond its parent.
static int64_t nanoseconds(const Trace *trace, double wall) {
  return (int64_t)((wall - trace->origin) * 1e9);
}

// Leaves the event open, for more fields and its closing brace. Times are in microseconds.
static void open_event(Trace *trace, char phase, int track, const char *name, double wall) {
  fprintf(trace->file, ",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":%d,\"name\":\"%s\",\"ts\":%.3f", phase,
          track, name, (double)nanoseconds(trace, wall) / 1000);
}

static void open_span(Trace *trace, int track, const char *name, double from, double to) {
  open_event(trace, 'X', track, name, from);
  fprintf(trace->file, ",\"dur\":%.3f",
          (double)(nanoseconds(trace, to) - nanoseconds(trace, from)) / 1000);
}

static void add_span(Trace *trace, int track, const char *name, double from, double to) {
  open_span(trace, track, name, from, to);
  fputc('}', trace->file);
}

static void add_mark(Trace *trace, int track, const char *name, double wall) {
  open_event(trace, 'i', track, name, wall);
  fputs(",\"s\":\"t\"}", trace->file);
}

void trace_begin(Trace *trace) {
  fputs("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
        "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"topple\"}}",
        trace->file);
  name_track(trace, RENDER_TRACK, "render");
  name_track(trace, PHYSICS_TRACK, "physics");
}

void trace_frame(Trace *trace, const FrameSample *frame) {
  const RenderTime *render_time = &frame->render_time;
  open_span(trace, RENDER_TRACK, "frame", frame->started, frame->finished);
  fprintf(trace->file, ",\"args\":{\"step\":%" PRIu64 ",\"alpha\":%.4f,\"shown_time\":%.6f}}",
          render_time->step, render_time->alpha, render_time->time);
  add_mark(trace, RENDER_TRACK, frame->fresh ? "take snapshot" : "sample poses", render_time->wall);
  open_event(trace, 'C', RENDER_TRACK, "display latency", render_time->wall);
  fprintf(trace->file, ",\"args\":{\"ms\":%.3f}}", render_time->latency * 1000);
}

// A worker runs many small tasks in a stage. The trace shows them as one span of their total
// length.
static void trace_workers(Trace *trace, const StepSample *step, int stage, double from, double to) {
  for (int worker = 1; worker < step->workers; worker++) {
    if (worker > trace->workers) {
      char name[24];
      snprintf(name, sizeof name, "worker %d", worker);
      name_track(trace, PHYSICS_TRACK + worker, name);
      trace->workers = worker;
    }
    double busy = step->worker_ms[worker][stage] / 1000.0;
    if (busy > 0)
      add_span(trace, PHYSICS_TRACK + worker, tp_stage_name(stage), from, fmin(from + busy, to));
  }
}

void trace_step(Trace *trace, const StepSample *step) {
  int track = step->coupled ? RENDER_TRACK : PHYSICS_TRACK;
  open_span(trace, track, "step", step->started, step->published);
  fprintf(trace->file, ",\"args\":{\"step\":%" PRIu64 ",\"time\":%.6f,\"late_ms\":%.3f}}",
          step->step, step->time, (step->started - step->deadline) * 1000);

  double from = step->started;
  for (int stage = 0; stage < TP_STAGES; stage++) {
    double to = fmin(from + step->stage_ms[stage] / 1000.0, step->solved);
    add_span(trace, track, tp_stage_name(stage), from, to);
    trace_workers(trace, step, stage, from, to);
    from = to;
  }
  if (step->loaded > step->solved) add_span(trace, track, "added load", step->solved, step->loaded);
  add_span(trace, track, "publish", step->loaded, step->published);
  add_mark(trace, track, step->flipped ? "flip" : "flip left to the renderer", step->published);
}

void trace_end(Trace *trace) { fputs("\n]}\n", trace->file); }
