// The `soft` list of a scene file: reading, overriding, measuring and saving it.
#include "physics/topple_scene.h"
#include "scene/scenes.h"

#define CURTAIN                                                                                    \
  "# A comment that saving must keep.\n"                                                           \
  "parameters: {width: 1}\n"                                                                       \
  "bodies:\n"                                                                                      \
  "  - {name: bar, shape: box, size: [1, 0.05, 0.05], mass: 30, position: [0, -0.55, 0]}\n"        \
  "soft:\n"                                                                                        \
  "  - name: curtain\n"                                                                            \
  "    type: cloth\n"                                                                              \
  "    size: [=width, 1]\n"                                                                        \
  "    cells: [4, 6]\n"                                                                            \
  "    rotation: [90, 0, 0]\n"                                                                     \
  "    young: 1e6\n"                                                                               \
  "    break_strain: 0.1\n"                                                                        \
  "    pins:\n"                                                                                    \
  "      - within: [[-9, 0.49, -1], [9, 1, 1]]\n"                                                  \
  "      - {within: [[-9, -1, -1], [9, -0.49, 1]], body: bar}\n"

#define TETRAHEDRON_CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define THREE_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\n"

static double value_of_key(const Scene *scene, const char *key) {
  SceneIndex index = index_scene(scene);
  double value = NAN;
  char *advice = NULL;
  if (!look_up_number(&index, key, &value, &advice)) fail_msg("%s: %s", key, advice);
  free_scene_index(&index);
  return value;
}

TEST(each_type_has_the_nodes_and_the_mass_of_its_form) {
  Scene *scene = accepted(
      "soft:\n"
      "- {name: rope, type: cable, from: [0, 0, 0], to: [3, 4, 0], segments: 7, radius: 0.1}\n"
      "- {name: sheet, type: cloth, size: [2, 3], cells: [4, 5], thickness: 0.01, density: 500}\n"
      "- {name: block, type: solid, size: [1, 2, 3], cells: [1, 2, 3], mass: 12}\n");
  assert_int_equal(soft_node_count(&scene->soft[0]), 8);
  assert_int_equal(soft_node_count(&scene->soft[1]), 5 * 6);
  assert_int_equal(soft_node_count(&scene->soft[2]), 2 * 3 * 4);
  assert_near(value_of_key(scene, "rope.length"), 5, 1e-6);
  assert_near(value_of_key(scene, "rope.mass"), 1000 * GLM_PI * 0.1 * 0.1 * 5, 0.01);
  assert_near(value_of_key(scene, "sheet.mass"), 500 * 2 * 3 * 0.01, 1e-3);
  assert_near(value_of_key(scene, "sheet.size.z"), 3, 0);
  assert_near(value_of_key(scene, "block.density"), 12.0 / 6, 1e-4);
  char *text = written(scene);
  assert_same_scene(scene, accepted(text));
  free(text);
}

TEST(an_error_names_its_line_and_its_cause) {
  static const char *const cases[][2] = {
      {"{type: cloth, size: [1, 1, 1]}", "needs 2 numbers with commas between, as [x, z]"},
      {"{type: cable, thickness: 1}", "a cable has no 'thickness'"},
      {"{type: clothe, size: [1, 1, 1]}", "did you mean 'cloth'"},
      {"{type: solid, radius: 1, size: 1}", "not both"},
      {"{type: solid, poisson: 0.5}", "must be from 0 to 0.49"},
      {"{type: solid, cells: 100000}", "at most 100,000 nodes"},
      {"{type: cloth, scale: 2}", "stretches the mesh of a 'file'"},
      {"{type: cloth, name: post}", "duplicate name 'post', first on line 1"},
      {"{type: cable, pins: [{within: [[1.5, -1, -1], [2, 1, 1]]}]}",
       "holds no node: the nearest is at [1, 0, 0], 0.5 m"},
      {"{type: cable, pins: [{within: [[1, 1, 1], [2, 0, 2]]}]}", "its y goes from 1 down to 0"},
      {"{type: cable, pins: [{within: [0, 0, 0]}]}", "the low and the high corner"},
      {"{type: cable, pins: [{within: [[0, 0, 0], [1, 1, 1]], body: pots}]}",
       "no body is named 'pots'"},
      {"{type: cable, segments: 2, nodes: [[0, 0, 0]]}", "has 1 entries, but the body has 3 nodes"},
      {"{type: cable, segments: 2, torn: [2]}", "must be from 0 to 1"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char *text = format_text("bodies: [{name: post, shape: box}]\nsoft:\n- %s\n", cases[i][0]);
    assert_refused(text, "s.yaml:3:", cases[i][1]);
    free(text);
  }
}

TEST(a_soft_body_is_refused_where_it_has_no_meaning) {
  static const char *const cases[][2] = {
      {"joints: [{type: ball, a: rope}]", "'rope' is a soft body"},
      {"expect: [{body: rope, at: 1, tilt: 0}]", "'tilt' is not measured of a soft body"},
      {"expect: [{body: post, at: 1, strain: 0}]", "'strain' is not measured of a rigid body"},
      {"expect: [{body: post, node: 1, at: 1, y: 0}]", "only a soft body has nodes"},
      {"expect: [{body: rope, node: 21, at: 1, y: 0}]", "its nodes are 0 to 20"},
      {"expect: [{body: rope, at: {impact: 1}, y: 0}]", "give a time in seconds"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char *text = format_text(
        "bodies: [{name: post, shape: box}]\nsoft: [{name: rope, type: cable}]\n%s\n", cases[i][0]);
    assert_refused(text, "s.yaml:3:", cases[i][1]);
    free(text);
  }
}

TEST(an_override_follows_the_form_that_the_type_gives_a_key) {
  const char *text = "soft: [{name: sheet, type: cloth}, {name: block, type: solid, cells: 2}]";
  char *set[] = {"sheet.size.z=3", "sheet.cells=2,3", "block.cells.z=5", "block.young==2*1000"};
  Diagnostics diagnostics = {0};
  LoadOptions options = {.set = {set, COUNT(set), true}};
  Scene *scene = must_be_loaded(parse_scene(text, strlen(text), "s.yaml", &options, &diagnostics),
                                &diagnostics);
  assert_same_scene(scene,
                    accepted("soft: [{name: sheet, type: cloth, size: [1, 3], cells: [2, 3]},"
                             " {name: block, type: solid, cells: [2, 2, 5], young: 2000}]"));
}

static void a_mesh_file_gives_a_form_and_must_be_closed_for_a_volume(void **state) {
  put_file(path_in(state, "closed.obj"), TETRAHEDRON_CORNERS THREE_FACES "f 2 3 4\n");
  put_file(path_in(state, "open.obj"), TETRAHEDRON_CORNERS THREE_FACES);
  Path path = path_in(state, "scene.yaml");
  put_file(path, "soft:\n- {name: tent, type: cloth, file: open.obj, scale: 2}\n"
                 "- {name: bag, type: balloon, file: closed.obj, position: [5, 0, 0]}\n");
  tp_scene *loaded = tp_load_scene(path.text);
  assert_string_equal(tp_scene_messages(loaded), "");
  tp_soft_state tent, bag;
  assert_ok(tp_get_soft_state(tp_scene_world(loaded), tp_scene_soft(loaded, "tent"), &tent));
  assert_ok(tp_get_soft_state(tp_scene_world(loaded), tp_scene_soft(loaded, "bag"), &bag));
  assert_near(tent.mass, 1000 * 0.001 * 3 * (2 * 2 / 2.0), 1e-3);
  assert_near(bag.volume, 1 / 6.0, 1e-5);
  assert_int_equal(tp_scene_soft(loaded, "none").generation, 0);
  tp_destroy_scene(loaded);

  Scene *scene = opened(path.text);
  assert_true(save_scene(scene, path.text, NULL));
  assert_same_scene(scene, opened(path.text));

  put_file(path, "soft:\n- {type: balloon, file: open.obj}\n");
  loaded = tp_load_scene(path.text);
  assert_non_null(strstr(tp_scene_messages(loaded),
                         "scene.yaml:2:25: the mesh of a solid or a balloon must be closed"));
  tp_destroy_scene(loaded);
}

TEST(a_falling_body_is_measured_at_its_centre_of_mass_or_at_a_node) {
  Scene *scene = accepted(
      "soft: [{name: rope, type: cable, from: [0, 5, 0], to: [2, 5, 0], mass: 3}]\n"
      "expect:\n"
      "- {body: rope, at: 0.5, x: 1, y: =5 - 9.81 / 8, ay: -9.81, momentum: =3 * 9.81 / 2}\n"
      "- {body: rope, node: 5, at: 0.5, x: 0.5, vy: =-9.81 / 2}\n");
  SceneIndex index = index_scene(scene);
  for (int i = 0; i < scene->expectation_count; i++) {
    tp_world *world = build_world(scene, NULL, NULL);
    Expectation expectation = scene->expectations[i];
    Subject subject;
    assert_null(start_measuring(&index, world, &expectation, &subject));
    SampleAccumulator samples = {0};
    for (; !samples.done; tp_step(world)) accumulate_sample(&samples, &expectation, world, subject);
    assert_near(samples.value, expectation.expected, expectation.within);
    tp_destroy_world(world);
  }
  free_scene_index(&index);
  free_scene(scene);
}

static void a_body_saved_in_mid_run_keeps_its_nodes_tears_and_pins(void **state) {
  Path path = path_in(state, "saved.yaml");
  put_file(path, CURTAIN);
  Scene *scene = opened(path.text);
  SceneHandles handles;
  tp_world *first = build_world(scene, &handles, NULL);
  for (int step = 0; step < 30; step++) assert_ok(tp_step(first));
  capture_world(scene, first, &handles);
  Diagnostics diagnostics = {0};
  assert_true(save_scene(scene, path.text, &diagnostics));
  assert_int_equal(diagnostics.count, 0);

  Scene *saved = opened(path.text);
  assert_true(strstr(saved->source, "# A comment") && strstr(saved->source, "size: [=width, 1]"));
  tp_world *second = build_world(saved, NULL, NULL);
  tp_soft a = tp_soft_at(first, 0), b = tp_soft_at(second, 0);
  tp_soft_nodes before = tp_get_soft_nodes(first, a), after = tp_get_soft_nodes(second, b);
  assert_memory_equal(before.positions, after.positions, before.count * sizeof(vec3s));
  for (int i = 0; i < before.count; i++)
    assert_near_vector(before.velocities[i], after.velocities[i], 1e-6);
  int torn = tp_get_torn_elements(first, a, NULL, 0);
  assert_true(torn > 0);
  assert_int_equal(tp_get_torn_elements(second, b, NULL, 0), torn);
  assert_int_equal(tp_get_soft_pins(second, b, NULL, 0), 2 * 5);
  tp_destroy_world(first);
  tp_destroy_world(second);
  free_scene_handles(&handles);
  assert_same_scene(scene, saved);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_type_has_the_nodes_and_the_mass_of_its_form),
      cmocka_unit_test(an_error_names_its_line_and_its_cause),
      cmocka_unit_test(a_soft_body_is_refused_where_it_has_no_meaning),
      cmocka_unit_test(an_override_follows_the_form_that_the_type_gives_a_key),
      IN_FOLDER(a_mesh_file_gives_a_form_and_must_be_closed_for_a_volume),
      cmocka_unit_test(a_falling_body_is_measured_at_its_centre_of_mass_or_at_a_node),
      IN_FOLDER(a_body_saved_in_mid_run_keeps_its_nodes_tears_and_pins),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
