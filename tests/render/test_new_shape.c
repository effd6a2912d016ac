// A convex shape needs no code of its own in the renderer. To show that, this test compiles the
// renderer's choice of shapes with its case for cylinders out of reach, and then draws cylinders.
#include "physics/topple_shapes.h"
#include "render/canvas.h"

#define TP_CYLINDER TP_SHAPE_TYPES
#include "render/instances.c" // NOLINT(bugprone-suspicious-include)
#undef TP_CYLINDER

#define DRUM RED_BODY "shape: cylinder, radius: 0.7, length: 1.5"

TEST(it_covers_the_pixels_whose_rays_hit_it_at_each_of_its_sizes) {
  set_up("bodies: [{" DRUM ", rotation: [20, 30, 40]}]", vec(1, 1, 5), ZERO);
  for (int i = 0; i < 3; i++) {
    view.snapshot.bodies[0].shape.radius = 0.7f + 0.2f * i;
    draw();
    assert_silhouette("cylinder");
  }
}

TEST(it_casts_a_shadow_as_wide_as_itself) {
  set_up(GROUND "- {" DRUM ", position: [0, 3, 0]}", vec(2, 7, 7), ZERO);
  draw();
  vec3s sun = make_frame_uniforms(&picture.camera, 1, 1).to_sun;
  vec3s middle = add_scaled(vec(0, 3, 0), sun, -3 / sun.y);
  vec3s across = direction_or(cross(sun, vec(0, 1, 0)), ZERO);
  float lit = color_at(vec(-1.5f, 0, 2.5f)).y;
  for (int side = -1; side <= 1; side += 2) {
    assert_true(color_at(add_scaled(middle, across, side * 0.55f)).y < 0.85f * lit);
    assert_true(color_at(add_scaled(middle, across, side * 0.85f)).y > 0.85f * lit);
  }
}

TEST(its_outline_follows_its_silhouette) {
  set_up("bodies: [{" DRUM ", rotation: [90, 0, 0]}]", vec(0, 0, 5), ZERO);
  picture.selected = &view.snapshot.bodies[0].handle;
  picture.selected_count = 1;
  draw();
  float pixel_size = camera_pixel_size(&picture.camera, vec(0, 0, 0.75f));
  for (int i = 0; i < 36; i++) {
    vec3s outward = vec(cosf(i * GLM_PIf / 18), sinf(i * GLM_PIf / 18), 0);
    assert_true(is_orange(color_at(add_scaled(vec(0, 0, 0.75f), outward, 0.7f + pixel_size))));
    assert_false(is_orange(color_at(add_scaled(vec(0, 0, 0.75f), outward, 0.7f + 5 * pixel_size))));
  }
}

// A crease would show as a dark line between two brighter pixels.
TEST(its_curved_side_is_shaded_smoothly) {
  set_up("bodies: [{" DRUM "}]", vec(0, 0, 3), ZERO);
  draw();
  for (int x = WIDTH / 2 - 40; x < WIDTH / 2 + 40; x++)
    assert_near(pixel(x, HEIGHT / 2).x, pixel(x + 1, HEIGHT / 2).x, 4);
}

TEST(equal_shapes_share_a_model_and_unused_models_are_dropped) {
  ModelTable models;
  init_model_table(&models, INT32_MAX);
  tp_shape shape = tp_cylinder(1, 2);
  ModelRange first = model_of(&models, &shape, 1);
  assert_int_equal(model_of(&models, &shape, 1).first, first.first);
  for (int frame = 0; frame < 20; frame++) {
    begin_model_frame(&models);
    shape.length += 1;
    assert_near(model_of(&models, &shape, 1).radius, hypotf(1, shape.length / 2), 1e-3);
    assert_true(arrlen(models.cached) <= 3);
  }
  free_model_table(&models);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_covers_the_pixels_whose_rays_hit_it_at_each_of_its_sizes),
      cmocka_unit_test(it_casts_a_shadow_as_wide_as_itself),
      cmocka_unit_test(its_outline_follows_its_silhouette),
      cmocka_unit_test(its_curved_side_is_shaded_smoothly),
      cmocka_unit_test(equal_shapes_share_a_model_and_unused_models_are_dropped),
  };
  return cmocka_run_group_tests(tests, start_drawing, stop_drawing);
}
