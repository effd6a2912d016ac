// Gears, pulleys, paths, breaking and `controls` in scene files and in a run.
#include "scene/scenes.h"
#include "sim/scenes.h"

#define BODIES                                                                                     \
  "bodies:\n"                                                                                      \
  "- {name: p, shape: sphere, mass: 10}\n"                                                         \
  "- {name: q, shape: sphere, mass: 10, position: [3, 0, 0]}\n"                                    \
  "- {name: r, shape: sphere, position: [6, 0, 0]}\n"

// The gear comes before its joints, and one of those has no name.
#define ROTOR                                                                                      \
  BODIES "joints:\n"                                                                               \
         "- {type: gear, joint_a: axle, joint_b: '#2', ratio: 2}\n"                                \
         "- {name: axle, type: hinge, a: p, axis: [0, 1, 0]}\n"                                    \
         "- {type: hinge, a: q, axis: [0, 1, 0]}\n"                                                \
         "- {name: thread, type: rope, a: r, anchor_b: [6, 2, 0], break_force: 8000}\n"            \
         "forces: [{name: tug, type: push, body: r, force: [0, -5000, 0], scale: 0}]\n"            \
         "controls:\n"                                                                             \
         "- {key: up, joint: axle, speed: 3, max_force: 500}\n"                                    \
         "- {key: down, joint: [axle], speed: -1, max_force: 500}\n"                               \
         "- {key: left, push: tug}\n"

enum { UP = 1, DOWN_KEY = 2, LEFT = 4 };

static void hold(Run *run, KeySet keys, int steps) {
  run_edit(run, (Edit){.kind = EDIT_KEYS, .keys = keys});
  take_steps(run, steps);
}

static tp_body_state state_at(Run *run, int slot) {
  tp_body_state state;
  assert_ok(tp_get_state(run_world(run), tp_body_at(run_world(run), slot), &state));
  return state;
}

TEST(mistakes_are_reported_with_their_line_and_cause) {
  static const char *const cases[][2] = {
      {"{type: gear, joint_a: h, joint_b: hnge}", "no joint is named 'hnge'"},
      {"{type: gear, joint_a: h, joint_b: b}", "'b' is a ball joint, and a gear needs a hinge"},
      {"{type: gear, joint_a: h, joint_b: h}", "cannot couple 'h' to itself"},
      {"{type: gear, joint_a: h}", "needs 'joint_b'"},
      {"{type: gear, joint_a: h, joint_b: k, a: p}", "a gear has no 'a'"},
      {"{type: gear, joint_a: h, joint_b: k, ratio: 0}", "a ratio must be"},
      {"{type: path, a: p, points: [[0, 0, 0]]}", "a path needs from 2"},
      {"{type: path, a: p, points: [[1, 1, 1], [1, 1, 1]]}", "different points"},
      {"{type: path, a: p, points: [[0, 0, 0], [1, 0, 0]], closed: true}", "at least 3"},
      {"{type: path, a: p}", "needs 'points'"},
      {"{type: pulley, a: p, b: q, via: [0, 5, 0]}", "a list of two points"},
      {"{type: pulley, a: p, b: q, via: [[0, 5, 0], [3, 5, 0]], ratio: -1}", "'ratio'"},
      {"{type: wheel, a: p, b: q, axis: [0, 0, 1], up: [0, 0, 2]}", "not along 'axis'"},
      {"{type: rope, a: p, b: q, break_force: -5}", "'break_force'"},
      {"\ncontrols: [{key: up, joint: b, speed: 1}]", "a ball joint, which has no motor"},
      {"\ncontrols: [{key: up, joint: h, speed: 1}]", "give this control a 'max_force'"},
      {"\ncontrols: [{key: up, joint: h, steer: 10}]", "cannot be steered"},
      {"\ncontrols: [{key: space, joint: h, max_force: 1}]", "'key' cannot be 'space'"},
      {"\ncontrols: [{key: up, speed: 1}]", "needs a 'joint'"},
      {"\ncontrols: [{key: up, push: h}]", "no push is named 'h'"},
      {"\ncontrols: [{key: up, character: p, jump: true}]", "'p' is not a character"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    bool is_control = cases[i][0][0] == '\n';
    char *text = format_text(BODIES "joints:\n- {name: h, type: hinge, a: p}\n"
                                    "- {name: k, type: slider, a: q}\n"
                                    "- {name: b, type: ball, a: r}%s%s\n",
                             is_control ? "" : "\n- ", cases[i][0]);
    assert_refused(text, "s.yaml:9:", cases[i][1]);
    free(text);
  }
}

TEST(gears_and_controls_are_saved_and_go_with_their_joints) {
  Scene *scene = accepted(ROTOR);
  char *text = written(scene);
  Scene *again = accepted(text);
  assert_memory_equal(again->joints[0].geared, ((uint32_t[]){2, 3}), 2 * sizeof(uint32_t));
  assert_int_equal(again->controls.count, 3);
  assert_near(again->controls.items[1].speed, -1, 0);
  free(text);
  free_scene(again);

  remove_scene_body(scene, 1);
  text = written(scene);
  again = accepted(text);
  assert_int_equal(again->joint_count, 2);
  assert_int_equal(again->controls.count, 1);
  free(text);
  free_scene(again);
  free_scene(scene);
}

TEST(held_keys_add_up_and_a_released_motor_coasts) {
  Run *run = run_of(ROTOR);
  hold(run, UP, 10);
  assert_near(state_at(run, 1).angular_velocity.y, -3.0 / 2, 1e-4);
  hold(run, UP | DOWN_KEY, 10);
  assert_near(state_at(run, 0).angular_velocity.y, 3 - 1, 1e-4);
  hold(run, 0, 10);
  assert_near(state_at(run, 0).angular_velocity.y, 3 - 1, 1e-4);
  hold(run, DOWN_KEY, 0); // a tap between two steps
  hold(run, 0, 10);
  assert_near(state_at(run, 0).angular_velocity.y, -1, 1e-4);
  run_destroy(run);
}

static int joints_in_view(Run *run) {
  View view = {0};
  run_view(run, &view);
  int count = 0;
  for (int i = 0; i < view.snapshot.joint_slots; i++) count += view.snapshot.joints[i].id != 0;
  view_free(&view);
  return count;
}

TEST(a_rewind_replays_the_keys_and_mends_what_they_broke) {
  Run *run = run_of(ROTOR);
  hold(run, UP, 70);
  assert_int_equal(joints_in_view(run), 4);
  hold(run, DOWN_KEY | LEFT, 20);
  assert_int_equal(joints_in_view(run), 3);
  TextList notices = run_take_notices(run);
  assert_int_equal(notices.count, 1);
  assert_non_null(strstr(notices.items[0], "thread broke"));
  free_text_list(&notices);
  uint64_t hash = tp_hash(run_world(run));

  run_seek(run, 30, NULL);
  assert_int_equal(joints_in_view(run), 4);
  take_steps(run, 60);
  assert_int_equal(tp_hash(run_world(run)), hash);

  // A key that is pressed during a replay gives the run another future.
  run_seek(run, 30, NULL);
  hold(run, DOWN_KEY, 60);
  assert_int_equal(joints_in_view(run), 4);
  assert_near(state_at(run, 0).angular_velocity.y, -1, 1e-4);
  run_destroy(run);
}

TEST(keys_walk_a_character) {
  Run *run =
      run_of("bodies:\n- {shape: plane}\n"
             "- {name: hero, shape: capsule, radius: 0.3, length: 1, position: [0, 0.8, 0],\n"
             "   character: {speed: 2}}\n"
             "controls: [{key: up, character: hero, walk: [0, 0, -1]}]\n");
  hold(run, UP, 60);
  assert_near(state_at(run, 1).velocity.z, -2, 0.02);
  hold(run, 0, 60);
  assert_near(state_at(run, 1).velocity.z, 0, 0.02);
  run_destroy(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mistakes_are_reported_with_their_line_and_cause),
      cmocka_unit_test(gears_and_controls_are_saved_and_go_with_their_joints),
      cmocka_unit_test(held_keys_add_up_and_a_released_motor_coasts),
      cmocka_unit_test(a_rewind_replays_the_keys_and_mends_what_they_broke),
      cmocka_unit_test(keys_walk_a_character),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
