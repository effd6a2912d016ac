// For tests of scene files: loading a text that should, or should not, be accepted.
#ifndef TESTS_SCENE_SCENES_H
#define TESTS_SCENE_SCENES_H

#include "scene/scene.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline Scene *must_be_loaded(Scene *scene, Diagnostics *diagnostics) {
  if (!scene) print_diagnostics(diagnostics, stderr);
  free_diagnostics(diagnostics);
  assert_non_null(scene);
  if (!scene) abort(); // The assertion has already failed, but the static analyser cannot tell.
  return scene;
}

static inline Scene *accepted(const char *text) {
  Diagnostics diagnostics = {0};
  return must_be_loaded(parse_scene(text, strlen(text), "s.yaml", NULL, &diagnostics),
                        &diagnostics);
}

static inline Scene *opened(const char *path) {
  Diagnostics diagnostics = {0};
  return must_be_loaded(load_scene(path, NULL, &diagnostics), &diagnostics);
}

// Checks that there is exactly one diagnostic, with this start and these words. Frees the list.
static inline void assert_one_diagnostic(Diagnostics *diagnostics, const char *start,
                                         const char *words) {
  const char *text = diagnostics->count == 1 ? diagnostics->items[0].text : "";
  bool right = strstr(text, start) == text && strstr(text, words);
  if (!right) {
    print_error("wanted one diagnostic, \"%s ... %s\", but got %d\n", start, words,
                diagnostics->count);
    print_diagnostics(diagnostics, stderr);
  }
  free_diagnostics(diagnostics);
  assert_true(right);
}

static inline void assert_refused(const char *text, const char *start, const char *words) {
  Diagnostics diagnostics = {0};
  free_scene(parse_scene(text, strlen(text), "s.yaml", NULL, &diagnostics));
  assert_int_not_equal(diagnostics.errors, 0);
  assert_one_diagnostic(&diagnostics, start, words);
}

static inline char *written(const Scene *scene) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  write_scene(scene, ".", out);
  fclose(out);
  return text;
}

// Frees both scenes.
static inline void assert_same_scene(Scene *a, Scene *b) {
  char *first = written(a), *second = written(b);
  assert_string_equal(first, second);
  free(first);
  free(second);
  free_scene(a);
  free_scene(b);
}

// A folder for one test: give these to cmocka as its set-up and tear-down.
static inline int make_folder(void **state) {
  *state = copy_text(BUILD_DIR "/scratch-XXXXXX");
  return mkdtemp(*state) ? 0 : -1;
}

static inline int remove_folder(void **state) {
  char *command = format_text("rm -r '%s'", (char *)*state);
  int status = system(command);
  free(command);
  free(*state);
  return status;
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

typedef struct Path {
  char text[200];
} Path;

static inline Path path_in(void **state, const char *name) {
  Path path;
  snprintf(path.text, sizeof path.text, "%s/%s", (char *)*state, name);
  return path;
}

static inline void put_file(Path path, const char *text) {
  FILE *out = fopen(path.text, "w");
  assert_non_null(out);
  fputs(text, out);
  assert_int_equal(fclose(out), 0);
}

#endif
