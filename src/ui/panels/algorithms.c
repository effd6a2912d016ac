// The Algorithms panel chooses the algorithm of each stage, and shows what each costs.
#include "scene/keys/fields.h"
#include "ui/panels.h"
#include "ui/panels/step_widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each stage has this many built-in algorithms. A plugin comes after them.
enum { BUILT_IN = 3 };
// Counts are averaged over this many steps, so that they change slowly enough to read.
enum { AVERAGED = 20 };

typedef struct Counts {
  int steps;
  double tests, ms;
} Counts;

typedef struct AlgorithmsState {
  Counts shown[BUILT_IN + 1]; // what each broad phase did when it was last in use
  Counts growing;
  tp_broadphase counted;
  uint64_t steps;
  int bodies; // the body count for which the counts were taken
} AlgorithmsState;

// This holds the settings while one frame's widgets edit them.
typedef struct SettingsForm {
  tp_settings settings;
  const SimInfo *info;
  bool changed;
} SettingsForm;

// The names are in the order of each enum.
static const char *const choice_names[TP_ALGORITHM_KINDS][BUILT_IN] = {
    [TP_KIND_INTEGRATOR] = {"Semi-implicit Euler", "Explicit Euler", "Runge-Kutta (RK4)"},
    [TP_KIND_BROADPHASE] = {"AABB tree", "Sweep and prune", "Brute force"},
    [TP_KIND_NARROWPHASE] = {"Automatic", "SAT", "GJK and EPA"},
    [TP_KIND_SOLVER] = {"Soft step", "Sequential impulses", "Matrix PGS"}};

static const Field *world_field(const char *key) {
  const Field *field = world_fields.fields;
  while (strcmp(field->name, key) != 0) field++;
  return field;
}

static double value_of(const SettingsForm *form, const char *key) {
  return get_field(world_field(key), &form->settings).numbers[0];
}

// Adds a tooltip to a widget's row, and stores `value` if the widget was used.
static void finish_row(SettingsForm *form, const char *key, bool used, double value) {
  const Field *field = world_field(key);
  char *help = format_text("%s\nIn a scene file or with --set: %s", field->help, key);
  if (field->words) append_text(&help, "=%s", field->words[(int)value]);
  gui_tooltip(help);
  free(help);
  if (used) set_field(field, &form->settings, (FieldValue){.numbers = {value}});
  form->changed |= used;
}

static void choice_row(SettingsForm *form, const char *label, const char *key,
                       tp_algorithm_kind kind) {
  const char *names[BUILT_IN + 1] = {[BUILT_IN] = form->info->plugins[kind]};
  memcpy((void *)names, (const void *)choice_names[kind], sizeof choice_names[kind]);
  int chosen = value_of(form, key);
  bool used = gui_choice(label, &chosen, names, BUILT_IN + (names[BUILT_IN] != NULL));
  finish_row(form, key, used, chosen);
}

static void switch_cell(SettingsForm *form, const char *label, const char *key) {
  gui_next_cell();
  bool on = value_of(form, key);
  bool used = gui_checkbox(label, &on);
  finish_row(form, key, used, on);
}

// The slider covers the useful part of the range, and extends to include a value outside it.
static void amount_row(SettingsForm *form, const char *label, const char *key, float low,
                       float high, const char *format) {
  float value = value_of(form, key);
  bool used = gui_log_slider(label, &value, fminf(low, value), fmaxf(high, value), format);
  finish_row(form, key, used, roundf(value));
}

static void substeps_row(SettingsForm *form) {
  static const char *const names[] = {"Automatic", "1", "2", "4", "8", "16", "32", "64"};
  enum { LISTED = sizeof names / sizeof *names };
  const char *shown[LISTED + 1];
  memcpy((void *)shown, (const void *)names, sizeof names);
  int *substeps = &form->settings.substeps, chosen = *substeps == TP_AUTO ? 0 : LISTED;
  for (int i = 1; i < LISTED; i++)
    if (*substeps == 1 << (i - 1)) chosen = i;
  ShortText other = count_text(*substeps);
  shown[LISTED] = other.text;
  if (gui_choice("Sub-steps", &chosen, shown, LISTED + (chosen == LISTED))) {
    *substeps = chosen == 0 ? TP_AUTO : 1 << (chosen - 1);
    form->changed = true;
  }
  finish_row(form, "substeps", false, 0);
}

static void draw_broad_counts(const AlgorithmsState *state, const SimInfo *info) {
  if (!gui_begin_table("broad phases", 3, (const float[]){1.5F, 1.15F, 0.85F})) return;
  gui_next_cell();
  gui_dim("In one step");
  gui_tooltip("Each line keeps the mean of the latest steps that its algorithm took. All of them "
              "find the same pairs.");
  number_cell(GUI_DIM, "box tests");
  number_cell(GUI_DIM, "ms");
  for (int i = 0; i < BUILT_IN + (info->plugins[TP_KIND_BROADPHASE] != NULL); i++) {
    uint32_t color = (int)info->settings.broadphase == i ? GUI_TEXT : GUI_DIM;
    Counts counts = state->shown[i];
    ShortText tests = {"not tried"}, ms = {"-"};
    if (counts.steps > 0) {
      tests = count_text(llround(counts.tests / counts.steps));
      snprintf(ms.text, sizeof ms.text, "%.3f", counts.ms / counts.steps);
    }
    gui_next_cell();
    gui_colored(color, "%s", i < BUILT_IN ? choice_names[TP_KIND_BROADPHASE][i] : "Plugin");
    number_cell(color, tests.text);
    number_cell(color, ms.text);
  }
  gui_end_table();
}

static void draw_solver(SettingsForm *form) {
  const tp_stats *stats = &form->info->stats;
  bool soft = form->settings.solver == TP_SOFT_STEP;
  choice_row(form, "Solver", "solver", TP_KIND_SOLVER);
  gui_begin_disabled(!soft);
  substeps_row(form);
  gui_end_disabled();
  gui_begin_disabled(soft);
  amount_row(form, "Iterations", "iterations", 1, 200, "%.0f");
  choice_row(form, "Integrator", "integrator", TP_KIND_INTEGRATOR);
  gui_end_disabled();
  amount_row(form, "Step rate", "rate", 5, 1000, "%.0f Hz");
  if (stats->awake == 0 || stats->steps == 0)
    gui_dim("Nothing to solve at the moment");
  else if (form->info->settings.solver == TP_SOFT_STEP)
    gui_dim("Up to %d sub-steps in %.3f ms", stats->most_substeps,
            stats->stage_ms[TP_STAGE_IMPULSES]);
  else
    gui_dim("%d iterations in %.3f ms", form->info->settings.iterations,
            stats->stage_ms[TP_STAGE_IMPULSES]);
}

static void draw_switches(SettingsForm *form) {
  if (!gui_begin_table("switches", 2, (const float[]){1, 1.55F})) return;
  switch_cell(form, "Warm start", "warm_start");
  switch_cell(form, "Position correction", "position_correction");
  switch_cell(form, "Sleep", "sleep");
  switch_cell(form, "Continuous collision", "ccd");
  gui_next_cell();
  switch_cell(form, "Gyroscopic torque", "gyroscopic");
  gui_end_table();
}

static void draw_algorithms(Sandbox *sandbox, void *state) {
  SettingsForm form = {sandbox->scene->settings, &sandbox->view->snapshot.info, false};
  // The world's settings differ from the scene's if it has disabled a plugin for a bad result.
  if (form.info->commands == sim_commands_sent(sandbox->sim) && !form.info->mid_step)
    form.settings = form.info->settings;
  const tp_stats *stats = &form.info->stats;
  choice_row(&form, "Broad phase", "broadphase", TP_KIND_BROADPHASE);
  draw_broad_counts(state, form.info);
  gui_separator();
  choice_row(&form, "Narrow phase", "narrowphase", TP_KIND_NARROWPHASE);
  gui_dim("%s pairs, %s contacts, %.3f ms", count_text(stats->pairs).text,
          count_text(stats->contacts).text, stats->stage_ms[TP_STAGE_MANIFOLDS]);
  gui_separator();
  draw_solver(&form);
  gui_separator();
  draw_switches(&form);
  if (form.changed) sandbox_set_settings(sandbox, &form.settings);
}

static void forget_counts(Sandbox *sandbox, void *state) {
  (void)sandbox;
  *(AlgorithmsState *)state = (AlgorithmsState){0};
}

// A choice made while paused has had no effect yet, so the counts still belong to the previous
// algorithm.
static void update_algorithms(Sandbox *sandbox, void *memory, bool open) {
  (void)open;
  AlgorithmsState *state = memory;
  const SimInfo *info = &sandbox->view->snapshot.info;
  // The counts are reset when the number of bodies changes by more than 5%, which would make them
  // unfair to compare.
  if (abs(info->stats.bodies - state->bodies) > state->bodies / 20)
    *state = (AlgorithmsState){.steps = state->steps, .bodies = info->stats.bodies};
  bool stepped = info->stats.steps > state->steps;
  state->steps = info->stats.steps;
  if (!stepped) return;
  Counts *counts = &state->growing, *shown = &state->shown[info->settings.broadphase];
  bool switched = state->counted != info->settings.broadphase;
  if (switched || info->timing.paused) *counts = (Counts){0};
  state->counted = info->settings.broadphase;
  counts->steps++;
  counts->tests += info->stats.bounds_tests;
  counts->ms += info->stats.stage_ms[TP_STAGE_PAIRS];
  if (switched || info->timing.paused || counts->steps >= shown->steps) *shown = *counts;
  if (counts->steps == AVERAGED) *counts = (Counts){0};
}

const Panel algorithms_panel = {.name = "algorithms",
                                .title = "Algorithms",
                                .help = "Swap any stage's algorithm while the scene runs.",
                                .dock = DOCK_RIGHT,
                                .state_size = sizeof(AlgorithmsState),
                                .scene_opened = forget_counts,
                                .update = update_algorithms,
                                .draw = draw_algorithms};
