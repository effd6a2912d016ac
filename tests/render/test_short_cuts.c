// The short cuts that spare a software renderer work must not show. A line in the debug draw list
// needs the exact depth of every pixel, so one that is out of sight switches them off.
#include "render/canvas.h"

#include <string.h>

static unsigned char plain[HEIGHT][WIDTH][4];

// Returns the number of pixels that the short cuts change by more than rounding would.
static int count_changed_pixels(void) {
  DebugDrawList marks = {0};
  vec3s behind = glms_vec3_sub(camera_eye(&picture.camera), camera_forward(&picture.camera));
  add_debug_line(&marks, behind, glms_vec3_adds(behind, 0.01f), (LineStyle){.width = 1});
  picture.debug_draw = &marks;
  draw();
  memcpy(plain, pixels, sizeof plain);
  picture.debug_draw = NULL;
  free_debug_draw_list(&marks);
  draw();
  int count = 0;
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      int most = 0;
      for (int i = 0; i < 3; i++) most = fmax(most, abs(pixels[y][x][i] - plain[y][x][i]));
      count += most > 8;
    }
  return count;
}

TEST(tiles_leave_out_no_part_of_a_body_or_of_its_shadow) {
  static const char *const scene = GROUND
      "- {shape: sphere, position: [-3, 2, 1]}\n"
      "- {shape: box, size: [0.1, 5, 0.2], position: [2, 3, 0], rotation: [20, 0, 50]}\n"
      "- {shape: capsule, radius: 0.2, length: 3, position: [0, 1, -3], rotation: [80, 40, 0]}\n"
      "- {shape: cone, position: [4, 0.5, 3]}\n"
      "- {shape: box, sensor: true, position: [-1, 0.5, 4]}\n";
  for (int i = 0; i < 24; i++) {
    float angle = 0.9f * (float)i, distance = 1 + (float)(i * i % 17);
    set_up(scene, vec(distance * sinf(angle), 0.2f + (float)(i % 5 * 2), distance * cosf(angle)),
           vec((float)(i % 3), (float)(i % 4), 0));
    picture.quality = i % 4 ? QUALITY_MEDIUM : QUALITY_LOW;
    assert_int_equal(count_changed_pixels(), 0);
  }
}

TEST(small_spheres_hide_one_another_as_discs_just_as_they_would_whole) {
  set_up(GROUND
         "- {shape: sphere, position: [0, 0.5, 0], repeat: {count: [7, 7, 7], step: [1, 1, 1]}}\n"
         "- {shape: box, position: [7, 0.5, 0], repeat: {count: [1, 7, 7], step: [1, 1, 1]}}",
         vec(14, 12, 17), vec(3, 3, 3));
  assert_int_equal(count_changed_pixels(), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tiles_leave_out_no_part_of_a_body_or_of_its_shadow),
      cmocka_unit_test(small_spheres_hide_one_another_as_discs_just_as_they_would_whole),
  };
  return cmocka_run_group_tests(tests, start_drawing, stop_drawing);
}
