// Quantities and measures are compared with closed-form solutions.
#include "scene/scenes.h"

#define FALLING                                                                                    \
  "bodies: [{name: a, shape: sphere, mass: 2, velocity: [3, 9.81, 0], angular_velocity: [0, 0, "   \
  "5]}]\n"

// Runs the scene for just as many steps as its first expectation asks for.
static double measured(const char *text) {
  Scene *scene = accepted(text);
  SceneHandles handles;
  tp_world *world = build_world(scene, &handles, NULL);
  const Expectation *expectation = scene->expectations;
  Subject subject = {0};
  if (expectation->body) subject.body = handles.bodies[0];
  if (expectation->joint) subject.joint = handles.joints[0];
  SampleAccumulator meter = {0};
  accumulate_sample(&meter, expectation, world, subject);
  for (uint64_t left = expectation_steps(expectation, scene->settings.rate); left > 0; left--) {
    assert_false(meter.done);
    assert_ok(tp_step(world));
    accumulate_sample(&meter, expectation, world, subject);
  }
  assert_true(meter.done);
  free_scene_handles(&handles);
  tp_destroy_world(world);
  free_scene(scene);
  return meter.value;
}

TEST(each_measure_reduces_a_thrown_ball_rightly) {
  assert_near(measured(FALLING "expect: [{body: a, at: 0.1, x: 0}]"), 0.3, 1e-5);
  assert_near(measured(FALLING "expect: [{body: a, at: 2, measure: max, y: 0}]"), 9.81 / 2, 0.03);
  assert_near(measured(FALLING "expect: [{body: a, at: 2, measure: min, speed: 0}]"), 3, 1e-4);
  assert_near(measured(FALLING "expect: [{body: a, from: 1, at: 2, measure: mean, x: 0}]"), 4.5,
              1e-4);
  assert_near(measured(FALLING "expect: [{body: a, from: 0.7, at: 2, measure: change, x: 0}]"), 3.9,
              1e-4);
  assert_near(measured(FALLING "expect: [{body: a, from: 1, at: 3, measure: ratio, x: 0}]"), 3,
              1e-4);
  assert_near(measured(FALLING "expect: [{body: a, at: 2, measure: rate, vy: 0}]"), -9.81, 1e-3);
  assert_near(measured(FALLING "expect: [{body: a, at: 5, measure: period, qz: 0}]"), 4 * M_PI / 5,
              1e-3);
  assert_true(isnan(measured(FALLING "expect: [{body: a, at: 2, measure: period, y: 0}]")));
}

TEST(a_bodys_energy_and_momenta_are_the_textbooks) {
  double inertia = 0.4 * 2 * 0.25, kinetic = 9 + 9.81 * 9.81 + inertia * 25 / 2;
  assert_near(measured(FALLING "expect: [{body: a, at: 0, kinetic: 0}]"), kinetic, 1e-3);
  assert_near(measured(FALLING "expect: [{at: 0, energy: 0}]"), kinetic, 1e-3);
  assert_near(measured(FALLING "expect: [{body: a, at: 1, energy: 0}]"), kinetic, 0.5);
  assert_near(measured(FALLING "expect: [{body: a, at: 1, momentum_x: 0}]"), 6, 1e-5);
  assert_near(measured(FALLING "expect: [{body: a, at: 1, angular_momentum: 0}]"), inertia * 5,
              1e-4);
  assert_near(measured(FALLING "expect: [{body: a, at: 0.5, tilt: 0}]"), 2.5 * 180 / M_PI, 0.05);
}

TEST(a_rod_carries_the_weight_that_hangs_from_it) {
  assert_near(measured("bodies: [{name: a, shape: box, mass: 3}]\n"
                       "joints: [{name: j, type: distance, a: a, anchor_b: [0, 2, 0]}]\n"
                       "expect: [{joint: j, at: 0.4, force: 0}]"),
              3 * 9.81, 0.1);
}

TEST(an_entry_gives_an_expectation_for_each_quantity_and_bound) {
  Scene *scene =
      accepted(FALLING "expect: [{body: a, at: 1, x: 200, y: {at_least: 1, at_most: 2}}]");
  const Expectation *near = scene->expectations, *least = near + 1, *most = near + 2;
  assert_int_equal(scene->expectation_count, 3);
  assert_true(expectation_holds(near, 201.9) && !expectation_holds(near, 202.1));
  assert_true(expectation_holds(least, 1) && !expectation_holds(least, 0.99));
  assert_true(expectation_holds(most, 2) && !expectation_holds(most, 2.01));
  for (int i = 0; i < 3; i++) assert_false(expectation_holds(near + i, NAN));
  free_scene(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_measure_reduces_a_thrown_ball_rightly),
      cmocka_unit_test(a_bodys_energy_and_momenta_are_the_textbooks),
      cmocka_unit_test(a_rod_carries_the_weight_that_hangs_from_it),
      cmocka_unit_test(an_entry_gives_an_expectation_for_each_quantity_and_bound),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
