// Edits to a world that is running: nothing of a body's past may outlast them.
#include "physics/library/fixture.h"

static void teleport(tp_world *world, tp_body body, float x, float y, float z) {
  assert_ok(tp_set_pose(world, body, (tp_pose){vec(x, y, z), NO_ROTATION}));
}

static void change_mass(tp_world *world, tp_body body, float mass) {
  tp_body_def def = def_now(world, body);
  def.mass = mass;
  assert_ok(tp_set_body(world, body, &def));
}

static void change_type(tp_world *world, tp_body body, tp_body_type type) {
  tp_body_def def = of_type(type, def_now(world, body));
  assert_ok(tp_set_body(world, body, &def));
}

WORLD_TEST(bodies_may_be_removed_while_their_events_are_read) {
  enum { CRATES = 500 };
  add_floor(world);
  for (int i = 0; i < CRATES; i++) add_body(world, crate_at(2 * (float)i, 0.5f, 0));
  run(world, 1);
  int count;
  const tp_contact_event *events = tp_contact_events(world, &count);
  assert_int_equal(count, CRATES);
  for (int i = 0; i < CRATES; i++) {
    assert_ok(tp_remove_body(world, events[i].b));
    assert_ptr_equal(tp_contact_events(world, &count), events);
  }
  run(world, 1);
  assert_false(tp_contact_events(world, &count)->began);
  assert_int_equal(count, CRATES);
}

WORLD_TEST(a_support_that_is_parked_asleep_lets_its_load_fall) {
  add_floor(world);
  tp_body lower = add_body(world, crate_at(0, 0.5f, 0));
  tp_body upper = add_body(world, crate_at(0, 1.5f, 0));
  run(world, 60);
  teleport(world, lower, 9, 5, 0);
  assert_ok(tp_sleep(world, lower));
  run(world, 60);
  assert_near(position_now(world, upper).y, 0.5, 0.01);
  assert_true(state_now(world, lower).asleep);
}

WORLD_TEST(a_parked_body_comes_back_to_one_pair) {
  add_body(world, of_type(TP_STATIC, crate_at(0, -0.5f, 0)));
  tp_body crate = add_body(world, crate_at(0, 0.5f, 0));
  for (int steps_away = 0; steps_away < 2; steps_away++) {
    run(world, 10);
    teleport(world, crate, 0, 50, 0);
    assert_ok(tp_sleep(world, crate));
    run(world, steps_away);
    teleport(world, crate, 0, 0.5f, 0);
    run(world, 10);
    assert_int_equal(tp_get_stats(world).pairs, 1);
  }
}

WORLD_TEST(a_new_material_is_not_lost_in_sleep) {
  add_floor(world);
  tp_body crate = add_body(world, crate_at(0, 0.5f, 0));
  run(world, 10);
  tp_body_def def = def_now(world, crate);
  def.friction = 0;
  assert_ok(tp_set_body(world, crate, &def));
  assert_ok(tp_sleep(world, crate));
  run(world, 2);
  assert_ok(tp_set_velocity(world, crate, vec(1, 0, 0), ZERO));
  run(world, 60);
  assert_near(position_now(world, crate).x, 1, 0.001);
}

WORLD_TEST(a_towed_body_does_not_stay_asleep) {
  tp_body_def engine = of_type(TP_KINEMATIC, crate_at(2, 0, 0));
  engine.velocity.x = 1;
  tp_joint_def bar = tp_default_joint(TP_DISTANCE);
  bar.a = add_body(world, weightless(crate_at(0, 0, 0)));
  bar.b = add_body(world, engine);
  assert_true(tp_joint_exists(world, tp_add_joint(world, &bar)));
  run(world, 30);
  assert_ok(tp_sleep(world, bar.a));
  run(world, 30);
  assert_near(position_now(world, bar.a).x, 1, 0.01);
}

WORLD_TEST(a_force_is_not_saved_up_by_a_frozen_or_sleeping_body) {
  tp_body frozen = add_body(world, weightless(crate_at(0, 0, 0)));
  tp_body sleeper = add_body(world, weightless(crate_at(0, 3, 0)));
  assert_ok(tp_apply_force(world, frozen, vec(600, 0, 0), ZERO));
  assert_ok(tp_apply_force(world, sleeper, vec(600, 0, 0), ZERO));
  change_type(world, frozen, TP_STATIC);
  assert_ok(tp_sleep(world, sleeper));
  run(world, 5);
  change_type(world, frozen, TP_DYNAMIC);
  assert_ok(tp_wake(world, sleeper));
  run(world, 1);
  assert_near(tp_get_totals(world).kinetic, 0, 0);
}

WORLD_TEST(a_body_that_is_made_light_stays_at_rest) {
  add_floor(world);
  tp_body crate = add_body(world, crate_at(0, 0.5f, 0));
  run(world, 60);
  change_mass(world, crate, 1e-5f);
  for (int step = 0; step < 10; step++) {
    run(world, 1);
    assert_near_vector(state_now(world, crate).velocity, ZERO, 0.001);
  }
}

WORLD_TEST(the_hand_keeps_hold_of_a_body_that_is_made_heavy) {
  tp_grab_def hand = tp_default_grab();
  hand.body = add_body(world, crate_at(0, 0, 0));
  assert_ok(tp_grab(world, &hand));
  run(world, 30);
  vec3s held = position_now(world, hand.body);
  change_mass(world, hand.body, 1000);
  run(world, 30);
  assert_near_vector(position_now(world, hand.body), held, 0.001);
}

WORLD_TEST(a_target_is_reached_on_time_across_a_change_of_rate) {
  tp_body lift = add_body(world, of_type(TP_KINEMATIC, crate_at(0, 0, 0)));
  assert_ok(tp_move_to(world, lift, (tp_pose){vec(0, 2, 0), NO_ROTATION}, 2));
  run(world, 60);
  tp_settings settings = tp_get_settings(world);
  settings.rate = 240;
  assert_ok(tp_set_settings(world, &settings));
  run(world, 120);
  assert_near(position_now(world, lift).y, 1.5, 0.001);
}

static bool refuse_one(void *context, tp_body a, tp_body b) {
  return !same_body(a, *(tp_body *)context) && !same_body(b, *(tp_body *)context);
}

// The ball is struck in mid-step, and is at the wall before the two have become a pair.
WORLD_TEST(a_struck_ball_obeys_the_callback_at_a_thin_wall) {
  tp_body walls[2], balls[2];
  for (int i = 0; i < 2; i++) {
    tp_body_def wall = of_type(TP_STATIC, crate_at(0.6f, 20 * (float)i, 0));
    wall.shape = tp_box(0.05f, 9, 9);
    walls[i] = add_body(world, wall);
    tp_body_def ball = weightless(crate_at(0, wall.position.y, 0));
    ball.shape = tp_sphere(0.05f);
    balls[i] = add_body(world, ball);
    ball.position.x = -0.3f;
    ball.velocity.x = 100;
    ball.mass = 10;
    add_body(world, ball);
  }
  tp_set_callbacks(world, &(tp_callbacks){.context = &walls[1], .should_collide = refuse_one});
  run(world, 1);
  assert_true(position_now(world, balls[0]).x < 0.6f);
  assert_true(position_now(world, balls[1]).x > 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(bodies_may_be_removed_while_their_events_are_read),
      IN_A_WORLD(a_support_that_is_parked_asleep_lets_its_load_fall),
      IN_A_WORLD(a_parked_body_comes_back_to_one_pair),
      IN_A_WORLD(a_new_material_is_not_lost_in_sleep),
      IN_A_WORLD(a_towed_body_does_not_stay_asleep),
      IN_A_WORLD(a_force_is_not_saved_up_by_a_frozen_or_sleeping_body),
      IN_A_WORLD(a_body_that_is_made_light_stays_at_rest),
      IN_A_WORLD(the_hand_keeps_hold_of_a_body_that_is_made_heavy),
      IN_A_WORLD(a_target_is_reached_on_time_across_a_change_of_rate),
      IN_A_WORLD(a_struck_ball_obeys_the_callback_at_a_thin_wall),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
