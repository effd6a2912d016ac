// The calls of topple_bodies.h.
#include "physics/library/fixture.h"
#include "physics/topple_bodies.h"

WORLD_TEST(a_point_moves_with_the_spin_about_the_centre_of_mass) {
  tp_body_def def = crate_at(5, 0, 0);
  def.has_center_of_mass = true;
  def.center_of_mass = vec(0.25f, 0, 0);
  def.velocity = vec(1, 0, 0);
  def.angular_velocity = vec(0, 0, 4);
  tp_body body = add_body(world, def);
  assert_near_vector(tp_point_velocity(world, body, vec(6, 0, 0)), vec(1, 3, 0), 1e-6);
}

WORLD_TEST(user_data_lasts_as_long_as_its_owner) {
  int tags[2];
  tp_body_def def = crate_at(0, 0, 0);
  def.user_data = &tags[0];
  tp_joint_def link = tp_default_joint(TP_BALL);
  link.a = add_body(world, def);
  link.user_data = &tags[1];
  tp_joint joint = tp_add_joint(world, &link);
  assert_ptr_equal(tp_body_user_data(world, link.a), &tags[0]);
  assert_ptr_equal(tp_joint_user_data(world, joint), &tags[1]);
  assert_ok(tp_remove_body(world, link.a));
  assert_true(!tp_body_user_data(world, link.a) && !tp_joint_user_data(world, joint));
}

static vec3s spin_from(tp_world *world, tp_body body, vec3s impulse) {
  assert_ok(tp_set_velocity(world, body, ZERO, ZERO));
  assert_ok(tp_apply_angular_impulse(world, body, impulse));
  return state_now(world, body).angular_velocity;
}

WORLD_TEST(an_inertia_holds_until_it_is_reset_and_follows_the_mass) {
  tp_body body = add_body(world, crate_at(0, 0, 0));
  tp_mat3 inertia = {.col = {vec(3, 1, 0), vec(1, 3, 0), vec(0, 0, 5)}};
  assert_ok(tp_set_inertia(world, body, &inertia));
  assert_near_vector(spin_from(world, body, vec(3, 1, 10)), vec(1, 0, 2), 1e-5);
  tp_body_def def = def_now(world, body);
  def.mass = 2;
  assert_ok(tp_set_body(world, body, &def));
  assert_near_vector(spin_from(world, body, vec(6, 2, 20)), vec(1, 0, 2), 1e-5);

  inertia.m01 = 2;
  assert_int_equal(tp_set_inertia(world, body, &inertia), TP_BAD_INERTIA);
  inertia.m01 = inertia.m10 = 4;
  assert_int_equal(tp_set_inertia(world, body, &inertia), TP_BAD_INERTIA);
  assert_int_equal(tp_set_inertia(world, body, &(tp_mat3){0}), TP_BAD_INERTIA);
  assert_ok(tp_set_inertia(world, body, NULL));
  assert_near_vector(spin_from(world, body, vec(1, 0, 0)), vec(3, 0, 0), 1e-5); // I = m / 6
}

WORLD_TEST(a_disabled_body_is_absent_but_keeps_its_definition) {
  add_floor(world);
  tp_body lower = add_body(world, crate_at(0, 0.5f, 0));
  tp_body upper = add_body(world, crate_at(0, 1.5f, 0));
  run(world, 90);
  assert_ok(tp_set_enabled(world, lower, false));
  assert_ok(tp_set_velocity(world, lower, vec(2, 0, 0), ZERO));
  run(world, 90);
  assert_near(position_now(world, upper).y, 0.5, 0.01);
  assert_int_equal(tp_overlap_point(world, vec(0, 0.5f, 0), NULL, NULL, 0), 1);
  assert_int_equal(tp_apply_torque(world, lower, vec(1, 0, 0)), TP_DISABLED);
  tp_mass mass;
  assert_ok(tp_get_mass(world, lower, &mass));
  assert_true(mass.mass == 1 && def_now(world, lower).type == TP_DYNAMIC);

  tp_world *copy = tp_create_world();
  assert_ok(tp_copy_world(copy, world));
  assert_false(tp_is_enabled(copy, lower));
  assert_ok(tp_set_pose(copy, lower, (tp_pose){vec(0, 5, 0), NO_ROTATION}));
  assert_ok(tp_set_enabled(copy, lower, true));
  run(copy, 30);
  assert_near_vector(state_now(copy, lower).velocity, vec(2, -G / 2, 0), 1e-3);
  run(copy, 120);
  assert_near(position_now(copy, lower).y, 0.5, 0.01);
  tp_destroy_world(copy);

  assert_ok(tp_remove_body(world, lower));
  assert_true(tp_is_enabled(world, add_body(world, crate_at(9, 9, 9))));
}

WORLD_TEST(a_joint_acts_only_while_both_its_bodies_are_enabled) {
  tp_joint_def rope = tp_default_joint(TP_ROPE);
  rope.a = add_body(world, crate_at(0, -2, 0));
  rope.b = add_body(world, of_type(TP_STATIC, crate_at(0, 0, 0)));
  tp_joint joint = tp_add_joint(world, &rope);
  assert_ok(tp_set_enabled(world, rope.a, false));
  assert_ok(tp_set_enabled(world, rope.b, false));
  tp_joint second = tp_add_joint(world, &rope);
  assert_ok(tp_set_enabled(world, rope.a, true));
  run(world, 6);
  assert_near(state_now(world, rope.a).velocity.y, -G * 6 * DT, 1e-4);
  assert_ok(tp_remove_joint(world, second));
  assert_ok(tp_set_enabled(world, rope.b, true));
  run(world, 120);
  assert_near(position_now(world, rope.a).y, -2, 0.01);

  assert_ok(tp_set_enabled(world, rope.b, false));
  assert_ok(tp_remove_body(world, rope.a));
  assert_false(tp_joint_exists(world, joint));
  assert_ok(tp_set_enabled(world, rope.b, true));
  assert_int_equal(tp_get_stats(world).joints, 0);
}

static bool is_solid(void *context, tp_body a, tp_body b) {
  (void)a, (void)b;
  return *(bool *)context;
}

WORLD_TEST(one_body_can_be_filtered_again) {
  bool solid = true;
  tp_set_callbacks(world, &(tp_callbacks){&solid, is_solid, NULL});
  add_floor(world);
  tp_body ghost = add_body(world, crate_at(0, 0.5f, 0));
  run(world, 90);
  for (int round = 0; round < 2; round++) {
    solid = !solid;
    assert_ok(tp_refilter_body(world, ghost));
    run(world, 1);
    assert_int_equal(tp_get_contacts(world, ghost, NULL, 0), solid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_point_moves_with_the_spin_about_the_centre_of_mass),
      IN_A_WORLD(user_data_lasts_as_long_as_its_owner),
      IN_A_WORLD(an_inertia_holds_until_it_is_reset_and_follows_the_mass),
      IN_A_WORLD(a_disabled_body_is_absent_but_keeps_its_definition),
      IN_A_WORLD(a_joint_acts_only_while_both_its_bodies_are_enabled),
      IN_A_WORLD(one_body_can_be_filtered_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
