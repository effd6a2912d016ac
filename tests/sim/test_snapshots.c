// What a run puts into its snapshots.
#include "base/lists.h"
#include "physics/topple_stages.h"
#include "scene/model/geometry_asset.h"
#include "sim/scenes.h"
#include "support/random.h"

static void assert_same_pose(tp_pose a, tp_pose b) {
  assert_memory_equal(&a.position, &b.position, sizeof a.position);
  assert_memory_equal(&a.rotation, &b.rotation, sizeof a.rotation);
}

static void assert_shows(const Snapshot *snapshot, const tp_world *world) {
  assert_int_equal(snapshot->body_slots, tp_body_slots(world));
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    tp_body body = tp_body_at(world, slot);
    assert_int_equal(snapshot->bodies[slot].handle.generation, body.generation);
    tp_body_state state;
    if (tp_get_state(world, body, &state) != TP_OK) continue;
    assert_int_equal(snapshot->bodies[slot].description->id, snapshot->bodies[slot].id);
    assert_same_pose(snapshot->motions[slot].current, state.pose);
    assert_same_pose(snapshot->motions[slot].previous, state.previous);
  }
}

TEST(copies_that_skip_any_number_of_snapshots_still_match_the_world) {
  Run *run = run_of(SKITTLES);
  Snapshot buffers[2] = {0}, copy = {0};
  Random random = {3};
  for (int i = 0; i < 900; i++) {
    uint32_t id = FIRST_CRATE + below(&random, 20);
    if (i < 400 && one_in(&random, 20)) run_edit(run, cube_edit(id, 3.0F * id, 1, 0));
    if (i < 400 && one_in(&random, 20)) run_edit(run, (Edit){.kind = EDIT_REMOVE_BODY, .id = id});
    if (one_in(&random, 150)) run_seek(run, run_steps(run) * 3 / 4, NULL);
    take_steps(run, below(&random, 3));

    Snapshot *back = &buffers[below(&random, 2)];
    run_capture(run, back);
    assert_shows(back, run_world(run));
    if (!one_in(&random, 3)) continue;
    snapshot_copy(&copy, back);
    assert_shows(&copy, run_world(run));
  }
  for (int i = 0; i < 2; i++) snapshot_free(&buffers[i]);
  snapshot_free(&copy);
  run_destroy(run);
}

TEST(sleeping_and_static_bodies_are_not_published_again) {
  Run *run = run_of(
      "bodies:\n"
      "- {shape: plane}\n"
      "- {shape: box, position: [0, 0.5, 0], repeat: {count: [20, 1, 20], step: [2, 0, 2]}}\n"
      "- {shape: sphere, position: [0, 1000, 0]}");
  Snapshot snapshot = {0};
  take_steps(run, 90);
  run_capture(run, &snapshot);
  uint64_t serial = snapshot.serial;
  take_steps(run, 1);
  run_capture(run, &snapshot);
  assert_int_equal(dirty_next(&snapshot.motion_changes, 0, serial), 401);
  assert_int_equal(dirty_next(&snapshot.body_changes, 0, serial), 402);
  assert_true(snapshot.motions[1].asleep);
  assert_same_pose(snapshot.motions[1].previous, snapshot.motions[1].current);
  snapshot_free(&snapshot);
  run_destroy(run);
}

TEST(a_name_and_a_shape_outlive_their_body_and_their_run) {
  Run *run =
      run_of("bodies: [{name: wedge, shape: hull, points: [[0,0,0], [1,0,0], [0,1,0], [0,0,1]]}]");
  View view = {0};
  run_view(run, &view);
  run_edit(run, (Edit){.kind = EDIT_REMOVE_BODY, .id = 1});
  run_destroy(run);
  assert_string_equal(view.snapshot.bodies[0].description->name, "wedge");
  assert_int_equal(tp_shape_triangles(&view.snapshot.bodies[0].shape).triangle_count, 4);
  view_free(&view);
}

TEST(removing_a_body_ends_its_joints_its_grab_and_its_watch) {
  Run *run = run_of(SKITTLES "joints: [{type: rope, a: ball, anchor_b: [0, 9, 0]}]");
  run_set_subscription(run, &(Subscription){.body_id = BALL, .joint_id = 1});
  run_edit(run, (Edit){.kind = EDIT_GRAB, .id = BALL});
  Snapshot snapshot = {0};
  for (int gone = 0; gone < 2; gone++) {
    take_steps(run, 1);
    run_capture(run, &snapshot);
    assert_int_equal(snapshot.info.grabbed_id, gone ? 0 : BALL);
    assert_int_equal(snapshot.info.watched.body_id, gone ? 0 : BALL);
    assert_int_equal(snapshot.info.watched.joint_id, !gone);
    assert_int_equal(snapshot_find_joint(&snapshot, 1), gone ? -1 : 0);
    run_edit(run, (Edit){.kind = EDIT_REMOVE_BODY, .id = BALL});
    run_edit(run, cube_edit(NEW_ID, 9, 1, 0)); // into the same slot
    run_edit(run, (Edit){.kind = EDIT_MOVE_GRAB, .target.rotation.w = 1});
  }
  TextList notices = run_take_notices(run);
  assert_int_equal(notices.count, 0);
  snapshot_free(&snapshot);
  run_destroy(run);
}

TEST(a_refused_edit_and_a_body_that_leaves_the_world_give_notices) {
  Run *run = run_of(
      "bodies: [{name: stray, shape: sphere, position: [99999, 0, 0], velocity: [90, 0, 0]}]");
  run_edit(run, cube_edit(2, 0, 0, 0));
  run_edit(run, (Edit){.kind = EDIT_SETTINGS}); // a rate of 0
  take_steps(run, 3);
  TextList notices = run_take_notices(run);
  assert_int_equal(notices.count, 2);
  assert_non_null(strstr(notices.items[0], "not made"));
  assert_non_null(strstr(notices.items[1], "stray"));
  Snapshot snapshot = {0};
  run_capture(run, &snapshot);
  assert_int_equal(snapshot_find_body(&snapshot, 1), -1);
  assert_int_equal(snapshot_find_body(&snapshot, 2), 1);
  free_text_list(&notices);
  snapshot_free(&snapshot);
  run_destroy(run);
}

TEST(debug_data_comes_only_when_asked_for_and_changes_no_result) {
  const char *text = "bodies: [{shape: plane}, {shape: box, mass: 2, position: [0, 0.5, 0]}]\n"
                     "world: {sleep: false}";
  Run *run = run_of(text), *plain = run_of(text);
  Snapshot snapshot = {0};
  run_capture(run, &snapshot);
  assert_null(snapshot.debug);

  DebugRequest request = {
      .categories = 1 << TP_DRAW_AABBS, .stages = true, .residuals = true, .rows = true, .a = 2};
  run_set_subscription(run, &(Subscription){.request = request});
  take_steps(run, 60);
  run_capture(run, &snapshot);
  double support = 0;
  for (int i = 0; i < arrlen(snapshot.debug->contact_rows); i++) {
    const tp_row_facts *row = &snapshot.debug->contact_rows[i];
    if (strncmp(row->name, "normal", 6) == 0) support += row->impulse;
  }
  assert_near(support, 2 * 9.81 / 60, 0.01);
  assert_true(arrlen(snapshot.debug->overlays.lines) >= 12);
  assert_true(arrlen(snapshot.debug->residuals) > 1);

  for (int i = 0; i <= TP_STAGE_MANIFOLDS; i++) assert_ok(run_advance(run, tp_step_stage));
  run_capture(run, &snapshot);
  assert_true(snapshot.info.mid_step);
  assert_int_equal(snapshot.debug->progress.latest, TP_STAGE_MANIFOLDS);
  assert_true(arrlen(snapshot.debug->stage_output.points) >= 4);
  take_steps(run, 1);
  take_steps(plain, 61);
  assert_int_equal(tp_hash(run_world(run)), tp_hash(run_world(plain)));
  snapshot_free(&snapshot);
  run_destroy(run);
  run_destroy(plain);
}

TEST(timing_the_workers_changes_no_result_and_stays_within_each_stage) {
  const char *text =
      "bodies:\n"
      "- {shape: plane}\n"
      "- {shape: box, position: [0, 0.5, 0], repeat: {count: [25, 2, 25], step: [2, 1, 2]}}";
  Run *run = run_of(text), *plain = run_of(text);
  assert_ok(tp_set_workers(run_world(run), 3));
  run_set_subscription(run, &(Subscription){.workers = true});
  take_steps(run, 3);
  take_steps(plain, 3);
  assert_int_equal(tp_hash(run_world(run)), tp_hash(run_world(plain)));

  StepSample sample;
  run_describe_step(run, &sample);
  assert_int_equal(sample.workers, 3);
  double sum = 0;
  for (int worker = 0; worker < 3; worker++) {
    for (int stage = 0; stage < TP_STAGES; stage++) {
      assert_true(sample.worker_ms[worker][stage] <= 1.001 * sample.stage_ms[stage]);
      sum += sample.worker_ms[worker][stage];
    }
  }
  assert_true(sum > 0);
  run_destroy(run);
  run_destroy(plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copies_that_skip_any_number_of_snapshots_still_match_the_world),
      cmocka_unit_test(sleeping_and_static_bodies_are_not_published_again),
      cmocka_unit_test(a_name_and_a_shape_outlive_their_body_and_their_run),
      cmocka_unit_test(removing_a_body_ends_its_joints_its_grab_and_its_watch),
      cmocka_unit_test(a_refused_edit_and_a_body_that_leaves_the_world_give_notices),
      cmocka_unit_test(debug_data_comes_only_when_asked_for_and_changes_no_result),
      cmocka_unit_test(timing_the_workers_changes_no_result_and_stays_within_each_stage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
