// `topple check` validates scenes, and runs each for as long as its expectations need.
#include "app/answer_key.h"
#include "app/headless_run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The result for one file.
typedef struct Mark {
  int held, missed, out_of_range;
  bool has_errors;
  char *reason; // the first error or miss, or NULL
} Mark;

typedef struct Checker {
  const Options *options;
  const Scene *key; // of --against, or NULL
  bool quiet;       // true if stdout is for the CSV
  Mark mark;        // of the file that is being checked
} Checker;

static void note_reason(Checker *checker, const char *reason) {
  if (!checker->mark.reason) checker->mark.reason = copy_text(reason);
}

static void print_and_free(Checker *checker, Diagnostics *diagnostics) {
  fflush(stdout);
  print_diagnostics(diagnostics, stderr);
  for (int i = 0; i < diagnostics->count; i++)
    if (!diagnostics->items[i].warning) note_reason(checker, diagnostics->items[i].text);
  checker->mark.has_errors |= diagnostics->errors > 0;
  free_diagnostics(diagnostics);
}

// Loads the scene again with more overrides. It prints no warnings, because the first load did.
static Scene *load_variant(Checker *checker, const Scene *scene, const TextList *set,
                           SourceLocation place) {
  LoadOptions load = {.set = chosen_overrides(checker->options, NULL)};
  for (int i = 0; i < set->count; i++) add_text(&load.set, set->items[i]);
  Diagnostics found = {0}, diagnostics = {0};
  Scene *variant = (scene->bundled ? load_bundled_scene : load_scene)(scene->path, &load, &found);
  for (int i = 0; i < found.count; i++)
    if (!found.items[i].warning)
      add_error(&diagnostics, place, "in 'set', %s", found.items[i].text);
  print_and_free(checker, &diagnostics);
  free_diagnostics(&found);
  free_text_list(&load.set);
  return variant;
}

static void check_lesson(Checker *checker, const Scene *scene) {
  for (int i = 0; i < scene->lesson.step_count; i++) {
    const LessonStep *step = &scene->lesson.steps[i];
    if (step->set.count == 0) continue;
    char *where = format_text("%s: step %d of the lesson", scene->path, i + 1);
    SourceLocation place = {.file = where};
    Scene *variant = load_variant(checker, scene, &step->set, place);
    Diagnostics diagnostics = {0};
    const char *names[] = {step->view.select, step->view.pair};
    for (int k = 0; variant && k < 2; k++)
      if (names[k] && find_scene_body(variant, names[k]) < 0 &&
          find_scene_soft(variant, names[k]) < 0)
        add_error(&diagnostics, place, "no body is named '%s'", names[k]);
    print_and_free(checker, &diagnostics);
    free_scene(variant);
    free(where);
  }
}

static void count_result(Checker *checker, const Scene *scene, const ExpectationCheck *check) {
  Mark *mark = &checker->mark;
  // Under a key, a formula that has no value in the file's scene is the file's failure.
  if (check->problem && !checker->key) {
    Diagnostics diagnostics = {0};
    SourceLocation place = {scene->path, check->expectation.line, check->expectation.column};
    add_error(&diagnostics, place, "%s", check->problem);
    print_and_free(checker, &diagnostics);
    return;
  }
  if (!checker->quiet) print_expectation_result(check);
  Outcome outcome = outcome_of(check);
  // Likewise, a file may not escape one of the key's formulas by leaving its range.
  if (outcome == OUTCOME_OUT_OF_RANGE && !checker->key) {
    mark->out_of_range++;
  } else if (outcome == OUTCOME_HOLDS) {
    mark->held++;
  } else {
    mark->missed++;
    char *result = describe_result(check);
    note_reason(checker, result);
    free(result);
  }
}

// Ends the run, which may be NULL after a failure to start it.
static void test_expectations(Checker *checker, HeadlessRun *run) {
  bool measured = run && measure_all(run);
  for (int i = 0; measured && i < run->check_count; i++)
    count_result(checker, run->scene, &run->checks[i]);
  if (!measured) note_reason(checker, "the simulation failed");
  checker->mark.has_errors |= !measured;
  end_headless_run(run);
}

// One run serves all the expectations that have the same `set`.
static void check_variants(Checker *checker, const Scene *scene) {
  const Scene *key = checker->key;
  for (int i = 0; i < scene->expectation_count; i++) {
    const Expectation *expectation = &scene->expectations[i];
    bool settled = expectation->set.count == 0;
    for (int k = 0; k < i && !settled; k++)
      settled = same_texts(&scene->expectations[k].set, &expectation->set);
    if (settled) continue;
    SourceLocation place = {(key ? key : scene)->path, expectation->line, expectation->column};
    Scene *variant = load_variant(checker, scene, &expectation->set, place);
    Scene *key_variant =
        key && variant ? load_variant(checker, key, &expectation->set, place) : NULL;
    if (key_variant) adopt_expectations(variant, key_variant);
    if (key ? key_variant : variant)
      test_expectations(checker, start_headless_run(checker->options, variant, &expectation->set));
    free_scene(key_variant);
    free_scene(variant);
  }
}

// Returns false if the scene has changed a key that the answer key locks.
static bool hold_to_key(Checker *checker, const char *name, Scene *scene) {
  char *changes = compare_locked_keys(scene, checker->key);
  if (!changes) {
    adopt_expectations(scene, checker->key);
    return true;
  }
  note_reason(checker, changes);
  if (!checker->quiet) {
    print_text(stdout, name);
    fputs(":\n  MISS  ", stdout);
    print_text(stdout, changes);
    putchar('\n');
  }
  free(changes);
  return false;
}

static void check_scene(Checker *checker, const char *name, Scene *scene) {
  if (checker->key && !hold_to_key(checker, name, scene)) return;
  HeadlessRun *run = start_headless_run(checker->options, scene, &(TextList){0});
  bool started = run;
  Diagnostics diagnostics = {0};
  if (started) warn_of_overlaps(scene, run->world, &diagnostics);
  print_and_free(checker, &diagnostics);
  if (started && !checker->quiet) {
    print_text(stdout, name);
    printf(": %d %s, %d %s\n", scene->body_count, scene->body_count == 1 ? "body" : "bodies",
           scene->joint_count, scene->joint_count == 1 ? "joint" : "joints");
    fflush(stdout);
  }
  test_expectations(checker, run);
  if (started) check_variants(checker, scene);
  if (started && !checker->key) check_lesson(checker, scene);
}

static void check_file(Checker *checker, const char *name) {
  Mark *mark = &checker->mark;
  *mark = (Mark){0};
  Diagnostics diagnostics = {0};
  Scene *scene = read_chosen_scene(checker->options, name, NULL, &diagnostics);
  // A student's missing file must not be mistaken for the bundled scene of the same name.
  if (scene && scene->bundled && checker->key && !checker->key->bundled)
    add_error(&diagnostics, (SourceLocation){.file = name}, "there is no such file");
  print_and_free(checker, &diagnostics);
  if (scene && !mark->has_errors) check_scene(checker, name, scene);
  // Under a key every file has the same total, whatever kept an expectation from being tested.
  if (checker->key) mark->missed = checker->key->expectation_count - mark->held;
  fflush(stdout);
  free_scene(scene);
}

static void print_row(FILE *csv, const char *name, const Mark *mark) {
  print_csv_text(csv, name);
  fprintf(csv, ",%d,%d,", mark->held, mark->held + mark->missed);
  print_csv_text(csv, mark->reason ? mark->reason : "");
  fputc('\n', csv);
  fflush(csv);
}

static void print_totals(const Mark *total, int files_with_errors) {
  int tested = total->held + total->missed;
  if (tested > 0) printf("%d of %d expectations hold\n", total->held, tested);
  if (total->out_of_range > 0)
    printf("%d %s not apply\n", total->out_of_range,
           total->out_of_range == 1 ? "formula does" : "formulas do");
  if (files_with_errors && tested > 0)
    printf("%d %s errors\n", files_with_errors,
           files_with_errors == 1 ? "scene has" : "scenes have");
}

// `csv` may be NULL. Returns the exit status.
static int check_files(Checker *checker, FILE *csv) {
  const TextList *names = &checker->options->scenes;
  const Mark *mark = &checker->mark;
  Mark total = {0};
  int files_with_errors = 0;
  if (csv) fputs("file,passed,total,reason\n", csv);
  for (int i = 0; i < names->count; i++) {
    check_file(checker, names->items[i]);
    if (csv) print_row(csv, names->items[i], mark);
    total.held += mark->held;
    total.missed += mark->missed;
    total.out_of_range += mark->out_of_range;
    files_with_errors += mark->has_errors;
    free(mark->reason);
  }
  if (!checker->quiet) print_totals(&total, files_with_errors);
  return files_with_errors ? EXIT_BAD_INPUT : total.missed ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

static int check_into_file(Checker *checker, const char *path) {
  FILE *csv = fopen(path, "w");
  int status = csv ? check_files(checker, csv) : EXIT_BAD_INPUT;
  bool written = csv && !ferror(csv);
  if (csv && fclose(csv) == 0 && written) return status;
  print_message("cannot write %s: %s", path, strerror(errno));
  return EXIT_BAD_INPUT;
}

int check_main(const Options *options) {
  Scene *key = options->against ? load_chosen_scene(options, options->against, NULL) : NULL;
  Checker checker = {.options = options, .key = key, .quiet = same_text(options->csv, "-")};
  int status = EXIT_BAD_INPUT;
  if (key && key->expectation_count == 0)
    print_message("%s has no expectations, so every file would pass; add 'expect' to it",
                  options->against);
  else if (options->against && !key)
    print_message("the answer key does not load, so nothing was marked");
  else if (options->csv && !checker.quiet)
    status = check_into_file(&checker, options->csv);
  else
    status = check_files(&checker, checker.quiet ? stdout : NULL);
  free_scene(key);
  return status;
}
