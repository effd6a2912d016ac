// The Algorithms, Overlays, Stages and Inspection panels, worked with the mouse.
#include "base/lists.h"
#include "ui/panels/step_widgets.h"
#include "window/desk.h"

#define YARD                                                                                       \
  "camera: {position: [0, 3, 12], target: [0, 1, 0]}\n"                                            \
  "bodies:\n"                                                                                      \
  "  - {name: ground, shape: plane}\n"                                                             \
  "  - {name: lower, shape: box, mass: 2, position: [0, 0.5, 0]}\n"                                \
  "  - {name: upper, shape: box, mass: 2, position: [0, 1.499, 0], rotation: [0, 30, 0]}\n"        \
  "  - {name: bob, shape: sphere, radius: 0.4, mass: 3, position: [-2, 1, 0]}\n"                   \
  "joints: [{type: distance, a: bob, anchor: [-2, 1, 0], anchor_b: [-2, 3, 0]}]\n"

static void open_yard(const char *more) {
  char *text = format_text("%s%s\n", YARD, more);
  open_sandbox(write_desk_file("yard.yaml", text), true);
  free(text);
}

static const SimInfo *info(void) { return &sandbox->view->snapshot.info; }
static const DebugResult *debug(void) { return debug_result_of(sandbox); }

static void take_steps(int count) {
  for (int i = 0; i < count; i++) sim_step(sandbox->sim);
  settle();
}

TEST(an_algorithm_is_switched_in_the_running_world_and_can_be_undone) {
  open_yard("view: {panels: [algorithms]}");
  click_widget("Solver");
  click_widget("Matrix PGS");
  assert_int_equal(info()->settings.solver, TP_PGS);
  click_widget("Warm start");
  assert_false(info()->settings.warm_start);
  click_widget("Broad phase");
  click_widget("Brute force");
  take_steps(1);
  assert_int_equal(info()->stats.bounds_tests, 4 * 3 / 2);
  xdotool("key ctrl+z");
  assert_int_equal(info()->settings.broadphase, TP_TREE);
  assert_int_equal(info()->settings.solver, TP_PGS);
}

TEST(an_overlay_costs_the_simulation_nothing_once_it_is_hidden) {
  open_yard("view: {panels: [overlays]}");
  take_steps(1);
  assert_null(sandbox->view->snapshot.debug);
  click_widget("Contacts");
  WAIT_UNTIL(arrlen(debug()->overlays.points) == 8); // four under each box
  assert_true(arrlen(sandbox->debug_draw.lines) > 8);
  click_widget("Hide all");
  WAIT_UNTIL(!sandbox->view->snapshot.debug);
  assert_int_equal(arrlen(sandbox->debug_draw.lines), 0);
}

TEST(a_step_is_taken_by_stages_and_then_by_iterations) {
  open_yard("world: {solver: sequential-impulse}\nview: {panels: [stages]}");
  for (tp_stage stage = 0; stage <= TP_STAGE_PAIRS; stage++) {
    click_widget("Next stage");
    assert_int_equal(debug()->progress.latest, stage);
    assert_true(arrlen(sandbox->debug_draw.lines) > 0);
  }
  for (int round = 1; round <= 2; round++) {
    click_widget("Next iteration");
    assert_int_equal(debug()->progress.rounds, round);
    assert_int_equal(arrlen(debug()->residuals), 1 + round);
  }
  assert_int_equal(info()->stats.steps, 0);
  click_widget("Finish step");
  assert_false(info()->mid_step);
  assert_int_equal(info()->stats.steps, 1);

  GuiRect below_the_strip = widget("Next stage");
  click_at((vec2s){{below_the_strip.x + gui_em(), below_the_strip.y - 2 * gui_em()}});
  assert_true(info()->mid_step);
  assert_int_equal(debug()->progress.latest, TP_STAGE_FORCES);
}

TEST(a_clicked_body_is_inspected_against_the_one_that_it_rests_on) {
  open_yard("view: {panels: [inspection]}");
  take_steps(20);
  click_at(pixel_of("upper"));
  click_widget("First");
  widget("1. face of a");
  click_widget("Earlier");
  click_widget("Contact");
  WAIT_UNTIL(arrlen(debug()->contact_rows) > 0);
  float impulse = 0;
  for (int i = 0; i < arrlen(debug()->contact_rows); i++)
    if (strstr(debug()->contact_rows[i].name, "normal"))
      impulse += debug()->contact_rows[i].impulse;
  assert_near(impulse, 2 * 9.81 / 60, 0.01); // m g dt

  xdotool("key Delete");
  WAIT_UNTIL(arrlen(debug()->contact_rows) == 0);
}

TEST(a_scene_opens_the_rows_of_a_bodys_joint_or_the_residual) {
  open_yard("view: {panels: [inspection], select: bob}");
  widget("length");
  assert_near(debug()->joint_rows[0].effective_mass, 3, 1e-4);
  close_sandbox();
  open_yard("world: {solver: pgs, iterations: 7}\nview: {plots: [residual]}");
  WAIT_UNTIL(debug()->request.residuals);
  take_steps(1);
  assert_int_equal(arrlen(debug()->residuals), 1 + 7);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(an_algorithm_is_switched_in_the_running_world_and_can_be_undone),
      DESK_TEST(an_overlay_costs_the_simulation_nothing_once_it_is_hidden),
      DESK_TEST(a_step_is_taken_by_stages_and_then_by_iterations),
      DESK_TEST(a_clicked_body_is_inspected_against_the_one_that_it_rests_on),
      DESK_TEST(a_scene_opens_the_rows_of_a_bodys_joint_or_the_residual),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
