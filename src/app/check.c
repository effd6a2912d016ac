// `topple check` validates scenes, and runs each for as long as its expectations need.
#include "app/trial.h"

#include <stdlib.h>

typedef struct Tally {
  int held, missed;
  bool faulty; // the scene that is being checked has an error
} Tally;

static void tell(Problems *problems) {
  fflush(stdout);
  print_problems(problems, stderr);
  free_problems(problems);
}

// Loads the scene again with more overrides. It prints no warnings, because the first load did.
static Scene *load_variant(const Options *options, const Scene *scene, const TextList *set,
                           Place place) {
  LoadOptions load = {.set = chosen_overrides(options, NULL)};
  for (int i = 0; i < set->count; i++) add_text(&load.set, set->items[i]);
  Problems found = {0}, problems = {0};
  Scene *variant = (scene->bundled ? load_bundled_scene : load_scene)(scene->path, &load, &found);
  for (int i = 0; i < found.count; i++)
    if (!found.items[i].warning) add_error(&problems, place, "in 'set', %s", found.items[i].text);
  tell(&problems);
  free_problems(&found);
  free_text_list(&load.set);
  return variant;
}

static bool has_body(const Scene *scene, const char *name, int step) {
  if (!name || find_scene_body(scene, name) >= 0) return true;
  Problems problems = {0};
  add_error(&problems, (Place){.file = scene->path}, "step %d of the lesson: no body is named '%s'",
            step + 1, name);
  tell(&problems);
  return false;
}

static void check_lesson(const Options *options, const Scene *scene, Tally *tally) {
  for (int i = 0; i < scene->lesson.step_count; i++) {
    const LessonStep *step = &scene->lesson.steps[i];
    if (step->set.count == 0) continue;
    char *where = format_text("%s: step %d of the lesson", scene->path, i + 1);
    Scene *variant = load_variant(options, scene, &step->set, (Place){.file = where});
    free(where);
    tally->faulty |= !variant || !has_body(variant, step->view.select, i) ||
                     !has_body(variant, step->view.pair, i);
    free_scene(variant);
  }
}

static void judge(Trial *trial, Tally *tally) {
  trial->goal = steps_to_decide(trial);
  while (trial->steps < trial->goal) {
    if (step_trial(trial)) continue;
    tally->faulty = true;
    return;
  }
  for (int i = 0; i < trial->gauge_count; i++)
    ++*(print_verdict(&trial->gauges[i]) ? &tally->held : &tally->missed);
}

// One run serves all the expectations that have the same `set`.
static void check_variants(const Options *options, const Scene *scene, Tally *tally) {
  for (int i = 0; i < scene->expectation_count; i++) {
    const Expectation *expectation = &scene->expectations[i];
    bool settled = expectation->set.count == 0;
    for (int k = 0; k < i && !settled; k++)
      settled = same_texts(&scene->expectations[k].set, &expectation->set);
    if (settled) continue;
    Place place = {scene->path, expectation->line, expectation->column};
    Scene *variant = load_variant(options, scene, &expectation->set, place);
    Trial *trial = variant ? start_trial(options, variant, &expectation->set) : NULL;
    if (trial) judge(trial, tally);
    tally->faulty |= !trial;
    end_trial(trial);
    free_scene(variant);
  }
}

static void check_scene(const Options *options, const char *name, Tally *tally) {
  Scene *scene = load_chosen_scene(options, name, NULL);
  Trial *trial = scene ? start_trial(options, scene, &(TextList){0}) : NULL;
  tally->faulty |= !trial;
  if (trial) {
    Problems problems = {0};
    warn_of_overlaps(scene, trial->world, &problems);
    tell(&problems);
    print_text(stdout, name);
    printf(": %d %s, %d %s\n", scene->body_count, scene->body_count == 1 ? "body" : "bodies",
           scene->joint_count, scene->joint_count == 1 ? "joint" : "joints");
    fflush(stdout);
    judge(trial, tally);
    check_variants(options, scene, tally);
    check_lesson(options, scene, tally);
  }
  fflush(stdout);
  end_trial(trial);
  free_scene(scene);
}

int check_main(const Options *options) {
  Tally tally = {0};
  int faulty = 0;
  for (int i = 0; i < options->scenes.count; i++) {
    tally.faulty = false;
    check_scene(options, options->scenes.items[i], &tally);
    faulty += tally.faulty;
  }
  if (tally.held + tally.missed > 0)
    printf("%d of %d expectations hold\n", tally.held, tally.held + tally.missed);
  if (faulty && tally.held + tally.missed > 0)
    printf("%d %s errors\n", faulty, faulty == 1 ? "scene has" : "scenes have");
  return faulty ? EXIT_BAD_INPUT : tally.missed ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}
