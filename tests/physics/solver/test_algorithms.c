// The algorithms against each other, and contacts against formulas under each solver.
#include "support/worlds.h"

static void every_broad_phase_gives_the_same_hash(void **state) {
  uint64_t hashes[3];
  int64_t tests[3] = {0};
  for (tp_broadphase choice = TP_TREE; choice <= TP_BRUTE; choice++) {
    tp_world *world = busy_world(SOLVER, 1);
    SET(world, broadphase, choice);
    for (int step = 0; step < 90; step++) {
      run_steps(world, 1);
      tests[choice] += tp_get_stats(world).bounds_tests;
    }
    hashes[choice] = tp_hash(world);
    tp_destroy_world(world);
  }
  assert_int_equal(hashes[TP_SWEEP], hashes[TP_TREE]);
  assert_int_equal(hashes[TP_BRUTE], hashes[TP_TREE]);
  assert_true(0 < tests[TP_SWEEP] && tests[TP_SWEEP] < tests[TP_BRUTE]);
}

// A heap is chaotic, so each step starts from the same state, whose rows are in the same order.
TEST(pgs_agrees_with_sequential_impulses) {
  tp_world *world = busy_world(TP_SEQUENTIAL_IMPULSE, 2), *twin = tp_create_world();
  SET(world, sleep, false);
  int contacts = 0;
  for (int step = 0; step < 120; step++) {
    SET(world, iterations, 1 + step % 12);
    OK(tp_copy_world(twin, world));
    SET(twin, solver, TP_PGS);
    run_steps(world, 1);
    run_steps(twin, 1);
    contacts += tp_get_stats(world).contacts;
    for (int i = 0; i < tp_body_slots(world); i++) {
      tp_body_state one = state_of(world, tp_body_at(world, i));
      tp_body_state other = state_of(twin, tp_body_at(world, i));
      assert_near_vector(other.velocity, one.velocity, 1e-4);
      assert_near_vector(other.angular_velocity, one.angular_velocity, 1e-3);
      assert_near_vector(other.pose.position, one.pose.position, 1e-5);
    }
  }
  assert_true(contacts > 1000);
  tp_destroy_world(world);
  tp_destroy_world(twin);
}

static void a_copy_steps_to_the_same_bits(void **state) {
  tp_world *world = busy_world(SOLVER, 3), *copy = busy_world(TP_PGS, 4);
  run_steps(world, 50);
  run_steps(copy, 5);
  OK(tp_copy_world(copy, world));
  OK(tp_set_workers(copy, 2));
  run_steps(world, 30);
  run_steps(copy, 30);
  assert_int_equal(tp_hash(copy), tp_hash(world));
  tp_destroy_world(world);
  tp_destroy_world(copy);
}

// Every change from one solver to another comes up, and every other choice under each of them.
// With their usual 10 iterations, the reference solvers would sway this stack by 7 cm on their own.
TEST(switching_any_algorithm_leaves_a_stack_standing) {
  const tp_solver order[] = {TP_SOFT_STEP, TP_SEQUENTIAL_IMPULSE, TP_PGS, TP_SOFT_STEP,
                             TP_PGS,       TP_SEQUENTIAL_IMPULSE};
  tp_world *world = world_with(TP_SOFT_STEP, DOWN);
  tp_body top = add_stack(world, 10);
  SET(world, iterations, 40);
  run_steps(world, 5 * RATE);
  for (int turn = 0; turn < 6 * 9; turn++) {
    SET(world, solver, order[turn % 6]);
    SET(world, integrator, turn / 6 % 3);
    SET(world, narrowphase, turn / 18);
    SET(world, broadphase, (turn + turn / 6) % 3);
    run_steps(world, 20);
    assert_near_vector(position_of(world, top), vec(0, 9.5f, 0), 0.01);
  }
  tp_destroy_world(world);
}

static void a_stack_that_is_still_settling_survives_a_change_of_solver(void **state) {
  for (int change = 1; change <= 2; change++) {
    tp_world *world = world_with(SOLVER, DOWN);
    tp_body top = add_stack(world, 10);
    run_steps(world, 20);
    SET(world, solver, (SOLVER + change) % 3);
    run_steps(world, 10 * RATE);
    assert_near_vector(position_of(world, top), vec(0, 9.5f, 0), 0.05);
    tp_destroy_world(world);
  }
}

static void ten_cubes_that_never_sleep_stand_for_half_a_minute(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body top = add_stack(world, 10);
  run_steps(world, 30 * RATE);
  assert_near_vector(position_of(world, top), vec(0, 9.5f, 0), 0.05);
  tp_destroy_world(world);
}

static void the_ground_carries_a_stack_which_then_sleeps(void **state) {
  for (tp_integrator integrator = TP_SEMI_IMPLICIT; integrator <= TP_RK4; integrator++) {
    tp_world *world = world_with(SOLVER, DOWN);
    SET(world, integrator, integrator);
    tp_body top = add_stack(world, 5);
    run_steps(world, 3 * RATE);
    tp_contact floor;
    assert_int_equal(tp_get_contacts(world, tp_body_at(world, 0), &floor, 1), 1);
    const float *force = floor.normal_force;
    assert_near(force[0] + force[1] + force[2] + force[3], 5 * G, 0.05 * G);
    SET(world, sleep, true);
    run_steps(world, RATE);
    assert_true(state_of(world, top).asleep);
    assert_near_vector(position_of(world, top), vec(0, 4.5f, 0), 0.02);
    tp_destroy_world(world);
  }
}

// Tilting gravity makes a slope of the level ground, in any direction.
static tp_body block_on_slope(tp_world *world, float degrees, float heading) {
  vec3s downhill = vec(cosf(heading), 0, sinf(heading));
  float slope = glm_rad(degrees);
  SET(world, gravity, add_scaled(scale(DOWN, cosf(slope)), downhill, G * sinf(slope)));
  put(world, ground());
  return put(world, body_of(tp_box(1, 0.4f, 1), vec(0, 0.2f, 0)));
}

static void friction_follows_coulombs_law_in_every_direction(void **state) {
  for (int i = 0; i < 4; i++) {
    tp_world *world = world_with(SOLVER, DOWN);
    tp_body block = block_on_slope(world, 28, 0.4f * i); // tan 28 degrees = 0.53 < 0.6
    run_steps(world, RATE / 2);
    assert_near(distance_moved(world, block, RATE), 0, 1e-4);
    tp_destroy_world(world);

    world = world_with(SOLVER, DOWN);
    block = block_on_slope(world, 35, 0.4f * i);
    run_steps(world, RATE / 2);
    vec3s before = velocity_of(world, block);
    run_steps(world, RATE);
    float expected = G * (sinf(glm_rad(35)) - 0.6f * cosf(glm_rad(35)));
    assert_near_vector(sub(velocity_of(world, block), before),
                       scale(vec(cosf(0.4f * i), 0, sinf(0.4f * i)), expected), 0.01 * expected);
    tp_destroy_world(world);
  }
}

// A ball that slid keeps 5/7 of its speed. Rolling friction r then slows it by 5/7 r g.
static void a_sliding_ball_rolls_and_rolling_friction_slows_it(void **state) {
  for (int resisted = 0; resisted < 2; resisted++) {
    tp_world *world = world_with(SOLVER, DOWN);
    put(world, ground());
    tp_body_def def = body_of(tp_sphere(0.5f), vec(0, 0.5f, 0));
    def.velocity = vec(2.1f, 0, 2.8f);
    def.rolling_friction = 0.05f * resisted;
    tp_body ball = put(world, def);
    run_steps(world, 2 * RATE);
    assert_near(length(velocity_of(world, ball)), 5 / 7.0 * (3.5 - 2 * def.rolling_friction * G),
                0.02);
    tp_destroy_world(world);
  }
}

static void two_balls_part_at_the_restitution_times_their_approach(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  tp_body_def def = body_of(tp_sphere(0.5f), vec(-2, 0, 0));
  def.restitution = 0.5f;
  def.velocity.x = 4;
  tp_body light = put(world, def);
  def = body_of(tp_sphere(0.5f), ZERO);
  def.mass = 3;
  tp_body heavy = put(world, def);
  run_steps(world, RATE);
  assert_near_vector(velocity_of(world, light), vec(1 - 0.75f * 2, 0, 0), 0.01);
  assert_near_vector(velocity_of(world, heavy), vec(1 + 0.25f * 2, 0, 0), 0.01);
  tp_destroy_world(world);
}

static void a_platform_carries_a_body_with_locked_axes(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body_def platform = ground(), rider = cube(0, 0.5f, 0);
  platform.type = TP_KINEMATIC;
  platform.velocity = vec(0.5f, 0.2f, 0);
  put(world, platform);
  rider.lock = TP_LOCK_Z | TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ;
  tp_body body = put(world, rider);
  run_steps(world, RATE);
  assert_near_vector(velocity_of(world, body), platform.velocity, 1e-3);
  assert_near_vector(turn_of(state_of(world, body).pose.rotation), ZERO, 0);
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      UNDER_EACH_SOLVER(every_broad_phase_gives_the_same_hash),
      cmocka_unit_test(pgs_agrees_with_sequential_impulses),
      UNDER_EACH_SOLVER(a_copy_steps_to_the_same_bits),
      cmocka_unit_test(switching_any_algorithm_leaves_a_stack_standing),
      UNDER_EACH_SOLVER(a_stack_that_is_still_settling_survives_a_change_of_solver),
      UNDER_EACH_SOLVER(ten_cubes_that_never_sleep_stand_for_half_a_minute),
      UNDER_EACH_SOLVER(the_ground_carries_a_stack_which_then_sleeps),
      UNDER_EACH_SOLVER(friction_follows_coulombs_law_in_every_direction),
      UNDER_EACH_SOLVER(a_sliding_ball_rolls_and_rolling_friction_slows_it),
      UNDER_EACH_SOLVER(two_balls_part_at_the_restitution_times_their_approach),
      UNDER_EACH_SOLVER(a_platform_carries_a_body_with_locked_axes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
