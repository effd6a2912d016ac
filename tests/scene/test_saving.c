// Saving loses nothing, leaves out defaults, and never harms the old file.
#include "scene/scenes.h"

#include "scene/keys/fields.h"
#include "scene/model/geometry_asset.h"
#include "support/random.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static Scene *reloaded(const Scene *scene) {
  char *text = written(scene);
  Scene *again = accepted(text);
  free(text);
  return again;
}

static void assert_written_as(const Scene *scene, const char *expected) {
  char *text = written(scene);
  assert_string_equal(text, expected);
  free(text);
}

static bool is_written(const Scene *scene, const char *words) {
  char *text = written(scene);
  bool found = strstr(text, words);
  free(text);
  return found;
}

TEST(a_tidy_file_is_written_back_as_it_is) {
  const char *text =
      "version: 1\n"
      "title: \"Lesson 1: balls\"\n"
      "notes: |\n  First line.\n\n    Indented.\n"
      "world: {rate: 120, sleep: false}\n"
      "camera: {position: [8, 5, 12], target: [0, 2, 0]}\n"
      "view: {overlays: [contacts], paused: true}\n"
      "bodies:\n"
      "  - {name: ramp, type: static, shape: box, size: [4, 0.1, 2], rotation: [0, 0, -20]}\n"
      "  - {name: c, shape: sphere, relative_to: ramp, position: [0, 0.55, 0], color: red, "
      "repeat: {count: [1, 5, 1], step: [0, 1, 0], jitter: 0.01}}\n"
      "joints:\n"
      "  - {type: hinge, a: c.0, frame_a: {position: [0, 1, 0]}, frame_b: {position: [0, 0, 0], "
      "rotation: [0, -90, 0]}, limits: [-30, 100], motor: {speed: 2, max_force: 5}}\n"
      "expect:\n"
      "  - {body: c.4, measure: max, at: 5, y: 4.5, within: 0.02}\n"
      "  - {body: c.4, at: 1, speed: 6.2}\n"
      "  - {at: 1, set: [rate=10], energy: {at_most: 3}}\n"
      "lesson:\n  source: src/physics/world/step.c\n  steps:\n"
      "    - title: See\n      text: |-\n        One\n        Two\n      restart: true\n";
  Scene *scene = accepted(text);
  assert_written_as(scene, text);
  free_scene(scene);
}

static void randomise(Random *random, const FieldTable *table, int kind, void *record) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    if (!field_is_editable(field, kind) || field->type == FIELD_CHOICE || one_in(random, 3))
      continue;
    if (field->type == FIELD_RECORD)
      randomise(random, field->table, -1, (char *)record + field->offset);
    if (field_number_count(field) == 0) continue;
    FieldValue value = {.unset = one_in(random, 4)};
    for (int i = 0; i < 4; i++) value.numbers[i] = log_uniform(random, 0.1f, 30);
    if (field->low < 0 && one_in(random, 2)) value.numbers[0] *= -1;
    if (field->type == FIELD_BOOL) value.numbers[0] = below(random, 2);
    set_field(field, record, value);
  }
}

static Scene *random_scene(Random *random) {
  Scene *scene = create_scene();
  randomise(random, &world_fields, -1, &scene->settings);
  for (int i = 0; i < 4; i++) {
    SceneBody body = default_scene_body(below(random, TP_HULL));
    randomise(random, &body_fields, (int)body.shape.type, &body);
    if (one_in(random, 2)) body.def.rotation = any_rotation(random);
    assert_ok(refresh_scene_body(&body));
    add_scene_body(scene, &body);
    SceneJoint joint = default_scene_joint(below(random, TP_JOINT_TYPES));
    if (joint.def.type == TP_GEAR) continue; // It would need two hinges.
    const vec3s points[] = {any_point(random, 5), {{9, 0, 0}}, {{0, 9, 0}}};
    if (joint.def.type == TP_PATH) assert_ok(tp_create_path(points, 3, &joint.spec.path));
    if (joint.def.type == TP_PULLEY) memcpy(joint.spec.via, points, sizeof joint.spec.via);
    randomise(random, &joint_fields, (int)joint.def.type, &joint);
    if (joint.def.length == TP_AUTO) joint.def.length = 1;
    joint.a = i + 1;
    joint.b = i;
    add_scene_joint(scene, &joint);
    free_scene_joint(&joint);
  }
  return scene;
}

static uint64_t hash_after_steps(const Scene *scene) {
  tp_world *world = build_world(scene, NULL, NULL);
  assert_non_null(world);
  for (int i = 0; i < 3; i++) assert_ok(tp_step(world));
  uint64_t hash = tp_hash(world);
  tp_destroy_world(world);
  return hash;
}

TEST(any_edit_survives_saving_to_the_bit) {
  Random random = {5};
  for (int trial = 0; trial < 100; trial++) {
    Scene *scene = random_scene(&random), *again = reloaded(scene);
    assert_int_equal(hash_after_steps(scene), hash_after_steps(again));
    for (int i = 0; i < scene->joint_count; i++) {
      const tp_joint_def *a = &scene->joints[i].def, *b = &again->joints[i].def;
      assert_memory_equal(&a->frame_b, &b->frame_b, sizeof(vec3s));
      assert_memory_equal(&a->limits, &b->limits, sizeof a->limits);
      assert_memory_equal(a->axes, b->axes, sizeof a->axes);
    }
    assert_same_scene(scene, again);
  }
}

TEST(any_name_or_note_survives_saving) {
  const char *texts[] = {"null",         "No",           "1e3",      "#9",      "a: b",
                         "- x",          "*a",           "x ",       " x\ny",   "a\n\n",
                         "\"\\",         "é🎳",           "a\tb\r\n", "\x1b[2J", "\xc2\x85",
                         "\xe2\x80\xa8", "\xef\xbf\xbe", "a\n#b\n",  "<<",      "a\n\tb"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    Scene *scene = accepted("bodies: [{shape: box}]\njoints: [{type: ball, a: '#0'}]");
    scene->notes = copy_text(texts[i]);
    scene->bodies[0].name = copy_text(texts[i]);
    Scene *again = reloaded(scene);
    assert_string_equal(again->notes, texts[i]);
    assert_string_equal(again->bodies[0].name, texts[i]);
    assert_same_scene(scene, again);
  }
}

TEST(a_repeat_is_written_out_once_a_copy_changes) {
  Scene *scene =
      accepted("bodies: [{name: c, shape: hull, points: [[0,0,0], [1,0,0], [0,1,0], [0,0,1]], "
               "repeat: {count: [3, 1, 1], step: 2}}]\nexpect: [{body: c.2, at: 1, y: 0}]");
  assert_true(is_written(scene, "repeat"));
  scene->bodies[1].def.friction = 0;
  assert_false(is_written(scene, "repeat"));
  assert_true(is_written(scene, "points: *points1"));
  remove_scene_body(scene, scene->bodies[2].id);
  assert_true(is_written(scene, "# - {body: c.2"));
  Scene *again = reloaded(scene);
  assert_int_equal(again->body_count, 2);
  assert_near(again->bodies[1].def.friction, 0, 0);
  free_scene(scene);
  free_scene(again);
}

TEST(a_run_is_saved_where_it_got_to_and_limits_keep_their_zero) {
  Scene *scene = accepted(
      "bodies: [{name: a, shape: box, position: [2, 0, 0]}]\n"
      "joints: [{type: hinge, a: a, anchor: [0, 0, 0], axis: [0, 0, 1], limits: [-40, 0]}]");
  for (int leg = 0; leg < 2; leg++) {
    SceneHandles handles;
    tp_world *world = build_world(scene, &handles, NULL);
    for (int i = 0; i < (leg ? 200 : 20); i++) assert_ok(tp_step(world));
    capture_world(scene, world, &handles);
    assert_true(scene->bodies[0].def.position.y < -0.3f);
    Scene *again = reloaded(scene);
    free_scene(scene);
    scene = again;
    free_scene_handles(&handles);
    tp_destroy_world(world);
  }
  assert_near(scene->bodies[0].def.position.y, -2 * sin(40 * M_PI / 180), 0.02);
  free_scene(scene);
}

static int count_files(const char *folder) {
  DIR *stream = opendir(folder);
  int count = -2; // . and ..
  while (stream && readdir(stream)) count++;
  if (stream) closedir(stream);
  return count;
}

static void a_failed_save_leaves_the_old_file_and_nothing_else(void **state) {
  Path path = path_in(state, "work.yaml");
  put_file(path, "title: old\n");
  Scene *scene = opened("jenga");
  Diagnostics diagnostics = {0};
  struct rlimit defaults;
  getrlimit(RLIMIT_FSIZE, &defaults);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, defaults.rlim_max}); // as on a full disk
  bool saved = save_scene(scene, path.text, &diagnostics);
  setrlimit(RLIMIT_FSIZE, &defaults);
  assert_false(saved);
  assert_one_diagnostic(&diagnostics, path.text, "the old file is as it was");
  assert_same_scene(opened(path.text), accepted("title: old"));
  assert_int_equal(count_files(*state), 1);

  assert_false(save_scene(scene, path_in(state, "no/work.yaml").text, &diagnostics));
  assert_one_diagnostic(&diagnostics, *state, "cannot save");
  free_scene(scene);
}

static void saving_keeps_links_and_permissions(void **state) {
  Path file = path_in(state, "work.yaml"), link = path_in(state, "link.yaml");
  put_file(file, "title: old\n");
  assert_int_equal(chmod(file.text, 0640), 0);
  assert_int_equal(symlink("work.yaml", link.text), 0);
  Scene *scene = accepted("title: new");
  assert_true(save_scene(scene, link.text, NULL));
  struct stat status;
  assert_true(lstat(link.text, &status) == 0 && S_ISLNK(status.st_mode));
  assert_true(stat(file.text, &status) == 0 && (status.st_mode & 0777) == 0640);
  assert_same_scene(opened(file.text), scene);
}

static void mesh_paths_resolve_from_wherever_a_scene_is_saved(void **state) {
  const char *folders[] = {"a", "a/b", "ab"}, *paths[] = {"t.obj", "../t.obj", "../a/t.obj"};
  for (int i = 0; i < 3; i++) assert_int_equal(mkdir(path_in(state, folders[i]).text, 0777), 0);
  put_file(path_in(state, "a/t.obj"), "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  put_file(path_in(state, "s.yaml"), "bodies: [{shape: mesh, file: a\\t.obj}]");
  Scene *scene = opened(path_in(state, "s.yaml").text);
  for (int i = 0; i < 3; i++) {
    Path saved = path_in(state, folders[i]);
    char *text = NULL, *path = format_text("%s/saved.yaml", saved.text);
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write_scene(scene, saved.text, out);
    fclose(out);
    assert_non_null(strstr(text, paths[i]));
    assert_null(strstr(text, "scratch"));
    assert_true(save_scene(scene, path, NULL));
    assert_same_scene(opened(path), copy_scene(scene));
    free(path);
    free(text);
  }
  free_scene(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tidy_file_is_written_back_as_it_is),
      cmocka_unit_test(any_edit_survives_saving_to_the_bit),
      cmocka_unit_test(any_name_or_note_survives_saving),
      cmocka_unit_test(a_repeat_is_written_out_once_a_copy_changes),
      cmocka_unit_test(a_run_is_saved_where_it_got_to_and_limits_keep_their_zero),
      IN_FOLDER(a_failed_save_leaves_the_old_file_and_nothing_else),
      IN_FOLDER(saving_keeps_links_and_permissions),
      IN_FOLDER(mesh_paths_resolve_from_wherever_a_scene_is_saved),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
