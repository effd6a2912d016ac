// Heightfields from rows and from pictures, and cones, as a scene file writes them.
#include "scene/scenes.h"

#include <stb_image_write.h>

#define FIELD "bodies:\n  - shape: heightfield\n    "

static float height_at(const SceneBody *body, float x, float z) {
  tp_hit hit;
  tp_ray ray = {vec(x, 50, z), vec(0, -1, 0), 100};
  assert_true(tp_shape_ray(&body->def.shape, IDENTITY_POSE, ray, &hit));
  return hit.point.y;
}

TEST(rows_run_along_x_and_are_multiplied_by_the_size) {
  Scene *scene = accepted(FIELD "size: [8, 2, 4]\n    heights: [[0, 1, =1 + 1], [3, 4, 5]]");
  assert_int_equal(scene->bodies[0].def.type, TP_STATIC);
  // These heights lie in the plane y = 2 (2.5 + x / 4 + 3 z / 4).
  assert_near(height_at(scene->bodies, 1, 1), 7, 1e-4);
  assert_near(height_at(scene->bodies, -3, 0.5f), 4.25, 1e-4);
  free_scene(scene);

  scene = accepted(FIELD "size: [8, 4]\n    heights: [[0, 1, 2], [3, 4, 5.5]]");
  char *text = written(scene);
  assert_non_null(strstr(text, "size: [8, 1, 4]"));
  assert_non_null(strstr(text, "[3, 4, 5.5]]"));
  assert_same_scene(scene, accepted(text));
  free(text);
}

TEST(black_is_0_and_white_is_the_height_of_the_size) {
  const unsigned char greys[] = {0, 51, 102, 153, 204, 255};
  Path picture = path_in(state, "hill.png"), file = path_in(state, "s.yaml");
  assert_true(stbi_write_png(picture.text, 3, 2, 1, greys, 3));
  put_file(file, FIELD "size: [8, 10, 4]\n    file: hill.png");
  Scene *scene = opened(file.text);
  assert_near(height_at(scene->bodies, 1, 1), 7, 1e-4);
  free_scene(scene);

  Diagnostics diagnostics = {0};
  assert_true(stbi_write_png(picture.text, 6, 1, 1, greys, 6));
  assert_null(load_scene(file.text, NULL, &diagnostics));
  assert_one_diagnostic(&diagnostics, file.text, "6 by 1 pixels");
  put_file(picture, "GIF89a and so on");
  assert_null(load_scene(file.text, NULL, &diagnostics));
  assert_one_diagnostic(&diagnostics, file.text, "not a PNG");
}

TEST(a_bad_heightfield_or_cone_is_refused_with_its_line_and_cause) {
  assert_refused(FIELD "heights: [[0, 1]]", "s.yaml:3:", "from 2 to 1025 rows");
  assert_refused(FIELD "heights: [0, 1]", "s.yaml:3:", "a list of rows");
  assert_refused(FIELD "heights: [[0, 1],\n      [2]]", "s.yaml:4:", "needs 2 numbers");
  assert_refused(FIELD "heights: [[0, 1], [2, high]]", "s.yaml:3:", "'heights'");
  assert_refused(FIELD "size: [1, 1, 1]", "s.yaml:2:", "needs 'heights', or a 'file'");
  assert_refused(FIELD "heights: [[0, 1], [2, 3]]\n    type: dynamic", "s.yaml:2:", "dynamic");
  assert_refused("bodies: [{shape: cone, top_radius: -1}]", "s.yaml:1:", "must be from 0 to");
}

TEST(a_cone_is_pointed_by_default_even_as_a_part) {
  Scene *scene = accepted("bodies: [{shape: compound, parts: [{shape: cone, radius: 3}]}]");
  assert_near(tp_shape_mass(&scene->bodies[0].def.shape, 1).mass, 3 * GLM_PI, 1e-4);
  free_scene(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rows_run_along_x_and_are_multiplied_by_the_size),
      IN_FOLDER(black_is_0_and_white_is_the_height_of_the_size),
      cmocka_unit_test(a_bad_heightfield_or_cone_is_refused_with_its_line_and_cause),
      cmocka_unit_test(a_cone_is_pointed_by_default_even_as_a_part),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
