// Building a scene by hand, and taking each edit back.
#include "scene/keys/fields.h"
#include "window/desk.h"

#define STAGE                                                                                      \
  "camera: {position: [4, 6, 14], target: [0, 1, 0]}\n"                                            \
  "bodies:\n  - {name: ground, shape: plane}\n"
#define TWO_CRATES                                                                                 \
  STAGE "  - {name: left, shape: box, position: [-2, 0.5, 0]}\n"                                   \
        "  - {name: right, shape: box, position: [1, 0.5, 0]}\n"

static void open_paused(const char *text) {
  open_sandbox(write_desk_file("scene.yaml", text), true);
}

static const SceneBody *start_of(const char *name) {
  int index = find_scene_body(sandbox->scene, name);
  assert_true(index >= 0);
  return &sandbox->scene->bodies[index];
}

static SceneBody shown(const char *name) {
  SceneBody body;
  assert_true(shown_body(&sandbox->editor->document, id_named(name), &body));
  return body;
}

TEST(every_shape_is_placed_on_the_ground_and_saved) {
  open_paused(STAGE);
  static const tp_shape_type keys[] = {TP_BOX,  TP_SPHERE,        TP_CAPSULE, TP_CYLINDER,
                                       TP_HULL, TP_COMPOUND,      TP_MESH,    TP_PLANE,
                                       TP_CONE, SCENE_HEIGHTFIELD};
  static const vec2s spots[] = {{{-5, 3}}, {{-3, 3}},  {{-1, 3}}, {{1, 3}},  {{-4, 0}},
                                {{0, 0}},  {{-4, -6}}, {{1, -3}}, {{-1, 5}}, {{-4, -16}}};
  for (int i = 0; i < SCENE_SHAPE_TYPES; i++) {
    WAIT_UNTIL(!sandbox->editor->tools.camera_animating);
    vec2s pixel = pixel_at(vec(spots[i].x, 0, spots[i].y));
    xdotool("key %d mousemove %.0f %.0f click 1", (i + 1) % 10, pixel.x, pixel.y);
  }
  xdotool("key ctrl+s");
  Scene *saved = load_desk_scene("scene.yaml");
  assert_int_equal(saved->body_count, 1 + SCENE_SHAPE_TYPES);
  for (int i = 0; i < SCENE_SHAPE_TYPES; i++) {
    const tp_body_def *def = &saved->bodies[1 + i].def;
    assert_int_equal(saved->bodies[1 + i].shape.type, keys[i]);
    assert_near(def->position.x, spots[i].x, 0.1);
    if (keys[i] != TP_PLANE)
      assert_near(tp_shape_bounds(&def->shape, pose_of(def)).lower.y, 0, 1e-3);
  }
  free_scene(saved);
}

TEST(forces_are_added_with_the_mouse_edited_undone_and_saved) {
  open_paused("view: {panels: [forces]}\n" TWO_CRATES);
  click_widget("Push");
  click_at(pixel_of("left"));
  click_at(pixel_at(vec(-5, 0.5, 0)));
  enter_value("Frequency", "2");
  click_widget("Water");
  click_at(pixel_at(vec(0, 3, 0)));
  click_widget("Air");
  xdotool("key ctrl+z");
  assert_int_equal(snapshot_forces(&sandbox->view->snapshot).count, 2);
  xdotool("key ctrl+s");

  Scene *saved = load_desk_scene("scene.yaml");
  assert_int_equal(saved->forces.count, 2);
  const SceneForce *push = &saved->forces.items[0], *water = &saved->forces.items[1];
  assert_int_equal(push->body, id_named("left"));
  assert_near_vector(push->def.force, vec(-10000, 0, 0), 0); // about the weight of a tonne
  assert_near(push->def.frequency, 2, 0);
  assert_near(water->def.level, 3, 0.05);
  free_scene(saved);

  click_at(pixel_of("left"));
  xdotool("key Delete");
  assert_int_equal(snapshot_forces(&sandbox->view->snapshot).count, 1);
  xdotool("key ctrl+z");
  assert_int_equal(snapshot_forces(&sandbox->view->snapshot).count, 2);
}

TEST(a_body_snaps_to_the_grid_and_to_a_slope_with_the_chosen_material) {
  open_paused(STAGE "  - {name: ramp, shape: box, size: [8, 0.2, 4], rotation: [0, 0, -20],\n"
                    "     position: [-2, 2, -3], type: static}\n");
  xdotool("key 1 g");
  enter_value("Friction", "0,25"); // as many keypads type it
  click_at(pixel_at(vec(0.9, 0, 3.1)));
  assert_near_vector(position_of("box1"), vec(1, 0.5, 3), 0);
  assert_near(shown("box1").def.friction, 0.25, 0);

  click_at(pixel_of("ramp"));
  tp_pose ramp = pose_of(&start_of("ramp")->def), box = pose_of(&start_of("box2")->def);
  assert_near(to_local(ramp, box.position).y, 0.6, 1e-3);
  assert_near_vector(rotate(box.rotation, UP), rotate(ramp.rotation, UP), 1e-4);
}

TEST(an_inspector_edit_is_undone_and_redone_and_outlasts_a_restart) {
  open_paused(TWO_CRATES);
  click_at(pixel_of("left"));
  enter_value("Restitution", "7"); // beyond its range
  enter_value("Size", "3");
  assert_near(shown("left").def.restitution, 1, 0);
  assert_near_vector(shown("left").def.shape.size, vec(1, 1, 3), 0);

  xdotool("key ctrl+z");
  assert_near_vector(shown("left").def.shape.size, vec(1, 1, 1), 0);
  assert_near(shown("left").def.restitution, 1, 0);
  xdotool("key ctrl+z");
  assert_near(shown("left").def.restitution, 0, 0);
  assert_false(is_unsaved(sandbox));
  xdotool("key ctrl+shift+z ctrl+shift+z r");
  assert_near_vector(shown("left").def.shape.size, vec(1, 1, 3), 0);
  assert_true(is_unsaved(sandbox));
}

TEST(a_drag_of_a_number_is_one_edit) {
  open_paused(TWO_CRATES);
  click_at(pixel_of("left"));
  GuiRect row = widget("Friction");
  xdotool("mousemove %.0f %.0f mousedown 1", row.x + 10, row.y + 8);
  for (int i = 0; i < 3; i++) xdotool("mousemove_relative 20 0");
  xdotool("mouseup 1");
  assert_true(shown("left").def.friction > 0.7);
  xdotool("key ctrl+z");
  assert_near(shown("left").def.friction, 0.6f, 0);
}

TEST(the_worlds_settings_are_edited_and_undone) {
  open_paused(TWO_CRATES);
  const tp_settings *running = &sandbox->view->snapshot.info.settings;
  click_widget("Panels");
  click_widget("World");
  enter_value("Rate", "120");
  assert_near(running->rate, 120, 0);
  xdotool("key ctrl+z");
  assert_near(running->rate, 60, 0);
}

// Returns a point of the gizmo, in ems from the selected body.
static vec3s beside(const char *name, vec3s ems) {
  vec3s middle = position_of(name);
  return add_scaled(middle, ems, gui_em() * camera_pixel_size(&sandbox->camera, middle));
}

TEST(the_gizmo_moves_and_turns_a_body_by_exact_amounts) {
  open_paused(TWO_CRATES);
  click_at(pixel_of("left"));
  xdotool("key g");
  vec3s grip = beside("left", vec(0, 5.5, 0));
  drag(pixel_at(grip), pixel_at(add(grip, vec(0.3, 2.1, 0))));
  assert_near_vector(position_of("left"), vec(-2, 2.5, 0), 0);

  // A quarter of the way round the ring about z.
  drag(pixel_at(beside("left", vec(3, -3, 0))), pixel_at(beside("left", vec(3, 3, 0))));
  assert_near_vector(rotate(start_of("left")->def.rotation, vec(1, 0, 0)), UP, 1e-6);
  assert_near_vector(position_of("left"), vec(-2, 2.5, 0), 1e-6);
  xdotool("key ctrl+z ctrl+z");
  assert_near_vector(position_of("left"), vec(-2, 0.5, 0), 0);
}

TEST(a_box_selection_is_duplicated_frozen_and_deleted_together) {
  open_paused(TWO_CRATES "  - {name: far, shape: sphere, position: [0, 4, -4]}\n");
  xdotool("key v");
  drag(pixel_at(vec(-3, 1.5, 0)), pixel_at(vec(2, 0, 1)));
  assert_int_equal(arrlen(sandbox->editor->selection.bodies), 2);
  xdotool("key ctrl+d p");
  assert_int_equal(bodies_shown(), 6);
  const SceneBody *copies = sandbox->scene->bodies + 4;
  assert_near_vector(sub(copies[1].def.position, copies[0].def.position), vec(3, 0, 0), 0);
  assert_true(copies[0].def.position.x >= 2 && copies[0].def.type == TP_STATIC);
  assert_int_equal(start_of("left")->def.type, TP_DYNAMIC);

  xdotool("mousemove 500 60 key Delete");
  assert_int_equal(bodies_shown(), 4);
  xdotool("key ctrl+z");
  assert_int_equal(bodies_shown(), 6);
  xdotool("key ctrl+z ctrl+z");
  assert_int_equal(bodies_shown(), 4);
  assert_false(is_unsaved(sandbox));
}

TEST(a_copy_passes_over_a_neighbour_that_is_in_its_way) {
  open_paused(
      STAGE
      "  - {name: row, shape: box, position: [-3, 0.5, 0], repeat: {count: [3, 1, 1], step: 1}}\n");
  click_at(pixel_of("row.0"));
  xdotool("key ctrl+d");
  assert_true(sandbox->scene->bodies[4].def.position.x >= 0);
}

TEST(bodies_are_combined_into_a_compound_that_fills_the_same_space) {
  open_paused(TWO_CRATES "  - {name: ball, shape: sphere, position: [0, 3, 0]}\n");
  click_at(pixel_of("left"));
  xdotool("keydown shift");
  click_at(pixel_of("right"));
  xdotool("keyup shift key ctrl+g");
  assert_int_equal(bodies_shown(), 3);
  xdotool("key ctrl+a ctrl+g ctrl+s");
  Scene *saved = load_desk_scene("scene.yaml");
  assert_int_equal(saved->body_count, 2);
  const tp_body_def *whole = &saved->bodies[1].def;
  assert_near(tp_shape_mass(&whole->shape, 1).mass, 2 + GLM_PI / 6, 1e-4);
  tp_aabb bounds = tp_shape_bounds(&whole->shape, pose_of(whole));
  assert_near_vector(bounds.lower, vec(-2.5, 0, -0.5), 1e-4);
  assert_near_vector(bounds.upper, vec(1.5, 3.5, 0.5), 1e-4);
  free_scene(saved);
  xdotool("key ctrl+z ctrl+z");
  assert_near_vector(position_of("left"), vec(-2, 0.5, 0), 0);
}

TEST(two_clicks_hang_a_body_from_the_world_and_undo_brings_its_joint_back) {
  open_paused(STAGE "  - {name: bob, shape: sphere, position: [0, 2, 0]}\n");
  const tp_stats *stats = &sandbox->view->snapshot.info.stats;
  xdotool("key j");
  click_widget("Joint");
  click_widget("rope");
  click_at(pixel_at(vec(0, 2.4, 0.2)));
  click_at(pixel_at(vec(0, 4.5, 0)));
  assert_int_equal(stats->joints, 1);
  assert_int_equal(sandbox->scene->joints[0].b, 0);
  xdotool("key Escape Escape space");
  WAIT_UNTIL(stats->time > 0.8); // by when it would have reached the ground
  assert_true(position_of("bob").y > 1.7);

  xdotool("key space");
  point_at(pixel_of("bob"));
  xdotool("key x");
  assert_int_equal(stats->joints, 0);
  xdotool("key ctrl+z");
  assert_int_equal(stats->joints, 1);
  click_widget("File");
  click_widget("Save the start");
  Scene *saved = load_desk_scene("scene.yaml");
  assert_int_equal(saved->joint_count, 1);
  assert_int_equal(saved->joints[0].def.type, TP_ROPE);
  free_scene(saved);
}

TEST(a_hinge_between_two_bodies_is_given_a_motor) {
  open_paused(STAGE "  - {name: post, shape: box, position: [0, 2, -1], type: static}\n"
                    "  - {name: wheel, shape: box, size: [1, 1, 0.2], position: [0, 2, 0]}\n");
  xdotool("key j");
  click_at(pixel_at(vec(0, 2, 0.1)));
  click_at(pixel_at(vec(0, 2.5, -1.2)));
  xdotool("key Escape");
  enter_value("Speed", "2");
  enter_value("Max force", "1e4");
  xdotool("key space");
  WAIT_UNTIL(sandbox->view->snapshot.info.stats.time > 0.3);
  assert_near_vector(shown("wheel").def.angular_velocity, vec(0, 0, 2), 0.05);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(every_shape_is_placed_on_the_ground_and_saved),
      DESK_TEST(forces_are_added_with_the_mouse_edited_undone_and_saved),
      DESK_TEST(a_body_snaps_to_the_grid_and_to_a_slope_with_the_chosen_material),
      DESK_TEST(an_inspector_edit_is_undone_and_redone_and_outlasts_a_restart),
      DESK_TEST(a_drag_of_a_number_is_one_edit),
      DESK_TEST(the_worlds_settings_are_edited_and_undone),
      DESK_TEST(the_gizmo_moves_and_turns_a_body_by_exact_amounts),
      DESK_TEST(a_box_selection_is_duplicated_frozen_and_deleted_together),
      DESK_TEST(a_copy_passes_over_a_neighbour_that_is_in_its_way),
      DESK_TEST(bodies_are_combined_into_a_compound_that_fills_the_same_space),
      DESK_TEST(two_clicks_hang_a_body_from_the_world_and_undo_brings_its_joint_back),
      DESK_TEST(a_hinge_between_two_bodies_is_given_a_motor),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
