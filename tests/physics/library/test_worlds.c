// Worlds, handles, errors and the clock, as topple.h promises them.
#include "physics/library/fixture.h"

#include <pthread.h>

static void assert_names_nothing(tp_world *world, tp_body body) {
  tp_body_def def = tp_default_body();
  tp_body_state state;
  tp_mass mass;
  vec3s v = vec(1, 2, 3);
  const tp_status statuses[] = {
      tp_remove_body(world, body),
      tp_get_body(world, body, &def),
      tp_set_body(world, body, &def),
      tp_get_state(world, body, &state),
      tp_get_mass(world, body, &mass),
      tp_set_pose(world, body, IDENTITY_POSE),
      tp_set_velocity(world, body, v, v),
      tp_move_to(world, body, IDENTITY_POSE, 1),
      tp_apply_force(world, body, v, v),
      tp_apply_torque(world, body, v),
      tp_apply_impulse(world, body, v, v),
      tp_apply_angular_impulse(world, body, v),
      tp_wake(world, body),
      tp_sleep(world, body),
  };
  for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
    assert_int_equal(statuses[i], TP_NO_SUCH_BODY);
  assert_false(tp_body_exists(world, body));
  assert_near_vector(tp_get_pose(world, body).position, ZERO, 0);
  assert_near(tp_interpolated_pose(world, body, 0.5f).rotation.w, 1, 0);
}

WORLD_TEST(a_handle_names_nothing_once_its_body_is_removed) {
  assert_names_nothing(world, (tp_body){0});
  tp_body first = add_body(world, crate_at(1, 0, 0));
  assert_names_nothing(world, (tp_body){0});
  assert_names_nothing(world, (tp_body){UINT32_MAX, first.generation});
  assert_ok(tp_remove_body(world, first));
  assert_names_nothing(world, first);

  tp_body second = add_body(world, crate_at(2, 0, 0));
  assert_int_equal(second.index, first.index);
  assert_names_nothing(world, first);
  assert_near_vector(position_now(world, second), vec(2, 0, 0), 0);
}

WORLD_TEST(slots_list_the_bodies_that_are_left) {
  tp_body bodies[5];
  for (int i = 0; i < 5; i++) bodies[i] = add_body(world, crate_at(2 * i, 0, 0));
  assert_ok(tp_remove_body(world, bodies[2]));
  assert_int_equal(tp_body_slots(world), 5);
  assert_int_equal(tp_get_stats(world).bodies, 4);
  for (int i = -1; i <= 5; i++) {
    bool is_there = i >= 0 && i < 5 && i != 2;
    assert_true(same_body(tp_body_at(world, i), is_there ? bodies[i] : (tp_body){0}));
  }
}

WORLD_TEST(removing_a_body_removes_its_joints) {
  tp_joint_def def = tp_default_joint(TP_ROPE);
  def.a = add_body(world, crate_at(0, 0, 0));
  def.b = add_body(world, crate_at(0, 3, 0));
  tp_joint joint = tp_add_joint(world, &def);
  assert_true(tp_joint_exists(world, joint));
  assert_ok(tp_remove_body(world, def.b));
  assert_false(tp_joint_exists(world, joint));
  assert_int_equal(tp_remove_joint(world, joint), TP_NO_SUCH_JOINT);
  run(world, 60);
  assert_near(state_now(world, def.a).velocity.y, -G, 1e-3);
}

// Starts a stack moving, and returns a copy of the world to compare it with later.
static tp_world *start_with_twin(tp_world *world) {
  add_floor(world);
  for (int i = 0; i < 3; i++) add_body(world, crate_at(0.3f * i, 0.5f + 1.1f * i, 0));
  run(world, 10);
  tp_world *twin = tp_create_world();
  assert_ok(tp_copy_world(twin, world));
  return twin;
}

static void assert_unchanged(tp_world *world, tp_world *twin) {
  assert_int_equal(tp_body_slots(world), tp_body_slots(twin));
  assert_int_equal(tp_joint_slots(world), tp_joint_slots(twin));
  run(world, 30);
  run(twin, 30);
  assert_int_equal(tp_hash(world), tp_hash(twin));
  tp_destroy_world(twin);
}

static void assert_refused(tp_world *world, const tp_body_def *def, tp_status status) {
  assert_string_equal(tp_status_text(tp_check_body(def)), tp_status_text(status));
  assert_true(same_body(tp_add_body(world, def), (tp_body){0}));
  assert_int_equal(tp_last_error(world), status);
  assert_int_equal(tp_set_body(world, tp_body_at(world, 1), def), status);
}

#define REFUSE_BODY(field, value, status)                                                          \
  do {                                                                                             \
    tp_body_def def = tp_default_body();                                                           \
    def.field = value;                                                                             \
    assert_refused(world, &def, status);                                                           \
  } while (0)

WORLD_TEST(a_bad_body_is_refused_and_changes_nothing) {
  tp_world *twin = start_with_twin(world);
  tp_shape mesh;
  assert_ok(tp_mesh((vec3s[]){ZERO, vec(0, 0, 1), vec(1, 0, 0)}, 3, (int[]){0, 1, 2}, 1, &mesh));
  REFUSE_BODY(shape, mesh, TP_MUST_BE_STATIC);
  REFUSE_BODY(shape, tp_plane(), TP_MUST_BE_STATIC);
  REFUSE_BODY(shape, tp_sphere(0), TP_BAD_LENGTH);
  REFUSE_BODY(type, (tp_body_type)3, TP_BAD_CHOICE);
  REFUSE_BODY(position.y, NAN, TP_NOT_FINITE);
  REFUSE_BODY(position.y, 2 * TP_MAX_COORDINATE, TP_BAD_POSITION);
  REFUSE_BODY(rotation.w, 0, TP_BAD_ROTATION);
  REFUSE_BODY(velocity.x, INFINITY, TP_NOT_FINITE);
  REFUSE_BODY(angular_velocity.z, NAN, TP_NOT_FINITE);
  REFUSE_BODY(mass, 0, TP_BAD_MASS);
  REFUSE_BODY(mass, -2, TP_BAD_MASS);
  REFUSE_BODY(density, 0, TP_BAD_MASS);
  REFUSE_BODY(friction, -0.1f, TP_BAD_MATERIAL);
  REFUSE_BODY(restitution, 1.1f, TP_BAD_MATERIAL);
  tp_release_shape(&mesh);
  assert_unchanged(world, twin);
}

#define REFUSE_SETTING(field, value)                                                               \
  do {                                                                                             \
    tp_settings settings = tp_default_settings();                                                  \
    settings.gravity.x = 1;                                                                        \
    settings.field = value;                                                                        \
    assert_int_not_equal(tp_set_settings(world, &settings), TP_OK);                                \
  } while (0)

WORLD_TEST(a_bad_setting_is_refused_and_changes_nothing) {
  tp_world *twin = start_with_twin(world);
  REFUSE_SETTING(gravity.y, NAN);
  REFUSE_SETTING(rate, 0);
  REFUSE_SETTING(rate, NAN);
  REFUSE_SETTING(substeps, 0);
  REFUSE_SETTING(substeps, TP_MAX_SUBSTEPS + 1);
  REFUSE_SETTING(iterations, 0);
  REFUSE_SETTING(solver, (tp_solver)99);
  REFUSE_SETTING(integrator, (tp_integrator)99);
  REFUSE_SETTING(broadphase, (tp_broadphase)99);
  REFUSE_SETTING(narrowphase, (tp_narrowphase)99);
  REFUSE_SETTING(sleep_time, -1);
  REFUSE_SETTING(bounce_threshold, -1);
  assert_int_equal(tp_set_workers(world, 0), TP_BAD_CHOICE);
  assert_int_equal(tp_set_workers(world, TP_MAX_WORKERS + 1), TP_BAD_CHOICE);
  assert_int_equal(tp_set_lanes(world, 5), TP_BAD_CHOICE);
  assert_unchanged(world, twin);
}

WORLD_TEST(a_bad_push_or_joint_is_refused_and_changes_nothing) {
  tp_world *twin = start_with_twin(world);
  tp_body ground = tp_body_at(world, 0), crate = tp_body_at(world, 1);
  vec3s good = vec(5, 0, 0), bad = vec(0, NAN, 0);
  assert_int_equal(tp_set_pose(world, crate, (tp_pose){bad, NO_ROTATION}), TP_NOT_FINITE);
  assert_int_equal(tp_set_pose(world, crate, (tp_pose){.position = good}), TP_BAD_ROTATION);
  assert_int_equal(tp_set_velocity(world, crate, good, bad), TP_NOT_FINITE);
  assert_int_equal(tp_apply_force(world, crate, good, bad), TP_NOT_FINITE);
  assert_int_equal(tp_apply_torque(world, crate, bad), TP_NOT_FINITE);
  assert_int_equal(tp_apply_impulse(world, crate, good, bad), TP_NOT_FINITE);
  assert_int_equal(tp_apply_angular_impulse(world, crate, bad), TP_NOT_FINITE);
  assert_int_equal(tp_apply_impulse(world, ground, good, ZERO), TP_NOT_DYNAMIC);
  assert_int_equal(tp_move_to(world, crate, IDENTITY_POSE, 1), TP_NOT_KINEMATIC);

  tp_joint_def joint = tp_default_joint(TP_HINGE);
  joint.a = crate;
  assert_int_equal(tp_place_joint(world, &joint, good, ZERO), TP_ZERO_AXIS);
  joint.b = crate;
  assert_false(tp_joint_exists(world, tp_add_joint(world, &joint)));
  assert_int_equal(tp_last_error(world), TP_JOINED_TO_ITSELF);
  joint.b = (tp_body){77, 1};
  assert_false(tp_joint_exists(world, tp_add_joint(world, &joint)));
  assert_int_equal(tp_last_error(world), TP_NO_SUCH_BODY);
  assert_unchanged(world, twin);
}

TEST(every_status_has_a_text_of_its_own) {
  for (int a = TP_OK; a <= TP_NO_THREADS; a++)
    for (int b = TP_OK; b < a; b++)
      assert_string_not_equal(tp_status_text((tp_status)a), tp_status_text((tp_status)b));
  assert_non_null(tp_status_text((tp_status)999));
}

WORLD_TEST(a_world_keeps_a_shape_after_its_maker_lets_go) {
  tp_body_def def = crate_at(0, 2, 0);
  assert_ok(tp_compound(&(tp_part){tp_sphere(0.25f), IDENTITY_POSE}, 1, &def.shape));
  add_floor(world);
  tp_body body = add_body(world, def);
  tp_release_shape(&def.shape);
  def = def_now(world, body); // borrowed from the very body that it is about to replace
  assert_ok(tp_set_body(world, body, &def));
  tp_world *copy = tp_create_world();
  assert_ok(tp_copy_world(copy, world));
  assert_ok(tp_remove_body(world, body));
  run(copy, 90);
  assert_near(position_now(copy, body).y, 0.25, 0.005);
  tp_destroy_world(copy);
}

typedef struct Heap {
  const tp_shape *shape;
  uint64_t hash;
} Heap;

static void *drop_a_heap(void *argument) {
  Heap *heap = argument;
  tp_world *world = tp_create_world();
  for (int i = 0; i < 12; i++) {
    tp_body_def def = of_type(i ? TP_DYNAMIC : TP_STATIC, crate_at(0.03f * i, 1.1f * i, 0));
    def.shape = i ? *heap->shape : tp_plane();
    tp_add_body(world, &def);
  }
  for (int step = 0; step < 120; step++) tp_step(world);
  heap->hash = tp_hash(world);
  tp_destroy_world(world);
  return NULL;
}

TEST(worlds_on_several_threads_share_a_shape_and_nothing_else) {
  tp_shape hull;
  assert_ok(tp_hull((vec3s[]){ZERO, vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}, 4, &hull));
  Heap alone = {&hull, 0}, heaps[3] = {alone, alone, alone};
  drop_a_heap(&alone);
  pthread_t threads[3];
  for (int i = 0; i < 3; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, drop_a_heap, &heaps[i]), 0);
  for (int i = 0; i < 3; i++) {
    pthread_join(threads[i], NULL);
    assert_int_equal(heaps[i].hash, alone.hash);
  }
  tp_release_shape(&hull);
}

WORLD_TEST(the_clock_shows_steady_motion_at_any_frame_rate) {
  tp_body_def def = weightless(crate_at(0, 0, 0));
  def.velocity.x = 3;
  tp_body body = add_body(world, def);
  tp_clock clock = tp_make_clock(60, 5);
  double wall = 0;
  for (int frame = 0; frame < 200; frame++) {
    double elapsed = frame % 3 ? 1 / 144.0 : 1 / 23.0;
    wall += elapsed;
    run(world, tp_advance_clock(&clock, elapsed));
    // What is drawn is one step behind, since it lies between the last two states.
    assert_near(tp_interpolated_pose(world, body, clock.alpha).position.x, 3 * (wall - DT), 1e-3);
  }
  assert_near(clock.dropped, 0, 0);
}

TEST(the_clock_drops_and_counts_the_time_beyond_its_cap) {
  tp_clock clock = tp_make_clock(64, 4);
  assert_int_equal(tp_advance_clock(&clock, 10), 4);
  assert_near(clock.dropped, 10 - 4 / 64.0, 1e-9);
  assert_int_equal(tp_advance_clock(&clock, -1), 0);
  assert_int_equal(tp_advance_clock(&clock, NAN), 0);
  assert_int_equal(tp_advance_clock(&clock, 1.5 / 64), 1);
  assert_near(clock.alpha, 0.5, 1e-6);
  assert_int_equal(tp_advance_clock(&clock, 1e30), 4);
}

TEST(a_blend_turns_the_short_way_round) {
  tp_pose from = {ZERO, rotation_by(vec(0, 0.1f, 0))};
  tp_pose to = {vec(2, 0, 0), rotation_by(vec(0, 0.3f - 2 * GLM_PIf, 0))};
  tp_pose half = tp_blend_poses(from, to, 0.5f);
  assert_near_vector(half.position, vec(1, 0, 0), 0);
  assert_near_vector(turn_of(half.rotation), vec(0, 0.2f, 0), 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_handle_names_nothing_once_its_body_is_removed),
      IN_A_WORLD(slots_list_the_bodies_that_are_left),
      IN_A_WORLD(removing_a_body_removes_its_joints),
      IN_A_WORLD(a_bad_body_is_refused_and_changes_nothing),
      IN_A_WORLD(a_bad_setting_is_refused_and_changes_nothing),
      IN_A_WORLD(a_bad_push_or_joint_is_refused_and_changes_nothing),
      cmocka_unit_test(every_status_has_a_text_of_its_own),
      IN_A_WORLD(a_world_keeps_a_shape_after_its_maker_lets_go),
      cmocka_unit_test(worlds_on_several_threads_share_a_shape_and_nothing_else),
      IN_A_WORLD(the_clock_shows_steady_motion_at_any_frame_rate),
      cmocka_unit_test(the_clock_drops_and_counts_the_time_beyond_its_cap),
      cmocka_unit_test(a_blend_turns_the_short_way_round),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
