// The Lesson panel shows a lesson's steps one at a time, sliders for its parameters, its formulas
// beside the measured values, and the list of lessons.
#include "ui/panels.h"
#include "ui/panels/chapter.h"
#include "ui/panels/lesson_results.h"
#include "ui/panels/lesson_sliders.h"

#include <stdlib.h>
#include <string.h>

#define COURSE_FOLDER "lessons/"

typedef struct LessonState {
  int step;
  LessonResults results;
  SliderDrag drag;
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

static void update(Sandbox *sandbox, void *context, bool open) {
  (void)open;
  LessonState *state = context;
  update_results(sandbox, &state->results);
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

void turn_lesson_page(Sandbox *sandbox, int direction) {
  LessonState *state = panel_state(sandbox, &lesson_panel);
  int step = state->step + direction, place = place_in_course(sandbox->scene, state);
  if (step >= 0 && step < sandbox->scene->lesson.step_count)
    go_to_step(sandbox, state, step);
  else if (place >= 0 && place + direction >= 0 && place + direction < state->names.count)
    sandbox_open(sandbox, state->names.items[place + direction]);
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
  if (step->predict) ask_for_prediction(sandbox, &state->results, step->predict);
  gui_gap();
  if (lesson->source && state->step + 1 == lesson->step_count)
    gui_dim("Read next: %s", lesson->source);
}

static void draw(Sandbox *sandbox, void *context) {
  LessonState *state = context;
  if (sandbox->scene->lesson.step_count == 0) {
    draw_sliders(sandbox, &state->drag);
    // Results come right after their sliders, so that the two can be seen together.
    bool has_parameters = sandbox->scene->parameters.count > 0;
    if (has_parameters) draw_results(sandbox, &state->results);
    gui_dim("A course in game physics. Each lesson takes a few minutes.");
    draw_course(sandbox, state);
    if (!has_parameters) draw_results(sandbox, &state->results);
    return;
  }
  draw_step(sandbox, state);
  draw_sliders(sandbox, &state->drag);
  draw_results(sandbox, &state->results);
  if (gui_fold("All lessons", false)) draw_course(sandbox, state);
  if (place_in_course(sandbox->scene, state) >= 0 && gui_button("Read the chapter"))
    open_chapter(sandbox, sandbox->scene->path + strlen(COURSE_FOLDER));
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
