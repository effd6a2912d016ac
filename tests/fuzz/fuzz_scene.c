// A libFuzzer target for the scene reader. Any bytes must give a scene or an error, and a scene
// must survive being written and read again. Leading lines that start with = are --set overrides.
//
//   make fuzz && mkdir -p build/corpus && cp scenes/*.yaml build/corpus
//   build/fuzz/tests/fuzz/fuzz_scene -dict=tests/fuzz/scene.dict -max_len=4096 build/corpus
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BODIES_WRITTEN 300 // larger scenes would only slow the search

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *written(const Scene *scene) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  write_scene(scene, ".", out);
  fclose(out);
  return text;
}

static void check_saving_as_written(Scene *scene) {
  if (scene->body_count > 1) remove_scene_body(scene, scene->bodies[0].id);
  if (scene->body_count > 0) scene->bodies[0].def.friction = 0.25f;
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  write_scene_as_written(scene, ".", out);
  fclose(out);
  Scene *again = parse_scene(text, size, "saved.yaml", NULL, NULL);
  if (!again || again->body_count != scene->body_count) abort();
  free_scene(again);
  free(text);
}

static void check_round_trip(const Scene *scene) {
  Diagnostics diagnostics = {0};
  Scene *copy = copy_scene(scene);
  char *text = written(copy);
  Scene *again = parse_scene(text, strlen(text), "saved.yaml", NULL, &diagnostics);
  char *second = again ? written(again) : NULL;
  // An expectation whose body was overridden away becomes a comment, which is then dropped.
  if (!again || (!strstr(text, "\n# - ") && strcmp(text, second) != 0)) {
    fprintf(stderr, "saved as:\n%s\nand then as:\n%s\n", text, second ? second : "");
    print_diagnostics(&diagnostics, stderr);
    abort();
  }
  free_diagnostics(&diagnostics);
  check_saving_as_written(copy);
  free_scene(again);
  free_scene(copy);
  free(second);
  free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text = (const char *)data, *end;
  LoadOptions options = {0};
  while (size > 0 && *text == '=' && (end = memchr(text, '\n', size))) {
    char *assignment = strndup(text + 1, end - text - 1);
    add_text(&options.set, assignment);
    free(assignment);
    size -= end + 1 - text;
    text = end + 1;
  }
  Diagnostics diagnostics = {0};
  Scene *scene = parse_scene(text, size, "scenes/fuzz.yaml", &options, &diagnostics);
  if (!scene != (diagnostics.errors > 0)) abort();
  if (scene && scene->body_count <= MAX_BODIES_WRITTEN) check_round_trip(scene);
  free_scene(scene);
  free_diagnostics(&diagnostics);
  free_text_list(&options.set);
  return 0;
}
