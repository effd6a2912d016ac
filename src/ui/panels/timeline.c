#include "ui/panels/timeline.h"

#include "base/lists.h"
#include "ui/panels/graph.h"
#include "ui/panels/time_widgets.h"

#include <inttypes.h>
#include <math.h>

typedef struct Track {
  float top, bottom;
} Track;

typedef struct Chart {
  GuiCanvas canvas;
  float left, right;
  double end, seconds;
  Track render, physics, workers;
  int other_workers; // workers besides the stepping thread
  char pointed[200]; // a description of what the cursor is over
} Chart;

void fill_timeline(Timeline *timeline, const Recorder *recorder, double end, double seconds) {
  arrclear(timeline->frames);
  arrclear(timeline->steps);
  timeline->end = end;
  const FrameSample *frame;
  for (int age = 0; (frame = recorder_frame(recorder, age)) && frame->finished > end - seconds;
       age++)
    arrput(timeline->frames, *frame);
  const StepSample *step;
  for (int age = 0; (step = recorder_step(recorder, age)) && step->published > end - seconds; age++)
    arrput(timeline->steps, *step);
}

void free_timeline(Timeline *timeline) {
  arrfree(timeline->frames);
  arrfree(timeline->steps);
}

static float place_of(const Chart *chart, double wall) {
  return chart->right -
         (float)((chart->end - wall) / chart->seconds) * (chart->right - chart->left);
}

// Draws a span at least two pixels wide. Returns whether the cursor is on it or close by.
static bool draw_span(const Chart *chart, Track track, double from, double to, uint32_t color,
                      float opacity) {
  float start = place_of(chart, from), end = fmaxf(place_of(chart, to), start + 2);
  if (end <= chart->left) return false;
  gui_draw_rect(fmaxf(start, chart->left), track.top, end, track.bottom, color, opacity);
  const GuiCanvas *canvas = &chart->canvas;
  return canvas->hovered && canvas->mouse_x >= start - 2 && canvas->mouse_x <= end + 2 &&
         canvas->mouse_y >= track.top && canvas->mouse_y <= track.bottom;
}

static void draw_track(const Chart *chart, Track track, const char *name, uint32_t color) {
  gui_draw_rect(chart->left, track.top, chart->right, track.bottom, GUI_INSET, 1);
  gui_draw_text(chart->canvas.x, (track.top + track.bottom - gui_em()) / 2, color, name);
}

static void draw_ruler(const Chart *chart) {
  float em = gui_em(), y = chart->canvas.y + chart->canvas.height - em;
  double step = round_step(1000 * chart->seconds, (chart->right - chart->left) / (6 * em));
  for (int i = 0; i * step < 1000 * chart->seconds; i++) {
    char text[32];
    snprintf(text, sizeof text, "%g ms", 0 - i * step);
    float x = place_of(chart, chart->end - i * step / 1000), width = gui_text_width(text);
    gui_draw_line(x, y - 0.3F * em, x, y, GUI_DIM, 1);
    gui_draw_text(fminf(x - width / 2, chart->right - width), y, GUI_DIM, text);
  }
}

static void draw_other_workers(const Chart *chart, const StepSample *step, int stage, double from) {
  float fraction = (chart->workers.bottom - chart->workers.top) / chart->other_workers;
  for (int worker = 1; worker < step->workers; worker++) {
    float top = chart->workers.top + (worker - 1) * fraction, busy = step->worker_ms[worker][stage];
    if (busy > 0)
      draw_span(chart, (Track){top, top + 0.85F * fraction}, from, from + busy / 1000,
                step_part_color(stage), 1);
  }
}

static void draw_step(Chart *chart, const StepSample *step) {
  Track track = step->coupled ? chart->render : chart->physics;
  float due = place_of(chart, step->deadline), flip = place_of(chart, step->published);
  if (due >= chart->left)
    gui_draw_line(due, chart->physics.top, due, chart->physics.bottom, GUI_RULE, 1);

  bool pointed = draw_span(chart, track, step->started, step->published, STEP_COLOR, 1);
  double from = step->started;
  for (int part = 0; part < STEP_PARTS; part++) {
    if (part == PART_LOAD) from = step->solved;
    double to = from + step_part_ms(step, part) / 1000;
    if (place_of(chart, to) - place_of(chart, from) >= 1)
      draw_span(chart, track, from, to, step_part_color(part), 1);
    if (part < TP_STAGES && chart->other_workers > 0) draw_other_workers(chart, step, part, from);
    from = to;
  }
  if (flip >= chart->left)
    gui_draw_dot(flip, track.top, 0.17F * gui_em(), step->flipped ? GUI_TEXT : GUI_WARNING);
  if (pointed)
    snprintf(chart->pointed, sizeof chart->pointed,
             "Step %" PRIu64 " began %.1f ms after it was due and took %.2f ms. %s", step->step,
             1000 * (step->started - step->deadline), 1000 * (step->published - step->started),
             step->flipped ? "The buffers flipped at once."
                           : "The renderer held the front buffer, so the flip was left to it.");
}

static void draw_frame(Chart *chart, const FrameSample *frame) {
  const RenderTime *render_time = &frame->render_time;
  if (draw_span(chart, chart->render, frame->started, frame->finished, FRAME_COLOR,
                frame->fresh ? 0.7F : 0.35F))
    snprintf(chart->pointed, sizeof chart->pointed,
             "This frame took %.1f ms, and showed step %" PRIu64 " at a blend of %.2f. %s",
             1000 * (frame->finished - frame->started), render_time->step, render_time->alpha,
             frame->fresh ? "It copied a new snapshot." : "No new snapshot had come.");
  float start = place_of(chart, frame->started), sampled = place_of(chart, render_time->wall);
  float shown = place_of(chart, render_time->wall - render_time->latency);
  if (start >= chart->left)
    gui_draw_line(start, chart->render.top, start, chart->render.bottom, GUI_INSET, 1);
  if (frame->paused || fminf(sampled, shown) < chart->left) return;
  gui_draw_line(sampled, chart->render.bottom, shown, chart->physics.top, FRAME_COLOR, 1);
}

void draw_timeline(const Timeline *timeline, double seconds, float height) {
  float em = gui_em();
  GuiCanvas canvas = gui_begin_canvas("timeline", 0, height);
  Chart chart = {.canvas = canvas,
                 .left = canvas.x + gui_text_width("Workers") + 0.5F * em,
                 .right = canvas.x + canvas.width,
                 .end = timeline->end,
                 .seconds = seconds};
  for (int i = 0; i < arrlen(timeline->steps); i++)
    if (timeline->steps[i].workers - 1 > chart.other_workers)
      chart.other_workers = timeline->steps[i].workers - 1;

  float top = canvas.y + 0.2F * em, track = (height - 1.7F * em) / (chart.other_workers ? 4 : 3);
  chart.render = (Track){top, top + track};
  chart.physics = (Track){top + 2 * track, top + 3 * track};
  chart.workers = (Track){top + 3.1F * track, top + 4.1F * track};
  draw_track(&chart, chart.render, "Render", FRAME_COLOR);
  gui_draw_text(canvas.x, top + 1.5F * track - em / 2, GUI_DIM, "shows");
  draw_track(&chart, chart.physics, "Physics", STEP_COLOR);
  if (chart.other_workers) draw_track(&chart, chart.workers, "Workers", GUI_DIM);
  draw_ruler(&chart);

  for (int i = 0; i < arrlen(timeline->frames); i++) draw_frame(&chart, &timeline->frames[i]);
  for (int i = 0; i < arrlen(timeline->steps); i++) draw_step(&chart, &timeline->steps[i]);
  gui_end_canvas();
  gui_tooltip(*chart.pointed
                  ? chart.pointed
                  : "Blocks are frames and steps, in the colours of their stages. A grey "
                    "line is a step's deadline, and a dot is a flip of the buffers. A "
                    "line leads from each frame back to the moment that it shows.");
}
