// The camera: pixels and rays, framing, and the gestures.
#include "render/camera.h"
#include "support/check.h"
#include "support/random.h"

enum { TRIALS = 300 };

static Camera any_camera(Random *random) {
  Camera camera = default_camera();
  camera.target = any_point(random, 20);
  camera.distance = log_uniform(random, 1, 100);
  camera.yaw = uniform(random, -3, 3);
  camera.pitch = uniform(random, -1.5f, 1.5f);
  camera.width = uniform(random, 200, 2000);
  camera.height = uniform(random, 200, 2000);
  return camera;
}

static vec2s pixel_of(const Camera *camera, vec3s point) {
  vec2s pixel;
  assert_true(camera_project(camera, point, &pixel));
  return pixel;
}

TEST(a_point_on_a_pixels_ray_projects_to_that_pixel) {
  Random random = {1};
  for (int trial = 0; trial < TRIALS; trial++) {
    Camera camera = any_camera(&random);
    float x = uniform(&random, 0, camera.width), y = uniform(&random, 0, camera.height);
    tp_ray ray = camera_ray(&camera, x, y);
    assert_near(length(ray.direction), 1, 1e-5);
    vec2s pixel = pixel_of(&camera, add_scaled(ray.origin, ray.direction, camera.distance));
    assert_near(pixel.x, x, 0.5);
    assert_near(pixel.y, y, 0.5);
    assert_false(camera_project(&camera, sub(ray.origin, ray.direction), &pixel));
  }
}

TEST(the_top_of_the_picture_is_half_the_field_of_view_up) {
  Camera camera = default_camera();
  camera_look_at(&camera, vec(0, 0, 5), vec(0, 0, 0));
  float half = camera.field_of_view / 2;
  assert_near_vector(camera_ray(&camera, camera.width / 2, 0).direction,
                     vec(0, sinf(half), -cosf(half)), 1e-5);
  assert_true(pixel_of(&camera, vec(1, 0, 0)).x > camera.width / 2);
  assert_near(camera_pixel_size(&camera, vec(0, 0, 0)), 2 * 5 * tanf(half) / camera.height, 1e-6);
}

TEST(looking_at_a_target_puts_the_eye_where_it_was_asked) {
  Random random = {2};
  for (int trial = 0; trial < TRIALS; trial++) {
    Camera camera = default_camera();
    vec3s eye = any_point(&random, 30), target = any_point(&random, 30);
    camera_look_at(&camera, eye, target);
    // Straight up or down, it stops 0.011 rad short.
    assert_near_vector(camera_eye(&camera), eye, 0.011 * length(sub(eye, target)));
    assert_near(pixel_of(&camera, target).x, camera.width / 2, 0.1);
    assert_near(pixel_of(&camera, target).y, camera.height / 2, 0.1);
  }
}

TEST(a_framed_box_fits_the_picture_and_nearly_fills_it) {
  Random random = {3};
  for (int trial = 0; trial < TRIALS; trial++) {
    Camera camera = any_camera(&random);
    vec3s lower = any_point(&random, 10);
    vec3s size = vec(log_uniform(&random, 0.1f, 100), log_uniform(&random, 0.1f, 100),
                     log_uniform(&random, 0.1f, 100));
    tp_aabb box = {lower, add(lower, size)};
    camera_frame(&camera, box);
    float farthest = 0; // from the middle, where the edge is 1
    for (int corner = 0; corner < 8; corner++) {
      vec2s pixel = pixel_of(&camera, box_corner(box, corner));
      farthest = fmaxf(farthest, fabsf(2 * pixel.x / camera.width - 1));
      farthest = fmaxf(farthest, fabsf(2 * pixel.y / camera.height - 1));
    }
    assert_near(farthest, 0.85, 0.1);
  }
}

TEST(panning_keeps_the_scene_under_the_cursor) {
  Random random = {4};
  for (int trial = 0; trial < TRIALS; trial++) {
    Camera camera = any_camera(&random);
    vec3s held = camera.target;
    camera_pan(&camera, 40, -25);
    assert_near(pixel_of(&camera, held).x, camera.width / 2 + 40, 0.1);
    assert_near(pixel_of(&camera, held).y, camera.height / 2 - 25, 0.1);
  }
}

TEST(no_gesture_turns_the_camera_over_or_loses_it) {
  for (int sign = -1; sign <= 1; sign += 2) {
    Camera camera = default_camera();
    camera.width = camera.height = 0;
    camera_orbit(&camera, sign * 1e6f, sign * 1e6f);
    camera_zoom(&camera, sign * 1e6f);
    assert_true(camera_up(&camera).y > 0);
    assert_true(camera.distance > 0 && isfinite(camera.distance));
    assert_near(length(camera_ray(&camera, 0, 0).direction), 1, 1e-5);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_point_on_a_pixels_ray_projects_to_that_pixel),
      cmocka_unit_test(the_top_of_the_picture_is_half_the_field_of_view_up),
      cmocka_unit_test(looking_at_a_target_puts_the_eye_where_it_was_asked),
      cmocka_unit_test(a_framed_box_fits_the_picture_and_nearly_fills_it),
      cmocka_unit_test(panning_keeps_the_scene_under_the_cursor),
      cmocka_unit_test(no_gesture_turns_the_camera_over_or_loses_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
