// `topple check` validates scenes, and runs each for as long as its expectations need.
#include "app/headless_run.h"

#include <stdlib.h>

typedef struct Counts {
  int held, missed;
  bool has_errors; // the scene that is being checked has an error
} Counts;

static void print_and_free(Diagnostics *diagnostics) {
  fflush(stdout);
  print_diagnostics(diagnostics, stderr);
  free_diagnostics(diagnostics);
}

// Loads the scene again with more overrides. It prints no warnings, because the first load did.
static Scene *load_variant(const Options *options, const Scene *scene, const TextList *set,
                           SourceLocation place) {
  LoadOptions load = {.set = chosen_overrides(options, NULL)};
  for (int i = 0; i < set->count; i++) add_text(&load.set, set->items[i]);
  Diagnostics found = {0}, diagnostics = {0};
  Scene *variant = (scene->bundled ? load_bundled_scene : load_scene)(scene->path, &load, &found);
  for (int i = 0; i < found.count; i++)
    if (!found.items[i].warning)
      add_error(&diagnostics, place, "in 'set', %s", found.items[i].text);
  print_and_free(&diagnostics);
  free_diagnostics(&found);
  free_text_list(&load.set);
  return variant;
}

static bool has_body(const Scene *scene, const char *name, int step) {
  if (!name || find_scene_body(scene, name) >= 0) return true;
  Diagnostics diagnostics = {0};
  add_error(&diagnostics, (SourceLocation){.file = scene->path},
            "step %d of the lesson: no body is named '%s'", step + 1, name);
  print_and_free(&diagnostics);
  return false;
}

static void check_lesson(const Options *options, const Scene *scene, Counts *counts) {
  for (int i = 0; i < scene->lesson.step_count; i++) {
    const LessonStep *step = &scene->lesson.steps[i];
    if (step->set.count == 0) continue;
    char *where = format_text("%s: step %d of the lesson", scene->path, i + 1);
    Scene *variant = load_variant(options, scene, &step->set, (SourceLocation){.file = where});
    free(where);
    counts->has_errors |= !variant || !has_body(variant, step->view.select, i) ||
                          !has_body(variant, step->view.pair, i);
    free_scene(variant);
  }
}

static void test_expectations(HeadlessRun *run, Counts *counts) {
  run->goal = steps_to_measure_all(run);
  while (run->steps < run->goal) {
    if (step_headless_run(run)) continue;
    counts->has_errors = true;
    return;
  }
  for (int i = 0; i < run->check_count; i++)
    ++*(print_expectation_result(&run->checks[i]) ? &counts->held : &counts->missed);
}

// One run serves all the expectations that have the same `set`.
static void check_variants(const Options *options, const Scene *scene, Counts *counts) {
  for (int i = 0; i < scene->expectation_count; i++) {
    const Expectation *expectation = &scene->expectations[i];
    bool settled = expectation->set.count == 0;
    for (int k = 0; k < i && !settled; k++)
      settled = same_texts(&scene->expectations[k].set, &expectation->set);
    if (settled) continue;
    SourceLocation place = {scene->path, expectation->line, expectation->column};
    Scene *variant = load_variant(options, scene, &expectation->set, place);
    HeadlessRun *run = variant ? start_headless_run(options, variant, &expectation->set) : NULL;
    if (run) test_expectations(run, counts);
    counts->has_errors |= !run;
    end_headless_run(run);
    free_scene(variant);
  }
}

static void check_scene(const Options *options, const char *name, Counts *counts) {
  Scene *scene = load_chosen_scene(options, name, NULL);
  HeadlessRun *run = scene ? start_headless_run(options, scene, &(TextList){0}) : NULL;
  counts->has_errors |= !run;
  if (run) {
    Diagnostics diagnostics = {0};
    warn_of_overlaps(scene, run->world, &diagnostics);
    print_and_free(&diagnostics);
    print_text(stdout, name);
    printf(": %d %s, %d %s\n", scene->body_count, scene->body_count == 1 ? "body" : "bodies",
           scene->joint_count, scene->joint_count == 1 ? "joint" : "joints");
    fflush(stdout);
    test_expectations(run, counts);
    check_variants(options, scene, counts);
    check_lesson(options, scene, counts);
  }
  fflush(stdout);
  end_headless_run(run);
  free_scene(scene);
}

int check_main(const Options *options) {
  Counts counts = {0};
  int has_errors = 0;
  for (int i = 0; i < options->scenes.count; i++) {
    counts.has_errors = false;
    check_scene(options, options->scenes.items[i], &counts);
    has_errors += counts.has_errors;
  }
  if (counts.held + counts.missed > 0)
    printf("%d of %d expectations hold\n", counts.held, counts.held + counts.missed);
  if (has_errors && counts.held + counts.missed > 0)
    printf("%d %s errors\n", has_errors, has_errors == 1 ? "scene has" : "scenes have");
  return has_errors ? EXIT_BAD_INPUT : counts.missed ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}
