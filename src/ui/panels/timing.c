// The Timing panel shows the rates of the two threads side by side, and the time of each stage.
#include "sim/histogram.h"
#include "ui/panels.h"
#include "ui/panels/graph.h"
#include "ui/panels/time_widgets.h"

#include <math.h>
#include <string.h>

// The graphs show 5 s. The statistics cover only 2 s, so that they follow a change quickly.
static const double GRAPH_SECONDS = 5, STATS_SECONDS = 2;
// The numbers are updated every this many seconds, because they could not be read if they changed
// in every frame.
static const double REFRESH = 0.25;

// These statistics cover the latest STATS_SECONDS before any pause.
typedef struct TimingState {
  Histogram frame_ms, step_ms;
  double fps, step_hz;
  double part_ms[STEP_PARTS];
  double refreshed;
} TimingState;

// Returns the time since the previous frame, or NaN if the window may have slept in between.
static double frame_ms(const Recorder *recorder, int age) {
  const FrameSample *frame = recorder_frame(recorder, age),
                    *before = recorder_frame(recorder, age + 1);
  return frame && before && !before->paused ? 1000 * (frame->finished - before->finished) : NAN;
}

static double step_ms(const StepSample *step) { return 1000 * (step->published - step->started); }

static void summarize_frames(TimingState *state, const Recorder *recorder) {
  if (isnan(frame_ms(recorder, 0))) return;
  memset(&state->frame_ms, 0, sizeof state->frame_ms);
  for (int age = 0; !isnan(frame_ms(recorder, age)) && state->frame_ms.sum < 1000 * STATS_SECONDS;
       age++)
    histogram_add(&state->frame_ms, frame_ms(recorder, age));
  state->fps = 1000 / histogram_mean(&state->frame_ms);
}

static void summarize_steps(TimingState *state, const Recorder *recorder) {
  const StepSample *newest = recorder_step(recorder, 0), *step;
  memset(&state->step_ms, 0, sizeof state->step_ms);
  memset(state->part_ms, 0, sizeof state->part_ms);
  for (int age = 0; (step = recorder_step(recorder, age)); age++) {
    histogram_add(&state->step_ms, step_ms(step));
    for (int part = 0; part < STEP_PARTS; part++)
      state->part_ms[part] += (step_part_ms(step, part) - state->part_ms[part]) / (age + 1);
    if (age > 0) state->step_hz = age / (newest->published - step->published);
    if (step->resumed || newest->published - step->published > STATS_SECONDS) break;
  }
}

static void draw_pair(const char *label, const char *unit, int decimals, double frames,
                      double steps) {
  gui_next_cell();
  gui_dim("%s", label);
  gui_next_cell();
  gui_text("%.1f %s", frames, unit);
  gui_next_cell();
  gui_text("%.*f %s", decimals, steps, unit);
}

static void draw_statistics(const TimingState *state, const Timing *timing) {
  if (!gui_begin_table("figures", 3, NULL)) return;
  gui_next_cell();
  gui_next_cell();
  gui_colored(FRAME_COLOR, "Frames");
  gui_next_cell();
  gui_colored(STEP_COLOR, "Physics");
  gui_next_cell();
  gui_dim("Rate");
  gui_next_cell();
  gui_colored(FRAME_COLOR, "%.1f fps", state->fps);
  gui_next_cell();
  if (timing->paused)
    gui_dim("paused");
  else
    gui_colored(timing->behind ? GUI_WARNING : STEP_COLOR, "%.1f Hz", state->step_hz);

  const Histogram *frames = &state->frame_ms, *steps = &state->step_ms;
  draw_pair("Median", "ms", 2, histogram_percentile(frames, 50), histogram_percentile(steps, 50));
  draw_pair("99% under", "ms", 2, histogram_percentile(frames, 99),
            histogram_percentile(steps, 99));
  draw_pair("Longest", "ms", 2, frames->max, steps->max);
  gui_end_table();
}

static Graph begin_time_graph(const char *title, uint32_t color, double top) {
  Graph graph = begin_graph(title, 0, 6 * gui_em(), 0, (Axis){-GRAPH_SECONDS, 0, "s"},
                            (Axis){0, fmax(top * 1.1, 0.01), "ms"});
  add_caption(&graph, color, "%s, ms", title);
  return graph;
}

static void draw_frame_graph(const Recorder *recorder, double now) {
  int count = 0;
  double top = 20;
  for (const FrameSample *frame; (frame = recorder_frame(recorder, count)); count++) {
    if (frame->finished < now - GRAPH_SECONDS) break;
    if (frame->finished <= now) top = fmax(top, frame_ms(recorder, count));
  }
  Graph graph = begin_time_graph("Frame time", FRAME_COLOR, top);
  Curve curve = begin_curve(&graph, FRAME_COLOR, false);
  for (int age = count - 1; age >= 0; age--)
    add_to_curve(&curve, recorder_frame(recorder, age)->finished - now, frame_ms(recorder, age));
  end_curve(&curve);
  end_graph();
}

static void draw_step_graph(const Recorder *recorder, double now, double period_ms) {
  int count = 0;
  double top = 0;
  for (const StepSample *step; (step = recorder_step(recorder, count)); count++) {
    if (step->published < now - GRAPH_SECONDS) break;
    top = fmax(top, step_ms(step));
  }
  Graph graph =
      begin_time_graph("Step time", STEP_COLOR, top > period_ms / 2 ? fmax(top, period_ms) : top);
  bool near_limit = period_ms <= graph.y.high;
  add_caption(&graph, near_limit ? GUI_WARNING : GUI_DIM, "%.1f are available", period_ms);
  float limit = graph_y(&graph, period_ms);
  if (near_limit) gui_draw_line(graph.left, limit, graph.right, limit, GUI_WARNING, 1);

  Curve curve = begin_curve(&graph, STEP_COLOR, false);
  for (int age = count - 1; age >= 0; age--) {
    const StepSample *step = recorder_step(recorder, age);
    if (step->resumed) end_curve(&curve);
    add_to_curve(&curve, step->published - now, step_ms(step));
  }
  end_curve(&curve);
  end_graph();
}

static void draw_parts(const TimingState *state) {
  double total = 0;
  for (int part = 0; part < STEP_PARTS; part++) total += state->part_ms[part];
  GuiCanvas bar = gui_begin_canvas("parts", 0, 0.6F * gui_em());
  float x = bar.x;
  for (int part = 0; total > 0 && part < STEP_PARTS; part++) {
    float width = (float)(bar.width * state->part_ms[part] / total);
    gui_draw_rect(x, bar.y, x + width, bar.y + bar.height, step_part_color(part), 1);
    x += width;
  }
  gui_end_canvas();

  if (!gui_begin_table("parts", 4, (const float[]){5, 3.6F, 5, 3.6F})) return;
  for (int part = 0; part < STEP_PARTS; part++) {
    if (part == PART_LOAD && state->part_ms[part] == 0) continue;
    gui_next_cell();
    gui_colored(step_part_color(part), "%s", part == PART_LOAD ? "load" : step_part_name(part));
    gui_next_cell();
    gui_text("%.*f", state->part_ms[part] < 10 ? 3 : 1, state->part_ms[part]);
  }
  gui_end_table();
}

static void draw_timing(Sandbox *sandbox, void *memory) {
  TimingState *state = memory;
  const Recorder *recorder = sandbox->recorder;
  const SimInfo *info = &sandbox->view->snapshot.info;
  double now = sandbox->view->render_time.wall;
  if (now - state->refreshed >= REFRESH) {
    summarize_frames(state, recorder);
    summarize_steps(state, recorder);
    state->refreshed = now;
  }
  draw_statistics(state, &info->timing);
  physics_load_row(sandbox, "Extra load");
  loop_row(sandbox);
  if (info->timing.behind && !info->timing.paused)
    gui_value("Dropped time", "%.1f s, at %.0f%% speed", info->timing.dropped,
              100 * info->timing.pace);
  else
    gui_value("Dropped time", "%.2f s", info->timing.dropped);
  gui_tooltip("Time that physics has given up on, for being too far behind to catch up.");

  // The graphs stand still during a pause, so that they can be studied.
  const StepSample *latest = recorder_step(recorder, 0);
  if (info->timing.paused && latest) now = latest->published;
  draw_frame_graph(recorder, now);
  draw_step_graph(recorder, now, 1000 / (info->settings.rate * sim_pacing(sandbox->sim).speed));
  gui_heading("Mean ms in each stage");
  draw_parts(state);
  gui_dim("%d awake; %d worker%s, %d lanes", info->stats.awake, info->workers,
          info->workers == 1 ? "" : "s", info->lanes);
}

const Panel timing_panel = {.name = "timing",
                            .title = "Timing",
                            .help = "Frame rate against physics rate, and where the time goes.",
                            .dock = DOCK_RIGHT,
                            .state_size = sizeof(TimingState),
                            .draw = draw_timing};
