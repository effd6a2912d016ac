// `topple run` simulates with no window, as fast as possible.
#include "app/headless_run.h"
#include "base/os/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const TextList nothing_set;

// A CSV table that grows as the run goes on: that of --csv, --nodes or --timings.
typedef struct Table {
  const char *path; // "-" for stdout, or NULL if it was not asked for
  void (*print_header)(FILE *out);
  void (*print_rows)(FILE *out, const HeadlessRun *run);
  FILE *file;
} Table;

// An interrupt ends the run between two steps, so every step in the tables is complete.
static bool run_to_goal(HeadlessRun *run, const Table *tables, int count, int every) {
  for (;;) {
    bool failed = false;
    for (const Table *table = tables; count > 0 && table < tables + count; table++) {
      if (table->file && run->steps % every == 0) table->print_rows(table->file, run);
      failed |= table->file && ferror(table->file);
    }
    if (run->steps == run->goal || failed || os_was_interrupted()) return true;
    if (!step_headless_run(run)) return false;
  }
}

static void report_interrupt(const Options *options, const HeadlessRun *run) {
  const char *path = options->csv     ? options->csv
                     : options->nodes ? options->nodes
                                      : options->timings;
  clear_progress(run);
  print_message("interrupted after %" PRIu64 " of %" PRIu64
                " steps; %s has every row up to step %" PRIu64 "%s",
                run->steps, run->goal, same_text(path, "-") ? "stdout" : path,
                run->steps - run->steps % options->every,
                options->save ? "; nothing was saved" : "");
}

static bool open_table(Table *table) {
  if (!table->path) return true;
  os_catch_interrupts();
  table->file = same_text(table->path, "-") ? stdout : fopen(table->path, "w");
  if (table->file)
    table->print_header(table->file);
  else
    print_message("cannot write %s: %s", table->path, strerror(errno));
  return table->file;
}

static bool close_table(const Table *table) {
  if (!table->file) return true;
  // main() reports a failure to write to stdout.
  if (table->file == stdout) return fflush(stdout) == 0 && !ferror(stdout);
  bool written = !ferror(table->file);
  written &= fclose(table->file) == 0;
  if (!written) print_message("cannot write %s: %s", table->path, strerror(errno));
  return written;
}

static bool run_with_tables(const Options *options, HeadlessRun *run) {
  Table tables[] = {{options->csv, print_csv_header, print_csv_rows, NULL},
                    {options->nodes, print_node_header, print_node_rows, NULL},
                    {options->timings, print_timing_header, print_timing_row, NULL}};
  int count = sizeof tables / sizeof *tables;
  bool done = true;
  for (int i = 0; done && i < count; i++) done = open_table(&tables[i]);
  done = done && run_to_goal(run, tables, count, options->every);
  for (int i = 0; i < count; i++) done &= close_table(&tables[i]);
  return done;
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
    done = run_with_tables(options, run);
  }
  bool interrupted = done && run->steps < run->goal;
  if (interrupted) report_interrupt(options, run);
  done &= !interrupted;
  if (done && !same_text(options->csv, "-") && !same_text(options->nodes, "-") &&
      !same_text(options->timings, "-"))
    (options->json ? print_json : print_summary)(run);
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
    done = run_to_goal(run, NULL, 0, 1) && (options->steps_given || measure_all(run));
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
