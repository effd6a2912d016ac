// The Rewind panel has a bar along which the user can scrub through the history.
#include "ui/panels.h"
#include "ui/panels/graph.h"

#include <inttypes.h>
#include <math.h>

static const double MEGABYTE = 1 << 20;

typedef struct RewindState {
  uint64_t asked; // the step that the latest drag along the bar went to
} RewindState;

static void draw_ticks(GuiCanvas bar, float left, float width, const HistoryRange *range) {
  double seconds = range->last_time - range->first_time,
         step = round_step(seconds, width / (5 * gui_em()));
  double first = ceil(range->first_time / step);
  for (int i = 0; (first + i) * step <= range->last_time; i++) {
    char text[32];
    snprintf(text, sizeof text, "%g s", (first + i) * step);
    float x = left + width * (float)(((first + i) * step - range->first_time) / seconds);
    float size = gui_text_width(text);
    gui_draw_line(x, bar.y + 0.9F * gui_em(), x, bar.y + 1.3F * gui_em(), GUI_DIM, 1);
    gui_draw_text(fminf(fmaxf(x - size / 2, bar.x), bar.x + bar.width - size),
                  bar.y + 1.3F * gui_em(), GUI_DIM, text);
  }
}

static void draw_bar(Sandbox *sandbox, RewindState *state, const SimInfo *info) {
  const HistoryRange *range = &info->history;
  float em = gui_em();
  GuiCanvas bar = gui_begin_canvas("bar", 0, 2.4F * em);
  float left = bar.x + em / 2, width = bar.width - em, y = bar.y + 0.6F * em;
  double steps = (double)(range->last - range->first);
  float now =
      left + width * (steps > 0 ? (float)((double)(info->stats.steps - range->first) / steps) : 0);
  gui_draw_rect(left, y - 0.2F * em, left + width, y + 0.2F * em, GUI_RULE, 1);
  gui_draw_rect(left, y - 0.2F * em, now, y + 0.2F * em, GUI_ACCENT, 0.7F);
  if (steps > 0) draw_ticks(bar, left, width, range);
  gui_draw_dot(now, y, em / 2, bar.hovered || bar.held ? GUI_TEXT : GUI_ACCENT);
  gui_end_canvas();

  if (!bar.held && !bar.clicked) return;
  double fraction = fmin(fmax((bar.mouse_x - left) / width, 0), 1);
  uint64_t wanted = range->first + (uint64_t)round(fraction * steps);
  if (bar.clicked || wanted != state->asked) sim_seek(sandbox->sim, wanted);
  state->asked = wanted;
}

static void draw_rewind(Sandbox *sandbox, void *state) {
  const SimInfo *info = &sandbox->view->snapshot.info;
  const HistoryRange *range = &info->history;
  if (range->keyframes == 0) {
    gui_dim("This scene cannot be rewound: copies of its world would not fit in %.0f MB.",
            (double)range->budget / MEGABYTE);
    return;
  }
  draw_bar(sandbox, state, info);
  bool paused = sim_pacing(sandbox->sim).paused;
  if (gui_button("Oldest")) sim_seek(sandbox->sim, 0);
  gui_same_line();
  if (gui_button("Step back")) sim_step_back(sandbox->sim);
  gui_same_line();
  if (gui_toggle("Go on", !paused)) sim_set_paused(sandbox->sim, !paused);
  gui_tooltip("The run repeats itself exactly, edits included, until you make a new edit.");
  gui_same_line();
  if (gui_button("Step on")) sim_step(sandbox->sim);
  gui_same_line();
  if (gui_button("Newest")) sim_seek(sandbox->sim, UINT64_MAX);
  gui_same_line();
  gui_inline_text(GUI_TEXT, " Step %" PRIu64 ", %.2f s ", info->stats.steps, info->stats.time);
  gui_same_line();
  gui_inline_text(GUI_DIM, "%.1f of %.0f MB", (double)range->bytes / MEGABYTE,
                  (double)range->budget / MEGABYTE);
  gui_tooltip(
      "The past is kept as exact copies of the world, a second or more apart, and the edits "
      "in between. When this memory is full, the oldest are forgotten.");
}

const Panel rewind_panel = {.name = "rewind",
                            .title = "Rewind",
                            .help = "Go back to any recent step, and on from there.",
                            .dock = DOCK_BOTTOM,
                            .state_size = sizeof(RewindState),
                            .draw = draw_rewind};
