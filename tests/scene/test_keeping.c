// Saving keeps what a person wrote, and changes only the values that have changed.
#include "scene/scenes.h"

#include "support/random.h"

#define HEAD                                                                                       \
  "# A lab sheet\n"                                                                                \
  "parameters:\n  e: {value: 0.8, min: 0, max: 1} # élan\n  h: 5\n"                               \
  "templates:\n  - &ball {shape: sphere, restitution: =e}\n"                                       \
  "bodies:\n"
#define FIRST "  # dropped\n  - {name: a, <<: *ball, position: [0, =h + 0.5, 0]} # the first\n"
#define SECOND "  - name: b\n    <<: *ball\n    mass: 2 # kg\n"
#define EXPECT "expect:\n  - {body: b, at: 1, y: =b.mass}\n"
#define SHEET HEAD FIRST SECOND EXPECT

// Fails unless the person's text could be kept.
static char *kept(const Scene *scene) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  bool merged = write_scene_as_written(scene, ".", out);
  fclose(out);
  if (!merged) fail_msg("%s was written afresh as:\n%s", scene->path, text);
  return text;
}

// Frees the scene.
static void assert_kept_as(Scene *scene, const char *expected) {
  char *text = kept(scene);
  assert_string_equal(text, expected);
  free(text);
  free_scene(scene);
}

TEST(an_unchanged_scene_is_saved_as_it_was_written) { assert_kept_as(accepted(SHEET), SHEET); }

TEST(a_file_in_utf16_with_crlf_keeps_its_comments) {
  const char text[] = "\xff\xfe#\0\xe9\0\r\0\n\0t\0i\0t\0l\0e\0:\0 \0A\0";
  assert_kept_as(parse_scene(text, sizeof text - 1, "s.yaml", NULL, NULL), "#é\ntitle: A\n");
}

TEST(an_edit_changes_only_its_own_number) {
  Scene *scene = accepted(SHEET);
  scene->bodies[0].def.position.x = 1e-5f;
  scene->bodies[1].def.mass = 3;
  scene->bodies[1].def.restitution = 0;
  assert_kept_as(scene, HEAD "  # dropped\n  - {name: a, <<: *ball, position: [1.0e-05, =h + 0.5, "
                             "0]} # the first\n  - name: b\n    <<: *ball\n    mass: 3 # kg\n"
                             "    restitution: null\n" EXPECT);
}

TEST(a_new_value_of_a_parameter_leaves_its_expressions_alone) {
  LoadOptions options = {0};
  add_text(&options.set, "parameters.e=0.5");
  char *expected = copy_text(SHEET);
  strstr(expected, "0.8")[2] = '5';
  assert_kept_as(parse_scene(SHEET, strlen(SHEET), "s.yaml", &options, NULL), expected);
  free(expected);
  free_text_list(&options.set);
}

#define LAKE "forces:\n  - {name: lake, type: water, level: =h} # deep\n"
#define HAND "  - {name: hand, type: push, body: b, force: [=e, 0, 0]}\n"

TEST(forces_are_edited_added_and_removed_in_place) {
  Scene *scene = accepted(HEAD FIRST SECOND LAKE HAND);
  scene->forces.items[1].def.force.y = 2;
  SceneForce air = {.def = tp_default_force(TP_AIR)};
  air.def.flow.x = 3;
  add_force(&scene->forces, &air);
  assert_kept_as(scene,
                 HEAD FIRST SECOND LAKE "  - {name: hand, type: push, body: b, force: [=e, 2, 0]}\n"
                                        "  - {type: air, wind: [3, 0, 0]}\n");

  scene = accepted(HEAD FIRST SECOND LAKE HAND);
  remove_scene_body(scene, scene->bodies[1].id);
  assert_kept_as(scene, HEAD FIRST LAKE "# kg\n");
}

TEST(a_push_carries_on_in_a_scene_that_was_saved_in_mid_run) {
  Scene *scene = accepted("bodies: [{shape: sphere, mass: 1}]\n"
                          "forces: [{type: push, force: [5, 0, 0], frequency: 0.7, until: 0.8}]");
  SceneHandles handles;
  tp_world *world = build_world(scene, &handles, NULL);
  for (int i = 0; i < 20; i++) tp_step(world);
  capture_world(scene, world, &handles);
  char *text = kept(scene);
  Scene *saved = accepted(text);
  tp_world *resumed = build_world(saved, NULL, NULL);
  for (int i = 0; i < 40; i++) tp_step(resumed);
  tp_body_state end;
  assert_ok(tp_get_state(resumed, tp_body_at(resumed, 0), &end));
  double w = 2 * acos(-1) * 0.7;
  assert_near(end.velocity.x, 5 * sin(w * 0.8) / w, 1e-5);
  tp_destroy_world(world);
  tp_destroy_world(resumed);
  free_scene_handles(&handles);
  free_scene(scene);
  free_scene(saved);
  free(text);
}

TEST(a_force_is_set_and_read_by_its_name) {
  const char *text = HEAD FIRST SECOND LAKE HAND
      "expect: [{body: a, at: 1, y: =lake.density + lake.level + hand.force.x + a.drag}]";
  LoadOptions options = {0};
  add_text(&options.set, "lake.density=800");
  Diagnostics diagnostics = {0};
  Scene *scene = must_be_loaded(parse_scene(text, strlen(text), "s.yaml", &options, &diagnostics),
                                &diagnostics);
  assert_near(scene->expectations[0].expected, 800 + 5 + 0.8 + 0.47, 1e-4);
  free_scene(scene);
  free_text_list(&options.set);
}

TEST(comments_and_expectations_outlive_their_body) {
  Scene *scene = accepted(SHEET);
  remove_scene_body(scene, scene->bodies[1].id);
  assert_kept_as(scene, HEAD FIRST "expect:\n# kg\n# - {body: b, at: 1, y: =b.mass}\n");
}

TEST(an_alias_outlives_the_body_that_has_its_anchor) {
  Scene *scene = accepted(HEAD "  - &a {name: a, shape: box, mass: =h}\n  - {<<: *a, name: b}\n");
  remove_scene_body(scene, scene->bodies[0].id);
  assert_kept_as(scene, HEAD "  - {<<: {name: a, shape: box, mass: =h}, name: b}\n");
}

TEST(the_copies_of_a_repeat_keep_their_expressions_and_joints) {
  Scene *scene = accepted(HEAD "  - {name: c, <<: *ball, mass: =h, repeat: {count: [3, 1, 1], "
                               "step: 2, join: {type: ball}}}\n");
  scene->bodies[2].def.friction = 0;
  char *text = kept(scene);
  assert_non_null(strstr(text, "{name: c.2, <<: *ball, mass: =h"));
  assert_same_scene(scene, accepted(text));
  free(text);
}

static void make_any_edit(Random *random, Scene *scene) {
  SceneBody *body = &scene->bodies[below(random, scene->body_count)];
  SceneBody added = default_scene_body(TP_CAPSULE);
  int edit = below(random, 7);
  if (edit == 0) body->def.position.y += 0.25f;
  if (edit == 1) body->def.rotation = any_rotation(random);
  if (edit == 2) body->def.friction = one_in(random, 2) ? 0.6f : 0.25f;
  if (edit == 3) add_scene_body(scene, &added);
  if (edit == 4 && scene->body_count > 1) remove_scene_body(scene, body->id);
  if (edit == 5) scene->camera.position.x += 1;
  if (edit == 6) scene->settings.rate = one_in(random, 2) ? 60 : 90;
  free_scene_body(&added);
}

TEST(bundled_scenes_keep_their_text_through_any_edits) {
  TextList names = bundled_scene_names();
  for (int i = 0; i < names.count; i++) {
    Random random = {8 + strlen(names.items[i])}; // A new scene leaves the others' edits alone.
    Scene *scene = opened(names.items[i]);
    for (int edits = 0; edits < 5 && scene->body_count < 100; edits++) {
      make_any_edit(&random, scene);
      char *text = kept(scene);
      Scene *again = accepted(text);
      assert_int_equal(again->body_count, scene->body_count);
      assert_int_equal(again->joint_count, scene->joint_count);
      assert_int_equal(again->parameters.count, scene->parameters.count);
      free_scene(again);
      free(text);
    }
    free_scene(scene);
  }
  free_text_list(&names);
}

TEST(a_text_that_a_hash_sign_cuts_short_gets_a_warning) {
  const char *text = "title: A #3\nnotes: B # a comment\nworld: {rate: 30} #Hz\n";
  Diagnostics diagnostics = {0};
  free_scene(parse_scene(text, strlen(text), "s.yaml", NULL, &diagnostics));
  assert_one_diagnostic(&diagnostics, "s.yaml:1:8: warning", "'#3' is a comment");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_unchanged_scene_is_saved_as_it_was_written),
      cmocka_unit_test(a_file_in_utf16_with_crlf_keeps_its_comments),
      cmocka_unit_test(an_edit_changes_only_its_own_number),
      cmocka_unit_test(a_new_value_of_a_parameter_leaves_its_expressions_alone),
      cmocka_unit_test(forces_are_edited_added_and_removed_in_place),
      cmocka_unit_test(a_push_carries_on_in_a_scene_that_was_saved_in_mid_run),
      cmocka_unit_test(a_force_is_set_and_read_by_its_name),
      cmocka_unit_test(comments_and_expectations_outlive_their_body),
      cmocka_unit_test(an_alias_outlives_the_body_that_has_its_anchor),
      cmocka_unit_test(the_copies_of_a_repeat_keep_their_expressions_and_joints),
      cmocka_unit_test(bundled_scenes_keep_their_text_through_any_edits),
      cmocka_unit_test(a_text_that_a_hash_sign_cuts_short_gets_a_warning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
