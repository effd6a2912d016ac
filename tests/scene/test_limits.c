// Input past a limit is refused by name, and before the rest of it is read or written out.
#include "scene/scenes.h"

#include "base/memory.h"
#include "scene/yaml/document.h"

#include <unistd.h>

static char *repeated(const char *start, const char *piece, size_t count, const char *end) {
  char *text = allocate(strlen(start) + count * strlen(piece) + strlen(end) + 1, 1);
  char *at = stpcpy(text, start);
  for (size_t i = 0; i < count; i++) at = stpcpy(at, piece);
  stpcpy(at, end);
  return text;
}

// Frees the text, and returns the fraction of it that was read before it was refused.
static double share_read(char *text, const char *words) {
  size_t size = strlen(text);
  FILE *stream = fmemopen(text, size, "r");
  Document document = {0};
  Diagnostics diagnostics = {0};
  assert_null(parse_document(&document, stream, "s.yaml", NULL, &diagnostics));
  assert_one_diagnostic(&diagnostics, "s.yaml:", words);
  double share = (double)ftell(stream) / (double)size;
  free_document(&document);
  fclose(stream);
  free(text);
  return share;
}

TEST(nesting_stops_at_32) {
  char *closers = repeated("", "]", 31, ""), *deepest = repeated("templates: ", "[", 31, closers);
  free_scene(accepted(deepest));
  share_read(repeated("templates: ", "[", 32, closers), "32 deep");
  assert_true(share_read(repeated("", "[", 4000000, ""), "32 deep") < 0.05);
  assert_true(share_read(repeated("", "- ", 2000000, ""), "32 deep") < 0.05);
  free(deepest);
  free(closers);
}

TEST(aliases_count_at_their_full_depth_and_size) {
  char *deep = copy_text("templates:\n- &a0 x\n"), *wide = copy_text(deep);
  for (int i = 0; i < 40; i++) append_text(&deep, "- &a%d [*a%d]\n", i + 1, i);
  for (int i = 0; i < 20; i++)
    append_text(&wide, "- &a%d {<<: [*a%d, *a%d, *a%d, *a%d]}\n", i + 1, i, i, i, i);
  share_read(deep, "32 deep");
  share_read(wide, "256 MB");
}

TEST(a_million_and_one_listed_bodies_stop_the_parser) {
  char *text = repeated("templates: &b {shape: box}\nbodies:\n", "- *b\n", 2000000, "");
  assert_near(share_read(text, "1,000,000 bodies"), 0.5, 0.02);
}

TEST(copies_are_counted_before_they_are_made) {
  assert_refused("bodies: [{shape: box, repeat: {count: [1000000, 1000000, 1000000]}}]",
                 "s.yaml:1:31:", "1,000,000 bodies");
  assert_refused("bodies: [{shape: box, repeat: {count: [1, 1e18, 1]}}]",
                 "s.yaml:1:43:", "1,000,000 bodies");
  assert_refused("bodies:\n- {shape: box, repeat: {count: [100, 100, 100], step: 1}}\n- shape: box",
                 "s.yaml:3:3:", "1,000,000 bodies");
  char *text =
      repeated("bodies: [{shape: box, repeat: {count: [100, 100, 100]}, name: ", "n", 300, "}]");
  assert_refused(text, "s.yaml:1:10:", "256 MB");
  free(text);
}

TEST(lengths_and_coordinates_have_limits) {
  free_scene(accepted("bodies: [{shape: box, size: [0.001, 1, 10000], position: [-1e5, 0, 1e5]}]"));
  assert_refused("bodies: [{shape: sphere, radius: 0.0009}]", "s.yaml:1:34:", "1 mm");
  assert_refused("bodies: [{shape: box, size: 10001}]", "s.yaml:1:29:", "10 km");
  assert_refused("bodies: [{shape: box, size: 10, scale: 1001}]", "s.yaml:1:10:", "10 km");
  assert_refused("bodies: [{shape: box, position: [0, 100001, 0]}]", "s.yaml:1:37:", "100 km");
  assert_refused("bodies: [{shape: box, repeat: {count: [9, 1, 1], step: 5e4}}]",
                 "s.yaml:1:10:", "100 km");
}

static void a_file_past_256_mb_is_not_opened(void **state) {
  Path path = path_in(state, "large.yaml");
  put_file(path, "bodies: []\n");
  assert_int_equal(truncate(path.text, SCENE_MAX_BYTES + 1L), 0);
  Diagnostics diagnostics = {0};
  assert_null(load_scene(path.text, NULL, &diagnostics));
  assert_one_diagnostic(&diagnostics, path.text, "256 MB");
}

TEST(a_flood_of_errors_is_cut_short) {
  char *text = repeated("bodies:\n", "- shape: blob\n", 5000, "");
  Diagnostics diagnostics = {0};
  assert_null(parse_scene(text, strlen(text), "s.yaml", NULL, &diagnostics));
  assert_in_range(diagnostics.count, 100, 300);
  assert_true(diagnostics.errors < 5000);
  assert_non_null(strstr(diagnostics.items[diagnostics.count - 1].text, "more errors"));
  free_diagnostics(&diagnostics);
  free(text);
}

TEST(a_cancelled_load_fails) {
  atomic_bool cancel = true;
  Diagnostics diagnostics = {0};
  assert_null(load_scene("stack", &(LoadOptions){.cancel = &cancel}, &diagnostics));
  assert_one_diagnostic(&diagnostics, "stack", "cancelled");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nesting_stops_at_32),
      cmocka_unit_test(aliases_count_at_their_full_depth_and_size),
      cmocka_unit_test(a_million_and_one_listed_bodies_stop_the_parser),
      cmocka_unit_test(copies_are_counted_before_they_are_made),
      cmocka_unit_test(lengths_and_coordinates_have_limits),
      IN_FOLDER(a_file_past_256_mb_is_not_opened),
      cmocka_unit_test(a_flood_of_errors_is_cut_short),
      cmocka_unit_test(a_cancelled_load_fails),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
