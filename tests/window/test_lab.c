// The lab bench, worked with the mouse: flat mode, the instruments, diagrams and large plots.
#include "window/desk.h"

#define G 9.81f

static const Instruments *instruments(void) { return &sandbox->editor->tools.instruments; }
static vec2s pixel_of_pin(Handle pin) { return pixel_at(pin_position(sandbox, pin)); }

static vec2s middle_of(GuiRect rect) {
  return (vec2s){{rect.x + rect.width / 2, rect.y + rect.height / 2}};
}

static void open_flat_bench(void) {
  open_sandbox(write_desk_file("bench.yaml", "camera: {position: [0, 2, 8], target: [0, 2, 0]}\n"
                                             "bodies: [{name: ground, shape: plane}]"),
               true);
  click_widget("Lab");
  click_widget("Flat");
}

static bool shows_text(const char *start) {
  const DebugDrawList *list = &sandbox->debug_draw;
  for (int i = 0; i < arrlen(list->screen_texts); i++)
    if (strncmp(list->letters + list->screen_texts[i].text, start, strlen(start)) == 0) return true;
  return false;
}

TEST(a_flat_pendulum_built_with_the_mouse_has_the_period_of_the_formula) {
  open_flat_bench();
  click_widget("Sphere");
  click_at(pixel_at(vec(0.25f, 1.5f, 0)));
  click_widget("Join");
  click_widget("Joint");
  click_widget("rope");
  click_at(pixel_at(vec(0.55f, 1.6f, 0))); // well off its centre
  click_at(pixel_at(vec(0, 3.5f, 0)));
  const SceneBody *bob = &sandbox->scene->bodies[1];
  const tp_joint_def *rope = &sandbox->scene->joints[0].def;
  assert_true(bob->def.mass == 1 && bob->def.position.z == 0 && rope->frame_b.position.z == 0);
  assert_near_vector(rope->frame_a.position, ZERO, 1e-5);

  click_widget("Drag");
  click_at(pixel_of("sphere1"));
  click_widget("Stopwatch");
  click_widget("Lap at the ruler");
  drag(pixel_of_pin(RULER_START), pixel_at(vec(0.05f, 3.45f, 0)));
  drag(pixel_of_pin(RULER_END), pixel_of("sphere1"));
  assert_near(ruler_length(sandbox), rope->length, 1e-4);
  drag(pixel_of_pin(RULER_END), pixel_at(vec(0, 0.6f, 0)));
  click_widget("Play");
  WAIT_UNTIL(instruments()->stopwatch.laps == 1);
  // The amplitude of 7 degrees adds 0.1%. The rest of the margin is for a slow machine's frames.
  double period = 2 * GLM_PI * sqrt(sandbox->scene->joints[0].def.length / (double)G);
  assert_near(instruments()->stopwatch.last_lap, period, 0.02 * period);
}

TEST(an_incline_built_with_the_mouse_shows_its_three_forces) {
  open_flat_bench();
  click_widget("More ▾");
  click_widget("Convex hull"); // a wedge that rises 1 in 2
  click_at(pixel_at(vec(0, 0.1f, 0)));
  click_widget("Drag");
  click_at(pixel_at(vec(-0.7f, 0.3f, 0)));
  click_widget("Edit");
  click_widget("Freeze or unfreeze");
  click_widget("Box");
  click_at(pixel_at(vec(-0.2f, 0.5f, 0)));
  click_widget("Drag");
  click_at(pixel_of("box1"));
  click_widget("Free-body diagram");
  WAIT_UNTIL(shows_text("mg = 9.81 N"));

  click_widget("Protractor");
  drag(pixel_of_pin(PROTRACTOR_FIRST_ARM), pixel_at(vec(-1.02f, 0.03f, 0)));
  drag(pixel_of_pin(PROTRACTOR_SECOND_ARM), pixel_at(vec(-1.04f, 0.97f, 0)));
  drag(pixel_of_pin(PROTRACTOR_CORNER), pixel_at(vec(1.02f, 0.03f, 0)));
  float angle = atanf(0.5f);
  assert_near(protractor_angle(sandbox), glm_deg(angle), 0.01);
  click_widget("Play");
  char normal[32], friction[32];
  snprintf(normal, sizeof normal, "N = %.2f N", G * cosf(angle));
  snprintf(friction, sizeof friction, "f = %.2f N", G * sinf(angle));
  WAIT_UNTIL(shows_text(normal) && shows_text(friction) && shows_text("ΣF = 0 N"));
}

// Static friction holds up to 0.6 m g, which is 11.8 N.
TEST(a_spring_scale_pulls_with_the_force_that_is_set) {
  open_sandbox(
      write_desk_file(
          "pull.yaml",
          "camera: {position: [2, 1, 9], target: [2, 1, 0], orthographic: true}\n"
          "view: {panels: [lab], overlays: [free-body], select: block}\n"
          "bodies: [{shape: plane}, {name: block, shape: box, mass: 2, position: [0, 0.5, 0]}]"),
      false);
  click_widget("Spring scale");
  enter_value(" pull", "10");
  WAIT_UNTIL(shows_text("scale = 10.0 N") && shows_text("f = 10.0 N"));
  vec2s ring;
  assert_true(find_scale_ring(sandbox, &ring));
  drag(ring, pixel_at(vec(0.03f, 3, 0)));
  WAIT_UNTIL(shows_text("N = 9.62 N"));
  click_widget("Spring scale");
  WAIT_UNTIL(shows_text("N = 19.6 N"));
}

TEST(flat_mode_is_an_edit_that_is_undone_and_saved) {
  const char *path =
      write_desk_file("thrown.yaml", "bodies: [{name: ball, shape: sphere, velocity: [5, 0, 3]}]");
  open_sandbox(path, true);
  click_widget("Lab");
  click_widget("Flat");
  xdotool("key ctrl+z");
  assert_true(!is_flat(sandbox) && sandbox->scene->bodies[0].def.lock == 0);
  xdotool("key ctrl+y");
  assert_true(is_flat(sandbox));
  xdotool("key ctrl+s");
  close_sandbox();

  open_sandbox(desk_path("thrown.yaml"), true);
  WAIT_UNTIL(is_flat(sandbox) && present_viewpoint(sandbox) == VIEW_SIDE);
  click_at(pixel_of("ball"));
  click_widget("Lab");
  click_widget("Follow");
  click_widget("Play");
  WAIT_UNTIL(position_of("ball").x > 2 && !sandbox->editor->tools.camera_animating);
  assert_true(position_of("ball").z == 0);
  assert_near_vector(sandbox->camera.target, position_of("ball"), 1e-3);
}

TEST(panels_are_resized_and_fill_the_window) {
  open_sandbox(
      write_desk_file("fall.yaml",
                      "view: {select: ball, graphs: ['y = -4.905 * t^2', 'vy against y']}\n"
                      "bodies: [{name: ball, shape: sphere}]"),
      false);
  WAIT_UNTIL(sandbox->view->snapshot.info.stats.steps > 5);
  click_widget("Pause");
  float usual = bottom_dock_height(sandbox);
  drag(middle_of(widget("bottom edge")), (vec2s){{DESK_WIDTH / 2.0f, 150}});
  assert_near(bottom_dock_height(sandbox), DESK_HEIGHT - 150, gui_em());
  assert_true(bottom_dock_height(sandbox) > usual);
  click_widget("Enlarge");
  assert_true(widget("Restore").y < 150 && !is_on_show("bottom edge"));
  xdotool("key Escape");
  WAIT_UNTIL(is_on_show("bottom edge"));
}

TEST(page_down_and_page_up_move_through_a_lesson) {
  open_sandbox("lessons/01-bounce", true);
  const tp_settings *settings = &sandbox->view->snapshot.info.settings;
  xdotool("key Next");
  xdotool("key Next");
  WAIT_UNTIL(settings->gravity.y == -1.62f);
  xdotool("key Prior");
  xdotool("key Prior");
  WAIT_UNTIL(settings->gravity.y == -G);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(a_flat_pendulum_built_with_the_mouse_has_the_period_of_the_formula),
      DESK_TEST(an_incline_built_with_the_mouse_shows_its_three_forces),
      DESK_TEST(a_spring_scale_pulls_with_the_force_that_is_set),
      DESK_TEST(flat_mode_is_an_edit_that_is_undone_and_saved),
      DESK_TEST(panels_are_resized_and_fill_the_window),
      DESK_TEST(page_down_and_page_up_move_through_a_lesson),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
