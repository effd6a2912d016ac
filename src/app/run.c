// `topple run` simulates with no window, as fast as possible.
#include "app/headless_run.h"
#include "base/os/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const TextList nothing_set;

// An interrupt ends the run between two steps, so every step in the CSV is complete.
static bool run_to_goal(HeadlessRun *run, FILE *csv, int every) {
  for (;;) {
    if (csv && run->steps % every == 0) print_csv_rows(csv, run);
    if (run->steps == run->goal || (csv && ferror(csv)) || os_was_interrupted()) return true;
    if (!step_headless_run(run)) return false;
  }
}

static void report_interrupt(const Options *options, const HeadlessRun *run) {
  clear_progress(run);
  print_message("interrupted after %" PRIu64 " of %" PRIu64
                " steps; %s has every row up to step %" PRIu64 "%s",
                run->steps, run->goal, same_text(options->csv, "-") ? "stdout" : options->csv,
                run->steps - run->steps % options->every,
                options->save ? "; nothing was saved" : "");
}

static bool run_with_csv(const Options *options, HeadlessRun *run) {
  os_catch_interrupts();
  if (same_text(options->csv, "-")) { // main() reports a failure to write to stdout.
    print_csv_header(stdout);
    return run_to_goal(run, stdout, options->every) && fflush(stdout) == 0 && !ferror(stdout);
  }
  FILE *csv = fopen(options->csv, "w");
  bool ran = false, written = false;
  if (csv) {
    print_csv_header(csv);
    ran = run_to_goal(run, csv, options->every);
    written = !ferror(csv);
    written &= fclose(csv) == 0;
  }
  if (!written) print_message("cannot write %s: %s", options->csv, strerror(errno));
  return ran && written;
}

static bool save_result(const Options *options, Scene *scene, const HeadlessRun *run) {
  Diagnostics diagnostics = {0};
  capture_world(scene, run->world, &run->handles);
  bool saved = save_scene(scene, options->save, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
  return saved;
}

// Returns an exit status.
static int run_once(const Options *options) {
  Scene *scene = load_chosen_scene(options, options->scene, NULL);
  HeadlessRun *run = scene ? start_headless_run(options, scene, &nothing_set) : NULL;
  bool done = run;
  if (done) {
    // The world has its own copy, so this saves memory.
    if (!options->save) clear_scene(scene);
    run->goal = options->steps;
    done = options->csv ? run_with_csv(options, run) : run_to_goal(run, NULL, 1);
  }
  bool interrupted = done && run->steps < run->goal;
  if (interrupted) report_interrupt(options, run);
  done &= !interrupted;
  if (done && !same_text(options->csv, "-")) (options->json ? print_json : print_summary)(run);
  if (done && options->save) done = save_result(options, scene, run);
  end_headless_run(run);
  free_scene(scene);
  return done ? EXIT_SUCCESS : interrupted ? EXIT_INTERRUPTED : EXIT_BAD_INPUT;
}

static bool run_for_value(const Options *options, int index) {
  const char *value = options->sweep_values.items[index];
  Scene *scene = load_chosen_scene(options, options->scene, value);
  HeadlessRun *run = scene ? start_headless_run(options, scene, &nothing_set) : NULL;
  bool done = run;
  if (done) {
    // At a high rate, the default number of steps may end before an expectation is due.
    run->goal = options->steps;
    done = run_to_goal(run, NULL, 1) && (options->steps_given || measure_all(run));
  }
  if (done && index == 0) print_sweep_header(run, options->sweep_key);
  if (done) print_sweep_row(run, value);
  fflush(stdout);
  end_headless_run(run);
  free_scene(scene);
  return done;
}

int run_main(const Options *options) {
  os_release_large_blocks();
  if (!options->sweep_key) return run_once(options);
  bool done = true;
  for (int i = 0; done && i < options->sweep_values.count; i++) done = run_for_value(options, i);
  return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
