// What the keys of a scene file mean.
#include "scene/scenes.h"

#include "scene/keys/fields.h"
#include "scene/model/geometry_asset.h"
#include "support/random.h"

static tp_pose pose_of(const SceneBody *body) {
  return (tp_pose){body->def.position, body->def.rotation};
}

TEST(a_body_has_the_documented_defaults) {
  Scene *scene = accepted("bodies: [{shape: sphere}]");
  const tp_body_def *def = &scene->bodies[0].def;
  assert_int_equal(def->type, TP_DYNAMIC);
  assert_near(def->shape.radius, 0.5, 0);
  assert_near(def->density, 1000, 0);
  assert_near(def->friction, 0.6, 1e-7);
  assert_int_equal(def->group, 1);
  assert_int_equal(def->mask, UINT32_MAX);
  assert_near_vector(scene->settings.gravity, vec(0, -9.81f, 0), 0);
  assert_false(scene->camera.given);
  free_scene(scene);
}

TEST(body_options_reach_the_definition) {
  Scene *scene = accepted("bodies: [{shape: box, size: [1, 2, 3], scale: 2, lock: [z, rx], "
                          "group: [1, 4], mask: [], gravity: [0, 1, 0], color: '#f80', "
                          "center_of_mass: [0, -1, 0], can_sleep: no, quaternion: [0, 2, 0, 2]}]");
  const tp_body_def *def = &scene->bodies[0].def;
  assert_near_vector(def->shape.size, vec(2, 4, 6), 0);
  assert_int_equal(def->lock, TP_LOCK_Z | TP_LOCK_RX);
  assert_int_equal(def->group, 2 + 16);
  assert_int_equal(def->mask, 0);
  assert_true(def->has_gravity && def->has_center_of_mass && !def->can_sleep);
  assert_int_equal(scene->bodies[0].color, 0xff8800);
  assert_near_vector(rotate(def->rotation, vec(1, 0, 0)), vec(0, 0, -1), 1e-6);
  free_scene(scene);
}

TEST(a_plane_a_mesh_and_no_mass_are_static) {
  Scene *scene = accepted("bodies: [{shape: plane}, {shape: box, mass: 0}, {shape: mesh, "
                          "vertices: [[0,0,0], [0,0,1], [1,0,0]], triangles: [[0,1,2]]}]");
  for (int i = 0; i < 3; i++) assert_int_equal(scene->bodies[i].def.type, TP_STATIC);
  free_scene(scene);
}

TEST(rotations_are_about_the_fixed_x_then_y_then_z) {
  Random random = {1};
  for (int trial = 0; trial < 500; trial++) {
    vec3s degrees = any_point(&random, 180), point = any_direction(&random), turned = point;
    if (trial % 4 == 0) degrees.y = trial % 8 ? 90 : -90;
    for (int axis = 0; axis < 3; axis++) {
      vec3s turn = ZERO;
      turn.raw[axis] = glm_rad(degrees.raw[axis]);
      turned = rotate(rotation_by(turn), turned);
    }
    versors rotation = rotation_from_degrees(degrees);
    assert_near_vector(rotate(rotation, point), turned, 1e-5);
    versors again = rotation_from_degrees(degrees_from_rotation(rotation));
    assert_near_vector(rotate(again, point), turned, 2e-5);
  }
}

TEST(a_pose_can_be_relative_to_an_earlier_body) {
  Scene *scene = accepted("bodies:\n"
                          "- {name: ramp, shape: box, position: [1, 2, 3], rotation: [0, 0, 30]}\n"
                          "- {shape: box, relative_to: ramp, position: [2, 0, 0]}");
  assert_near_vector(scene->bodies[1].def.position, vec(1 + sqrtf(3), 3, 3), 1e-6);
  assert_near_vector(rotate(scene->bodies[1].def.rotation, vec(2, 0, 0)), vec(sqrtf(3), 1, 0),
                     1e-6);
  free_scene(scene);
}

TEST(copies_are_numbered_x_fastest_then_z_then_y) {
  Scene *scene = accepted("bodies: [{name: c, shape: box, position: [1, 1, 1], "
                          "repeat: {count: [2, 4, 3], step: [10, 20, 30]}}]");
  assert_int_equal(scene->body_count, 24);
  assert_near_vector(scene->bodies[find_scene_body(scene, "c.1")].def.position, vec(11, 1, 1), 0);
  assert_near_vector(scene->bodies[find_scene_body(scene, "c.2")].def.position, vec(1, 1, 31), 0);
  assert_near_vector(scene->bodies[find_scene_body(scene, "c.6")].def.position, vec(1, 21, 1), 0);
  free_scene(scene);
}

TEST(a_pyramid_narrows_to_a_centred_top) {
  Scene *solid =
      accepted("bodies: [{shape: box, repeat: {count: [4, 9, 4], step: 1, pattern: pyramid}}]");
  assert_int_equal(solid->body_count, 16 + 9 + 4 + 1);
  assert_near_vector(solid->bodies[29].def.position, vec(1.5f, 3, 1.5f), 0);
  Scene *wall =
      accepted("bodies: [{shape: box, repeat: {count: [4, 4, 1], step: 1, pattern: pyramid}}]");
  assert_int_equal(wall->body_count, 4 + 3 + 2 + 1);
  assert_near_vector(wall->bodies[9].def.position, vec(1.5f, 3, 0), 0);
  free_scene(solid);
  free_scene(wall);
}

TEST(a_turning_row_lies_on_a_circle_and_faces_along_it) {
  Scene *scene =
      accepted("bodies: [{shape: box, repeat: {count: [12, 1, 1], step: [1, 0, 0], turn: 30}}]");
  float radius = 0.5f / sinf(glm_rad(15));
  for (int i = 0; i < 12; i++)
    assert_near_vector(to_world(pose_of(&scene->bodies[i]), vec(0, 0, -radius)), vec(0, 0, -radius),
                       1e-5);
  free_scene(scene);
}

TEST(jitter_is_bounded_and_follows_its_seed) {
  Scene *scenes[3];
  for (int i = 0; i < 3; i++) {
    char *text = format_text("bodies: [{shape: sphere, repeat: {count: [200, 1, 1], step: 2, "
                             "jitter: 0.1, size_jitter: 0.2, seed: %d}}]",
                             i / 2);
    scenes[i] = accepted(text);
    free(text);
  }
  float low = 0, high = 0;
  for (int i = 0; i < 200; i++) {
    const tp_body_def *def = &scenes[0]->bodies[i].def;
    low = fminf(low, def->position.y);
    high = fmaxf(high, def->position.y);
    assert_near(def->shape.radius, 0.5, 0.2);
    assert_true(def->position.y == scenes[1]->bodies[i].def.position.y);
    assert_true(def->position.y != scenes[2]->bodies[i].def.position.y);
  }
  assert_near(low, -0.095, 0.005);
  assert_near(high, 0.095, 0.005);
  for (int i = 0; i < 3; i++) free_scene(scenes[i]);
}

TEST(a_joints_frames_meet_at_its_anchor_along_its_axis) {
  Scene *scene = accepted(
      "joints:\n"
      "- {type: hinge, a: p, b: '#1', anchor: [1, 2, 3], axis: [0, 3, 4], limits: [-90, 45]}\n"
      "- {type: slider, a: p, frame_a: {position: [1, 0, 0]}, limits: [-.inf, 45]}\n"
      "- {type: rope, a: p, anchor_b: [4, 3, 4]}\n"
      "bodies:\n"
      "- {name: p, shape: box, position: [4, 0, 0], rotation: [10, 20, 30]}\n"
      "- {shape: box, position: [0, 5, 0], rotation: [-70, 0, 100]}");
  const tp_joint_def *hinge = &scene->joints[0].def, *slider = &scene->joints[1].def;
  for (int side = 0; side < 2; side++) {
    tp_pose frame =
        pose_to_world(pose_of(&scene->bodies[side]), side ? hinge->frame_b : hinge->frame_a);
    assert_near_vector(frame.position, vec(1, 2, 3), 1e-5);
    assert_near_vector(rotate(frame.rotation, vec(1, 0, 0)), vec(0, 0.6f, 0.8f), 1e-6);
  }
  assert_near(hinge->limits.low, -M_PI / 2, 1e-6);
  assert_true(slider->limits.low == -INFINITY && slider->limits.high == 45);
  assert_near_vector(slider->frame_b.position, to_world(pose_of(scene->bodies), vec(1, 0, 0)),
                     1e-6);
  assert_near(scene->joints[2].def.length, 5, 1e-6);
  free_scene(scene);
}

TEST(equal_hulls_share_one_model) {
  Scene *scene = accepted("bodies:\n"
                          "- {shape: hull, points: [[0,0,0], [1,0,0], [0,1,0], [0,0,1]]}\n"
                          "- {shape: hull, points: [[0,0,0], [1,0,0], [0,1,0], [0,0,1.0]]}\n"
                          "- {shape: hull, points: [[0,0,0], [1,0,0], [0,1,0], [0,0,2]]}");
  assert_ptr_equal(scene->bodies[0].shape.asset, scene->bodies[1].shape.asset);
  assert_ptr_not_equal(scene->bodies[0].shape.asset, scene->bodies[2].shape.asset);
  free_scene(scene);
}

TEST(a_lesson_has_steps_with_settings_and_views) {
  Scene *scene =
      accepted("bodies: [{name: ball, shape: sphere}]\n"
               "lesson:\n  steps:\n  - {title: Predict, view: {paused: yes, select: ball}}\n"
               "  - {set: {rate: 10, gravity: [0, -1, 0]}, view: {overlays: Contacts}}");
  const LessonStep *steps = scene->lesson.steps;
  assert_int_equal(scene->lesson.step_count, 2);
  assert_int_equal(steps[0].view.paused, 1);
  assert_int_equal(steps[1].view.paused, TP_AUTO);
  assert_string_equal(steps[1].set.items[1], "gravity=[0, -1, 0]");
  assert_string_equal(steps[1].view.overlays.items[0], "contacts");
  assert_same_scene(copy_scene(scene), scene);
}

TEST(comments_are_noticed_but_not_a_hash_in_a_value) {
  Scene *plain = accepted("title: 'a # b'\nbodies: [{shape: box, color: '#123456'}]");
  Scene *commented = accepted("title: a # b\n");
  assert_null(plain->source);
  assert_non_null(commented->source);
  free_scene(plain);
  free_scene(commented);
}

TEST(removing_a_body_takes_its_joints_and_keeps_ids) {
  Scene *scene = accepted("bodies: [{name: c, shape: box, repeat: {count: [3, 1, 1], step: 2}}]\n"
                          "joints: [{type: ball, a: c.0, b: c.1}, {type: ball, a: c.2}]");
  SceneBody middle = copy_scene_body(&scene->bodies[1]);
  remove_scene_body(scene, middle.id);
  assert_int_equal(scene->joint_count, 1);
  assert_int_equal(scene_body_index(scene, scene->joints[0].a), 1);
  assert_int_equal(add_scene_body(scene, &middle), 1);
  assert_int_equal(scene_body_index(scene, scene->joints[0].a), 2);
  free_scene_body(&middle);
  free_scene(scene);
}

TEST(a_field_is_clamped_to_its_range) {
  tp_settings settings = tp_default_settings();
  for (int i = 0; i < world_fields.count; i++) {
    for (int sign = -1; sign <= 1; sign += 2) {
      set_field(&world_fields.fields[i], &settings, (FieldValue){.numbers = {sign * 1e40}});
      tp_settings tried = settings; // without the choices that need a plugin
      tried.solver %= TP_PLUGIN_SOLVER;
      tried.integrator %= TP_PLUGIN_INTEGRATOR;
      tried.broadphase %= TP_PLUGIN_BROADPHASE;
      tried.narrowphase %= TP_PLUGIN_NARROWPHASE;
      tp_world *world = tp_create_world();
      assert_ok(tp_set_settings(world, &tried));
      tp_destroy_world(world);
    }
  }
}

static int count_warnings(const char *text) {
  Scene *scene = accepted(text);
  Diagnostics diagnostics = {0};
  tp_world *world = build_world(scene, NULL, &diagnostics);
  warn_of_overlaps(scene, world, &diagnostics);
  int count = diagnostics.count;
  assert_int_equal(diagnostics.errors, 0);
  free_diagnostics(&diagnostics);
  tp_destroy_world(world);
  free_scene(scene);
  return count;
}

TEST(only_deep_overlaps_of_bodies_that_collide_are_warned_of) {
  assert_int_equal(count_warnings("bodies: [{shape: box}, {shape: plane}]"), 1);
  assert_int_equal(count_warnings("bodies: [{shape: box}, {shape: sphere}]"), 1);
  assert_int_equal(count_warnings("bodies: [{shape: plane}, {shape: box, position: [0, 0.49, 0]}]"),
                   0);
  assert_int_equal(count_warnings("bodies: [{shape: box, mask: []}, {shape: sphere}]"), 0);
  assert_int_equal(count_warnings("bodies: [{shape: box, mass: 0}, {shape: plane}]"), 0);
  assert_int_equal(count_warnings("bodies: [{name: a, shape: box}, {name: b, shape: box}]\n"
                                  "joints: [{type: fixed, a: a, b: b}]"),
                   0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_body_has_the_documented_defaults),
      cmocka_unit_test(body_options_reach_the_definition),
      cmocka_unit_test(a_plane_a_mesh_and_no_mass_are_static),
      cmocka_unit_test(rotations_are_about_the_fixed_x_then_y_then_z),
      cmocka_unit_test(a_pose_can_be_relative_to_an_earlier_body),
      cmocka_unit_test(copies_are_numbered_x_fastest_then_z_then_y),
      cmocka_unit_test(a_pyramid_narrows_to_a_centred_top),
      cmocka_unit_test(a_turning_row_lies_on_a_circle_and_faces_along_it),
      cmocka_unit_test(jitter_is_bounded_and_follows_its_seed),
      cmocka_unit_test(a_joints_frames_meet_at_its_anchor_along_its_axis),
      cmocka_unit_test(equal_hulls_share_one_model),
      cmocka_unit_test(a_lesson_has_steps_with_settings_and_views),
      cmocka_unit_test(comments_are_noticed_but_not_a_hash_in_a_value),
      cmocka_unit_test(removing_a_body_takes_its_joints_and_keeps_ids),
      cmocka_unit_test(a_field_is_clamped_to_its_range),
      cmocka_unit_test(only_deep_overlaps_of_bodies_that_collide_are_warned_of),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
