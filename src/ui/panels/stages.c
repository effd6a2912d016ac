// The Stages panel shows the stages of a step in a row, and runs them one at a time.
#include "base/lists.h"
#include "render/overlays.h"
#include "ui/panels.h"
#include "ui/panels/step_widgets.h"
#include "ui/panels/time_widgets.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// This says how far the step has got.
typedef struct Position {
  tp_progress progress;
  bool staged;  // The latest stage was run on its own, and its output is being shown.
  bool settled; // Every command has been executed, so `progress` is up to date.
} Position;

static const char *const outputs[TP_STAGES] = {
    [TP_STAGE_FORCES] = "weights in blue, applied forces in pink",
    [TP_STAGE_BOUNDS] = "tight boxes in yellow, fat ones in orange",
    [TP_STAGE_PAIRS] = "pairs, red if they were touching",
    [TP_STAGE_MANIFOLDS] = "contacts, and mesh triangles in pink",
    [TP_STAGE_ISLANDS] = "a box round each island",
    [TP_STAGE_IMPULSES] = "impulses as forces, coming poses in green",
    [TP_STAGE_POSES] = "old poses in grey, new ones in green"};

static Position find_position(const Sandbox *sandbox) {
  const DebugResult *debug = debug_result_of(sandbox);
  return (Position){debug->progress, debug->staged,
                    sandbox->view->snapshot.info.commands == sim_commands_sent(sandbox->sim)};
}

// Runs the stages from `next` to `last`. If `last` has already run in this step, it continues into
// the next step.
static void run_through(Sandbox *sandbox, tp_stage next, tp_stage last) {
  for (int left = (last + TP_STAGES - next) % TP_STAGES; left >= 0; left--)
    sim_advance(sandbox->sim, tp_step_stage);
}

static ShortText stage_title(tp_stage stage) {
  ShortText title;
  snprintf(title.text, sizeof title.text, "%s", tp_stage_name(stage));
  title.text[0] = toupper(title.text[0]);
  return title;
}

static void draw_stage_button(Sandbox *sandbox, Position position, tp_stage stage, float width) {
  const tp_stage_facts *facts = &debug_result_of(sandbox)->stages[stage];
  bool latest = position.staged && stage == position.progress.latest;
  bool to_come = position.staged && stage > position.progress.latest;
  float em = gui_em();
  ShortText title = stage_title(stage), time = {"…"};
  if (!to_come)
    snprintf(time.text, sizeof time.text, "%.3f ms",
             sandbox->view->snapshot.info.stats.stage_ms[stage]);

  GuiCanvas box = gui_begin_canvas(title.text, width, 2.8F * em);
  float right = box.x + box.width, bottom = box.y + box.height, middle = box.x + box.width / 2;
  gui_draw_rect(box.x, box.y, right, bottom, box.hovered ? GUI_RULE : GUI_INSET, 1);
  if (latest) gui_draw_rect(box.x, box.y, right, bottom, GUI_ACCENT, 0.35F);
  gui_draw_rect(box.x, bottom - 0.2F * em, right, bottom, step_part_color(stage),
                to_come ? 0.25F : 1);
  gui_draw_text(middle - gui_text_width(title.text) / 2, box.y + 0.25F * em,
                to_come ? GUI_DIM : GUI_TEXT, title.text);
  gui_draw_text(middle - gui_text_width(time.text) / 2, box.y + 1.35F * em,
                latest ? GUI_TEXT : GUI_DIM, time.text);
  gui_end_canvas();
  // While stepping by stages, a tooltip would cover the description.
  gui_tooltip(position.staged ? NULL : facts->sentence);
  if (box.clicked && position.settled) run_through(sandbox, position.progress.next, stage);
}

static void draw_strip(Sandbox *sandbox, Position position) {
  if (!gui_begin_table("strip", TP_STAGES, NULL)) return;
  for (int stage = 0; stage < TP_STAGES; stage++) {
    gui_next_cell();
    draw_stage_button(sandbox, position, stage, gui_width());
  }
  gui_end_table();
}

static void draw_buttons(Sandbox *sandbox, Position position) {
  const SimInfo *info = &sandbox->view->snapshot.info;
  const char *round = info->settings.solver == TP_SOFT_STEP ? "sub-step" : "iteration";
  char label[32];
  if (gui_button("Next stage")) sim_advance(sandbox->sim, tp_step_stage);
  gui_same_line();
  snprintf(label, sizeof label, "Next %s", round);
  // From any other stage, it first runs up to the start of the solver.
  if (gui_button(label) && position.settled) {
    if (position.progress.next != TP_STAGE_IMPULSES)
      run_through(sandbox, position.progress.next, TP_STAGE_IMPULSES - 1);
    sim_advance(sandbox->sim, tp_step_round);
  }
  gui_same_line();
  if (gui_button("Finish step") && position.settled)
    run_through(sandbox, position.progress.next, TP_STAGES - 1);

  char *where = format_text("Step %" PRIu64, info->stats.steps + position.progress.mid_step);
  if (position.progress.rounds > 0) append_text(&where, ", %s %d", round, position.progress.rounds);
  gui_same_line_if_fits(where);
  gui_inline_text(GUI_TEXT, "%s", where);
  free(where);
}

static void describe_stage(const DebugResult *debug) {
  tp_stage stage = debug->progress.latest;
  const tp_stage_facts *facts = &debug->stages[stage];
  gui_text("%s: %s. %s", stage_title(stage).text, facts->algorithm, facts->sentence);
  char *counts = copy_text("");
  for (int i = 0; i < facts->count_count; i++)
    append_text(&counts, "%s%s %s", i ? ", " : "", count_text(facts->counts[i].value).text,
                facts->counts[i].label);
  if (stage == TP_STAGE_IMPULSES && arrlen(debug->residuals) > 0)
    append_text(&counts, ", residual %s m/s", number_text(arrlast(debug->residuals)).text);
  gui_colored(GUI_ACCENT, "%s", counts);
  free(counts);
  gui_dim("Drawn: %s.   Read: %s", outputs[stage], facts->source);
}

static void draw_stages(Sandbox *sandbox, void *state) {
  (void)state;
  const DebugResult *debug = debug_result_of(sandbox);
  Position position = find_position(sandbox);
  // The text has a fixed height and comes last, so that the buttons hold still under the cursor.
  draw_strip(sandbox, position);
  draw_buttons(sandbox, position);
  gui_begin_box("story", 0, 4.9F * gui_em());
  if (position.staged && debug->request.stages)
    describe_stage(debug);
  else
    gui_dim("A step is these seven stages, each handing its output to the next. Press Next stage, "
            "or click one, to stop there and see what it made.");
  gui_end_box();
}

static void update_stages(Sandbox *sandbox, void *state, bool open) {
  (void)state;
  if (open)
    add_engine_drawing(&sandbox->debug_draw, &debug_result_of(sandbox)->stage_output,
                       sandbox->view);
}

const Panel stages_panel = {.name = "stages",
                            .title = "Stages",
                            .help = "Take a step one stage at a time, and see what each makes.",
                            .dock = DOCK_BOTTOM,
                            .update = update_stages,
                            .draw = draw_stages};
