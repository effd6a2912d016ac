// A file as people type or save it gives the same scene as a clean one.
#include "scene/scenes.h"

#include <ctype.h>

static const char clean[] = "world:\n"
                            "  solver: sequential-impulse\n"
                            "  warm_start: false\n"
                            "bodies:\n"
                            "  - name: \"箱\"\n"
                            "    shape: box\n"
                            "    mass: 1000\n"
                            "    position: [0, 0.5, -2]\n"
                            "  - {shape: box, mass: 1000, can_sleep: true}\n";

static void assert_as_clean(const char *bytes, size_t size) {
  Diagnostics diagnostics = {0};
  Scene *scene =
      must_be_loaded(parse_scene(bytes, size, "s.yaml", NULL, &diagnostics), &diagnostics);
  assert_same_scene(scene, accepted(clean));
}

static void assert_as_clean_with(const char *old, const char *new) {
  char *text = copy_text("");
  const char *rest = clean;
  assert_non_null(strstr(rest, old));
  for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old))
    append_text(&text, "%.*s%s", (int)(at - rest), rest, new);
  append_text(&text, "%s", rest);
  assert_as_clean(text, strlen(text));
  free(text);
}

TEST(line_ends_marks_and_stray_space_do_not_matter) {
  assert_as_clean_with("\n", "\r\n");
  assert_as_clean_with("\n", "\r");
  assert_as_clean_with("\n", " \t\n");
  assert_as_clean_with("\n", "\n\t\n\t# a note\n");
  assert_as_clean_with("world:", "\xef\xbb\xbfworld:");
  assert_as_clean_with("world:", "%YAML 1.1\n---\nversion: 1\nworld:");
  assert_as_clean_with("true}\n", "true}\n  -\n---\n");
}

TEST(utf_16_loads_in_both_byte_orders) {
  for (int big = 0; big < 2; big++) {
    char bytes[2 * sizeof clean];
    size_t size = 0;
    const char *c = clean;
    for (unsigned code = 0xfeff; code; code = *c & 0x80 ? (c += 3, 0x7bb1u) : (unsigned)*c++) {
      bytes[size + big] = (char)(code & 255);
      bytes[size + !big] = (char)(code >> 8);
      size += 2;
    }
    assert_as_clean(bytes, size);
  }
}

TEST(letter_case_and_joiners_do_not_matter) {
  char upper[sizeof clean];
  for (size_t i = 0; i < sizeof clean; i++) upper[i] = (char)toupper((unsigned char)clean[i]);
  assert_as_clean(upper, strlen(upper));
  assert_as_clean_with("_", "-");
  assert_as_clean_with("warm_start", "warmStart");
  assert_as_clean_with("sequential-impulse", "Sequential Impulse");
}

TEST(numbers_and_truth_values_have_many_forms) {
  const char *masses[] = {"1e3", "1E+3", "'1000'", "\" 1000 \"", "+1000.", "01000", "!!float 1000"};
  for (size_t i = 0; i < COUNT(masses); i++) assert_as_clean_with("1000", masses[i]);
  assert_as_clean_with("0.5", ".5");
  const char *truths[] = {"yes", "On", "'true'", "1"}, *lies[] = {"no", "OFF", "'False'", "0"};
  for (size_t i = 0; i < COUNT(truths); i++) {
    assert_as_clean_with("true", truths[i]);
    assert_as_clean_with("false", lies[i]);
  }
}

TEST(lists_may_be_blocks_and_sections_may_be_empty) {
  assert_as_clean_with(" [0, 0.5, -2]", "\n      - 0\n      - 0.5\n      - -2");
  assert_as_clean_with("-2]", "-2,]");
  assert_as_clean_with("bodies:", "joints:\nexpect: []\ncamera: ~\nnotes:\nbodies:");
}

TEST(locked_axes_need_no_brackets) {
  const char *forms[] = {"[x, ry]", "x ry", "X, RY", "[x ry]"};
  for (size_t i = 0; i < COUNT(forms); i++) {
    char *text = format_text("bodies:\n- shape: ' box '\n  lock: %s", forms[i]);
    Scene *scene = accepted(text);
    assert_int_equal(scene->bodies[0].def.lock, TP_LOCK_X | TP_LOCK_RY);
    free_scene(scene);
    free(text);
  }
}

TEST(json_loads_with_tabs_and_keys_in_any_order) {
  const char *json =
      "{\n\t\"bodies\":[\n\t\t{\"position\":[0,0.5,-2],\"mass\":1000,\"shape\":\"box\","
      "\"name\":\"\\u7bb1\"},\n\t\t{\"shape\":\"box\",\"mass\":1e3,\"name\":null}\n\t],\n"
      "\t\"world\":{\"warm_start\":false,\"solver\":\"sequential-impulse\"}\n}\n\t\n";
  assert_as_clean(json, strlen(json));
}

TEST(json_escapes_beyond_the_first_plane_load) {
  Scene *scene = accepted("{\"title\": \"\\ud83c\\udfb3 \\\\ud83c\\\\udfb3\"}");
  assert_string_equal(scene->title, "🎳 \\ud83c\\udfb3");
  free_scene(scene);
}

TEST(own_keys_hide_merged_ones_and_earlier_merges_hide_later) {
  const char *text = "templates:\n"
                     "  ball: &ball {shape: sphere, radius: 2, mass: 1, density: null}\n"
                     "  crate: &crate {<<: *ball, shape: box, mass: 1000}\n"
                     "world: {solver: sequential-impulse, warm_start: no}\n"
                     "bodies:\n"
                     "  - {name: 箱, position: [0, 0.5, -2], <<: *crate}\n"
                     "  - <<: [*crate, {mass: 7}, {density: 3}]\n";
  assert_as_clean(text, strlen(text));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(line_ends_marks_and_stray_space_do_not_matter),
      cmocka_unit_test(utf_16_loads_in_both_byte_orders),
      cmocka_unit_test(letter_case_and_joiners_do_not_matter),
      cmocka_unit_test(numbers_and_truth_values_have_many_forms),
      cmocka_unit_test(lists_may_be_blocks_and_sections_may_be_empty),
      cmocka_unit_test(locked_axes_need_no_brackets),
      cmocka_unit_test(json_loads_with_tabs_and_keys_in_any_order),
      cmocka_unit_test(json_escapes_beyond_the_first_plane_load),
      cmocka_unit_test(own_keys_hide_merged_ones_and_earlier_merges_hide_later),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
