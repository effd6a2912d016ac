#include "ui/panels/lesson_results.h"

#include "ui/editor.h"

#include <math.h>

static int tracked_count(const Scene *scene) {
  return scene->expectation_count < MAX_TRACKED_EXPECTATIONS ? scene->expectation_count
                                                             : MAX_TRACKED_EXPECTATIONS;
}

static bool is_of_this_run(const Sandbox *sandbox, const Expectation *expectation) {
  for (int i = 0; i < expectation->set.count; i++)
    if (!has_text(&sandbox->step_set, expectation->set.items[i])) return false;
  return expectation->set.count == sandbox->step_set.count;
}

// ---- Following the scene

static FormulaValues compute_values(const SceneIndex *index, Expectation expectation) {
  char *problem = compute_expectation(index, &expectation);
  FormulaValues values = {expectation.expected,
                          expectation.within,
                          expectation.from,
                          expectation.at,
                          expectation.from_impact.number,
                          expectation.at_impact.number,
                          formula_applies(&expectation),
                          .has_value = !problem};
  free(problem);
  return values;
}

static bool same_times(FormulaValues a, FormulaValues b) {
  return a.from == b.from && a.at == b.at && a.from_impact == b.from_impact &&
         a.at_impact == b.at_impact && a.has_value == b.has_value;
}

static bool same_values(FormulaValues a, FormulaValues b) {
  return same_times(a, b) && a.expected == b.expected && a.applies == b.applies;
}

static void follow_scene(const Sandbox *sandbox, LessonResults *results, bool restarted) {
  bool has_begun = sandbox->view->snapshot.info.stats.steps > 0;
  SceneIndex index = index_scene(sandbox->scene);
  for (int i = 0; i < tracked_count(sandbox->scene); i++) {
    LessonResult *result = &results->items[i];
    if (!is_of_this_run(sandbox, &sandbox->scene->expectations[i])) continue;
    result->now = compute_values(&index, sandbox->scene->expectations[i]);
    // An edit before the first step is as good as a restart, except that the simulation keeps the
    // times at which it began to measure.
    if (restarted || (!has_begun && same_times(result->now, result->at_start)))
      result->at_start = result->now;
    result->disturbed = !restarted && has_begun && (result->disturbed || !result->accumulator.done);
  }
  free_scene_index(&index);
}

void update_results(const Sandbox *sandbox, LessonResults *results) {
  const Document *document = &sandbox->editor->document;
  const Snapshot *snapshot = &sandbox->view->snapshot;
  // Until the view has caught up, its measurements are those of an earlier scene.
  if (tracked_count(sandbox->scene) == 0 || !view_shows_edits(document) ||
      sandbox->editor->files.loading)
    return;
  if (snapshot->run != results->run || document->revision != results->revision)
    follow_scene(sandbox, results, snapshot->run != results->run);
  results->run = snapshot->run;
  results->revision = document->revision;
  for (int i = 0; i < tracked_count(sandbox->scene); i++) {
    LessonResult *result = &results->items[i];
    if (!is_of_this_run(sandbox, &sandbox->scene->expectations[i])) continue;
    result->accumulator = snapshot->info.accumulators[i];
    result->disturbed |= snapshot->info.grabbed_id && !result->accumulator.done;
  }
}

// ---- Drawing

// Returns as many decimals as the allowed error needs, so that the two numbers line up.
static int decimals_for(const Expectation *expectation) {
  float error = expectation->comparison == COMPARE_NEAR ? expectation->within
                                                        : fabsf(expectation->expected) / 100;
  return error > 0 ? (int)fminf(fmaxf(1 - floorf(log10f(error) + 0.01f), 0), 6) : 0;
}

// Wrapped text may break at a decimal point, so a value that does not fit gets a line of its own.
static void draw_formula(const Expectation *expectation) {
  static const char *const relations[] = {"=", "→ at least", "→ at most"};
  const char *formula = expectation->formula ? expectation->formula : "expected";
  char *value =
      format_text("%s %.*f %s", relations[expectation->comparison], decimals_for(expectation),
                  expectation->expected, expectation_unit(expectation));
  bool fits = gui_text_width(formula) + gui_text_width(value) + gui_em() < gui_width();
  gui_dim("%s%c%s", formula, fits ? ' ' : '\n', value);
  free(value);
}

// A cross is shown only if the formula describes the very run that was measured.
static void draw_measurement(const Expectation *expectation, const LessonResult *result) {
  SampleAccumulator accumulator = result->accumulator;
  const char *unit = expectation_unit(expectation);
  int decimals = decimals_for(expectation);
  char *end = describe_end(expectation);
  if (!same_values(result->now, result->at_start))
    gui_colored(GUI_WARNING, "The scene has changed. Press R to measure it.");
  else if (!accumulator.done)
    gui_colored(GUI_ACCENT, "measuring until %s…", end);
  else if (expectation_holds(expectation, accumulator.value))
    gui_colored(GUI_GOOD, "measured %.*f %s ✓", decimals, accumulator.value, unit);
  else if (result->disturbed)
    gui_colored(GUI_WARNING, "This run was disturbed. Press R to measure it again.");
  else if (isnan(accumulator.value))
    gui_colored(GUI_BAD,
                accumulator.missed_impact ? "the impact did not come" : "nothing to measure");
  else
    gui_colored(GUI_BAD, "measured %.*f %s ✗", decimals, accumulator.value, unit);
  free(end);
}

static void draw_result(Expectation expectation, const LessonResult *result) {
  expectation.expected = result->now.expected;
  expectation.within = result->now.within;
  expectation.from = result->now.from;
  expectation.at = result->now.at;
  expectation.from_impact.number = result->now.from_impact;
  expectation.at_impact.number = result->now.at_impact;
  char *label = describe_expectation(&expectation);
  gui_text("%s", label);
  free(label);
  if (*result->prediction)
    gui_dim("you predicted %s %s", result->prediction, expectation_unit(&expectation));
  if (!result->now.has_value) {
    gui_colored(GUI_WARNING, "The formula has no value in this scene.");
  } else if (!result->now.applies) {
    gui_colored(GUI_WARNING, "The formula does not apply%s%s.", expectation.otherwise ? ": " : "",
                expectation.otherwise ? expectation.otherwise : "");
  } else {
    draw_formula(&expectation);
    draw_measurement(&expectation, result);
  }
  gui_gap();
}

void draw_results(const Sandbox *sandbox, const LessonResults *results) {
  const Scene *scene = sandbox->scene;
  // A formula would give away the answer to a prediction, so none is shown until the simulation
  // starts.
  bool has_begun = results->run != 0 && sandbox->view->snapshot.info.stats.steps > 0;
  int shown = 0, earlier = 0;
  for (int i = 0; i < tracked_count(scene); i++) {
    if (!is_of_this_run(sandbox, &scene->expectations[i])) {
      earlier += results->items[i].accumulator.done;
    } else if (has_begun) {
      if (shown++ == 0) gui_heading("Formula and measurement");
      draw_result(scene->expectations[i], &results->items[i]);
    }
  }
  if (earlier == 0 || !gui_fold("From other steps", false)) return;
  for (int i = 0; i < tracked_count(scene); i++)
    if (results->items[i].accumulator.done && !is_of_this_run(sandbox, &scene->expectations[i]))
      draw_result(scene->expectations[i], &results->items[i]);
}

void ask_for_prediction(const Sandbox *sandbox, LessonResults *results, const char *label) {
  for (int i = 0; i < tracked_count(sandbox->scene); i++) {
    const Expectation *expectation = &sandbox->scene->expectations[i];
    if (!same_text(expectation->label, label)) continue;
    const char *unit = expectation_unit(expectation);
    gui_dim("%s%s%s", label, *unit ? ", in " : "", unit);
    gui_input("Your answer", results->items[i].prediction, sizeof results->items[i].prediction);
    return;
  }
}
