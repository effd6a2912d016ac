// Each switch has the effect that it is known for.
#include "support/worlds.h"

#define OMEGA 5.0 // rad/s

// A body of 1 kg, 0.5 m from where a spring would have it rest.
static tp_world *oscillator(tp_integrator integrator, float rate, tp_body *body) {
  tp_world *world = world_with(TP_SEQUENTIAL_IMPULSE, ZERO);
  SET(world, integrator, integrator);
  SET(world, rate, rate);
  *body = put(world, cube(0.5f, 0, 0));
  tp_joint_def def = tether(TP_SPRING, *body, NO_BODY, vec(-4, 0, 0));
  def.length = 4;
  def.stiffness = OMEGA * OMEGA;
  join(world, def);
  return world;
}

static double energy_ratio(tp_world *world, int steps) {
  double before = motion_of(world).energy;
  run_steps(world, steps);
  double after = motion_of(world).energy;
  tp_destroy_world(world);
  return after / before;
}

TEST(explicit_euler_gains_energy_and_the_others_keep_it) {
  tp_body body;
  const double wh = OMEGA / RATE, gain = pow(1 + wh * wh, 2 * RATE);
  assert_near(energy_ratio(oscillator(TP_EXPLICIT, RATE, &body), 2 * RATE), gain, 1e-3 * gain);
  assert_near(energy_ratio(oscillator(TP_SEMI_IMPLICIT, RATE, &body), 30 * RATE), 1, 0.55 * wh);
  assert_near(energy_ratio(oscillator(TP_RK4, RATE, &body), 30 * RATE), 1, 1e-3);
}

TEST(explicit_euler_gains_energy_on_a_slider_too) {
  tp_body body;
  tp_world *world = oscillator(TP_EXPLICIT, RATE, &body);
  SET(world, gravity, DOWN);
  join(world, joint_at(world, TP_SLIDER, body, NO_BODY, vec(0.5f, 0, 0), vec(1, 0, 0)));
  const double gain = pow(1 + pow(OMEGA / RATE, 2), 2 * RATE);
  assert_near(energy_ratio(world, 2 * RATE), gain, 1e-3 * gain);
}

static double error_after_a_second(tp_integrator integrator, int rate) {
  tp_body body;
  tp_world *world = oscillator(integrator, rate, &body);
  run_steps(world, rate);
  double error = hypot(position_of(world, body).x - 0.5 * cos(OMEGA),
                       velocity_of(world, body).x / OMEGA + 0.5 * sin(OMEGA));
  tp_destroy_world(world);
  return error;
}

static double order_of(tp_integrator integrator, int rate) {
  return log2(error_after_a_second(integrator, rate) / error_after_a_second(integrator, 2 * rate));
}

TEST(the_step_rate_shows_each_integrators_order) {
  assert_near(order_of(TP_EXPLICIT, 240), 1, 0.05);
  assert_near(order_of(TP_SEMI_IMPLICIT, 240), 1, 0.05);
  assert_near(order_of(TP_RK4, 10), 4, 0.1);
}

// After n steps, the Euler methods have fallen by g h^2 n (n -+ 1) / 2.
TEST(each_integrator_falls_as_its_formula_says) {
  const int extra_steps[] = {[TP_SEMI_IMPLICIT] = 1, [TP_EXPLICIT] = -1, [TP_RK4] = 0};
  for (tp_integrator integrator = TP_SEMI_IMPLICIT; integrator <= TP_RK4; integrator++) {
    tp_world *world = world_with(TP_PGS, DOWN);
    SET(world, integrator, integrator);
    tp_body body = put(world, cube(0, 0, 0));
    run_steps(world, RATE);
    assert_near(position_of(world, body).y, -G * (RATE + extra_steps[integrator]) / (2.0 * RATE),
                1e-4);
    tp_destroy_world(world);
  }
}

TEST(a_spring_that_blows_up_stays_finite) {
  for (tp_integrator integrator = TP_SEMI_IMPLICIT; integrator <= TP_RK4; integrator++) {
    tp_body body;
    tp_world *world = oscillator(integrator, 1, &body);
    for (int step = 0; step < 200 && tp_body_exists(world, body); step++) {
      state_of(world, body);
      run_steps(world, 1);
    }
    assert_true(!tp_body_exists(world, body) || length(velocity_of(world, body)) > 100);
    tp_destroy_world(world);
  }
}

// How far the top of ten cubes is below its place, once the stack has settled.
static float sag_of(tp_world *world) {
  tp_body top = add_stack(world, 10);
  run_steps(world, 2 * RATE);
  float sag = 9.5f - position_of(world, top).y;
  tp_destroy_world(world);
  return sag;
}

static tp_world *effort(tp_solver solver, int rounds, bool warm_start) {
  tp_world *world = world_with(solver, DOWN);
  SET(world, iterations, rounds);
  SET(world, substeps, rounds);
  SET(world, warm_start, warm_start);
  return world;
}

static void a_stack_sags_without_a_warm_start(void **state) {
  float warm = sag_of(effort(SOLVER, 8, true)), cold = sag_of(effort(SOLVER, 8, false));
  assert_true(warm < 0.03f && cold > 2 * warm && cold > 0.02f);
}

static void more_iterations_or_substeps_leave_less_sag(void **state) {
  assert_true(sag_of(effort(SOLVER, 40, false)) < sag_of(effort(SOLVER, 8, false)) / 2);
}

static void position_correction_removes_an_overlap_and_closes_a_joint(void **state) {
  for (int on = 0; on < 2; on++) {
    tp_world *world = world_with(SOLVER, DOWN);
    SET(world, position_correction, on);
    put(world, ground());
    tp_body sunk = put(world, cube(0, 0.3f, 0)), hung = put(world, cube(5, 3, 0));
    tp_joint_def rod = tether(TP_DISTANCE, hung, NO_BODY, vec(5, 5, 0));
    rod.length = 1.5f;
    join(world, rod);
    run_steps(world, 2 * RATE);
    assert_near(position_of(world, sunk).y, on ? 0.5 : 0.3, 0.01);
    assert_near(position_of(world, hung).y, on ? 3.5 : 3, 0.01);
    tp_destroy_world(world);
  }
}

static void a_bullet_tunnels_only_without_continuous_collision(void **state) {
  for (int on = 0; on < 2; on++) {
    tp_world *world = world_with(SOLVER, ZERO);
    SET(world, ccd, on);
    put(world, fixed(tp_box(0.1f, 4, 4), ZERO));
    tp_body_def def = body_of(tp_sphere(0.05f), vec(-2.5f, 0, 0));
    def.velocity.x = 100;
    tp_body bullet = put(world, def);
    run_steps(world, 6);
    assert_near(position_of(world, bullet).x, on ? -0.1 : 7.5, 0.02);
    tp_destroy_world(world);
  }
}

static void a_box_flips_about_its_middle_axis_only_with_the_gyroscopic_term(void **state) {
  for (int on = 0; on < 2; on++) {
    tp_world *world = world_with(SOLVER, ZERO);
    SET(world, gyroscopic, on);
    tp_body_def def = body_of(tp_box(0.2f, 1, 2), ZERO);
    def.angular_velocity = vec(0.05f, 5, 0);
    tp_body box = put(world, def);
    Motion start = motion_of(world);
    float least_upright = 1;
    for (int step = 0; step < 5 * RATE; step++) {
      run_steps(world, 1);
      least_upright =
          fminf(least_upright, rotate(state_of(world, box).pose.rotation, vec(0, 1, 0)).y);
    }
    assert_near(least_upright, on ? -1 : 1, 0.02);
    assert_near(motion_of(world).kinetic / start.kinetic, 1, 0.01);
    tp_destroy_world(world);
  }
}

static void a_resting_body_sleeps_only_if_sleep_is_on(void **state) {
  for (int on = 0; on < 2; on++) {
    tp_world *world = world_with(SOLVER, DOWN);
    SET(world, sleep, on);
    tp_body top = add_stack(world, 2);
    run_steps(world, 2 * RATE);
    assert_int_equal(state_of(world, top).asleep, on);
    tp_destroy_world(world);
  }
}

static void damping_slows_a_body_exponentially(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  tp_body_def def = cube(0, 0, 0);
  def.velocity.x = def.angular_velocity.y = 1;
  def.damping = 1;
  def.angular_damping = 2;
  tp_body body = put(world, def);
  run_steps(world, RATE);
  assert_near(state_of(world, body).velocity.x, exp(-1), 2e-3);
  assert_near(state_of(world, body).angular_velocity.y, exp(-2), 2e-3);
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(explicit_euler_gains_energy_and_the_others_keep_it),
      cmocka_unit_test(explicit_euler_gains_energy_on_a_slider_too),
      cmocka_unit_test(the_step_rate_shows_each_integrators_order),
      cmocka_unit_test(each_integrator_falls_as_its_formula_says),
      cmocka_unit_test(a_spring_that_blows_up_stays_finite),
      UNDER_EACH_SOLVER(a_stack_sags_without_a_warm_start),
      UNDER_EACH_SOLVER(more_iterations_or_substeps_leave_less_sag),
      UNDER_EACH_SOLVER(position_correction_removes_an_overlap_and_closes_a_joint),
      UNDER_EACH_SOLVER(a_bullet_tunnels_only_without_continuous_collision),
      UNDER_EACH_SOLVER(a_box_flips_about_its_middle_axis_only_with_the_gyroscopic_term),
      UNDER_EACH_SOLVER(a_resting_body_sleeps_only_if_sleep_is_on),
      UNDER_EACH_SOLVER(damping_slows_a_body_exponentially),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
