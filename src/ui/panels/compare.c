// The Compare panel runs a copy of the world under other settings, and draws it translucent.
#include "base/lists.h"
#include "render/soft_marks.h"
#include "ui/panels.h"
#include "ui/panels/fields.h"
#include "ui/panels/time_widgets.h"

#include <cglm/struct.h>
#include <stdlib.h>

// At most MAX_TRANSLUCENT_BODIES translucent bodies are drawn, which bounds the cost of a frame.
enum { COMPARISON_COLOR = 0xff8fc7, MAX_TRANSLUCENT_BODIES = 20000 };

typedef struct CompareState {
  bool on;
  TextList differences; // KEY=VALUE
  float widest_gap;     // m from a body to its copy, at most, in this frame
} CompareState;

static void send_comparison(Sandbox *sandbox, const CompareState *state) {
  sim_compare(sandbox->sim, state->on ? &state->differences : NULL);
}

static void stop_comparing(Sandbox *sandbox, void *memory) {
  CompareState *state = memory;
  if (state->on) sim_compare(sandbox->sim, NULL);
  state->on = false;
  free_text_list(&state->differences);
}

static void apply_comparison(Sandbox *sandbox, void *memory, const SceneView *view) {
  CompareState *state = memory;
  if (!view->compare.given) return;
  free_text_list(&state->differences);
  state->differences = copy_text_list(&view->compare);
  state->on = view->compare.count > 0;
  send_comparison(sandbox, state);
}

static void draw_soft_copy(Sandbox *sandbox, CompareState *state, const ShownSoft *copy) {
  const ShownSoft *own = find_shown_soft(sandbox->view->soft, copy->body.description->id);
  float gap = 0;
  for (int i = 0; own && i < arrlen(own->positions) && i < arrlen(copy->positions); i++)
    gap = fmaxf(gap, glms_vec3_distance(own->positions[i], copy->positions[i]));
  state->widest_gap = fmaxf(state->widest_gap, gap);
  if (gap > 0 || !own)
    add_soft_wireframe(&sandbox->debug_draw, copy, (LineStyle){COMPARISON_COLOR, 1, false});
}

static void draw_comparison(Sandbox *sandbox, void *memory, bool open) {
  (void)open;
  CompareState *state = memory;
  const View *comparison = sim_comparison_view(sandbox->sim);
  state->widest_gap = 0;
  for (int i = 0; comparison && i < arrlen(comparison->soft); i++)
    draw_soft_copy(sandbox, state, &comparison->soft[i]);
  for (int slot = 0, drawn = 0; comparison && slot < comparison->snapshot.body_slots; slot++) {
    const SnapshotBody *body = &comparison->snapshot.bodies[slot];
    if (!snapshot_has_slot(&comparison->snapshot, slot) || body->type == TP_STATIC) continue;
    int own = sandbox_slot(sandbox, body->id);
    if (own >= 0) {
      tp_pose pose = sandbox->view->poses[own];
      state->widest_gap = fmaxf(
          state->widest_gap, glms_vec3_distance(pose.position, comparison->poses[slot].position));
      if (!poses_differ(pose, comparison->poses[slot])) continue;
    }
    if (drawn++ < MAX_TRANSLUCENT_BODIES)
      add_debug_shape(&sandbox->debug_draw, &body->shape, comparison->poses[slot], COMPARISON_COLOR,
                      0.45F);
  }
}

// ---- The comparison's settings ------------------------------------------------------------------

// Returns KEY=VALUE as --set takes it. The caller frees it.
static char *assignment_of(const Field *field, const tp_settings *settings) {
  FieldValue value = get_field(field, settings);
  const double *numbers = value.numbers;
  if (value.unset) return format_text("%s=auto", field->name);
  if (field->type == FIELD_CHOICE)
    return format_text("%s=%s", field->name, field->words[(int)numbers[0]]);
  if (field->type == FIELD_BOOL)
    return format_text("%s=%s", field->name, numbers[0] != 0 ? "true" : "false");
  if (field->type == FIELD_VECTOR)
    return format_text("%s=[%.9g, %.9g, %.9g]", field->name, numbers[0], numbers[1], numbers[2]);
  return format_text("%s=%.9g", field->name, numbers[0]);
}

static bool differs(const Field *field, const tp_settings *own, const tp_settings *comparison) {
  FieldValue a = get_field(field, own), b = get_field(field, comparison);
  for (int i = 0; i < field_number_count(field); i++)
    if (a.numbers[i] != b.numbers[i]) return true;
  return a.unset != b.unset;
}

static void list_differences(CompareState *state, const tp_settings *own,
                             const tp_settings *comparison) {
  free_text_list(&state->differences);
  for (int i = 0; i < world_fields.count; i++) {
    if (!differs(&world_fields.fields[i], own, comparison)) continue;
    char *assignment = assignment_of(&world_fields.fields[i], comparison);
    add_text(&state->differences, assignment);
    free(assignment);
  }
}

static void draw_compare(Sandbox *sandbox, void *memory) {
  CompareState *state = memory;
  const SimInfo *info = &sandbox->view->snapshot.info;
  bool changed = gui_checkbox("Run a copy", &state->on);
  gui_tooltip(
      "It starts from the present state, gets the same edits, and is drawn in pink wherever "
      "it differs from the world. The plots show it dashed.");
  gui_same_line();
  if (gui_button("Restart both")) sandbox_restart(sandbox);

  const View *comparison_view = sim_comparison_view(sandbox->sim);
  gui_value("Widest gap", "%.3g m", state->widest_gap);
  gui_tooltip("The furthest that any body is from its copy.");
  if (comparison_view)
    gui_value("Step time", "%.2f ms; copy %.2f ms", info->stats.step_ms,
              comparison_view->snapshot.info.stats.step_ms);
  else
    gui_value("Step time", "%.2f ms", info->stats.step_ms);

  gui_heading("The copy's settings");
  tp_settings own = sandbox->scene->settings, comparison = own;
  char *summary = copy_text(state->differences.count ? "" : "Change one to start a copy.");
  for (int i = 0; i < state->differences.count; i++) {
    set_world_key(&comparison, state->differences.items[i], NULL);
    append_text(&summary, "%s%s", i ? ", " : "", state->differences.items[i]);
  }
  gui_colored(state->differences.count ? COMPARISON_COLOR : GUI_DIM, "%s", summary);
  free(summary);
  if (edit_fields(&world_fields, -1, &comparison)) {
    list_differences(state, &own, &comparison);
    changed = state->on = true;
  }
  if (changed) send_comparison(sandbox, state);
}

const Panel compare_panel = {.name = "compare",
                             .title = "Compare",
                             .help =
                                 "Run the scene under a second set of settings, drawn translucent.",
                             .dock = DOCK_RIGHT,
                             .state_size = sizeof(CompareState),
                             .stop = stop_comparing,
                             .scene_opened = stop_comparing,
                             .apply_view = apply_comparison,
                             .update = draw_comparison,
                             .draw = draw_compare};
