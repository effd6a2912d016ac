// Building machines with the Join tool, and driving them from the keyboard.
#include "window/desk.h"

#define STAGE                                                                                      \
  "camera: {position: [0, 3, 14], target: [0, 3, 0]}\n"                                            \
  "bodies:\n  - {name: ground, shape: plane}\n"

static void start_joining(const char *text, const char *type) {
  open_sandbox(write_desk_file("scene.yaml", text), true);
  xdotool("key j");
  click_widget("Joint");
  click_widget(type);
}

static const SceneJoint *last_joint(void) {
  assert_true(sandbox->scene->joint_count > 0);
  return &sandbox->scene->joints[sandbox->scene->joint_count - 1];
}

TEST(a_pulley_goes_over_the_points_that_were_clicked_and_lifts_the_lighter_body) {
  start_joining(STAGE "  - {name: heavy, shape: sphere, mass: 3, position: [-1, 2, 0]}\n"
                      "  - {name: light, shape: sphere, mass: 1, position: [1, 2, 0]}\n",
                "pulley");
  click_at(pixel_of("heavy"));
  click_at(pixel_at(vec(-1, 6, 0)));
  click_at(pixel_at(vec(1, 6, 0)));
  click_at(pixel_of("light"));
  assert_near_vector(last_joint()->spec.via[0], vec(-1, 6, 0), 0.05);
  assert_near_vector(last_joint()->spec.via[1], vec(1, 6, 0), 0.05);
  xdotool("key Escape Escape space");
  WAIT_UNTIL(position_of("light").y > 3);
}

TEST(a_path_is_clicked_out_and_a_bead_slides_down_it) {
  start_joining(STAGE "  - {name: bead, shape: sphere, radius: 0.3, position: [-3, 5, 0]}\n",
                "path");
  click_at(pixel_of("bead"));
  click_at(pixel_at(vec(-1, 2.5f, 0)));
  click_at(pixel_at(vec(2, 2, 0)));
  click_at(pixel_at(vec(2, 2, 0)));
  assert_int_equal(last_joint()->def.type, TP_PATH);
  xdotool("key Escape Escape space");
  WAIT_UNTIL(position_of("bead").x > 0);
  assert_true(position_of("bead").y > 1.5f);
}

TEST(two_hinged_discs_are_geared_as_they_would_roll_and_a_key_turns_them) {
  start_joining(STAGE "  - {name: small, shape: cylinder, radius: 0.5, length: 0.2, mass: 1,\n"
                      "     rotation: [90, 0, 0], position: [-1.1, 3, 0]}\n"
                      "  - {name: large, shape: cylinder, radius: 1.5, length: 0.2, mass: 1,\n"
                      "     rotation: [90, 0, 0], position: [1, 3, 0]}\n"
                      "joints:\n  - {type: hinge, a: small, axis: [0, 0, 1]}\n"
                      "  - {type: hinge, a: large, axis: [0, 0, 1]}\n",
                "gear");
  click_at(pixel_of("small"));
  click_at(pixel_of("large"));
  assert_near(last_joint()->spec.ratio, 1.5 / 0.5, 1e-4);
  xdotool("key Escape");
  click_widget("hinge");
  click_widget("Keys");
  click_widget("Add a key");
  assert_int_equal(sandbox->scene->controls.count, 1);
  xdotool("key space keydown Up");
  const versors *turn = &sandbox->view->poses[sandbox_slot(sandbox, id_named("large"))].rotation;
  WAIT_UNTIL(fabsf(turn->z) > 0.05f);
  xdotool("keyup Up key ctrl+z");
  assert_int_equal(sandbox->scene->controls.count, 0);
}

TEST(a_wheel_is_joined_at_its_centre_with_an_upright_spring) {
  start_joining(STAGE
                "  - {name: chassis, shape: box, size: [4, 1, 1], mass: 100, position: [0, 3, 0]}\n"
                "  - {name: tyre, shape: cylinder, radius: 0.5, length: 0.2, mass: 5,\n"
                "     rotation: [90, 0, 0], position: [1.5, 2, 0.7]}\n",
                "wheel");
  click_at(pixel_at(vec(1.5f, 1.7f, 0.8f)));
  click_at(pixel_at(vec(-1, 3, 0.5f)));
  const SceneJoint *joint = last_joint();
  assert_near_vector(joint->def.frame_a.position, ZERO, 1e-5);
  assert_near_vector(glms_quat_rotatev(joint->def.frame_b.rotation, vec(0, 1, 0)), vec(0, 1, 0),
                     1e-4);
  assert_true(joint->spec.spring.stiffness > 0);
}

TEST(a_character_is_given_the_arrow_keys_and_keeps_them_when_saved) {
  open_sandbox(write_desk_file("scene.yaml",
                               STAGE "  - {name: hero, shape: capsule, radius: 0.3, "
                                     "length: 1, position: [0, 0.8, 0], character: true}\n"
                                     "view: {panels: [inspector], select: hero}\n"),
               true);
  click_widget("Motion"); // Folding these brings the keys into view.
  click_widget("Material");
  click_widget("Use the arrow keys");
  click_widget("File");
  click_widget("Save the start");
  Scene *saved = load_desk_scene("scene.yaml");
  assert_int_equal(saved->controls.count, 5);
  free_scene(saved);
  xdotool("key space keydown Right");
  WAIT_UNTIL(position_of("hero").x > 0.5f);
  xdotool("keyup Right keydown Return");
  WAIT_UNTIL(position_of("hero").y > 1.2f);
  xdotool("keyup Return");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(a_pulley_goes_over_the_points_that_were_clicked_and_lifts_the_lighter_body),
      DESK_TEST(a_path_is_clicked_out_and_a_bead_slides_down_it),
      DESK_TEST(two_hinged_discs_are_geared_as_they_would_roll_and_a_key_turns_them),
      DESK_TEST(a_wheel_is_joined_at_its_centre_with_an_upright_spring),
      DESK_TEST(a_character_is_given_the_arrow_keys_and_keeps_them_when_saved),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
