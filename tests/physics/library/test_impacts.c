// Impacts whose timing is awkward: on the edge of a sub-step, or several in one step.
#include "physics/library/fixture.h"

static tp_body_def ball_at(float x, float y, float radius) {
  tp_body_def ball = weightless(crate_at(x, y, 0));
  ball.shape = tp_sphere(radius);
  ball.restitution = 1;
  return ball;
}

// Round distances and speeds make gaps that close exactly as a sub-step ends.
WORLD_TEST(no_bounce_is_lost_to_rounding) {
  enum { SPEEDS = 17, GAPS = 12 };
  tp_body balls[SPEEDS * GAPS];
  for (int i = 0; i < SPEEDS * GAPS; i++) {
    int speed = 1 + i / GAPS, gap = 1 + i % GAPS;
    tp_body_def ball = ball_at(1 + 0.25f * (float)gap, 2 * (float)i, 0.5f);
    ball.velocity.x = -0.5f * (float)speed;
    balls[i] = add_body(world, ball);
    add_body(world, ball_at(0, ball.position.y, 0.5f));
  }
  run(world, 400);
  for (int i = 0; i < SPEEDS * GAPS; i++)
    assert_near_vector(state_now(world, balls[i]).velocity, ZERO, 0.01);
}

static void strike_a_row(tp_world *world, float y, float speed) {
  enum { BALLS = 6 };
  const float spacing = 0.107f;
  tp_body_def cue = ball_at(-0.5f, y, 0.0285f);
  cue.velocity.x = speed;
  tp_body row[BALLS + 1] = {add_body(world, cue)};
  for (int i = 0; i < BALLS; i++)
    row[i + 1] = add_body(world, ball_at(spacing * (float)i, y, 0.0285f));
  run(world, 30);
  for (int i = 0; i < BALLS; i++)
    assert_true(position_now(world, row[i]).x < position_now(world, row[i + 1]).x);
  assert_near(state_now(world, row[BALLS]).velocity.x, speed, 0.01);
}

WORLD_TEST(a_struck_billiard_ball_does_not_pass_through_the_next) { strike_a_row(world, 0, 20); }

WORLD_TEST(a_very_fast_ball_strikes_the_nearest_in_its_path_first) {
  for (int i = 1; i <= 4; i++) strike_a_row(world, (float)i, 47 * (float)i);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(no_bounce_is_lost_to_rounding),
      IN_A_WORLD(a_struck_billiard_ball_does_not_pass_through_the_next),
      IN_A_WORLD(a_very_fast_ball_strikes_the_nearest_in_its_path_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
