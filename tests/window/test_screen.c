// The window and the screen under it: sleep, the frame cap, odd sizes, and having none.
#include "base/os/clock.h"
#include "scene/keys/fields.h"
#include "window/desk.h"

#include <glad/gl.h>
#include <signal.h>
#include <sys/wait.h>

#define YARD                                                                                       \
  "camera: {position: [0, 2, 10], target: [0, 1, 0]}\n"                                            \
  "bodies:\n  - {name: ground, shape: plane}\n"                                                    \
  "  - {name: ball, shape: sphere, radius: 0.3, position: [-1.5, 2, 0], color: '#ff0000'}\n"

static const char *yard(void) { return write_desk_file("yard.yaml", YARD); }

static void assert_output_has(const char *text) {
  char *output = read_desk_file("output");
  if (!strstr(output, text)) fail_msg("\"%s\" is not in:\n%s", text, output);
  free(output);
}

TEST(a_paused_window_draws_nothing_until_it_is_touched) {
  open_sandbox(yard(), true);
  Window *window = desk_window();
  for (double limit = wait_limit(); !window_has_slept(window); run_frame(window))
    assert_true(os_now() < limit);
  double latest = recorder_frame(sandbox->recorder, 0)->started;
  for (int i = 0; i < 3; i++) run_frame(window);
  assert_near(recorder_frame(sandbox->recorder, 0)->started, latest, 0);

  // As from a panel, with no input at all.
  sim_step(sandbox->sim);
  for (double limit = wait_limit(); sandbox->view->snapshot.info.stats.steps == 0;
       run_frame(window))
    assert_true(os_now() < limit);
}

// Xvfb has no vsync. A busy machine can only lower the rate, so this cannot fail for being slow.
TEST(the_frame_rate_is_capped_without_vsync) {
  open_sandbox(yard(), false);
  glfwSetWindowSize(glfwGetCurrentContext(), 64, 48);
  settle();
  double start = os_now();
  for (int i = 0; i < 32; i++) run_frame(desk_window());
  assert_true(os_now() - start >= 30 / 61.0);
}

TEST(a_window_of_no_size_draws_nothing_and_physics_goes_on) {
  open_sandbox(yard(), false);
  uint64_t step = sandbox->view->render_time.step;
  for (double limit = wait_limit(); sandbox->view->render_time.step < step + 3;) {
    assert_false(sandbox_frame(sandbox, (Screen){.content_scale = 1}));
    assert_true(os_now() < limit);
  }
  for (int size = 1; size < 300; size *= 6)
    assert_true(sandbox_frame(sandbox, (Screen){size, size, size, size, 1}));
  click_widget("Pause");
  click_at(pixel_of("ball"));
  assert_int_equal(sandbox->selected_body, id_named("ball"));
}

TEST(with_twice_the_pixels_picking_lands_under_the_cursor_and_text_is_scaled) {
  open_sandbox(yard(), true);
  Screen dense = {DESK_WIDTH / 2, DESK_HEIGHT / 2, DESK_WIDTH, DESK_HEIGHT, 2};
  sandbox_frame(sandbox, dense);
  vec2s cursor = pixel_of("ball");
  point_at(cursor);
  sandbox_frame(sandbox, dense);
  assert_int_equal(sandbox->pointer.body, id_named("ball"));
  unsigned char color[4];
  glReadPixels(2 * cursor.x, DESK_HEIGHT - 2 * cursor.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color);
  assert_true(color[0] > color[2] + 40);

  // X11 gives such a screen as many coordinates as pixels, and asks for larger text.
  sandbox_frame(sandbox, (Screen){DESK_WIDTH, DESK_HEIGHT, DESK_WIDTH, DESK_HEIGHT, 1});
  float usual = gui_em();
  sandbox_frame(sandbox, (Screen){2 * DESK_WIDTH, 100, 2 * DESK_WIDTH, 100, 2});
  assert_near(gui_em(), 2 * usual, 0);
}

TEST(every_panel_that_a_scene_can_name_exists_and_all_can_be_open_at_once) {
  open_sandbox(yard(), false);
  for (const char *const *name = panel_names; *name; name++) {
    if (!find_panel(*name)) fail_msg("there is no panel called %s", *name);
    open_panel(sandbox, find_panel(*name), true);
  }
  sandbox_select(sandbox, id_named("ball"), id_named("ground"));
  settle();
  assert_true(sandbox->camera.height >= DESK_HEIGHT / 2.0);
  xdotool("key Tab");
  assert_false(is_on_show("Help"));
  assert_near(sandbox->camera.height, DESK_HEIGHT, 0);
}

TEST(it_quits_cleanly_in_the_middle_of_a_heavy_step) {
  pid_t process = start_topple((const char *[]){yard(), "--load-ms", "10000", NULL});
  wait_for_title("yard.yaml - Topple");
  xdotool("mousemove 500 300 key ctrl+q");
  assert_int_equal(wait_for_exit(process), 0);
}

TEST(a_sweep_opens_a_window_for_each_value_and_prints_a_row) {
  pid_t process = start_topple((const char *[]){yard(), "--seconds", "0.2", "--size", "160x120",
                                                "--sweep", "rate=30,120", NULL});
  assert_int_equal(wait_for_exit(process), 0);
  assert_output_has("rate,bodies,awake,step_ms");
  assert_output_has("\n30,2,");
  assert_output_has("\n120,2,");
}

static void expect_refusal(const char *variable, const char *value, const char *words) {
  char *before = copy_text(getenv(variable));
  setenv(variable, value, true);
  int status = wait_for_exit(start_topple((const char *[]){yard(), "--seconds", "0.1", NULL}));
  before ? setenv(variable, before, true) : unsetenv(variable);
  free(before);
  assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 2);
  assert_output_has(words);
  assert_output_has("topple run");
}

TEST(with_no_display_or_an_old_driver_it_says_what_to_use_instead) {
  expect_refusal("DISPLAY", "", "no display");
  expect_refusal("MESA_GL_VERSION_OVERRIDE", "2.1", "OpenGL 3.3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(a_paused_window_draws_nothing_until_it_is_touched),
      DESK_TEST(the_frame_rate_is_capped_without_vsync),
      DESK_TEST(a_window_of_no_size_draws_nothing_and_physics_goes_on),
      DESK_TEST(with_twice_the_pixels_picking_lands_under_the_cursor_and_text_is_scaled),
      DESK_TEST(every_panel_that_a_scene_can_name_exists_and_all_can_be_open_at_once),
      DESK_TEST(it_quits_cleanly_in_the_middle_of_a_heavy_step),
      DESK_TEST(a_sweep_opens_a_window_for_each_value_and_prints_a_row),
      DESK_TEST(with_no_display_or_an_old_driver_it_says_what_to_use_instead),
  };
  return cmocka_run_group_tests(tests, start_desk_with_pixels, stop_desk);
}
