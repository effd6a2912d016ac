// `topple run` simulates with no window, as fast as possible.
#include "app/trial.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static const TextList nothing_set;

static bool run_to_goal(Trial *trial, FILE *csv, int every) {
  for (;;) {
    if (csv && trial->steps % every == 0) print_csv_rows(csv, trial);
    if (trial->steps == trial->goal || (csv && ferror(csv))) return true;
    if (!step_trial(trial)) return false;
  }
}

static bool run_with_csv(const Options *options, Trial *trial) {
  if (same_text(options->csv, "-")) { // main() reports a failure to write to stdout.
    print_csv_header(stdout);
    return run_to_goal(trial, stdout, options->every);
  }
  FILE *csv = fopen(options->csv, "w");
  bool ran = false, written = false;
  if (csv) {
    print_csv_header(csv);
    ran = run_to_goal(trial, csv, options->every);
    written = !ferror(csv);
    written &= fclose(csv) == 0;
  }
  if (!written) complain("cannot write %s: %s", options->csv, strerror(errno));
  return ran && written;
}

static bool save_result(const Options *options, Scene *scene, const Trial *trial) {
  Problems problems = {0};
  bool loses_comments = scene->has_comments && same_file(options->save, options->scene);
  capture_world(scene, trial->world, &trial->handles);
  bool saved = save_scene(scene, options->save, &problems);
  if (saved && loses_comments)
    add_warning(&problems, (Place){.file = options->save}, "saving does not keep its comments");
  print_problems(&problems, stderr);
  free_problems(&problems);
  return saved;
}

static bool run_once(const Options *options) {
  Scene *scene = load_chosen_scene(options, options->scene, NULL);
  Trial *trial = scene ? start_trial(options, scene, &nothing_set) : NULL;
  bool done = trial;
  if (done) {
    // The world has its own copy, so this saves memory.
    if (!options->save) clear_scene(scene);
    trial->goal = options->steps;
    done = options->csv ? run_with_csv(options, trial) : run_to_goal(trial, NULL, 1);
  }
  if (done && !same_text(options->csv, "-")) (options->json ? print_json : print_summary)(trial);
  if (done && options->save) done = save_result(options, scene, trial);
  end_trial(trial);
  free_scene(scene);
  return done;
}

static bool run_for_value(const Options *options, int index) {
  const char *value = options->sweep_values.items[index];
  Scene *scene = load_chosen_scene(options, options->scene, value);
  Trial *trial = scene ? start_trial(options, scene, &nothing_set) : NULL;
  bool done = trial;
  if (done) {
    // At a high rate, the default number of steps may end before an expectation is due.
    trial->goal = options->steps_given ? 0 : steps_to_decide(trial);
    if (trial->goal < (uint64_t)options->steps) trial->goal = options->steps;
    done = run_to_goal(trial, NULL, 1);
  }
  if (done && index == 0) print_sweep_header(trial, options->sweep_key);
  if (done) print_sweep_row(trial, value);
  fflush(stdout);
  end_trial(trial);
  free_scene(scene);
  return done;
}

int run_main(const Options *options) {
#ifdef M_MMAP_THRESHOLD
  // Large arrays get pages of their own, so that one which grows leaves no hole in the heap.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
  bool done = options->sweep_key || run_once(options);
  for (int i = 0; done && i < options->sweep_values.count; i++) done = run_for_value(options, i);
  return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
