// The scheduler and display clock are tested on a fake clock. One body moves at 1 m/s, so where it
// is drawn says which moment each frame shows.
#include "sim/scheduler.h"
#include "sim/view.h"
#include "support/check.h"
#include "support/random.h"

// Both threads, taken in order of time.
typedef struct Rig {
  double now;
  double cost, cost_jitter; // s that a step takes, and the most that it takes on top
  double frame_jitter;      // s by which a frame may be late
  bool paused, stepping;
  double step_began, step_ends;
  Smoothing smoothing;
  Random random;
  Scheduler scheduler;
  Snapshot snapshot;
  View view;
} Rig;

static tp_pose pose_at(double x) { return (tp_pose){{{(float)x, 0, 0}}, {{0, 0, 0, 1}}}; }

static void put_motion(Rig *rig, int slot, double from, double to) {
  rig->snapshot.motions[slot] = (Motion){.previous = pose_at(from), .current = pose_at(to)};
  dirty_mark(&rig->snapshot.motion_changes, slot, rig->snapshot.serial);
}

static void publish(Rig *rig) {
  rig->snapshot.serial++;
  rig->snapshot.info.timing = scheduler_timing(&rig->scheduler, rig->now);
  rig->snapshot.info.timing.paused = rig->paused;
}

static void place_body(Rig *rig, int slot, double x) {
  publish(rig);
  snapshot_put_body(&rig->snapshot, slot, (SnapshotBody){.handle = {slot, 1}, .id = slot + 1});
  put_motion(rig, slot, x, x);
}

static Rig start_rig(double rate, double speed, double cost) {
  Rig rig = {
      .now = 1000, .cost = cost, .random = {5}, .scheduler.catch_up = 6, .snapshot.epoch = 1};
  rig.snapshot.info.step = 1 / rate;
  scheduler_set_rate(&rig.scheduler, 1 / rate, speed, rig.now);
  scheduler_start(&rig.scheduler, rig.now);
  place_body(&rig, 0, 0);
  return rig;
}

static void free_rig(Rig *rig) {
  snapshot_free(&rig->snapshot);
  view_free(&rig->view);
}

static void finish_step(Rig *rig) {
  tp_stats *stats = &rig->snapshot.info.stats;
  scheduler_stepped(&rig->scheduler, rig->step_began, rig->now);
  publish(rig);
  put_motion(rig, 0, stats->time, stats->time + rig->scheduler.step);
  stats->steps++;
  stats->time += rig->scheduler.step;
  rig->stepping = false;
}

static void run_physics_until(Rig *rig, double until) {
  while (!rig->paused) {
    double next = rig->stepping ? rig->step_ends : fmax(rig->now, rig->scheduler.deadline + 1e-9);
    if (next > until) break;
    rig->now = fmax(rig->now, next);
    if (rig->stepping) {
      finish_step(rig);
    } else if (scheduler_due(&rig->scheduler, rig->now)) {
      rig->stepping = true;
      rig->step_began = rig->now;
      rig->step_ends = rig->now + rig->cost + rig->cost_jitter * uniform(&rig->random, 0, 1);
    }
  }
  rig->now = until;
}

static void set_paused(Rig *rig, bool paused) {
  if (rig->stepping) finish_step(rig);
  rig->paused = paused;
  if (!paused) scheduler_start(&rig->scheduler, rig->now);
  publish(rig);
}

// Returns how far the body moved on screen, for each second of the frame.
static double next_frame(Rig *rig, double fps) {
  double elapsed = 1 / fps + rig->frame_jitter * uniform(&rig->random, 0, 1);
  double before = rig->view.poses ? rig->view.poses[0].position.x : 0;
  run_physics_until(rig, rig->now + elapsed);
  if (rig->snapshot.serial != rig->view.snapshot.serial)
    view_take(&rig->view, &rig->snapshot, rig->now);
  view_sample(&rig->view, rig->smoothing, rig->now);
  return (rig->view.poses[0].position.x - before) / elapsed;
}

static void skip_frames(Rig *rig, double fps, double seconds) {
  for (int i = 0; i < seconds * fps; i++) next_frame(rig, fps);
}

// Returns the fraction of frames in which the body moves at `speed`, within a fraction of that.
static double even_share(Rig *rig, double fps, double seconds, double speed, double within) {
  int even = 0, frames = (int)(seconds * fps);
  for (int i = 0; i < frames; i++) even += fabs(next_frame(rig, fps) / speed - 1) <= within;
  return (double)even / frames;
}

static const double frame_rates[] = {10, 24, 30, 59.94, 60, 75, 144};
#define FOR_EACH_FRAME_RATE(fps)                                                                   \
  for (const double *fps = frame_rates; (fps) < frame_rates + sizeof frame_rates / sizeof(double); \
       (fps)++)

TEST(motion_is_even_at_any_frame_rate_and_step_rate) {
  static const double rates[] = {10, 60, 240};
  FOR_EACH_FRAME_RATE(fps) {
    for (int i = 0; i < 3; i++) {
      Rig rig = start_rig(rates[i], 1, 0.001);
      skip_frames(&rig, *fps, 0.5);
      assert_near(even_share(&rig, *fps, 20, 1, 0.055), 1, 0);
      assert_near(rig.snapshot.info.stats.time, rig.now - 1000, 1 / rates[i]);
      assert_near(rig.view.render_time.time, rig.view.poses[0].position.x, 1e-5);
      assert_near(rig.view.render_time.latency, 1 / rates[i], 0.006);
      free_rig(&rig);
    }
  }
}

TEST(uneven_steps_and_frames_still_give_even_motion) {
  FOR_EACH_FRAME_RATE(fps) {
    Rig rig = start_rig(60, 1, 0.002);
    rig.cost_jitter = 0.012;
    rig.frame_jitter = 0.005;
    skip_frames(&rig, *fps, 1);
    assert_near(even_share(&rig, *fps, 20, 1, 0.06), 1, 0);
    free_rig(&rig);
  }
}

TEST(without_smoothing_the_same_frames_judder) {
  Rig rig = start_rig(60, 1, 0.001);
  rig.smoothing = SMOOTH_NONE;
  assert_near(even_share(&rig, 144, 5, 1, 0.1), 0, 0);
  free_rig(&rig);
}

TEST(extrapolation_is_even_and_not_late) {
  Rig rig = start_rig(60, 1, 0.001);
  rig.smoothing = SMOOTH_EXTRAPOLATE;
  skip_frames(&rig, 144, 0.5);
  assert_near(even_share(&rig, 144, 5, 1, 0.01), 1, 0);
  assert_near(rig.view.render_time.latency, 0, 1e-6);
  free_rig(&rig);
}

TEST(slow_motion_is_even) {
  Rig rig = start_rig(60, 0.1, 0.001);
  skip_frames(&rig, 60, 1);
  assert_near(even_share(&rig, 60, 10, 0.1, 0.05), 1, 0);
  free_rig(&rig);
}

TEST(physics_that_cannot_keep_up_becomes_smooth_slow_motion) {
  static const double costs[] = {0.02, 0.05, 0.2};
  FOR_EACH_FRAME_RATE(fps) {
    for (int i = 0; i < 3; i++) {
      Rig rig = start_rig(60, 1, costs[i]);
      rig.cost_jitter = 0.1 * costs[i];
      double pace = 1 / (60 * 1.05 * costs[i]);
      skip_frames(&rig, *fps, 2);
      assert_near(even_share(&rig, *fps, 20, pace, 0.3), 1, 0.01);
      // All wall time was either simulated or dropped, but for the few steps that are still owed.
      assert_near(rig.snapshot.info.stats.time + rig.scheduler.dropped, rig.now - 1000,
                  0.12 + 1.1 * costs[i]);
      free_rig(&rig);
    }
  }
}

TEST(a_stopped_process_does_not_fast_forward_and_counts_the_time) {
  Rig rig = start_rig(60, 1, 0.001);
  skip_frames(&rig, 60, 1);
  double before = rig.view.poses[0].position.x;
  rig.now += 10;
  skip_frames(&rig, 60, 1);
  assert_near(rig.view.poses[0].position.x - before, 1, 7.0 / 60);
  assert_near(rig.view.snapshot.info.timing.dropped, 10, 7.0 / 60);
  assert_near(even_share(&rig, 60, 2, 1, 0.055), 1, 0);
  free_rig(&rig);
}

TEST(with_no_limit_on_catching_up_the_backlog_grows_until_the_limit_is_back) {
  Rig rig = start_rig(60, 1, 2.0 / 60);
  rig.scheduler.catch_up = 0;
  skip_frames(&rig, 30, 10);
  assert_near(rig.view.snapshot.info.timing.backlog, 5, 0.1);
  assert_near(rig.scheduler.dropped, 0, 0);
  rig.scheduler.catch_up = 6;
  skip_frames(&rig, 30, 0.2);
  assert_near(rig.view.snapshot.info.timing.backlog, 0.1, 0.04);
  assert_near(rig.scheduler.dropped, 5, 0.2);
  free_rig(&rig);
}

TEST(physics_keeps_its_rate_while_the_renderer_stalls) {
  Rig rig = start_rig(60, 1, 0.001);
  skip_frames(&rig, 60, 1);
  next_frame(&rig, 0.1);
  assert_near(rig.view.poses[0].position.x, 11, 0.05);
  assert_near(rig.scheduler.dropped, 0, 0);
  assert_near(even_share(&rig, 60, 2, 1, 0.055), 1, 0);
  free_rig(&rig);
}

TEST(a_pause_shows_the_exact_state_and_resuming_does_not_jump) {
  FOR_EACH_FRAME_RATE(fps) {
    Rig rig = start_rig(60, 1, 0.001);
    skip_frames(&rig, *fps, 1);
    set_paused(&rig, true);
    for (int i = 0; i < *fps / 5 + 2; i++) assert_near(next_frame(&rig, *fps), 0.5, 0.56);
    assert_true(rig.view.still);
    assert_memory_equal(&rig.view.poses[0].position, &rig.snapshot.motions[0].current.position,
                        sizeof(tp_vec3));
    assert_near(next_frame(&rig, 0.1), 0, 0);

    set_paused(&rig, false);
    for (int i = 0; i < *fps / 2; i++) assert_near(next_frame(&rig, *fps), 0.5, 0.56);
    assert_near(even_share(&rig, *fps, 2, 1, 0.055), 1, 0);
    free_rig(&rig);
  }
}

TEST(a_new_or_teleported_body_or_a_reused_slot_leaves_no_streak) {
  FOR_EACH_FRAME_RATE(fps) {
    Rig rig = start_rig(60, 1, 0.001);
    for (int i = 1; i < 30; i++) {
      place_body(&rig, 1, 100 * i);
      for (int frame = 0; frame <= i % 4; frame++) {
        next_frame(&rig, *fps);
        assert_near(rig.view.poses[1].position.x, 100 * i, 1e-3);
      }
      if (i % 3 > 0) continue;
      publish(&rig);
      snapshot_put_body(&rig.snapshot, 1, (SnapshotBody){0});
    }
    free_rig(&rig);
  }
}

TEST(a_restart_shows_the_start_at_once) {
  Rig rig = start_rig(60, 1, 0.001);
  skip_frames(&rig, 144, 2);
  rig.snapshot.epoch++;
  rig.snapshot.info.stats = (tp_stats){0};
  rig.stepping = false;
  scheduler_start(&rig.scheduler, rig.now);
  place_body(&rig, 0, 0);
  next_frame(&rig, 144);
  assert_near(rig.view.poses[0].position.x, 0, 0);
  free_rig(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(motion_is_even_at_any_frame_rate_and_step_rate),
      cmocka_unit_test(uneven_steps_and_frames_still_give_even_motion),
      cmocka_unit_test(without_smoothing_the_same_frames_judder),
      cmocka_unit_test(extrapolation_is_even_and_not_late),
      cmocka_unit_test(slow_motion_is_even),
      cmocka_unit_test(physics_that_cannot_keep_up_becomes_smooth_slow_motion),
      cmocka_unit_test(a_stopped_process_does_not_fast_forward_and_counts_the_time),
      cmocka_unit_test(with_no_limit_on_catching_up_the_backlog_grows_until_the_limit_is_back),
      cmocka_unit_test(physics_keeps_its_rate_while_the_renderer_stalls),
      cmocka_unit_test(a_pause_shows_the_exact_state_and_resuming_does_not_jump),
      cmocka_unit_test(a_new_or_teleported_body_or_a_reused_slot_leaves_no_streak),
      cmocka_unit_test(a_restart_shows_the_start_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
