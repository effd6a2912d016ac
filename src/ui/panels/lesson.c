// The Lesson panel shows a lesson's steps one at a time, its formulas beside the measured values,
// and the list of lessons.
#include "ui/panels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COURSE_FOLDER "lessons/"

typedef struct LessonState {
  int step;
  // Each expectation keeps its result from the latest run that had its overrides, so that runs can
  // be compared.
  SampleAccumulator accumulators[MAX_TRACKED_EXPECTATIONS];
  // These list the course's lessons. The titles are read when first shown.
  TextList names, titles;
} LessonState;

static void start(Sandbox *sandbox, void *context) {
  (void)sandbox;
  LessonState *state = context;
  TextList all = bundled_scene_names();
  for (int i = 0; i < all.count; i++)
    if (strncmp(all.items[i], COURSE_FOLDER, strlen(COURSE_FOLDER)) == 0)
      add_text(&state->names, all.items[i]);
  free_text_list(&all);
}

static void stop(Sandbox *sandbox, void *context) {
  (void)sandbox;
  LessonState *state = context;
  free_text_list(&state->names);
  free_text_list(&state->titles);
}

static void scene_opened(Sandbox *sandbox, void *context) {
  (void)sandbox;
  LessonState *state = context;
  *state = (LessonState){.names = state->names, .titles = state->titles};
}

// ---- Measurements

static int tracked_count(const Scene *scene) {
  return scene->expectation_count < MAX_TRACKED_EXPECTATIONS ? scene->expectation_count
                                                             : MAX_TRACKED_EXPECTATIONS;
}

static bool is_of_this_run(const Sandbox *sandbox, const Expectation *expectation) {
  for (int i = 0; i < expectation->set.count; i++)
    if (!has_text(&sandbox->step_set, expectation->set.items[i])) return false;
  return expectation->set.count == sandbox->step_set.count;
}

static void update(Sandbox *sandbox, void *context, bool open) {
  (void)open;
  LessonState *state = context;
  for (int i = 0; i < tracked_count(sandbox->scene); i++)
    if (is_of_this_run(sandbox, &sandbox->scene->expectations[i]))
      state->accumulators[i] = sandbox->view->snapshot.info.accumulators[i];
}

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
  char *value = format_text("%s %g %s", relations[expectation->comparison], expectation->expected,
                            expectation_unit(expectation));
  bool fits = gui_text_width(formula) + gui_text_width(value) + gui_em() < gui_width();
  gui_dim("%s%c%s", formula, fits ? ' ' : '\n', value);
  free(value);
}

static void draw_measurement(const Expectation *expectation, SampleAccumulator accumulator) {
  const char *unit = expectation_unit(expectation);
  int decimals = decimals_for(expectation);
  char *label = describe_expectation(expectation);
  gui_text("%s", label);
  free(label);
  draw_formula(expectation);
  if (accumulator.done && isnan(accumulator.value))
    gui_colored(GUI_BAD, "nothing to measure");
  else if (accumulator.done && expectation_holds(expectation, accumulator.value))
    gui_colored(GUI_GOOD, "measured %.*f %s ✓", decimals, accumulator.value, unit);
  else if (accumulator.done)
    gui_colored(GUI_BAD, "measured %.*f %s ✗", decimals, accumulator.value, unit);
  else
    gui_colored(GUI_ACCENT, "measuring until %g s…", expectation->at);
  gui_gap();
}

static void draw_measurements(const Sandbox *sandbox, const LessonState *state) {
  const Scene *scene = sandbox->scene;
  // A formula would give away the answer to a prediction, so none is shown until the simulation
  // starts.
  bool has_begun = sandbox->view->snapshot.info.stats.steps > 0;
  int shown = 0, earlier = 0;
  for (int i = 0; i < tracked_count(scene); i++) {
    if (!is_of_this_run(sandbox, &scene->expectations[i])) {
      earlier += state->accumulators[i].done;
    } else if (has_begun) {
      if (shown++ == 0) gui_heading("Formula and measurement");
      draw_measurement(&scene->expectations[i], state->accumulators[i]);
    }
  }
  if (earlier == 0 || !gui_fold("From other steps", false)) return;
  for (int i = 0; i < tracked_count(scene); i++)
    if (state->accumulators[i].done && !is_of_this_run(sandbox, &scene->expectations[i]))
      draw_measurement(&scene->expectations[i], state->accumulators[i]);
}

// ---- The course

static int place_in_course(const Scene *scene, const LessonState *state) {
  for (int i = 0; scene->bundled && i < state->names.count; i++)
    if (same_text(state->names.items[i], scene->path)) return i;
  return -1;
}

static void draw_course(Sandbox *sandbox, LessonState *state) {
  for (int i = state->titles.count; i < state->names.count; i++) {
    Diagnostics diagnostics = {0};
    Scene *lesson = load_scene(state->names.items[i], NULL, &diagnostics);
    char *title = format_text("%d. %s", i + 1,
                              lesson && lesson->title ? lesson->title : state->names.items[i]);
    add_text(&state->titles, title);
    free(title);
    free_scene(lesson);
    free_diagnostics(&diagnostics);
  }
  int place = place_in_course(sandbox->scene, state);
  for (int i = 0; i < state->names.count; i++)
    if (gui_item(state->titles.items[i], NULL, i == place))
      sandbox_open(sandbox, state->names.items[i]);
}

// ---- Steps

static void go_to_step(Sandbox *sandbox, LessonState *state, int step) {
  state->step = step;
  sandbox_follow_step(sandbox, step);
}

// The buttons come before the text, so that they stay under the cursor from step to step.
static void draw_step_buttons(Sandbox *sandbox, LessonState *state) {
  const Lesson *lesson = &sandbox->scene->lesson;
  for (int i = 0; i < lesson->step_count; i++) {
    char number[16];
    snprintf(number, sizeof number, "%d", i + 1);
    if (i > 0) gui_same_line_if_fits(number);
    if (gui_toggle(number, i == state->step)) go_to_step(sandbox, state, i);
    gui_tooltip(lesson->steps[i].title);
  }
  int place = place_in_course(sandbox->scene, state);
  if (state->step + 1 < lesson->step_count) {
    gui_same_line_if_fits("Next");
    if (gui_button("Next")) go_to_step(sandbox, state, state->step + 1);
  } else if (place >= 0 && place + 1 < state->names.count) {
    gui_same_line_if_fits("Next lesson");
    if (gui_button("Next lesson")) sandbox_open(sandbox, state->names.items[place + 1]);
  }
}

// A line of a step's text that starts with "topple" is a command, which the user can copy.
static void offer_command(Sandbox *sandbox, const char *text) {
  const char *line = strstr(text, "\ntopple ");
  if (!line || !gui_button("Copy the command")) return;
  char *command = format_text("%.*s", (int)strcspn(line + 1, "\n"), line + 1);
  gui_copy(command);
  sandbox_notify(sandbox, GUI_TEXT, "Copied: %s", command);
  free(command);
}

static void draw_step(Sandbox *sandbox, LessonState *state) {
  const Lesson *lesson = &sandbox->scene->lesson;
  // A reload may have removed steps.
  if (state->step >= lesson->step_count) state->step = lesson->step_count - 1;
  if (sandbox->scene->title) gui_title(sandbox->scene->title);
  draw_step_buttons(sandbox, state);
  const LessonStep *step = &lesson->steps[state->step];
  if (step->title) gui_heading(step->title);
  if (step->text) {
    gui_text("%s", step->text);
    offer_command(sandbox, step->text);
  }
  gui_gap();
  if (lesson->source && state->step + 1 == lesson->step_count)
    gui_dim("Read next: %s", lesson->source);
}

static void draw(Sandbox *sandbox, void *context) {
  LessonState *state = context;
  if (sandbox->scene->lesson.step_count == 0) {
    gui_dim("A course in game physics. Each lesson takes a few minutes.");
    draw_course(sandbox, state);
    draw_measurements(sandbox, state);
    return;
  }
  draw_step(sandbox, state);
  draw_measurements(sandbox, state);
  if (gui_fold("All lessons", false)) draw_course(sandbox, state);
}

const Panel lesson_panel = {
    .name = "lesson",
    .title = "Lesson",
    .help = "The guided lessons, with each formula beside what is measured.",
    .dock = DOCK_LEFT,
    .state_size = sizeof(LessonState),
    .start = start,
    .stop = stop,
    .scene_opened = scene_opened,
    .update = update,
    .draw = draw,
};
