// The whole simulation, with its real threads. Tests wait for results, never for a length of time.
#include "base/os/clock.h"
#include "sim/histogram.h"
#include "sim/recorder.h"
#include "sim/scenes.h"
#include "support/random.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const double GIVE_UP = 60; // s

#define FRAMES_UNTIL(sim, condition)                                                               \
  for (double limit = os_now() + GIVE_UP; sim_frame(sim), !(condition); nap())                     \
  assert_true(os_now() < limit)

static void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL); }
static const SimInfo *figures_of(const Sim *sim) { return &sim_view(sim)->snapshot.info; }
static void settle(Sim *sim) { FRAMES_UNTIL(sim, sim_is_idle(sim)); }

static Sim *sim_of(const char *text, bool paused) {
  SimOptions options = one_worker();
  options.pacing.paused = paused;
  Sim *sim = sim_create(&options);
  assert_non_null(sim);
  sim_play(sim, scene_of(text));
  return sim;
}

// On a loaded machine the other threads can outlast sim_destroy()'s timeout, so ask again.
static void end_sim(Sim *sim) {
  for (double limit = os_now() + GIVE_UP; !sim_destroy(sim);) assert_true(os_now() < limit);
}

TEST(edits_take_effect_in_the_order_of_sending) {
  Sim *sim = sim_of(SKITTLES, true);
  Run *run = run_of(SKITTLES);
  for (int i = 0; i < 200; i++) {
    SceneBody cube = cube_at(NEW_ID + i % 7, 5.0F + i % 5, 1.0F + i % 3, 0);
    sim_set_body(sim, &cube, false);
    run_edit(run, (Edit){.kind = EDIT_SET_BODY, .body = ref_counted_body(cube)});
    sim_remove_body(sim, NEW_ID + i % 11);
    run_edit(run, (Edit){.kind = EDIT_REMOVE_BODY, .id = NEW_ID + i % 11});
    sim_step(sim);
    take_steps(run, 1);
  }
  sim_advance(sim, tp_step_stage);
  for (int i = 0; i < 4; i++) sim_step_back(sim);
  run_seek(run, 197, NULL);
  settle(sim);

  const View *view = sim_view(sim);
  assert_int_equal(view->render_time.step, 197);
  // Each replay gives a new handle to a body that it adds, so bodies are matched by slot.
  for (int slot = 0; slot < view->snapshot.body_slots; slot++)
    if (snapshot_has_slot(&view->snapshot, slot))
      assert_near_vector(view->poses[slot].position,
                         tp_get_pose(run_world(run), tp_body_at(run_world(run), slot)).position, 0);
  run_destroy(run);
  end_sim(sim);
}

TEST(of_many_drag_targets_between_two_steps_only_the_last_is_kept) {
  Sim *sim = sim_of(SKITTLES, true);
  sim_grab(sim, BALL, vec(0, 0, 0), true);
  settle(sim);
  size_t before = figures_of(sim)->history.bytes;
  for (int i = 0; i <= 500; i++)
    sim_move_grab(sim, (tp_pose){vec(i / 100.0F, 5, 6), {{0, 0, 0, 1}}});
  sim_step(sim);
  settle(sim);
  assert_int_equal(figures_of(sim)->history.bytes - before, sizeof(Edit));
  for (int i = 0; i < 120; i++) sim_step(sim);
  settle(sim);
  assert_near_vector(sim_view(sim)->poses[BALL - 1].position, vec(5, 5, 6), 0.05);

  sim_play(sim, scene_of(SKITTLES));
  sim_move_grab(sim, (tp_pose){.rotation.w = 1});
  sim_step(sim);
  settle(sim);
  assert_int_equal(figures_of(sim)->grabbed_id, 0);
  end_sim(sim);
}

#define CONVOY                                                                                     \
  "world: {rate: 2000, gravity: [0, 0, 0], sleep: false}\n"                                        \
  "bodies: [{shape: sphere, velocity: [1, 0, 0], repeat: {count: [1, 70, 1], step: [0, 2, 0]}}]"

static void send_anything(Sim *sim, Random *random) {
  Pacing pacing = sim_pacing(sim);
  SceneBody cube = cube_at(100 + below(random, 5), -9, 0, 9.0F * below(random, 99));
  int choice = below(random, 12);
  if (choice == 0) pacing.coupled = !pacing.coupled;
  if (choice <= 2) {
    pacing.paused = false;
    sim_set_pacing(sim, pacing);
  }
  if (choice == 3) sim_step_back(sim);
  if (choice == 4) sim_set_body(sim, &cube, false);
  if (choice == 5) sim_remove_body(sim, cube.id);
  if (choice == 6 && one_in(random, 5)) sim_play(sim, scene_of(CONVOY));
  if (choice == 7)
    sim_request_debug(sim, &(DebugRequest){.categories = below(random, 2) << TP_DRAW_AABBS});
  if (choice == 8) sim_compare(sim, one_in(random, 2) ? &(TextList){0} : NULL);
  if (choice == 9) sim_measure(sim, one_in(random, 2));
}

// Every ball of the convoy is at x = time, so a snapshot that mixed two steps would show.
TEST(under_a_storm_of_commands_in_either_loop_snapshots_are_whole_and_nothing_is_lost) {
  Sim *sim = sim_of(CONVOY, false);
  Random random = {11};
  uint64_t serial = 0;
  for (int frame = 0; frame < 600; frame++) {
    send_anything(sim, &random);
    if (one_in(&random, 2)) nap();
    const Snapshot *snapshot = &sim_frame(sim)->snapshot;
    assert_true(snapshot->serial >= serial);
    serial = snapshot->serial;
    for (int slot = 0; serial > 0 && slot < 70; slot++) {
      assert_near(snapshot->motions[slot].current.position.x,
                  snapshot->motions[0].current.position.x, 0);
      assert_near(snapshot->motions[slot].current.position.x, snapshot->info.stats.time, 1e-2);
    }
    for (PlotSample plot_sample; sim_next_plot_sample(sim, &plot_sample);)
      assert_true(plot_sample.step <= plot_sample.last_step);
  }
  sim_set_paused(sim, true);
  settle(sim);
  assert_int_equal(figures_of(sim)->commands, sim_commands_sent(sim));
  end_sim(sim);
}

TEST(physics_goes_on_while_no_frames_are_drawn_unless_the_loop_is_coupled) {
  Sim *sim = sim_of(CONVOY, false);
  FRAMES_UNTIL(sim, figures_of(sim)->stats.steps > 0);
  StepSample sample = {0};
  for (double limit = os_now() + GIVE_UP; sample.step < figures_of(sim)->stats.steps + 50; nap()) {
    assert_true(os_now() < limit);
    sim_next_sample(sim, &sample);
  }
  Pacing pacing = sim_pacing(sim);
  pacing.coupled = true;
  sim_set_pacing(sim, pacing);
  FRAMES_UNTIL(sim, (sim_next_sample(sim, &sample), sample.coupled));
  while (sim_next_sample(sim, &sample)) continue;
  for (int i = 0; i < 20; i++) nap();
  assert_false(sim_next_sample(sim, &sample));
  end_sim(sim);
}

TEST(a_failed_load_leaves_the_scene_running_and_a_later_load_replaces_an_earlier) {
  Sim *sim = sim_of(SKITTLES, true);
  Scene *scene = NULL;
  Diagnostics diagnostics = {0};
  LoadState outcome;
  sim_load(sim, "no/such/scene.yaml", (TextList){0});
  FRAMES_UNTIL(sim, (outcome = sim_poll_load(sim, &scene, &diagnostics)) != LOAD_BUSY);
  assert_int_equal(outcome, LOAD_FAILED);
  assert_non_null(strstr(diagnostics.items[0].text, "no/such/scene.yaml"));
  free_diagnostics(&diagnostics);
  assert_int_equal(sim_poll_load(sim, &scene, &diagnostics), LOAD_IDLE);
  settle(sim);
  assert_int_equal(figures_of(sim)->stats.bodies, BALL);

  sim_load(sim, "no/such/scene.yaml", (TextList){0});
  sim_load(sim, "default", (TextList){.items = (char *[]){"rate=77"}, .count = 1});
  FRAMES_UNTIL(sim, (outcome = sim_poll_load(sim, &scene, &diagnostics)) != LOAD_BUSY);
  assert_int_equal(outcome, LOAD_DONE);
  settle(sim);
  assert_near(figures_of(sim)->settings.rate, 77, 0);
  assert_int_equal(figures_of(sim)->stats.bodies, scene->body_count);
  free_scene(scene);
  free_diagnostics(&diagnostics);
  end_sim(sim);
}

TEST(quitting_does_not_wait_for_a_step_that_would_take_an_hour_or_for_a_load) {
  Sim *sim = sim_of(CONVOY, false);
  FRAMES_UNTIL(sim, figures_of(sim)->stats.steps > 0);
  Pacing pacing = sim_pacing(sim);
  pacing.load_ms = 3600000;
  sim_set_pacing(sim, pacing);
  FRAMES_UNTIL(sim, figures_of(sim)->commands == sim_commands_sent(sim));
  for (int i = 0; i < 20; i++) nap();
  sim_play(sim, scene_of(SKITTLES));
  sim_load(sim, "default", (TextList){0});
  end_sim(sim);
}

// ---- The record ---------------------------------------------------------------------------------

TEST(without_threads_the_loop_stays_coupled_and_a_load_is_done_at_once) {
  SimOptions options = sim_default_options();
  options.workers = 4;
  options.no_threads = true;
  Sim *sim = sim_create(&options);
  sim_set_pacing(sim, options.pacing); // which asks for the threaded loop
  assert_true(sim_pacing(sim).coupled);

  sim_load(sim, "stack", (TextList){0});
  Scene *scene;
  Diagnostics diagnostics;
  assert_int_equal(sim_poll_load(sim, &scene, &diagnostics), LOAD_DONE);
  FRAMES_UNTIL(sim, figures_of(sim)->stats.steps >= 3);
  assert_int_equal(figures_of(sim)->workers, 1);
  free_diagnostics(&diagnostics);
  free_scene(scene);
  assert_true(sim_destroy(sim));
}

TEST(percentiles_are_right_at_any_scale) {
  for (int power = -2; power <= 1; power++) {
    static Histogram histogram;
    histogram = (Histogram){0};
    double unit = pow(10, power);
    for (int i = 1000; i >= 1; i--) histogram_add(&histogram, i * unit);
    assert_near(histogram_mean(&histogram), 500.5 * unit, 1e-9);
    assert_near(histogram_percentile(&histogram, 50), 500 * unit, 1.5 * unit);
    assert_near(histogram_percentile(&histogram, 99), 990 * unit, 3 * unit);
  }
}

TEST(the_frames_file_has_the_tracked_body_where_the_shown_time_puts_it) {
  char path[] = "/tmp/topple-frames-XXXXXX";
  close(mkstemp(path));
  Scene *scene = scene_of(CONVOY);
  assert_null(recorder_create(&(RecorderOptions){.track = "nobody"}, scene));
  assert_null(recorder_create(&(RecorderOptions){.report_path = "no/such/folder/a.json"}, scene));
  Recorder *recorder =
      recorder_create(&(RecorderOptions){.frames_path = path, .track = "#3"}, scene);
  Sim *sim = sim_of(CONVOY, false);
  int frames = -1; // the first only warms up
  for (double limit = os_now() + GIVE_UP; sim_view(sim)->render_time.time < 0.03; nap()) {
    assert_true(os_now() < limit);
    recorder_begin_frame(recorder);
    frames += sim_frame(sim)->snapshot.serial > 0;
    recorder_end_frame(recorder, sim);
  }
  assert_true(recorder_finish(recorder));

  FILE *file = fopen(path, "r");
  char line[200];
  assert_string_equal(fgets(line, sizeof line, file), "frame,wall,step,alpha,shown_time,x,y,z\n");
  for (int frame = 0; frame < frames; frame++) {
    double cells[8];
    char *cell = fgets(line, sizeof line, file);
    assert_non_null(cell);
    for (int i = 0; i < 8; i++, cell++) cells[i] = strtod(cell, &cell);
    assert_near(cells[0], frame, 0);
    assert_near((cells[2] - 1 + cells[3]) / 2000, cells[4], 1e-6);
    assert_near(cells[5], cells[4], 1e-4);
    assert_near(cells[6], 6, 1e-5);
  }
  assert_null(fgets(line, sizeof line, file));
  fclose(file);
  remove(path);
  recorder_destroy(recorder);
  free_scene(scene);
  end_sim(sim);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(edits_take_effect_in_the_order_of_sending),
      cmocka_unit_test(of_many_drag_targets_between_two_steps_only_the_last_is_kept),
      cmocka_unit_test(
          under_a_storm_of_commands_in_either_loop_snapshots_are_whole_and_nothing_is_lost),
      cmocka_unit_test(physics_goes_on_while_no_frames_are_drawn_unless_the_loop_is_coupled),
      cmocka_unit_test(a_failed_load_leaves_the_scene_running_and_a_later_load_replaces_an_earlier),
      cmocka_unit_test(quitting_does_not_wait_for_a_step_that_would_take_an_hour_or_for_a_load),
      cmocka_unit_test(without_threads_the_loop_stays_coupled_and_a_load_is_done_at_once),
      cmocka_unit_test(percentiles_are_right_at_any_scale),
      cmocka_unit_test(the_frames_file_has_the_tracked_body_where_the_shown_time_puts_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
