// Parameters, expressions, and expectations that follow the scene.
#include "scene/scenes.h"

#include "base/expression.h"
#include "base/memory.h"
#include "support/random.h"

#define BOUNCE                                                                                     \
  "parameters:\n  e: {value: 0.8, min: 0, max: 1}\n  h: 5\n"                                       \
  "bodies:\n  - {name: ground, shape: plane}\n"                                                    \
  "  - {name: ball, shape: sphere, position: [0, =h + 0.5, 0], restitution: =e}\n"

static double value_of(const char *text) {
  double value;
  char *error = evaluate_expression(text, NULL, NULL, &value);
  if (error) fail_msg("%s: %s", text, error);
  return value;
}

static Scene *with_override(const char *text, const char *assignment, Diagnostics *diagnostics) {
  LoadOptions options = {0};
  add_text(&options.set, assignment);
  Scene *scene = parse_scene(text, strlen(text), "s.yaml", &options, diagnostics);
  free_text_list(&options.set);
  return scene;
}

static double key_value(const Scene *scene, const char *expression) {
  SceneIndex index = index_scene(scene);
  double value;
  char *error = evaluate_expression(expression, look_up_number, &index, &value);
  if (error) fail_msg("%s: %s", expression, error);
  free_scene_index(&index);
  return value;
}

// Runs the scene until its first expectation is done.
static SampleAccumulator measure(const char *text) {
  Scene *scene = accepted(text);
  tp_world *world = build_world(scene, NULL, NULL);
  SceneIndex index = index_scene(scene);
  Subject subject;
  assert_null(start_measuring(&index, world, scene->expectations, &subject));
  SampleAccumulator accumulator = {0};
  accumulate_sample(&accumulator, scene->expectations, world, subject);
  while (!accumulator.done) {
    assert_ok(tp_step(world));
    accumulate_sample(&accumulator, scene->expectations, world, subject);
  }
  free_scene_index(&index);
  tp_destroy_world(world);
  free_scene(scene);
  return accumulator;
}

TEST(operators_bind_as_in_mathematics) {
  const struct {
    const char *text;
    double value;
  } cases[] = {{"1 + 2 * 3", 7},      {"(1 + 2) * 3", 9}, {"-2^2", -4},
               {"2^3^2", 512},        {"2^-1", 0.5},      {"8 / 4 / 2", 1},
               {"8 - 4 - 2", 2},      {"1e-3*.5", 5e-4},  {"sin(pi / 6)", 0.5},
               {"max(1, 3, 2)", 3},   {"hypot(3, 4)", 5}, {"deg(atan2(1, 1))", 45},
               {"log10(1000)", 3},    {"ln(exp(2))", 2},  {"1 < 2 and 2 <= 2", 1},
               {"1 > 2 and 3 > 2", 0}};
  for (size_t i = 0; i < COUNT(cases); i++)
    assert_near(value_of(cases[i].text), cases[i].value, 1e-12);
}

TEST(a_bad_expression_is_explained) {
  const char *cases[][2] = {{"=", "needs a number or a name"},
                            {"=2 h", "an operator"},
                            {"=(1", "not closed"},
                            {"=hh", "did you mean 'h'"},
                            {"=H", "unknown"},
                            {"=sqr(2)", "'sqrt'"},
                            {"=sin(1, 2)", "takes one"},
                            {"=1 / 0", "not a finite"},
                            {"=min(sqrt(-1), 1)", "not a finite"},
                            {"=2π", "write pi"},
                            {"=0x10", "decimal"},
                            {"=gravity.y", "only an expression in 'expect'"},
                            {"=-h", "-5 (=-h) is out of range"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char *text = format_text("parameters: {h: 5}\nbodies:\n- shape: box\n  mass: %s", cases[i][0]);
    assert_refused(text, "s.yaml:4:9:", cases[i][1]);
    free(text);
  }
  assert_refused("parameters: {a: =b, b: =a + 1}\nworld: {rate: =a}", "s.yaml:1:", "cycle");
  assert_refused("parameters: {a: 1, a: 2}", "s.yaml:1:20", "duplicate");
  assert_refused("parameters: {pi: 3}", "s.yaml:1:14", "cannot name");
  assert_refused("parameters: {a: {value: 2, min: 0, max: 1}}", "s.yaml:1:25", "at most 1");
  assert_refused(BOUNCE "expect: [{at: 1, energy: =ball.mas}]", "s.yaml:7:", "no such key");
  assert_refused(BOUNCE "expect: [{at: {impact: 1}, energy: 0}]", "s.yaml:7:", "name one with");
  assert_refused(BOUNCE "locked: [bal.mass]", "s.yaml:7:", "no key 'bal.mass'");
}

TEST(deep_nesting_is_refused_and_a_long_sum_is_not) {
  enum { LENGTH = 1000001 };
  char *text = allocate(LENGTH + 1, 1);
  for (const char *const *unit = (const char *const[]){"((", "--", "2^", NULL}; *unit; unit++) {
    for (int i = 0; i < LENGTH; i++) text[i] = (*unit)[i % 2];
    char *error = evaluate_expression(text, NULL, NULL, &(double){0});
    assert_non_null(strstr(error, "limit of 64"));
    free(error);
  }
  for (int i = 0; i < LENGTH; i++) text[i] = "1+"[i % 2];
  assert_near(value_of(text), 500001, 0);
  free(text);
}

TEST(any_mixture_of_tokens_gives_a_value_or_a_message) {
  const char *tokens[] = {"1", ".", "e",    "h",    "pi", "-", "+", "*",   "/",    "^", "(",
                          ")", ",", "max(", "sin(", "'",  " ", "<", "and", "ball", "x", "\xff"};
  Scene *scene = accepted(BOUNCE);
  SceneIndex index = index_scene(scene);
  Random random = {3};
  int valid = 0;
  for (int trial = 0; trial < 20000; trial++) {
    char *text = NULL;
    for (int left = 1 + below(&random, 8); left > 0; left--)
      append_text(&text, "%s", tokens[below(&random, COUNT(tokens))]);
    char *error = evaluate_expression(text, look_up_number, &index, &(double){0});
    valid += !error;
    if (error) assert_true(strlen(error) > 10);
    free(error);
    free(text);
  }
  assert_in_range(valid, 100, 10000);
  free_scene_index(&index);
  free_scene(scene);
}

TEST(parameters_may_come_in_any_order_however_long_their_chain) {
  char *text = NULL;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  fputs("parameters:\n", out);
  for (int i = 0; i < 20000; i++) fprintf(out, "  p%d: =p%d + 1\n", i, i + 1);
  fputs("  p20000: 0\n", out);
  fclose(out);
  Scene *scene = accepted(text);
  assert_near(key_value(scene, "p0"), 20000, 0);
  free_scene(scene);
  free(text);
}

TEST(an_expected_value_follows_an_override_and_an_edit) {
  const char *text = BOUNCE "expect: [{body: ball, at: 1, y: =ball.restitution^2 * h}]";
  const char *overrides[] = {"parameters.e=0.5", "ball.restitution==max(0, h / 10)"};
  for (size_t i = 0; i < COUNT(overrides); i++) {
    Scene *scene = with_override(text, overrides[i], NULL);
    assert_near(scene->expectations->expected, 1.25, 1e-6);
    scene->bodies[1].def.restitution = 0.2f;
    SceneIndex index = index_scene(scene);
    assert_null(compute_expectation(&index, scene->expectations));
    assert_near(scene->expectations->expected, 0.2, 1e-6);
    free_scene_index(&index);
    free_scene(scene);
  }
  Diagnostics diagnostics = {0};
  assert_null(with_override(text, "parameters.E=0.5", &diagnostics));
  assert_one_diagnostic(&diagnostics, "--set parameters.E", "no parameter is named 'E'");
}

TEST(a_key_has_the_value_that_takes_effect) {
  Scene *scene = accepted(
      "parameters: {m: 2, M: 3}\n"
      "bodies:\n- {name: upper-arm, shape: box, size: [1, 2, 3], density: 10, position: [5, 0, "
      "0]}\n"
      "- {name: my c, shape: sphere, relative_to: upper-arm, position: [0, 4, 0], lock: [x],\n"
      "   repeat: {count: [1, 3, 1], step: 2}}\n"
      "joints: [{name: j, type: hinge, a: upper-arm, limits: [-10, 30]}]");
  assert_near(key_value(scene, "M-m"), 1, 0);
  assert_near(key_value(scene, "upper-arm.mass-m"), 58, 1e-5);
  assert_near(key_value(scene, "upper-arm.gravity.y - world.gravity.y"), 0, 0);
  assert_near(key_value(scene, "'my c.position.x' + 'my c.repeat.count.y'"), 3, 0);
  assert_near(key_value(scene, "'my c.2.position.x' + 'my c.2.position.y'"), 13, 0);
  assert_near(key_value(scene, "'my c.lock.x' + 2 * solver.pgs + 4 * solver.soft-step"), 5, 0);
  assert_near(key_value(scene, "j.limits.high + j.anchor.x"), 35, 0);
  free_scene(scene);
}

TEST(impacts_give_the_times_of_a_bouncing_ball) {
  double fall = sqrt(2 * 5 / 9.81), step = 1.0 / 60;
  assert_near(measure(BOUNCE "expect: [{body: ball, at: {impact: 1}, time: 0}]").value, fall, step);
  assert_near(
      measure(BOUNCE "expect: [{body: ball, at: {impact: 2}, with: ground, time: 0}]").value,
      fall * (1 + 2 * 0.8), step);
  assert_near(measure(BOUNCE "expect: [{body: ball, measure: max, from: {impact: 2}, "
                             "at: {impact: 3}, y: 0}]")
                  .value,
              0.5 + 5 * pow(0.8, 4), 0.01);
  SampleAccumulator never =
      measure(BOUNCE "  - {name: far, shape: box, position: [9, 0.5, 0]}\n"
                     "expect: [{body: ball, at: {impact: 1, with: far}, timeout: 2, time: 0}]");
  assert_true(never.missed_impact && isnan(never.value));
}

TEST(a_falling_ball_accelerates_at_g) {
  assert_near(measure(BOUNCE "expect: [{body: ball, at: 0.5, ay: 0}]").value, -9.81, 1e-3);
  assert_near(measure(BOUNCE "expect: [{body: ball, measure: max, at: 0.5, ay: 0}]").value, -9.81,
              1e-3);
  assert_near(measure(BOUNCE "expect: [{body: ball, at: 0.5, ax: 0}]").value, 0, 1e-6);
}

TEST(outside_its_range_a_formula_needs_no_value) {
  Scene *scene = accepted(BOUNCE "expect: [{at: 1, energy: =sqrt(1 - h), valid_if: =h < 1}]");
  assert_false(formula_applies(scene->expectations));
  free_scene(scene);
}

TEST(a_repeat_joins_each_copy_to_the_one_before) {
  Scene *scene = accepted("bodies: [{name: link, shape: box, size: 0.2, repeat: {count: [4, 1, 1], "
                          "step: 2, join: {name: pin, type: hinge, axis: [0, 0, 1]}}}]");
  assert_int_equal(scene->joint_count, 3);
  assert_true(scene->joints[2].a == 4 && scene->joints[2].b == 3);
  assert_near(key_value(scene, "pin.2.anchor.x + pin.2.anchor_b.x"), 10, 1e-5);
  assert_near(key_value(scene, "pin.2.axis.z"), 1, 1e-5);
  free_scene(scene);
  assert_refused("bodies: [{shape: box, repeat: {count: [2, 2, 1], step: 2, join: {type: ball}}}]",
                 "s.yaml:1:", "one row");
}

TEST(formulas_follow_a_new_name_and_are_written_back) {
  Scene *scene = accepted(BOUNCE "expect: [{body: ground, at: {impact: =h, with: ball}, "
                                 "y: {at_least: =ball.mass * 1e-9, at_most: 1e-5}}]\n"
                                 "locked: [ball.mass]");
  free(scene->bodies[1].name);
  scene->bodies[1].name = copy_text("my ball");
  rename_in_formulas(scene, "ball", "my ball");
  char *text = written(scene);
  assert_non_null(strstr(text, "  e: {value: 0.8, min: 0, max: 1}\n  h: 5\n"));
  assert_non_null(strstr(text, "at: {impact: =h, with: my ball}, "
                               "y: {at_least: ='my ball.mass' * 1e-9, at_most: 1.0e-05}}"));
  assert_non_null(strstr(text, "locked:\n  - my ball.mass\n"));
  assert_same_scene(scene, accepted(text));
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(operators_bind_as_in_mathematics),
      cmocka_unit_test(a_bad_expression_is_explained),
      cmocka_unit_test(deep_nesting_is_refused_and_a_long_sum_is_not),
      cmocka_unit_test(any_mixture_of_tokens_gives_a_value_or_a_message),
      cmocka_unit_test(parameters_may_come_in_any_order_however_long_their_chain),
      cmocka_unit_test(an_expected_value_follows_an_override_and_an_edit),
      cmocka_unit_test(a_key_has_the_value_that_takes_effect),
      cmocka_unit_test(impacts_give_the_times_of_a_bouncing_ball),
      cmocka_unit_test(a_falling_ball_accelerates_at_g),
      cmocka_unit_test(outside_its_range_a_formula_needs_no_value),
      cmocka_unit_test(a_repeat_joins_each_copy_to_the_one_before),
      cmocka_unit_test(formulas_follow_a_new_name_and_are_written_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
