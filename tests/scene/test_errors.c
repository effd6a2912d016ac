// An invalid file gets one message for each error, with its location and its cause.
#include "scene/scenes.h"

#define BOX "bodies:\n  - shape: box\n    "
#define PAIR "bodies: [{name: a, shape: box}, {name: ball, shape: sphere}]\n"

typedef struct Fault {
  const char *text, *place, *words;
} Fault;

static void assert_faults(const Fault *faults, size_t count) {
  for (size_t i = 0; i < count; i++) {
    char *start = format_text("s.yaml:%s", faults[i].place);
    assert_refused(faults[i].text, start, faults[i].words);
    free(start);
  }
}

TEST(misspelt_keys_and_words_get_the_nearest) {
  const Fault faults[] = {
      {BOX "postion: [0, 1, 0]", "3:5:", "did you mean 'position'?"},
      {BOX "pos: [0, 1, 0]", "3:5:", "did you mean 'position'?"},
      {BOX "colour: red", "3:5:", "did you mean 'color'?"},
      {BOX "bounciness: 1", "3:5:", "did you mean 'restitution'?"},
      {BOX "color: purpel", "3:12:", "did you mean 'purple'?"},
      {BOX "solver: pgs", "3:5:", "belongs to `world`"},
      {BOX "radius: 1", "3:5:", "a box has no 'radius'; it takes size"},
      {"bodies: [{shpae: box}]", "1:11:", "did you mean 'shape'?"},
      {"bodies: [{shape: spehre, radius: 1}]", "1:18:", "did you mean 'sphere'?"},
      {"bodies: [{shape: cube}]", "1:18:", "did you mean 'box'?"},
      {"bodies: [{mass: 1}]", "1:10:", "needs 'shape'"},
      {"world: {solver: quick}", "1:17:", "use soft-step, sequential-impulse"},
      {"world: {sleep: maybe}", "1:16:", "true or false"},
      {"view: {overlays: [contact]}", "1:19:", "did you mean 'contacts'?"},
      {"view: {graphs: [vx agianst x]}", "1:16:", "then perhaps 'against'"},
      {"view: {graphs: [hight]}", "1:16:", "'hight' is not a quantity"},
      {"view: {graphs: ['y = 5 - t^']}", "1:16:", "in the graph 'y = 5 - t^'"},
      {"parameters: {height: 1}\nview: {graphs: [y = hieght]}", "2:16:", "'height'"},
      {"view: {compare: [solvr=pgs]}", "1:17:", "did you mean 'solver'?"}};
  assert_faults(faults, COUNT(faults));
}

TEST(impossible_forces_are_refused) {
  const Fault faults[] = {
      {"forces: [{type: water, density: -1}]", "1:33:", "'density'"},
      {"forces: [{type: watre}]", "1:17:", "did you mean 'water'?"},
      {"forces: [{gm: 1}]", "1:10:", "needs 'type'"},
      {"forces: [{type: air, level: 1}]",
       "1:22:", "a force of type air has no 'level'; it takes density"},
      {"forces: [{type: push, from: 2, until: 1}]", "1:39:", "before 'from'"},
      {PAIR "forces: [{type: push, body: bal}]", "2:29:", "did you mean 'ball'?"},
      {"forces: [{type: air, name: a}, {type: air, name: a}]", "1:50:", "duplicate name"},
      {BOX "drag: -1", "3:11:", "'drag'"}};
  assert_faults(faults, COUNT(faults));
}

TEST(duplicates_name_the_first) {
  const Fault faults[] = {
      {BOX "mass: 1\n    Mass: 2", "4:5:", "duplicate key 'mass', first on line 3"},
      {"bodies: []\nbodies: []", "2:1:", "duplicate key 'bodies'"},
      {BOX "name: a\n  - {name: a, shape: box}", "4:12:", "duplicate name 'a', first on line 2"},
      {BOX "name: a.1\n  - {name: a, shape: box, repeat: {count: [3, 1, 1], step: 1}}",
       "4:12:", "duplicate name 'a.1'"},
      {"bodies: [{shape: box}, {name: '#0', shape: box}]", "1:24:", "duplicate name '#0'"},
      {BOX "mass: 1\n    density: 2", "4:5:", "not both"},
      {BOX "rotation: [0, 0, 0]\n    quaternion: [0, 0, 0, 1]", "4:5:", "not both"}};
  assert_faults(faults, COUNT(faults));
}

TEST(slips_of_syntax_are_named) {
  const Fault faults[] = {
      {"bodies:\n\t- shape: box", "2:1:", "tab"},
      {"bodies:\n  - shape: box\n\tmass: 1", "3:1:", "tab"},
      {BOX "mass:1", "3:9:", "write 'mass: 1'"},
      {BOX "mass:1\n    friction: 0", "3:9:", "write 'mass: 1'"},
      {"bodies:\n  - mass:1\n    shape: box", "2:9:", "write 'mass: 1'"},
      {"bodies: [{shape: box, mass:1}]", "1:23:", "write 'mass: 1'"},
      {"world:\n  rate:120", "2:3:", "write 'rate: 120'"},
      {BOX "color: #ff8800", "3:", "unquoted #"},
      {"bodies:\n  - {shape: box, color: #ff8800}\n  - {shape: box}", "2:25:", "unquoted #"},
      {BOX "position: [0, 1, 0\n    mass: 1", "4:", "starts on line 3; close each ["},
      {"title:\u00a0Balls\nbodies: []", "1:7:", "no-break space"},
      {"```yaml\nbodies: []\n```", "1:1:", "remove it"},
      {"{\n  // the floor\n  \"bodies\": []\n}", "2:3:", "starts with #"},
      {"title: Lesson 1: balls", "1:16:", "in quotes"},
      {"title: caf\xe9\n", "1:", "UTF-8"},
      {"title: !!python/object x", "1:8:", "tag"},
      {"title: \"a\\0b\"", "1:8:", "\\0"},
      {"bodies: &a [*a]", "1:13:", "inside its own anchor"},
      {"title: a\n---\ntitle: b", "3:1:", "second scene"},
      {"# nothing\n", "1:1:", "empty"},
      {"- shape: box", "1:1:", "'bodies: ...'"},
      {"bodies:\n  shape: box", "2:3:", "start each entry with '- '"}};
  assert_faults(faults, COUNT(faults));
}

TEST(mistyped_numbers_are_named) {
  const Fault faults[] = {
      {BOX "mass: 1,5", "3:11:", "decimal comma"},
      {"bodies: [{shape: box, mass: 1,5}]", "1:31:", "decimal comma"},
      {BOX "position: [0, 0,5, 0]", "3:15:", "decimal comma"},
      {BOX "mass: 2 kg", "3:11:", "unit after the number; write the number alone, in kg"},
      {BOX "rotation: [30°, 0, 0]", "3:16:", "in degrees"},
      {BOX "position: [0, 1]", "3:15:", "needs 3 numbers"},
      {BOX "position: 0, 1, 0", "3:15:", "square brackets"},
      {BOX "position: [0, −1, 0]", "3:19:", "dash"},
      {BOX "mass: 0x10", "3:11:", "needs a number"},
      {BOX "mass:", "3:", "no value"},
      {BOX "friction: 50%", "3:15:", "percentage"},
      {BOX "mass: .nan", "3:11:", "finite"},
      {BOX "mass: -inf", "3:11:", "finite"},
      {BOX "mass: 1e999", "3:11:", "finite"},
      {BOX "restitution: 1.5", "3:18:", "from 0 to 1"},
      {BOX "group: 32", "3:12:", "from 0 to 31"},
      {BOX "quaternion: [0, 0, 0, 0]", "3:17:", "no rotation"},
      {"world: {substeps: 2.5}", "1:19:", "whole number"},
      {"version: 2\nsoft_bodies: []", "1:10:", "newer Topple"}};
  assert_faults(faults, COUNT(faults));
}

TEST(impossible_bodies_are_refused) {
  const Fault faults[] = {
      {"bodies: [{shape: hull, points: [[0,0,0], [1,0,0], [0,1,0], [1,1,0]]}]",
       "1:32:", "one plane"},
      {"bodies: [{shape: hull}]", "1:10:", "needs 'points'"},
      {"bodies: [{shape: hull, points: 3}]", "1:32:", "is a list"},
      {"bodies: [{shape: mesh, file: gone.obj}]", "1:30:", "gone.obj"},
      {"bodies: [{shape: mesh, vertices: [[0,0,0], [0,0,1], [1,0,0]], triangles: [[1,2,3]]}]",
       "1:75:", "counted from 0"},
      {"bodies: [{shape: mesh, type: dynamic, file: 'bundled:meshes/bowl.obj'}]",
       "1:10:", "must not be dynamic"},
      {"bodies: [{shape: compound, parts: [{shape: plane}]}]", "1:44:", "convex"},
      {"bodies: [{shape: compound, parts: []}]", "1:35:", "at least one part"},
      {BOX "type: dynamic\n    mass: 0", "4:11:", "0 means static"},
      {BOX "repeat: {count: [1, 5, 1]}", "3:13:", "along y would all be in one place"},
      {BOX "relative_to: b\n  - {name: b, shape: box}", "3:18:", "earlier body"}};
  assert_faults(faults, COUNT(faults));
}

TEST(impossible_joints_and_expectations_are_refused) {
  const Fault faults[] = {
      {PAIR "joints: [{type: ball, a: bal}]", "2:26:", "did you mean 'ball'?"},
      {BOX "name: c\n    repeat: {count: 5}\njoints: [{type: ball, a: c.4}]", "4:21:", "3 numbers"},
      {PAIR "joints: [{type: ball, a: a, b: a}]", "2:32:", "to itself"},
      {PAIR "joints: [{type: hinge, a: a, axis: [0, 0, 0]}]", "2:36:", "zero"},
      {PAIR "joints: [{type: hinge, a: a, limits: [9, 1]}]", "2:38:", "[low, high]"},
      {PAIR "joints: [{type: hinge, a: a, motor: {speed: 1}}]", "2:37:", "needs 'max_force'"},
      {PAIR "joints: [{type: ball, a: a, limits: [0, 1]}]", "2:29:", "has no 'limits'"},
      {PAIR "joints: [{type: rope, a: a}]", "2:10:", "'anchor_b'"},
      {PAIR "joints:\n- type: ball\n  a: a\n  b: #1", "5:", "starts with #"},
      {PAIR "expect: [{body: Ball, at: 1, y: 0}]", "2:17:", "did you mean 'ball'?"},
      {PAIR "expect: [{body: a, y: 0}]", "2:10:", "needs 'at'"},
      {PAIR "expect: [{body: a, at: 1}]", "2:10:", "needs a quantity"},
      {PAIR "expect: [{at: 1, y: 0}]", "2:21:", "name one with 'body'"},
      {PAIR "expect: [{from: 2, at: 1, energy: 0}]", "2:17:", "later than"}};
  assert_faults(faults, COUNT(faults));
}

TEST(all_faults_are_told_in_order_of_line) {
  const char *text = "joints: [{type: hinj, a: a}]\n"
                     "bodies:\n"
                     "  - {name: a, shape: box, mass: -1}\n"
                     "  - {shape: sphere, raduis: 1}\n"
                     "world: {rate: fast}\n";
  Diagnostics diagnostics = {0};
  assert_null(parse_scene(text, strlen(text), "s.yaml", NULL, &diagnostics));
  const int lines[] = {1, 3, 4, 5};
  assert_int_equal(diagnostics.count, COUNT(lines));
  for (int i = 0; i < 4; i++) assert_int_equal(diagnostics.items[i].line, lines[i]);
  free_diagnostics(&diagnostics);
}

TEST(a_message_cannot_steer_the_terminal) {
  assert_refused("\"\\e[2J\\u009b\": 1", "s.yaml:1:1:", "'\\x1b[2J\\x9b'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(misspelt_keys_and_words_get_the_nearest),
      cmocka_unit_test(duplicates_name_the_first),
      cmocka_unit_test(slips_of_syntax_are_named),
      cmocka_unit_test(mistyped_numbers_are_named),
      cmocka_unit_test(impossible_bodies_are_refused),
      cmocka_unit_test(impossible_joints_and_expectations_are_refused),
      cmocka_unit_test(impossible_forces_are_refused),
      cmocka_unit_test(all_faults_are_told_in_order_of_line),
      cmocka_unit_test(a_message_cannot_steer_the_terminal),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
