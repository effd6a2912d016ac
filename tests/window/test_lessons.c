// Following a lesson in the window.
#include "window/desk.h"

static const SimInfo *info(void) { return &sandbox->view->snapshot.info; }

TEST(a_student_goes_from_the_list_through_a_lesson_to_the_next) {
  open_sandbox("stack", true);
  click_widget("Lessons");
  click_widget("1. A bouncing ball");
  WAIT_UNTIL(id_named("ball") && is_on_show("Next"));
  assert_true(sim_pacing(sandbox->sim).paused);

  click_widget("Next");
  WAIT_UNTIL(info()->accumulators[0].done);
  assert_near(info()->accumulators[0].value, -9.81, 0.01);

  click_widget("Next"); // to the Moon, where the Earth's results can still be looked up
  WAIT_UNTIL(info()->settings.gravity.y == -1.62f && is_on_show("From other steps"));

  click_widget("1");
  WAIT_UNTIL(info()->settings.gravity.y == -9.81f && info()->stats.steps == 0);
  click_widget("4");
  click_widget("Next lesson");
  WAIT_UNTIL(id_named("block") && is_on_show("Next"));
  assert_false(is_on_show("From other steps"));
}

TEST(leaving_a_lesson_undoes_what_it_did_to_the_pace) {
  open_sandbox("lessons/03-fixed-steps", false);
  click_widget("3");
  WAIT_UNTIL(sim_pacing(sandbox->sim).smoothing == SMOOTH_EXTRAPOLATE);
  // The panel grows as its results come in, which would move the fold from under the pointer.
  WAIT_UNTIL(!info()->accumulators[1].done);
  WAIT_UNTIL(info()->accumulators[1].done);
  click_widget("All lessons");
  click_widget("2. Integrators on a spring");
  WAIT_UNTIL(id_named("block"));
  Pacing pacing = sim_pacing(sandbox->sim);
  assert_true(pacing.smoothing == SMOOTH_INTERPOLATE && pacing.speed == 1);
}

TEST(a_slider_restarts_the_scene_and_holds_through_the_steps) {
  open_sandbox("lessons/01-bounce", true);
  enter_value("Your answer", "4");
  GuiRect below = widget("All lessons"); // The slider of the height is the row above this.
  click_at((vec2s){{below.x + 0.6f * below.width, below.y - below.height}});
  WAIT_UNTIL(sandbox->scene->bodies[1].def.position.y != 5);
  float height = sandbox->scene->bodies[1].def.position.y;
  click_widget("Next");
  WAIT_UNTIL(info()->accumulators[0].done);
  assert_near(sandbox->scene->expectations[1].expected, 0.8 * 0.8 * height, 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(a_student_goes_from_the_list_through_a_lesson_to_the_next),
      DESK_TEST(a_slider_restarts_the_scene_and_holds_through_the_steps),
      DESK_TEST(leaving_a_lesson_undoes_what_it_did_to_the_pace),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
