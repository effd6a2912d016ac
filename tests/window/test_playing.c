// Stacking, dragging, throwing and looking, with the mouse and keys.
#include "window/desk.h"

#define CAMERA "camera: {position: [0, 4, 14], target: [0, 1.5, 0]}\n"
#define GROUND "bodies:\n  - {name: ground, shape: plane}\n"
#define CRATE "  - {name: crate, shape: box, position: [0, 0.5, 0]}\n"

static void open_text(const char *text) {
  open_sandbox(write_desk_file("scene.yaml", text), false);
}
static uint32_t grabbed(void) { return sandbox->view->snapshot.info.grabbed_id; }

static const char *box(int number) {
  static char name[16];
  snprintf(name, sizeof name, "box%d", number);
  return name;
}

static void pick_up(const char *name, vec3s to) {
  vec2s from = pixel_of(name), goal = pixel_at(to);
  xdotool("mousemove %.0f %.0f mousedown 1 mousemove %.0f %.0f", from.x, from.y, goal.x, goal.y);
  assert_int_equal(grabbed(), id_named(name));
}

TEST(eleven_clicks_build_a_tower_that_stands_and_comes_apart) {
  open_text(CAMERA GROUND);
  point_at(pixel_at(vec(-1, 0, 1)));
  // As fast as they can be sent, and with no new aim.
  xdotool("key 1 click --repeat 10 --delay 1 1 key 2 click 1 key Escape");
  assert_int_equal(bodies_shown(), 12);
  WAIT_UNTIL(all_asleep() && !sandbox->editor->tools.camera_animating);
  vec3s foot = position_of("box1");
  assert_near_vector(foot, vec(-1, 0.5, 1), 0.1);
  for (int i = 1; i <= 10; i++)
    assert_near_vector(position_of(box(i)), vec(foot.x, i - 0.5, foot.z), 0.03);
  assert_near_vector(position_of("sphere1"), vec(foot.x, 10.5, foot.z), 0.03);
  assert_true(pixel_at(vec(foot.x, 11, foot.z)).y > 40); // below the toolbar

  point_at(pixel_of("sphere1"));
  xdotool("key Delete");
  assert_int_equal(id_named("sphere1"), 0);

  pick_up("box10", vec(4, 10.2, foot.z));
  WAIT_UNTIL(position_of("box10").x > 3.5);
  point_at(pixel_at(vec(4, 0.6, foot.z)));
  WAIT_UNTIL(position_of("box10").y < 0.8);
  xdotool("mouseup 1");
  assert_int_equal(grabbed(), 0);
  WAIT_UNTIL(all_asleep());

  xdotool("key ctrl+s");
  Scene *saved = load_desk_scene("scene.yaml");
  assert_int_equal(saved->body_count, 11);
  for (int i = 1; i <= 9; i++)
    assert_near_vector(saved->bodies[i].def.position, vec(foot.x, i - 0.5, foot.z), 0.2);
  assert_near(saved->bodies[10].def.position.y, 0.5, 0.02);
  assert_true(saved->bodies[10].def.position.x > 2);
  free_scene(saved);
}

TEST(a_click_picks_the_nearest_body_and_a_drag_elsewhere_orbits) {
  open_text("camera: {position: [0, 0.5, 10], target: [0, 0.5, 0]}\n" GROUND CRATE
            "  - {name: ball, shape: sphere, radius: 0.2, position: [0, 0.5, 3], type: static}\n");
  click_at(pixel_of("crate"));
  assert_int_equal(sandbox->selected_body, id_named("ball"));
  click_at(pixel_at(vec(0.45, 0.9, 0.5)));
  assert_int_equal(sandbox->selected_body, id_named("crate"));

  Camera before = sandbox->camera;
  drag((vec2s){{300, 150}}, (vec2s){{400, 150}});
  assert_true(sandbox->camera.yaw < before.yaw - 0.3);
  assert_near_vector(sandbox->camera.target, before.target, 0);
  assert_int_equal(sandbox->selected_body, id_named("crate"));
  xdotool("keydown shift mousedown 1 mousemove 400 200 mouseup 1 keyup shift");
  assert_true(sandbox->camera.target.y > before.target.y + 0.2);
  xdotool("click 4");
  assert_true(sandbox->camera.distance < before.distance);
  xdotool("key f");
  WAIT_UNTIL(!sandbox->editor->tools.camera_animating);
  assert_near_vector(sandbox->camera.target, position_of("crate"), 0.01);
}

TEST(a_dragged_body_keeps_its_rotation_and_follows_the_wheel) {
  open_text(CAMERA GROUND CRATE);
  pick_up("crate", vec(2, 3.5, 0));
  WAIT_UNTIL(length(sub(position_of("crate"), vec(2, 3.4, 0))) < 0.3);
  const tp_pose *poses = sandbox->view->poses;
  assert_near(fabsf(poses[sandbox_slot(sandbox, id_named("crate"))].rotation.w), 1, 1e-3);
  float distance = sandbox->camera.distance;
  xdotool("click --repeat 5 --delay 1 4");
  WAIT_UNTIL(position_of("crate").z < -2);
  assert_near(sandbox->camera.distance, distance, 0);
  xdotool("mouseup 1");
  WAIT_UNTIL(position_of("crate").y < 0.6);
  assert_false(is_unsaved(sandbox));
}

TEST(a_door_swings_open_when_it_is_dragged) {
  open_text("camera: {position: [0, 12, 3], target: [0, 1, 0]}\n" GROUND
            "  - {name: door, shape: box, size: [2, 2, 0.3], position: [1, 1.2, 0]}\n"
            "joints:\n  - {type: hinge, a: door, anchor: [0, 1.2, 0], axis: [0, 1, 0]}\n");
  pick_up("door", vec(0, 1.2, 1));
  WAIT_UNTIL(position_of("door").z > 0.8);
  xdotool("mouseup 1");
}

TEST(a_grab_ends_when_its_body_is_deleted_or_the_scene_restarts) {
  open_text(CAMERA GROUND CRATE);
  pick_up("crate", vec(0, 3, 0));
  xdotool("key r");
  assert_int_equal(grabbed(), 0);
  xdotool("mousemove 100 400 mouseup 1");
  assert_near_vector(position_of("crate"), vec(0, 0.5, 0), 0.01);

  pick_up("crate", vec(0, 3, 0));
  WAIT_UNTIL(sandbox->pointer.body == id_named("crate"));
  xdotool("key x mousemove 200 400 mouseup 1");
  assert_int_equal(id_named("crate"), 0);
  assert_int_equal(grabbed(), 0);
}

TEST(a_thrown_ball_hits_what_the_cursor_points_at_and_is_no_edit) {
  open_text(CAMERA GROUND "  - {name: crate, shape: box, position: [3, 0.5, -2]}\n");
  point_at(pixel_of("crate"));
  xdotool("key b");
  assert_int_equal(bodies_shown(), 3);
  WAIT_UNTIL(position_of("crate").z < -2.3);
  assert_false(is_unsaved(sandbox));
  xdotool("key r");
  assert_int_equal(bodies_shown(), 2);
}

TEST(a_second_ball_is_not_aimed_at_the_first) {
  open_sandbox(write_desk_file("scene.yaml", CAMERA GROUND CRATE), true);
  point_at(pixel_of("crate"));
  xdotool("key b");
  xdotool("key b");
  const Motion *balls = sandbox->view->snapshot.motions + 2;
  assert_near_vector(balls[1].velocity, balls[0].velocity, 0.01);
}

TEST(time_can_be_paused_stepped_both_ways_and_restarted) {
  open_sandbox(write_desk_file("scene.yaml", CAMERA GROUND
                               "  - {name: ball, shape: sphere, position: [0, 5, 0]}\n"),
               true);
  const tp_stats *stats = &sandbox->view->snapshot.info.stats;
  xdotool("key period period period");
  assert_int_equal(stats->steps, 3);
  float height = position_of("ball").y;
  assert_near(height, 5 - 9.81 / 2 * 0.05 * 0.05, 0.005);
  xdotool("key period comma");
  assert_near(position_of("ball").y, height, 0);
  click_widget("Play");
  WAIT_UNTIL(stats->steps > 10);
  xdotool("key space r");
  assert_int_equal(stats->steps, 0);
  assert_near(position_of("ball").y, 5, 0);
}

TEST(typing_or_dragging_in_a_panel_never_reaches_the_scene) {
  open_text(CAMERA GROUND CRATE);
  click_at(pixel_of("crate"));
  Camera before = sandbox->camera;
  enter_value("Name", "x, b 1 r.p 100%s ## h");
  assert_int_not_equal(id_named("x, b 1 r.p 100%s ## h"), 0);
  assert_int_equal(bodies_shown(), 2);
  assert_false(sim_pacing(sandbox->sim).paused);
  assert_int_equal(sandbox->editor->tools.tool, TOOL_DRAG);

  GuiRect row = widget("Name");
  vec2s on_panel = {{row.x - 30, row.y + 5}};
  drag(on_panel, (vec2s){{200, 400}});
  xdotool("mousemove %.0f %.0f click 4", on_panel.x, on_panel.y);
  assert_near(sandbox->camera.yaw, before.yaw, 0);
  assert_near(sandbox->camera.distance, before.distance, 0);
}

TEST(a_cloth_is_placed_lifted_by_a_node_pinned_and_saved) {
  open_text(CAMERA GROUND);
  point_at(pixel_at(ZERO));
  xdotool("key shift+2 click 1 key Escape");
  assert_int_equal(arrlen(sandbox->view->soft), 1);
  WAIT_UNTIL(sandbox->view->soft[0].bounds.upper.y < 0.1);
  vec2s from = pixel_at(vec(0.5, 0, 0)), to = pixel_at(vec(0.5, 3, 0));
  xdotool("mousemove %.0f %.0f mousedown 1 mousemove %.0f %.0f", from.x, from.y, to.x, to.y);
  WAIT_UNTIL(sandbox->view->soft[0].bounds.upper.y > 2.8);
  xdotool("key p mouseup 1");
  assert_int_equal(grabbed(), 0);

  xdotool("key r");
  const ShownSoft *cloth = &sandbox->view->soft[0];
  assert_int_equal(arrlen(cloth->body.nodes->pinned), 1);
  assert_near_vector(cloth->positions[cloth->body.nodes->pinned[0]], vec(0.5, 3, 0), 0.4);
  xdotool("key ctrl+s");
  Scene *saved = load_desk_scene("scene.yaml");
  assert_string_equal(saved->soft[0].name, "cloth1");
  assert_int_equal(arrlen(saved->soft[0].pins), 1);
  assert_non_null(saved->soft[0].motion.positions);
  free_scene(saved);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(eleven_clicks_build_a_tower_that_stands_and_comes_apart),
      DESK_TEST(a_click_picks_the_nearest_body_and_a_drag_elsewhere_orbits),
      DESK_TEST(a_dragged_body_keeps_its_rotation_and_follows_the_wheel),
      DESK_TEST(a_cloth_is_placed_lifted_by_a_node_pinned_and_saved),
      DESK_TEST(a_door_swings_open_when_it_is_dragged),
      DESK_TEST(a_grab_ends_when_its_body_is_deleted_or_the_scene_restarts),
      DESK_TEST(a_thrown_ball_hits_what_the_cursor_points_at_and_is_no_edit),
      DESK_TEST(a_second_ball_is_not_aimed_at_the_first),
      DESK_TEST(time_can_be_paused_stepped_both_ways_and_restarted),
      DESK_TEST(typing_or_dragging_in_a_panel_never_reaches_the_scene),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
