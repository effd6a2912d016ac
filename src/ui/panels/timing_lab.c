// The timing lab lets the user watch the two threads and add load to them.
#include "scene/keys/fields.h"
#include "ui/panels.h"
#include "ui/panels/time_widgets.h"
#include "ui/panels/timeline.h"

// These bound the timeline's width, from part of one frame to about a hundred frames.
static const float MIN_SPAN_MS = 5, MAX_SPAN_MS = 2000;
// At most MAX_TRANSLUCENT_BODIES bodies show their two poses, which bounds the cost of a frame.
enum { PREVIOUS_COLOR = 0xff9f5a, CURRENT_COLOR = 0x5fd4d0, MAX_TRANSLUCENT_BODIES = 2000 };

typedef struct LabState {
  Timeline timeline;
  float span_ms;
  bool held, show_both_poses;
  uint64_t paused_at; // the number of the step at which a pause stopped the timeline
} LabState;

static void start_lab(Sandbox *sandbox, void *memory) {
  (void)sandbox;
  *(LabState *)memory = (LabState){.span_ms = 300, .show_both_poses = true};
}

static void stop_lab(Sandbox *sandbox, void *memory) {
  (void)sandbox;
  free_timeline(&((LabState *)memory)->timeline);
}

// Draws the two poses in the latest snapshot, for the selected body or else for all that move.
static void draw_both_poses(Sandbox *sandbox) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  int only = sandbox_slot(sandbox, sandbox->selected_body), count = 0;
  for (int slot = 0; slot < snapshot->body_slots && count < MAX_TRANSLUCENT_BODIES; slot++) {
    const Motion *motion = &snapshot->motions[slot];
    if (!snapshot_has_slot(snapshot, slot) || (only >= 0 && slot != only)) continue;
    if (!poses_differ(motion->previous, motion->current)) continue;
    const tp_shape *shape = &snapshot->bodies[slot].shape;
    add_debug_shape(&sandbox->debug_draw, shape, motion->previous, PREVIOUS_COLOR, 0.35F);
    add_debug_shape(&sandbox->debug_draw, shape, motion->current, CURRENT_COLOR, 0.35F);
    count++;
  }
}

static void update_lab(Sandbox *sandbox, void *memory, bool open) {
  LabState *state = memory;
  sim_time_workers(sandbox->sim, open || recorder_is_tracing(sandbox->recorder));
  if (!open) return;
  if (state->show_both_poses) draw_both_poses(sandbox);

  // A pause holds the timeline at the last step.
  const StepSample *step = recorder_step(sandbox->recorder, 0);
  const FrameSample *frame = recorder_frame(sandbox->recorder, 0);
  if (state->held || !frame || (frame->paused && step && step->number == state->paused_at)) return;
  state->paused_at = frame->paused && step ? step->number : 0;
  double end = frame->paused && step ? step->published + 0.002 : frame->finished;
  fill_timeline(&state->timeline, sandbox->recorder, end, MAX_SPAN_MS / 1000);
}

// Draws a menu of round numbers. It also lists any other value that came from the command line or a
// scene.
static bool number_choice(const char *label, int *value, const int *values, const char **names,
                          int count, const char *unit) {
  char other[32];
  snprintf(other, sizeof other, "%d %s", *value, unit);
  names[count] = other;
  int chosen = 0;
  while (chosen < count && values[chosen] != *value) chosen++;
  bool changed = gui_choice(label, &chosen, names, chosen == count ? count + 1 : count);
  names[count] = NULL;
  if (changed) *value = values[chosen];
  return changed;
}

static void draw_controls(Sandbox *sandbox) {
  if (!gui_begin_table("controls", 3, NULL)) return;
  gui_next_cell();
  physics_load_row(sandbox, "Step load");
  gui_next_cell();
  loop_row(sandbox);

  gui_next_cell();
  Pacing pacing = sim_pacing(sandbox->sim);
  const char *limits[] = {"1 step", "2 steps", "6 steps", "30 steps", "no limit", NULL};
  if (number_choice("Catch-up", &pacing.catch_up, (const int[]){1, 2, 6, 30, 0}, limits, 5,
                    "steps"))
    sim_set_pacing(sandbox->sim, pacing);
  gui_tooltip("The largest backlog of steps; time beyond that is dropped. With no limit and "
              "a load above the step's period, the backlog grows for ever: the spiral of death.");

  gui_next_cell();
  gui_log_slider("Frame load", &sandbox->frames.load_ms, 0, 250, "%.0f ms");
  gui_tooltip("Busy work added to every frame, as if the picture were heavier.");

  gui_next_cell();
  int smoothing = (int)pacing.smoothing;
  if (gui_choice("Smoothing", &smoothing, smoothing_names, SMOOTHINGS)) {
    pacing.smoothing = smoothing;
    sim_set_pacing(sandbox->sim, pacing);
  }
  gui_tooltip(
      "Interpolating is smooth and correct, but a little late. Extrapolating is not late, but "
      "overshoots at every impact. With neither, motion judders.");

  gui_next_cell();
  const char *caps[] = {"screen", "10 fps", "24 fps", "30 fps", "60 fps", "144 fps", "none", NULL};
  number_choice("Frame cap", &sandbox->frames.fps, (const int[]){TP_AUTO, 10, 24, 30, 60, 144, 0},
                caps, 7, "fps");
  gui_end_table();
}

static void draw_lab(Sandbox *sandbox, void *memory) {
  LabState *state = memory;
  draw_controls(sandbox);
  draw_timeline(&state->timeline, state->span_ms / 1000, 6.2F * gui_em());

  if (gui_toggle("Hold", state->held)) state->held = !state->held;
  gui_tooltip("Stops the timeline, so that you can point at its frames and steps.");
  gui_same_line();
  gui_next_width(7 * gui_em());
  gui_log_slider(" span", &state->span_ms, MIN_SPAN_MS, MAX_SPAN_MS, "%.0f ms wide");
  gui_same_line();
  gui_checkbox("Both poses", &state->show_both_poses);
  gui_tooltip("The two poses in the latest snapshot: the previous one in orange, and the current "
              "one in teal. With a body selected, only its own.");

  const RenderTime *render_time = &sandbox->view->render_time;
  const Timing *timing = &sandbox->view->snapshot.info.timing;
  gui_same_line();
  gui_inline_text(GUI_TEXT, "  Blend %.2f   Latency %.0f ms ", render_time->alpha,
                  1000 * render_time->latency);
  gui_tooltip(
      "How far through a step this frame is, and how long ago physics was due to be there.");
  gui_same_line();
  gui_inline_text(timing->backlog > 0.2 ? GUI_BAD : GUI_DIM, "Backlog  %.2f s   Dropped %.1f s",
                  timing->paused ? 0 : timing->backlog, timing->dropped);
}

const Panel timing_lab_panel = {.name = "timing-lab",
                                .title = "Timing lab",
                                .help = "A timeline of both threads, and ways to add load to them.",
                                .dock = DOCK_BOTTOM,
                                .state_size = sizeof(LabState),
                                .start = start_lab,
                                .stop = stop_lab,
                                .update = update_lab,
                                .draw = draw_lab};
