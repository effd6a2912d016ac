// Going back and going on again.
#include "physics/topple_stages.h"
#include "sim/scenes.h"
#include "support/random.h"

enum { STEPS = 400 };

static uint64_t hash_of(Run *run) { return tp_hash(run_world(run)); }

static void edit_at_random(Run *run, Random *random) {
  uint32_t id = FIRST_CRATE + below(random, 16);
  tp_vec3 place = add(any_point(random, 2), vec(0, 4, 0));
  tp_settings settings = tp_get_settings(run_world(run));
  settings.gravity.x = uniform(random, -1, 1);
  settings.rate = one_in(random, 2) ? 60 : 90;
  SceneJoint rope = default_scene_joint(TP_ROPE);
  rope.id = 1 + below(random, 3);
  rope.a = id;

  SceneForce force = {.id = rope.id, .def = tp_default_force(below(random, TP_USER_FORCE))};
  force.body = force.def.type == TP_PUSH ? id : 0;
  force.def.position = force.def.force = force.def.flow = place;
  force.def.level = force.def.frequency = 1;

  switch (below(random, 10)) {
  case 8:
    run_edit(run, (Edit){.kind = EDIT_SET_FORCE, .force = ref_counted_force(force)});
    break;
  case 9:
    run_edit(run, (Edit){.kind = EDIT_REMOVE_FORCE, .id = force.id});
    break;
  case 0:
    run_edit(run, cube_edit(id, place.x, place.y, place.z));
    break;
  case 1:
    run_edit(run, (Edit){.kind = EDIT_REMOVE_BODY, .id = id});
    break;
  case 2:
    run_edit(run, (Edit){.kind = EDIT_SETTINGS, .settings = settings});
    break;
  case 3:
    run_edit(run, (Edit){.kind = EDIT_SET_JOINT, .joint = ref_counted_joint(rope)});
    break;
  case 4:
    run_edit(run, (Edit){.kind = EDIT_GRAB, .id = id});
    break;
  case 5:
    run_edit(run, (Edit){.kind = EDIT_RELEASE_GRAB});
    break;
  default:
    run_edit(run, (Edit){.kind = EDIT_MOVE_GRAB, .target = {place, {{0, 0, 0, 1}}}});
  }
}

// Notes the hash at every step, after that step's edits.
static void play_with_edits(Run *run, Random *random, uint64_t hashes[STEPS + 1]) {
  for (int step = 0; step <= STEPS; step++) {
    if (step > 0) take_steps(run, 1);
    while (one_in(random, 6)) edit_at_random(run, random);
    hashes[step] = hash_of(run);
  }
}

TEST(a_rewound_run_repeats_itself_bit_for_bit_with_its_edits) {
  for (uint64_t seed = 1; seed <= 2; seed++) {
    Run *run = run_of(SKITTLES);
    Random random = {seed};
    uint64_t hashes[STEPS + 1];
    play_with_edits(run, &random, hashes);
    for (int i = 0; i < 15; i++) {
      int step = i == 0 ? 0 : below(&random, STEPS - 20);
      run_seek(run, step, NULL);
      assert_int_equal(run_steps(run), step);
      assert_int_equal(hash_of(run), hashes[step]);
      take_steps(run, 20);
      assert_int_equal(hash_of(run), hashes[step + 20]);
    }
    for (int step = STEPS; step > STEPS - 30; step--) {
      run_seek(run, step, NULL);
      assert_int_equal(hash_of(run), hashes[step]);
    }
    run_destroy(run);
  }
}

TEST(a_rewound_run_gives_the_same_hash_as_a_plain_world) {
  Scene *scene = scene_of(SKITTLES);
  tp_world *plain = build_world(scene, NULL, NULL);
  for (int i = 0; i < 300; i++) assert_ok(tp_step(plain));

  Run *run = run_of(SKITTLES);
  take_steps(run, 200);
  run_seek(run, 37, NULL);
  assert_int_not_equal(hash_of(run), tp_hash(plain));
  take_steps(run, 263);
  assert_int_equal(hash_of(run), tp_hash(plain));
  run_destroy(run);
  tp_destroy_world(plain);
  free_scene(scene);
}

TEST(a_new_edit_gives_the_run_another_future) {
  Run *run = run_of(SKITTLES), *direct = run_of(SKITTLES);
  take_steps(run, 150);
  run_edit(run, (Edit){.kind = EDIT_REMOVE_BODY, .id = BALL});
  take_steps(run, 100);
  run_seek(run, 20, NULL);
  run_edit(run, (Edit){.kind = EDIT_RELEASE_GRAB}); // of nothing, and so no edit at all
  assert_int_equal(run_history_range(run).last, 250);

  take_steps(direct, 20);
  for (int i = 0; i < 2; i++) run_edit(i ? run : direct, cube_edit(NEW_ID, 0, 2, 2));
  assert_int_equal(run_history_range(run).last, 20);
  for (int i = 0; i < 2; i++) take_steps(i ? run : direct, 240);
  run_seek(run, 190, NULL);
  run_seek(run, UINT64_MAX, NULL);
  assert_int_equal(hash_of(run), hash_of(direct));
  run_destroy(run);
  run_destroy(direct);
}

TEST(a_grab_that_is_only_a_replay_ends_with_the_replay) {
  for (int edits = 0; edits < 2; edits++) {
    Run *run = run_of(SKITTLES);
    run_edit(run, (Edit){.kind = EDIT_GRAB, .id = BALL});
    take_steps(run, 20);
    run_seek(run, 10, NULL);
    assert_int_not_equal(tp_grabbed_body(run_world(run)).generation, 0);
    if (edits)
      run_edit(run, cube_edit(NEW_ID, 9, 1, 0));
    else
      take_steps(run, 11);
    assert_int_equal(tp_grabbed_body(run_world(run)).generation, 0);
    run_destroy(run);
  }
}

TEST(an_edit_or_a_rewind_in_mid_step_finishes_the_step_first) {
  Run *staged = run_of(SKITTLES), *plain = run_of(SKITTLES);
  for (int i = 0; i < 50 * TP_STAGES + 3; i++) assert_ok(run_advance(staged, tp_step_stage));
  assert_int_equal(run_steps(staged), 50);
  take_steps(plain, 51);
  for (int i = 0; i < 2; i++) run_edit(i ? staged : plain, cube_edit(NEW_ID, 0, 6, 0));
  assert_int_equal(hash_of(staged), hash_of(plain));

  assert_ok(run_advance(staged, tp_step_stage));
  for (int i = 0; i < 2; i++) run_seek(i ? staged : plain, 45, NULL);
  for (int i = 0; i < 2; i++) take_steps(i ? staged : plain, 60);
  assert_int_equal(hash_of(staged), hash_of(plain));
  run_destroy(staged);
  run_destroy(plain);
}

// A keyframe is at most a second's worth, so what 3 s take says what 30 s take.
TEST(thirty_seconds_of_five_hundred_bodies_fit_in_the_budget) {
  Run *run = run_of(
      "world: {sleep: false}\n"
      "bodies:\n"
      "- {shape: plane}\n"
      "- {shape: box, position: [0, 0.5, 0], repeat: {count: [10, 5, 10], step: [1, 1, 1]}}");
  take_steps(run, 61);
  size_t early = run_history_range(run).bytes;
  take_steps(run, 122);
  HistoryRange range = run_history_range(run);
  assert_int_equal(range.keyframes, 4);
  double each_second = (double)(range.bytes - early) / 2;
  assert_true(33 * each_second < (double)range.budget);
  run_destroy(run);
}

TEST(a_full_budget_forgets_only_the_oldest_past) {
  SimOptions options = one_worker();
  Run *run = run_of(SKITTLES);
  take_steps(run, 61);
  options.history_bytes = 2 * run_history_range(run).bytes;
  run_destroy(run);

  run = run_create(scene_of("world: {sleep: false}\n" SKITTLES), &options, NULL);
  Random random = {9};
  uint64_t hashes[STEPS + 1];
  play_with_edits(run, &random, hashes);
  HistoryRange range = run_history_range(run);
  assert_in_range(range.bytes, 1, options.history_bytes);
  assert_in_range(range.first, 1, STEPS - 30);
  run_seek(run, 0, NULL);
  assert_int_equal(run_steps(run), range.first);
  for (uint64_t step = range.first; step < STEPS; step++, take_steps(run, 1))
    assert_int_equal(hash_of(run), hashes[step]);
  run_destroy(run);
}

TEST(a_world_too_large_for_the_budget_runs_on_without_a_past) {
  SimOptions options = one_worker();
  options.history_bytes = 1000;
  Run *run = run_create(scene_of(SKITTLES), &options, NULL);
  run_edit(run, cube_edit(NEW_ID, 0, 6, 0));
  take_steps(run, 70);
  run_seek(run, 0, NULL);
  assert_int_equal(run_steps(run), 70);
  assert_int_equal(run_history_range(run).bytes, 0);
  run_destroy(run);
}

TEST(a_rewind_takes_the_measured_expectations_back_too) {
  Run *run = run_of("bodies: [{name: ball, shape: sphere, velocity: [1, 0, 0]}]\n"
                    "expect: [{body: ball, measure: max, at: 9, x: 9, within: 1}]");
  take_steps(run, 180);
  run_seek(run, 90, NULL);
  Snapshot snapshot = {0};
  run_capture(run, &snapshot);
  assert_near(snapshot.info.accumulators[0].value, 1.5, 1e-4);
  assert_int_equal(snapshot.info.accumulators[0].samples, 91);
  snapshot_free(&snapshot);
  run_destroy(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rewound_run_repeats_itself_bit_for_bit_with_its_edits),
      cmocka_unit_test(a_rewound_run_gives_the_same_hash_as_a_plain_world),
      cmocka_unit_test(a_new_edit_gives_the_run_another_future),
      cmocka_unit_test(a_grab_that_is_only_a_replay_ends_with_the_replay),
      cmocka_unit_test(an_edit_or_a_rewind_in_mid_step_finishes_the_step_first),
      cmocka_unit_test(thirty_seconds_of_five_hundred_bodies_fit_in_the_budget),
      cmocka_unit_test(a_full_budget_forgets_only_the_oldest_past),
      cmocka_unit_test(a_world_too_large_for_the_budget_runs_on_without_a_past),
      cmocka_unit_test(a_rewind_takes_the_measured_expectations_back_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
