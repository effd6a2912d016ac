// Stepping by stages and rounds, and what can be read on the way.
#include "physics/topple_stages.h"
#include "support/worlds.h"

#include <string.h>
#include <unistd.h>

enum { MOST_ROWS = 64 };

// Everything that a window would ask between two rounds.
static void look_around(const tp_world *world, int step) {
  tp_row_facts rows[MOST_ROWS];
  tp_contact_rows(world, tp_body_at(world, step % tp_body_slots(world)), NO_BODY, rows, MOST_ROWS);
  tp_joint_rows(world, tp_joint_at(world, step % tp_joint_slots(world)), rows, MOST_ROWS);
  tp_describe_stage(world, tp_get_progress(world).latest);
}

static void a_step_in_parts_gives_the_same_hash(void **state) {
  tp_world *whole = busy_world(SOLVER, 5), *parts = busy_world(SOLVER, 5);
  for (int step = 0; step < 100; step++) {
    run_steps(whole, 1);
    // By stages, by rounds, part of the way and then the rest at once, and whole while recording.
    tp_record_residuals(parts, step % 4 == 3);
    for (int i = 0; step % 4 == 2 && i < 1 + step / 4 % 8; i++) OK(tp_step_round(parts));
    do {
      OK(step % 4 == 0   ? tp_step_stage(parts)
         : step % 4 == 1 ? tp_step_round(parts)
                         : tp_step(parts));
      look_around(parts, step);
    } while (tp_get_progress(parts).mid_step);
    assert_int_equal(tp_get_stats(parts).steps, step + 1);
    assert_int_equal(tp_hash(parts), tp_hash(whole));
  }
  tp_destroy_world(whole);
  tp_destroy_world(parts);
}

static void progress_names_each_stage_and_round(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  SET(world, iterations, 3);
  SET(world, substeps, 3);
  tp_body top = add_stack(world, 2);
  for (tp_stage stage = 0; stage < TP_STAGES; stage++)
    for (int left = stage == TP_STAGE_IMPULSES ? 2 : 0; left >= 0; left--) {
      assert_int_equal(tp_get_progress(world).next, stage);
      OK(tp_step_round(world));
      tp_progress progress = tp_get_progress(world);
      assert_int_equal(progress.latest, stage);
      assert_int_equal(progress.rounds, left ? 3 - left : 0);
      assert_int_equal(progress.mid_step, stage != TP_STAGE_POSES);
      assert_int_equal(tp_wake(world, top), progress.mid_step ? TP_MID_STEP : TP_OK);
    }
  tp_destroy_world(world);
}

TEST(every_algorithm_has_a_sentence_and_a_source_file_that_exists) {
  tp_world *world = tp_create_world();
  for (int choice = 0; choice < 4; choice++) {
    SET(world, solver, choice);
    SET(world, broadphase, choice);
    SET(world, narrowphase, choice);
    for (tp_stage stage = 0; stage < TP_STAGES; stage++) {
      tp_stage_facts facts = tp_describe_stage(world, stage);
      assert_string_equal(facts.name, tp_stage_name(stage));
      assert_true(strlen(facts.algorithm) > 0 && facts.count_count > 0);
      assert_int_equal(facts.sentence[strlen(facts.sentence) - 1], '.');
      if (access(facts.source, R_OK)) fail_msg("there is no %s", facts.source);
    }
  }
  tp_destroy_world(world);
}

static int64_t count_of(const tp_world *world, tp_stage stage, const char *label) {
  tp_stage_facts facts = tp_describe_stage(world, stage);
  for (int i = 0; i < facts.count_count; i++)
    if (strcmp(facts.counts[i].label, label) == 0) return facts.counts[i].value;
  return -1;
}

TEST(the_counts_are_those_of_the_scene) {
  tp_world *world = world_with(TP_PGS, DOWN);
  SET(world, broadphase, TP_BRUTE);
  add_stack(world, 3);
  put(world, cube(5, 0.5f, 0));
  run_steps(world, 1);
  assert_int_equal(count_of(world, TP_STAGE_FORCES, "bodies awake"), 4);
  assert_int_equal(count_of(world, TP_STAGE_PAIRS, "box tests"), 5 * 4 / 2);
  assert_int_equal(count_of(world, TP_STAGE_PAIRS, "pairs"), 4);
  assert_int_equal(count_of(world, TP_STAGE_MANIFOLDS, "points"), 16);
  assert_int_equal(count_of(world, TP_STAGE_ISLANDS, "islands"), 2);
  assert_int_equal(count_of(world, TP_STAGE_IMPULSES, "rows"), 3 * 16);
  assert_int_equal(count_of(world, TP_STAGE_POSES, "bodies moved"), 4);
  tp_destroy_world(world);
}

// A sphere of 2 kg has the moment 2/5 m r^2, so a push across its surface meets 2/7 of its mass.
static void a_resting_ball_has_the_textbooks_rows(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body floor = put(world, ground());
  tp_body_def def = body_of(tp_sphere(0.5f), vec(0, 0.5f, 0));
  def.mass = 2;
  tp_body ball = put(world, def);
  run_steps(world, RATE);

  tp_row_facts rows[MOST_ROWS];
  assert_int_equal(tp_contact_rows(world, ball, floor, NULL, 0), 3);
  assert_int_equal(tp_contact_rows(world, floor, NO_BODY, rows, MOST_ROWS), 3);
  assert_string_equal(rows[0].name, "normal 1");
  assert_near_vector(rows[0].linear_b, vec(0, 1, 0), 1e-6);
  assert_near_vector(rows[0].point, ZERO, 1e-3);
  assert_near(rows[0].error, position_of(world, ball).y - 0.5f, 1e-5);
  assert_near(rows[0].effective_mass, 2, 1e-5);
  assert_near(rows[0].impulse, 2 * G / RATE, 1e-4);
  for (int i = 1; i < 3; i++) {
    assert_near(rows[i].effective_mass, 2 * 2 / 7.0, 1e-3);
    assert_near(rows[i].high, 0.6 * 2 * G / RATE, 1e-4);
  }
  assert_int_equal(tp_contact_rows(world, ball, (tp_body){7, 1}, rows, MOST_ROWS), 0);
  tp_destroy_world(world);
}

// Momentum changes by the weight's impulse, and by J^T times the rows' impulses.
static void the_rows_impulses_explain_the_change_of_momentum(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  put(world, ground());
  tp_body_def def = cube(0, 0.5f, 0);
  def.velocity = vec(2, 0, 1);
  tp_body box = put(world, def);
  run_steps(world, 10);
  vec3s expected = add_scaled(velocity_of(world, box), DOWN, 1.0f / RATE);
  run_steps(world, 1);
  tp_row_facts rows[MOST_ROWS];
  int count = tp_contact_rows(world, box, NO_BODY, rows, MOST_ROWS);
  assert_int_equal(count, SOLVER == TP_SOFT_STEP ? 4 + 3 : 4 * 3);
  for (int i = 0; i < count; i++)
    expected = add_scaled(expected, rows[i].linear_b, rows[i].impulse);
  assert_near_vector(velocity_of(world, box), expected, 1e-3);
  tp_destroy_world(world);
}

static void the_rows_of_a_bounce_hold_its_whole_impulse(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  put(world, ground());
  tp_body_def def = body_of(tp_sphere(0.5f), vec(0, 0.53f, 0));
  def.velocity.y = -4;
  def.restitution = 0.5f;
  tp_body ball = put(world, def);
  run_steps(world, 1);
  tp_row_facts rows[MOST_ROWS];
  float impulse = 0;
  for (int i = 0, count = tp_contact_rows(world, ball, NO_BODY, rows, MOST_ROWS); i < count; i++)
    impulse += rows[i].impulse * rows[i].linear_b.y;
  assert_near(impulse, (1 + 0.5) * 4, 1e-3);
  tp_destroy_world(world);
}

static void a_hinges_rows_are_named_and_measured(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_joint_def def =
      joint_at(world, TP_HINGE, put(world, cube(0, 0, 0)), NO_BODY, ZERO, vec(0, 0, 1));
  def.limits = (tp_range){-1, 2};
  def.motor_speed = 0.5f;
  def.motor_max_force = 3;
  tp_joint hinge = join(world, def);
  run_steps(world, RATE);

  const char *names[] = {"point x",      "point y", "point z",     "lock about y",
                         "lock about z", "motor",   "min about x", "max about x"};
  tp_row_facts rows[MOST_ROWS];
  assert_int_equal(tp_joint_rows(world, hinge, rows, MOST_ROWS), COUNT(names));
  for (int i = 0; i < COUNT(names); i++) {
    assert_string_equal(rows[i].name, names[i]);
    assert_int_equal(rows[i].is_angle, i >= 3);
    assert_near(rows[i].effective_mass, i < 3 ? 1 : 1 / 6.0, 1e-5);
  }
  assert_near(rows[1].impulse * rows[1].linear_a.y, G / RATE, 1e-4);
  assert_near(rows[5].rate, 0.5, 1e-4);
  assert_near(rows[5].high, 3.0 / RATE, 1e-6);
  assert_near(rows[6].error, 1.5, 0.01);
  assert_near(rows[7].error, 1.5, 0.01);
  tp_destroy_world(world);
}

// Cold, the lowest contact starts by missing a whole step of free fall.
static void the_residual_falls_with_each_round(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  SET(world, iterations, 60);
  SET(world, substeps, 60);
  add_stack(world, 3);
  tp_record_residuals(world, true);
  run_steps(world, 1);
  int count;
  const float *residuals = tp_residuals(world, &count);
  assert_int_equal(count, 61);
  assert_near(residuals[0], G / RATE, 1e-4);
  assert_true(residuals[60] < residuals[1] / 10);

  tp_record_residuals(world, false);
  run_steps(world, 1);
  tp_residuals(world, &count);
  assert_int_equal(count, 0);
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      UNDER_EACH_SOLVER(a_step_in_parts_gives_the_same_hash),
      UNDER_EACH_SOLVER(progress_names_each_stage_and_round),
      cmocka_unit_test(every_algorithm_has_a_sentence_and_a_source_file_that_exists),
      cmocka_unit_test(the_counts_are_those_of_the_scene),
      UNDER_EACH_SOLVER(a_resting_ball_has_the_textbooks_rows),
      UNDER_EACH_SOLVER(the_rows_impulses_explain_the_change_of_momentum),
      UNDER_EACH_SOLVER(the_rows_of_a_bounce_hold_its_whole_impulse),
      UNDER_EACH_SOLVER(a_hinges_rows_are_named_and_measured),
      UNDER_EACH_SOLVER(the_residual_falls_with_each_round),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
