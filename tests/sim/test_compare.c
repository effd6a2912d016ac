// These tests run a comparison world under other settings, and check the plot samples of both.
#include "sim/scenes.h"
#include "sim/series.h"

#include <stdlib.h>

#define FALLING_BALL "bodies: [{name: \"=a,b\", shape: sphere, mass: 2}]"

static void compare_with(Run *run, const char *assignment) {
  run_compare(run, &(TextList){.items = (char *[]){(char *)assignment}, .count = 1});
}

static double plot_sample_of(const QuantityValues *values, const char *quantity) {
  return values->watched[find_quantity(quantity)];
}

static Snapshot comparison_of(Run *run) {
  Snapshot comparison = {0};
  run_capture_comparison(run, &comparison);
  return comparison;
}

TEST(a_comparison_runs_as_the_scene_would_under_its_settings_and_leaves_the_world_alone) {
  Run *run = run_of(SKITTLES), *plain = run_of(SKITTLES);
  Run *other = run_of("world: {substeps: 1}\n" SKITTLES), *runs[] = {run, plain, other};
  compare_with(run, "substeps=1");
  for (int i = 0; i < 3; i++) {
    take_steps(runs[i], 70);
    run_edit(runs[i], cube_edit(NEW_ID, 0, 5, 0));
    take_steps(runs[i], 100);
  }
  run_seek(run, 65, NULL);
  run_seek(run, 170, NULL);
  assert_int_equal(tp_hash(run_world(run)), tp_hash(run_world(plain)));
  assert_int_not_equal(tp_hash(run_world(run)), tp_hash(run_world(other)));

  Snapshot comparison = comparison_of(run);
  assert_int_equal(comparison.body_slots, NEW_ID);
  for (int slot = 0; slot < comparison.body_slots; slot++)
    assert_near_vector(comparison.motions[slot].current.position,
                       tp_get_pose(run_world(other), comparison.bodies[slot].handle).position, 0);
  run_compare(run, NULL);
  run_capture_comparison(run, &comparison);
  assert_int_equal(comparison.serial, 0);
  for (int i = 0; i < 3; i++) run_destroy(runs[i]);
}

TEST(a_comparison_at_another_rate_keeps_the_same_time) {
  static const char *const rates[] = {"rate=10", "rate=240"};
  for (int i = 0; i < 2; i++) {
    Run *run = run_of(FALLING_BALL);
    compare_with(run, rates[i]);
    take_steps(run, 120);
    Snapshot comparison = comparison_of(run);
    assert_int_equal(comparison.info.stats.steps, i ? 480 : 20);
    snapshot_free(&comparison);
    run_destroy(run);
  }
}

TEST(a_comparison_follows_the_settings_in_which_it_does_not_differ) {
  Run *run = run_of(FALLING_BALL);
  compare_with(run, "gravity=[0, -1, 0]");
  tp_settings settings = tp_default_settings();
  settings.gravity.y = -20;
  settings.ccd = false;
  run_edit(run, (Edit){.kind = EDIT_SETTINGS, .settings = settings});
  run_set_subscription(run, &(Subscription){.body_id = 1});
  take_steps(run, 60);
  PlotSample plot_sample = run_plot_sample(run);
  assert_near(plot_sample_of(&plot_sample.main, "vy"), -20, 1e-3);
  assert_near(plot_sample_of(&plot_sample.comparison, "vy"), -1, 1e-3);
  assert_near(plot_sample.main.world[find_quantity("kinetic")], 2 * 20 * 20 / 2.0, 0.1);
  Snapshot comparison = comparison_of(run);
  assert_false(comparison.info.settings.ccd);
  snapshot_free(&comparison);
  run_destroy(run);
}

TEST(rewinding_to_before_the_comparison_began_starts_it_there) {
  Run *run = run_of(FALLING_BALL);
  run_set_subscription(run, &(Subscription){.body_id = 1});
  take_steps(run, 100);
  compare_with(run, "gravity=[0, 0, 0]");
  run_seek(run, 30, NULL);
  run_seek(run, 100, NULL);
  PlotSample plot_sample = run_plot_sample(run);
  assert_near(plot_sample_of(&plot_sample.comparison, "vy"), -9.81 / 2, 1e-3);
  run_destroy(run);
}

static void record(Series *series, Run *run, int steps) {
  for (int i = 0; i <= steps; i++) {
    take_steps(run, i > 0);
    PlotSample plot_sample = run_plot_sample(run);
    series_add(series, &plot_sample);
  }
}

TEST(a_series_keeps_its_future_through_a_rewind_but_not_an_edit_or_a_restart) {
  Run *run = run_of(FALLING_BALL), *again = run_of(FALLING_BALL);
  Series series = {0};
  record(&series, run, 50);
  run_seek(run, 10, NULL);
  record(&series, run, 5);
  assert_int_equal(series.count, 51);
  run_edit(run, cube_edit(2, 5, 0, 0));
  record(&series, run, 1);
  assert_int_equal(series.count, 17);
  record(&series, again, 0);
  assert_int_equal(series.count, 1);

  for (uint64_t step = 1; step <= MAX_SERIES_LENGTH + 4; step++)
    series_add(&series,
               &(PlotSample){.run = 0, .step = step, .last_step = step, .main.time = (double)step});
  assert_int_equal(series.count, MAX_SERIES_LENGTH);
  assert_int_equal(series_at(&series, 0)->step, 5);
  series_free(&series);
  run_destroy(run);
  run_destroy(again);
}

// The cell of a row that stands under a column's name. Commas inside quotes do not count.
static const char *cell_under(const char *text, const char *column, const char *row) {
  const char *name = strstr(text, column);
  assert_non_null(name);
  for (bool quoted = false; text <= name; text++)
    for (bool passed = *text != ','; !passed; row++) {
      quoted ^= *row == '"';
      passed = *row == ',' && !quoted;
    }
  return row;
}

TEST(the_export_has_a_row_for_each_step_and_keeps_a_name_as_text) {
  Run *run = run_of(FALLING_BALL);
  run_set_subscription(run, &(Subscription){.body_id = 1});
  compare_with(run, "gravity=[0, -1, 0]");
  Series series = {0};
  record(&series, run, 60);
  Snapshot snapshot = {0};
  run_capture(run, &snapshot);

  char *text = NULL;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  write_series(&series, &snapshot, file);
  fclose(file);
  const char *row = strstr(text, "\n60,");
  assert_non_null(row);
  assert_near(strtod(cell_under(text, ",time,", row), NULL), 1, 1e-6);
  assert_near(strtod(cell_under(text, ",body_vy,", row), NULL), -9.81, 1e-3);
  assert_near(strtod(cell_under(text, ",twin_momentum_y,", row), NULL), -2, 1e-3);
  assert_memory_equal(cell_under(text, ",body,", row), "\"'=a,b\",", 8);
  free(text);
  series_free(&series);
  snapshot_free(&snapshot);
  run_destroy(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(
          a_comparison_runs_as_the_scene_would_under_its_settings_and_leaves_the_world_alone),
      cmocka_unit_test(a_comparison_at_another_rate_keeps_the_same_time),
      cmocka_unit_test(a_comparison_follows_the_settings_in_which_it_does_not_differ),
      cmocka_unit_test(rewinding_to_before_the_comparison_began_starts_it_there),
      cmocka_unit_test(a_series_keeps_its_future_through_a_rewind_but_not_an_edit_or_a_restart),
      cmocka_unit_test(the_export_has_a_row_for_each_step_and_keeps_a_name_as_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
