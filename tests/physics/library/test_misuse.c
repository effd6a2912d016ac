// Mistakes that a game makes with the library. Each gets an error, and leaves the world whole.
#include "physics/library/fixture.h"
#include "physics/topple_plugin.h"
#include "physics/topple_stages.h"

static const tp_ray DOWN = {{{0, 9, 0}}, {{0, -1, 0}}, 99};

static tp_joint hang(tp_world *world, tp_body body) {
  tp_joint_def def = tp_default_joint(TP_BALL);
  def.a = body;
  return tp_add_joint(world, &def);
}

// ---- Handles

WORLD_TEST(a_handle_from_before_a_restore_names_nothing_new) {
  tp_body player = add_body(world, crate_at(0, 0, 0));
  tp_world *save = tp_create_world(), *later = tp_create_world();
  assert_ok(tp_copy_world(save, world));
  tp_body bullet = add_body(world, crate_at(2, 0, 0));
  tp_joint tether = hang(world, bullet);
  assert_ok(tp_copy_world(later, world));
  assert_ok(tp_copy_world(world, save));

  tp_body boss = add_body(world, crate_at(4, 0, 0));
  tp_joint chain = hang(world, boss);
  assert_int_equal(tp_remove_joint(world, tether), TP_NO_SUCH_JOINT);
  assert_int_equal(tp_remove_body(world, bullet), TP_NO_SUCH_BODY);
  assert_true(tp_body_exists(world, player) && tp_joint_exists(world, chain));

  assert_ok(tp_copy_world(world, later));
  assert_ok(tp_remove_body(world, bullet));
  add_body(world, crate_at(6, 0, 0));
  assert_false(tp_body_exists(world, boss));
  tp_destroy_world(save);
  tp_destroy_world(later);
}

WORLD_TEST(a_world_and_its_copy_give_out_the_same_handles) {
  tp_world *twin = tp_create_world();
  for (int round = 0; round < 3; round++) {
    assert_ok(tp_remove_body(world, add_body(world, crate_at(0, 0, 0))));
    assert_ok(tp_copy_world(twin, world));
    assert_true(same_body(add_body(world, crate_at(0, 0, 0)), add_body(twin, crate_at(0, 0, 0))));
  }
  tp_destroy_world(twin);
}

WORLD_TEST(a_body_that_failed_is_not_taken_for_the_world) {
  tp_joint_def def = tp_default_joint(TP_BALL);
  tp_body_def bad = crate_at(NAN, 0, 0);
  def.b = tp_add_body(world, &bad);
  def.a = add_body(world, crate_at(0, 0, 0));
  assert_false(tp_joint_exists(world, tp_add_joint(world, &def)));
  assert_int_equal(tp_last_error(world), TP_NO_SUCH_BODY);
  assert_true(tp_joint_exists(world, hang(world, def.a)));
}

// ---- Callbacks

typedef struct Meddler {
  tp_world *world, *other;
  int calls;
} Meddler;

static void assert_refused(tp_status status) {
  assert_true(status == TP_IN_CALLBACK || status == TP_MID_STEP);
}

static bool meddle(void *context, tp_body body) {
  Meddler *meddler = context;
  tp_world *world = meddler->world;
  meddler->calls++;
  tp_body_def def = def_now(world, body);
  tp_settings settings = tp_get_settings(world);
  assert_refused(tp_remove_body(world, body));
  assert_refused(tp_set_pose(world, body, IDENTITY_POSE));
  assert_refused(tp_set_settings(world, &settings));
  assert_refused(tp_set_workers(world, 2));
  assert_refused(tp_copy_world(world, meddler->other));
  assert_refused(tp_step(world));
  assert_refused(tp_step_stage(world));
  tp_add_body(world, &def);
  assert_refused(tp_last_error(world));
  hang(world, body);
  assert_refused(tp_last_error(world));
  tp_release_grab(world);
  tp_destroy_world(world);
  assert_true(tp_cast_ray(world, DOWN, NULL, NULL));
  return true;
}

static bool meddle_with_pair(void *context, tp_body a, tp_body b) {
  return meddle(context, a) && meddle(context, b);
}

static void meddle_with_point(void *context, tp_body body, tp_vec3 at, uint32_t color) {
  (void)at, (void)color;
  meddle(context, body);
}

WORLD_TEST(a_callback_cannot_change_its_world) {
  add_floor(world);
  tp_grab_def grab = tp_default_grab();
  grab.body = add_body(world, crate_at(0, 0.5f, 0));
  assert_ok(tp_grab(world, &grab));
  Meddler meddler = {world, tp_create_world(), 0};

  tp_filter filter = {.mask = UINT32_MAX, .accept = meddle, .context = &meddler};
  assert_int_equal(tp_overlap_sphere(world, ZERO, 2, &filter, NULL, 0), 2);
  tp_set_callbacks(world, &(tp_callbacks){&meddler, meddle_with_pair, NULL});
  run(world, 1);
  assert_int_equal(meddler.calls, 4);
  tp_draw_world(world, &(tp_drawer){1u << TP_DRAW_CENTERS, &meddler, .point = meddle_with_point});
  assert_true(meddler.calls > 4);

  assert_int_equal(tp_get_stats(world).steps, 1);
  assert_true(same_body(tp_grabbed_body(world), grab.body));
  assert_ok(tp_remove_body(world, grab.body));
  tp_destroy_world(meddler.other);
}

// ---- Zeroed and missing arguments

WORLD_TEST(a_refused_query_says_why) {
  add_floor(world);
  tp_shape ball = tp_sphere(1);
  assert_false(tp_cast_ray(world, DOWN, &(tp_filter){0}, NULL));
  assert_int_equal(tp_query_error(world), TP_EMPTY_FILTER);
  assert_int_equal(tp_overlap_shape(world, &ball, (tp_pose){0}, NULL, NULL, 0), 0);
  assert_int_equal(tp_query_error(world), TP_BAD_ROTATION);
  assert_false(tp_cast_ray(world, (tp_ray){.length = 1}, NULL, NULL));
  assert_int_equal(tp_query_error(world), TP_ZERO_AXIS);
  assert_false(tp_sweep_shape(world, NULL, IDENTITY_POSE, ZERO, NULL, NULL));
  assert_int_equal(tp_query_error(world), TP_NULL_ARGUMENT);
  assert_int_equal(tp_overlap_point(world, vec(0, 5, 0), NULL, NULL, 0), 0);
  assert_ok(tp_query_error(world));
}

WORLD_TEST(a_null_argument_is_an_error) {
  tp_body body = add_body(world, crate_at(0, 0, 0));
  tp_joint joint = hang(world, body);
  tp_body_def def = tp_default_body();
  tp_joint_def link = tp_default_joint(TP_BALL);
  tp_settings settings = tp_default_settings();
  tp_grab_def grab = tp_default_grab();
  const tp_status statuses[] = {
      tp_step(NULL),
      tp_step_round(NULL),
      tp_last_error(NULL),
      tp_check_body(NULL),
      tp_set_settings(NULL, &settings),
      tp_set_settings(world, NULL),
      tp_set_workers(NULL, 2),
      tp_set_lanes(NULL, 4),
      tp_copy_world(NULL, world),
      tp_copy_world(world, NULL),
      tp_remove_body(NULL, body),
      tp_get_body(NULL, body, &def),
      tp_get_body(world, body, NULL),
      tp_set_body(NULL, body, &def),
      tp_set_body(world, body, NULL),
      tp_get_state(world, body, NULL),
      tp_get_mass(world, body, NULL),
      tp_set_pose(NULL, body, IDENTITY_POSE),
      tp_apply_torque(NULL, body, ZERO),
      tp_sleep(NULL, body),
      tp_remove_joint(NULL, joint),
      tp_place_joint(NULL, &link, ZERO, ZERO),
      tp_place_joint(world, NULL, ZERO, ZERO),
      tp_get_joint(NULL, joint, &link),
      tp_get_joint(world, joint, NULL),
      tp_set_joint(NULL, joint, &link),
      tp_set_joint(world, joint, NULL),
      tp_get_joint_state(world, joint, NULL),
      tp_grab(NULL, &grab),
      tp_grab(world, NULL),
      tp_move_grab(NULL, IDENTITY_POSE),
      tp_add_plugin(world, NULL),
      (tp_add_body(world, NULL), tp_last_error(world)),
      (tp_add_joint(world, NULL), tp_last_error(world)),
  };
  for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
    assert_int_equal(statuses[i], TP_NULL_ARGUMENT);
}

TEST(a_null_world_is_empty) {
  tp_body body = {0, 1};
  int count = 1;
  assert_int_equal(tp_add_body(NULL, NULL).generation + tp_add_joint(NULL, NULL).generation, 0);
  assert_int_equal(tp_body_slots(NULL) + tp_joint_slots(NULL) + tp_get_stats(NULL).bodies, 0);
  assert_int_equal(tp_body_at(NULL, 0).generation + tp_joint_at(NULL, 0).generation, 0);
  assert_int_equal(tp_get_workers(NULL) + tp_get_lanes(NULL) + tp_world_bytes(NULL), 0);
  assert_int_equal(tp_get_contacts(NULL, body, NULL, 9) + tp_grabbed_body(NULL).generation, 0);
  assert_int_equal(tp_contact_rows(NULL, body, body, NULL, 9), 0);
  assert_false(tp_body_exists(NULL, body) || tp_get_progress(NULL).mid_step);
  assert_near(tp_get_pose(NULL, body).rotation.w + tp_get_totals(NULL).kinetic, 1, 0);
  assert_true(!tp_contact_events(NULL, &count) && count == 0);
  assert_true(!tp_moved_bodies(NULL, NULL) && !tp_residuals(NULL, NULL));
  assert_string_equal(tp_describe_stage(NULL, TP_STAGE_PAIRS).name, "");
  tp_set_callbacks(NULL, NULL);
  tp_release_grab(NULL);
  tp_draw_world(NULL, NULL);
  tp_draw_stage(NULL, NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_handle_from_before_a_restore_names_nothing_new),
      IN_A_WORLD(a_world_and_its_copy_give_out_the_same_handles),
      IN_A_WORLD(a_body_that_failed_is_not_taken_for_the_world),
      IN_A_WORLD(a_callback_cannot_change_its_world),
      IN_A_WORLD(a_refused_query_says_why),
      IN_A_WORLD(a_null_argument_is_an_error),
      cmocka_unit_test(a_null_world_is_empty),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
