// Teleports, restores and a new collision filter take full effect, and are reported.
#include "physics/library/fixture.h"

static int times_listed(const tp_world *world, tp_body body) {
  int count, times = 0;
  const tp_body *moved = tp_moved_bodies(world, &count);
  for (int i = 0; i < count; i++) times += same_body(moved[i], body);
  return times;
}

WORLD_TEST(a_teleport_cancels_a_target) {
  for (int by_definition = 0; by_definition < 2; by_definition++) {
    tp_body lift = add_body(world, of_type(TP_KINEMATIC, crate_at(0, 0, 0)));
    assert_ok(tp_move_to(world, lift, (tp_pose){vec(0, 2, 0), NO_ROTATION}, 1));
    run(world, 30);
    tp_body_def def = def_now(world, lift);
    def.position = vec(20, 0, 0);
    assert_ok(by_definition ? tp_set_body(world, lift, &def)
                            : tp_set_pose(world, lift, (tp_pose){def.position, NO_ROTATION}));
    run(world, 40);
    assert_near_vector(position_now(world, lift), def.position, 0);
  }
}

WORLD_TEST(a_new_material_keeps_a_target) {
  tp_body lift = add_body(world, of_type(TP_KINEMATIC, crate_at(0, 0, 0)));
  assert_ok(tp_move_to(world, lift, (tp_pose){vec(0, 2, 0), NO_ROTATION}, 1));
  run(world, 30);
  tp_body_def def = def_now(world, lift);
  def.friction = 1;
  assert_ok(tp_set_body(world, lift, &def));
  run(world, 60);
  assert_near_vector(position_now(world, lift), vec(0, 2, 0), 0);
}

WORLD_TEST(a_teleported_body_is_listed_once_by_the_next_step) {
  for (tp_body_type type = TP_DYNAMIC; type <= TP_KINEMATIC; type++) {
    tp_body body = add_body(world, of_type(type, crate_at(0, 0, 0)));
    run(world, 1);
    for (int i = 1; i <= 2; i++)
      assert_ok(tp_set_pose(world, body, (tp_pose){vec(3.0f * i, 0, 0), NO_ROTATION}));
    run(world, 1);
    assert_int_equal(times_listed(world, body), 1);
    run(world, 1);
    assert_int_equal(times_listed(world, body), type == TP_DYNAMIC);
    assert_ok(tp_remove_body(world, body));
  }
}

WORLD_TEST(a_restored_sleeper_is_listed_if_it_had_moved) {
  add_floor(world);
  tp_body kicked = add_body(world, crate_at(0, 0.5f, 0));
  tp_body bystander = add_body(world, crate_at(0, 0.5f, 9));
  run(world, 120);
  tp_world *save = tp_create_world();
  assert_ok(tp_copy_world(save, world));
  assert_ok(tp_set_velocity(world, kicked, vec(3, 0, 0), ZERO));
  run(world, 10);
  assert_ok(tp_copy_world(world, save));
  run(world, 1);
  assert_true(state_now(world, kicked).asleep);
  assert_int_equal(times_listed(world, kicked), 1);
  assert_int_equal(times_listed(world, bystander), 0);
  tp_destroy_world(save);
}

static bool answer(void *context, tp_body a, tp_body b) {
  (void)a, (void)b;
  return *(bool *)context;
}

WORLD_TEST(a_new_filter_is_asked_about_old_pairs) {
  add_floor(world);
  tp_body crate = add_body(world, crate_at(0, 0.5f, 0));
  run(world, 120);
  tp_world *save = tp_create_world();
  assert_ok(tp_copy_world(save, world));
  tp_set_callbacks(world, &(tp_callbacks){&(bool){false}, answer, NULL});
  for (int round = 0; round < 2; round++) { // The second is a restore from before the change.
    run(world, 6);
    assert_near(state_now(world, crate).velocity.y, -G * 6 * DT, 1e-4);
    if (round == 0) assert_ok(tp_copy_world(world, save));
  }
  tp_set_callbacks(world, NULL);
  run(world, 120);
  assert_near(position_now(world, crate).y, 0.5, 0.01);
  tp_destroy_world(save);
}

WORLD_TEST(a_filter_with_the_same_answers_changes_no_result) {
  add_floor(world);
  for (int i = 0; i < 9; i++) add_body(world, crate_at(0.3f * i, 0.5f + 1.1f * i, 0));
  tp_world *twin = tp_create_world();
  assert_ok(tp_copy_world(twin, world));
  bool yes = true;
  for (int step = 0; step < 120; step++) {
    tp_set_callbacks(world, &(tp_callbacks){&yes, answer, NULL});
    run(world, 1);
    run(twin, 1);
  }
  assert_int_equal(tp_hash(world), tp_hash(twin));
  tp_destroy_world(twin);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_teleport_cancels_a_target),
      IN_A_WORLD(a_new_material_keeps_a_target),
      IN_A_WORLD(a_teleported_body_is_listed_once_by_the_next_step),
      IN_A_WORLD(a_restored_sleeper_is_listed_if_it_had_moved),
      IN_A_WORLD(a_new_filter_is_asked_about_old_pairs),
      IN_A_WORLD(a_filter_with_the_same_answers_changes_no_result),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
