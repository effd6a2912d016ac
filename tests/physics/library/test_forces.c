// The library's lasting forces: records, sleep, handles and copies.
#include "accuracy/everyday.h"
#include "physics/topple_forces.h"

static tp_force add_force(tp_world *world, tp_force_type type, tp_body body) {
  tp_force_def def = tp_default_force(type);
  def.body = body;
  def.position = vec(3, 4, 0);
  def.gm = 20;
  def.g = 0.01f;
  def.flow = vec(2, 0, 1);
  def.force = vec(30, 0, 10);
  def.torque = vec(0, 1, 0);
  def.frequency = 1.5f;
  def.has_at = true;
  def.at = vec(0.1f, 0.1f, 0);
  return tp_add_force(world, &def);
}

// Spinning bodies that are half in water, under every type of force. With gaps, none touch.
static tp_world *busy_world(int count, float spacing) {
  tp_world *world = open_world(DOWN, true);
  Random random = {2};
  for (int i = 0; i < count; i++) {
    int row = i / 24;
    tp_body_def def =
        solid(shape_of(movable_shapes[i % 6], 0.5f), vec(i % 24 * spacing, 0, row * spacing));
    def.density = 500;
    def.velocity = any_point(&random, 1);
    def.angular_velocity = any_point(&random, 3);
    assert_ok(
        tp_set_fluid_coefficients(world, put(world, def), (tp_fluid_coefficients){TP_AUTO, 1}));
  }
  for (int type = 0; type < TP_USER_FORCE; type++)
    add_force(world, type, type == TP_PUSH ? tp_body_at(world, 0) : WORLD);
  return world;
}

TEST(the_recorded_forces_and_the_weight_sum_to_m_a_under_every_solver) {
  for (int n = 0; n < 4; n++) {
    tp_world *world = busy_world(6, 3);
    tp_settings settings = tp_get_settings(world);
    settings.solver = n < 3 ? n : TP_PGS;
    settings.integrator = n < 3 ? TP_SEMI_IMPLICIT : TP_RK4;
    assert_ok(tp_set_settings(world, &settings));
    for (int i = 0; i < 6; i++) {
      tp_body body = tp_body_at(world, i);
      vec3s before = velocity_of(world, body);
      run_steps(world, 1);
      tp_mass mass;
      assert_ok(tp_get_mass(world, body, &mass));
      tp_body_force forces[16];
      int count = tp_body_forces(world, body, forces, COUNT(forces));
      assert_int_equal(count, i == 0 ? 9 : 8);
      vec3s sum = DOWN;
      for (int k = 0; k < count; k++) sum = add_scaled(sum, forces[k].force, 1 / mass.mass);
      assert_near_vector(sum, scale(sub(velocity_of(world, body), before), RATE), 1e-4);
    }
    tp_destroy_world(world);
  }
}

TEST(workers_lanes_and_copies_change_no_bit) {
  tp_world *one = busy_world(600, 0.6f), *other = tp_create_world();
  run_steps(one, 1);
  assert_ok(tp_copy_world(other, one));
  assert_ok(tp_set_workers(other, 3));
  assert_ok(tp_set_lanes(other, 4));
  run_steps(one, 3);
  run_steps(other, 3);
  assert_true(tp_hash(one) == tp_hash(other));
  tp_destroy_world(one);
  tp_destroy_world(other);
}

TEST(two_bodies_at_one_point_stay_finite) {
  tp_world *world = open_world(ZERO, true);
  tp_body_def ghost = body_of(tp_sphere(0.5f), vec(3, 4, 0)); // which is where the attractor is
  ghost.mask = 0;
  tp_body a = put(world, ghost);
  put(world, ghost);
  add_force(world, TP_GRAVITATION, WORLD);
  add_force(world, TP_ATTRACTOR, WORLD);
  run_steps(world, 10);
  assert_near_vector(position_of(world, a), ghost.position, 0);
  // At the centre of a uniform ball, the potential is 3/2 of that at its surface.
  assert_near(tp_get_totals(world).potential, -1.5 * (2 * 20 + 0.01) / 0.5, 1e-4);
  tp_destroy_world(world);
}

static tp_wrench lift_after_two_seconds(void *context, const tp_force_input *input) {
  (void)context;
  return (tp_wrench){vec(0, input->time > 2 ? 2 * G * input->mass : 0, 0), ZERO};
}

static tp_wrench nonsense(void *context, const tp_force_input *input) {
  assert_int_not_equal(tp_remove_body(context, input->body), TP_OK);
  return (tp_wrench){vec(NAN, 0, 0), ZERO};
}

TEST(a_users_force_wakes_a_body_and_cannot_break_the_world) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_body box = put(world, cube(0, 0.5f, 0));
  tp_force_def def = tp_default_force(TP_USER_FORCE);
  def.law = lift_after_two_seconds;
  tp_add_force(world, &def);
  def.law = nonsense;
  def.context = world;
  tp_add_force(world, &def);
  run_steps(world, 2 * RATE - 1);
  assert_true(state_of(world, box).asleep);
  run_steps(world, RATE + 1);
  assert_near(velocity_of(world, box).y, G, 0.01);
  tp_destroy_world(world);
}

TEST(a_passing_star_and_new_water_wake_a_body) {
  for (int n = 0; n < 2; n++) {
    tp_world *world = open_world(DOWN, true);
    put(world, ground());
    tp_body box = put(world, cube(0, 0.5f, 0));
    tp_body_def star = body_of(tp_sphere(1), vec(-3000, 10, 0));
    star.mass = 1e6f;
    star.has_gravity = true;
    star.velocity.x = 1000;
    put(world, star);
    if (n == 0) add_force(world, TP_GRAVITATION, WORLD);
    run_steps(world, RATE);
    if (n == 1) {
      assert_true(state_of(world, box).asleep);
      tp_force_def flood = tp_default_force(TP_WATER);
      flood.level = 5;
      tp_add_force(world, &flood);
    } else {
      assert_ok(tp_sleep(world, box));
    }
    run_steps(world, 2 * RATE + 3);
    assert_true(position_of(world, box).y > 0.53f);
    tp_destroy_world(world);
  }
}

TEST(oil_floats_on_water_and_a_block_between_them) {
  tp_world *world = open_world(DOWN, true);
  tp_body_def def = solid_box(vec(4, 1, 4), ZERO);
  def.density = 950;
  def.damping = 3;
  tp_body block = put(world, def);
  tp_force_def water = tp_default_force(TP_WATER), oil = water;
  oil.level = 5;
  oil.density = 800;
  tp_add_force(world, &oil);
  tp_add_force(world, &water);
  run_steps(world, 12 * RATE);
  assert_near(0.5 - position_of(world, block).y, (950.0 - 800) / (1000 - 800), 1e-3);
  tp_destroy_world(world);
}

TEST(a_stale_force_is_refused) {
  tp_world *world = open_world(DOWN, true), *saved = tp_create_world();
  tp_body box = put(world, cube(0, 0, 0));
  assert_ok(tp_copy_world(saved, world));
  tp_force lost = add_force(world, TP_AIR, WORLD);
  assert_ok(tp_copy_world(world, saved));
  tp_force push = add_force(world, TP_PUSH, box);
  assert_int_equal(tp_remove_force(world, lost), TP_NO_SUCH_FORCE);
  assert_ok(tp_remove_body(world, box));
  assert_false(tp_force_exists(world, push));
  assert_false(add_force(world, TP_PUSH, box).generation);
  assert_int_equal(tp_last_error(world), TP_NO_SUCH_BODY);
  tp_destroy_world(world);
  tp_destroy_world(saved);
}

TEST(a_bad_force_is_refused) {
  tp_force_def def = tp_default_force(TP_WATER);
  def.density = -1;
  assert_int_equal(tp_check_force(&def), TP_BAD_FORCE);
  def.density = NAN;
  assert_int_equal(tp_check_force(&def), TP_NOT_FINITE);
  def = tp_default_force(TP_USER_FORCE);
  assert_int_equal(tp_check_force(&def), TP_NULL_ARGUMENT);
  tp_world *world = tp_create_world();
  for (int i = 0; i <= TP_MAX_FORCES; i++) add_force(world, TP_PUSH, WORLD);
  assert_int_equal(tp_last_error(world), TP_TOO_MANY_FORCES);
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_recorded_forces_and_the_weight_sum_to_m_a_under_every_solver),
      cmocka_unit_test(workers_lanes_and_copies_change_no_bit),
      cmocka_unit_test(two_bodies_at_one_point_stay_finite),
      cmocka_unit_test(a_users_force_wakes_a_body_and_cannot_break_the_world),
      cmocka_unit_test(a_passing_star_and_new_water_wake_a_body),
      cmocka_unit_test(oil_floats_on_water_and_a_block_between_them),
      cmocka_unit_test(a_stale_force_is_refused),
      cmocka_unit_test(a_bad_force_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
