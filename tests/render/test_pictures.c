// Pictures drawn with no display, read back and compared with geometry.
#include "render/frame.h"
#include "render/headless.h"
#include "render/renderer.h"
#include "sim/scenes.h"

#include <stdlib.h>

enum { WIDTH = 240, HEIGHT = 160 };

#define RED_BODY "color: '#ff0000', "
#define GROUND "bodies:\n- {shape: plane}\n"

static Headless headless;
static Renderer *renderer;
static View view;
static Picture picture;
static unsigned char pixels[HEIGHT][WIDTH][4];

static int start_drawing(void **state) {
  (void)state;
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  const char *problem = open_headless(&headless, WIDTH, HEIGHT);
  if (problem) print_error("%s\n", problem);
  renderer = problem ? NULL : renderer_create();
  return renderer == NULL;
}

static int stop_drawing(void **state) {
  (void)state;
  view_free(&view);
  renderer_destroy(renderer);
  close_headless(&headless);
  return 0;
}

static void set_up(const char *scene, vec3s eye, vec3s target) {
  Run *run = run_of(scene);
  view_free(&view);
  view = (View){0};
  run_view(run, &view);
  run_destroy(run);
  picture = (Picture){&view.snapshot, view.poses, default_camera(),         WIDTH,
                      HEIGHT,         .scale = 1, .quality = QUALITY_MEDIUM};
  picture.camera.width = WIDTH;
  picture.camera.height = HEIGHT;
  camera_look_at(&picture.camera, eye, target);
}

static void draw(void) {
  renderer_draw(renderer, &picture);
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  assert_int_equal(glGetError(), GL_NO_ERROR);
}

static vec3s pixel(int x, int y) {
  const unsigned char *color = pixels[HEIGHT - 1 - y][x];
  return vec(color[0], color[1], color[2]);
}

static vec3s color_at(vec3s point) {
  vec2s at;
  assert_true(camera_project(&picture.camera, point, &at));
  assert_true(at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT);
  return pixel(at.x, at.y);
}

static bool is_red(vec3s color) { return color.x > color.y + 40 && color.x > color.z + 40; }

static int count_pixels(bool (*passes)(vec3s color)) {
  int count = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) count += passes(pixel(i % WIDTH, i / WIDTH));
  return count;
}

// Of a pixel and the four that are two away: how many of their rays hit the first body.
static int rays_that_hit(int x, int y) {
  static const int around[5][2] = {{0, 0}, {2, 2}, {2, -2}, {-2, 2}, {-2, -2}};
  int count = 0;
  for (int i = 0; i < 5; i++) {
    tp_ray ray = camera_ray(&picture.camera, x + around[i][0] + 0.5f, y + around[i][1] + 0.5f);
    count += tp_shape_ray(&view.snapshot.bodies[0].shape, view.poses[0], ray, &(tp_hit){0});
  }
  return count;
}

// What is seen is what is picked, even far from the origin.
TEST(every_shape_covers_the_pixels_whose_rays_hit_it) {
  static const char *const shapes[] = {
      "sphere, radius: 1",
      "box, size: [2, 1, 1.5]",
      "capsule, radius: 0.5, length: 1.5",
      "cylinder, radius: 0.7, length: 1.5",
      "hull, points: [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]",
      "mesh, vertices: [[-1, -1, 0], [1, -1, 0], [0, 1, 0]], triangles: [[0, 1, 2]]",
      ("compound, parts: [{shape: sphere, radius: 0.6, position: [0.7, 0, 0]},"
       " {shape: box, position: [-0.5, 0.3, 0], rotation: [0, 0, 30]}]")};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes * QUALITIES; i++) {
    int far = i % 2 * 5000;
    char *scene = format_text("bodies: [{" RED_BODY
                              "position: [%d, 0, 0], rotation: [20, 30, 40], shape: %s}]",
                              far, shapes[i / QUALITIES]);
    set_up(scene, vec(far + 1, 1, 5), vec(far + 0.5f, 0, 0));
    free(scene);
    picture.quality = i % QUALITIES;
    draw();
    int inside = 0, wrong = 0;
    for (int y = 0; y < HEIGHT; y++)
      for (int x = 0; x < WIDTH; x++) {
        int hits = rays_that_hit(x, y);
        inside += hits == 5;
        wrong += is_red(pixel(x, y)) ? hits == 0 : hits == 5;
      }
    // The tip of a sharp corner can slip between the five rays.
    if (inside < 1000 || wrong > 6)
      fail_msg("%s: %d pixels inside, %d wrong", shapes[i / QUALITIES], inside, wrong);
  }
}

TEST(a_shadow_falls_where_the_sun_is_hidden) {
  for (Quality quality = QUALITY_MEDIUM; quality < QUALITIES; quality++) {
    set_up(GROUND "- {shape: sphere, radius: 0.6, position: [0, 2, 0]}", vec(2, 7, 7), ZERO);
    picture.quality = quality;
    draw();
    vec3s sun = describe_frame(&picture.camera, 1, 1).to_sun;
    vec3s middle = add_scaled(vec(0, 2, 0), sun, -2 / sun.y);
    vec3s across = direction_or(cross(sun, vec(0, 1, 0)), ZERO);
    float lit = color_at(vec(-1.5f, 0, 2.5f)).y;
    for (int side = -1; side <= 1; side += 2) {
      assert_true(color_at(add_scaled(middle, across, side * 0.45f)).y < 0.85f * lit);
      assert_true(color_at(add_scaled(middle, across, side * 0.75f)).y > 0.85f * lit);
    }
  }
}

TEST(a_spheres_marking_turns_with_it) {
  set_up("bodies: [{" RED_BODY "shape: sphere, radius: 1}]", vec(0, 0, 5), ZERO);
  vec3s spot = vec(0.5f, 0.5f, sqrtf(0.5f));
  draw();
  float before = color_at(spot).y;
  view.poses[0].rotation = glms_quat(GLM_PI_2f, 0, 0, 1);
  draw();
  assert_true(fabsf(color_at(spot).y - before) > 40);
}

static bool is_blend_of_black_and_sky(vec3s color) { return color.z > 70 && color.z < 160; }

TEST(edges_are_smooth_at_all_but_the_lowest_quality) {
  set_up("bodies: [{shape: box, color: '#000000', size: [2, 2, 2], rotation: [0, 0, 25]}]",
         vec(0, 0, 6), ZERO);
  for (picture.quality = 0; picture.quality < QUALITIES; picture.quality++) {
    draw();
    int blended = count_pixels(is_blend_of_black_and_sky);
    assert_true(picture.quality == QUALITY_LOW ? blended == 0 : blended > 50);
  }
}

static bool is_orange(vec3s color) { return color.x > 240 && color.y < 170 && color.z < 60; }
static bool is_white(vec3s color) { return glms_vec3_min(color) > 248; }

TEST(the_selected_and_the_hovered_body_are_outlined) {
  set_up("bodies: [{shape: box, color: '#2040c0'}]", vec(0, 0, 4), ZERO);
  tp_body body = view.snapshot.bodies[0].handle;
  float perimeter = 4 / camera_pixel_size(&picture.camera, vec(0, 0, 0.5f));
  draw();
  assert_int_equal(count_pixels(is_orange) + count_pixels(is_white), 0);
  picture.hovered = body;
  draw();
  assert_in_range(count_pixels(is_white), perimeter, 4 * perimeter);
  picture.selected = &body;
  picture.selected_count = 1;
  draw();
  assert_in_range(count_pixels(is_orange), perimeter, 4 * perimeter);
  assert_true(color_at(ZERO).z > color_at(ZERO).x);
}

TEST(an_outline_leaves_nothing_behind_as_its_body_moves) {
  set_up("bodies: [{shape: box, color: '#2040c0'}]", vec(0, 0, 9), ZERO);
  tp_body body = view.snapshot.bodies[0].handle;
  picture.selected = &body;
  picture.selected_count = 1;
  for (int frame = 0; frame < 40; frame++) {
    view.poses[0].position = vec(3 * sinf(frame * 0.5f), 1.5f * cosf(frame * 0.7f), 0);
    draw();
    vec2s middle;
    camera_project(&picture.camera, view.poses[0].position, &middle);
    float reach = 0.75f / camera_pixel_size(&picture.camera, ZERO) + 4;
    for (int y = 0; y < HEIGHT; y++)
      for (int x = 0; x < WIDTH; x++)
        if (fmaxf(fabsf(x - middle.x), fabsf(y - middle.y)) > reach)
          assert_true(pixel(x, y).x < pixel(x, y).z); // sky
  }
}

TEST(a_line_behind_a_body_is_faint_unless_it_is_on_top) {
  for (int on_top = 0; on_top < 2; on_top++) {
    set_up("bodies: [{shape: box, color: '#000000'}]", vec(0, 0, 4), ZERO);
    Marks marks = {0};
    mark_line(&marks, vec(-2, 0, -1), vec(2, 0, -1), (Pen){0x00ff00, 4, on_top});
    picture.marks = &marks;
    draw();
    assert_near_vector(color_at(vec(1.5f, 0, -1)), vec(0, 255, 0), 2);
    assert_near(color_at(vec(0, 0, -1)).y, on_top ? 255 : 85, 20);
    marks_free(&marks);
  }
}

TEST(a_wall_turns_to_glass_only_while_it_hides_the_scene) {
  const char *scene = "bodies:\n- {shape: box, type: static, size: [10, 10, 0.5], "
                      "position: [0, 0, 3]}\n- {" RED_BODY "shape: box}";
  for (int side = -1; side <= 1; side += 2) {
    set_up(scene, vec(0, 1, side * 8), ZERO);
    draw();
    assert_true(is_red(color_at(ZERO)));
    assert_int_equal(renderer_sees_through(renderer, view.snapshot.bodies[0].handle), side > 0);
  }
}

// Hulls of different sizes are different models, and still share a call.
static RenderStats draw_block(int side) {
  static const char *const shapes[] = {"box, size: [0.5, 0.5, 0.5]", "sphere, radius: 0.3",
                                       "capsule, radius: 0.2, length: 0.3"};
  char *scene = copy_text(GROUND);
  for (int i = 0; i < 3; i++)
    append_text(&scene,
                "- {shape: %s, position: [0, %d, 0], repeat: {count: [%d, 1, %d], "
                "step: [1, 0, 1]}}\n",
                shapes[i], i + 1, side, side);
  for (int i = 0; i < side; i++)
    append_text(&scene,
                "- {shape: hull, position: [%d, 5, 0], "
                "points: [[0.%d1, 0, 0], [0, 0.3, 0], [0, 0, 0.3], [0, 0, 0]]}\n",
                i, 100 + i);
  set_up(scene, vec(20, 60, 90), vec(20, 0, 20));
  free(scene);
  draw();
  return renderer_stats(renderer);
}

TEST(draw_calls_do_not_grow_with_the_bodies) {
  RenderStats few = draw_block(1), many = draw_block(40);
  assert_true(many.instances >= 3 * 40 * 40);
  assert_int_equal(many.draw_calls, few.draw_calls);
}

TEST(what_is_out_of_sight_and_casts_no_shadow_into_it_is_not_drawn) {
  set_up("bodies: [{shape: box}]", vec(0, 0, 5), ZERO);
  draw();
  assert_int_equal(renderer_stats(renderer).instances, 2); // for the sun and for the eye
  view.poses[0].position.x = 500;
  draw();
  assert_int_equal(renderer_stats(renderer).instances, 0);
}

static bool is_plate(vec3s color) { return glms_vec3_max(color) < 90; }

TEST(any_label_is_drawn_and_none_covers_another) {
  set_up("bodies: []", vec(0, 0, 5), ZERO);
  Marks marks = {0};
  picture.marks = &marks;
  mark_label(&marks, ZERO, "%s%n \xc3\xa9\xe7\xae\xb1\xff", 0xffffff);
  draw();
  int alone = count_pixels(is_plate);
  assert_true(alone > 300);
  mark_label(&marks, vec(0.1f, 0.1f, 0), "a second one, which is far longer", 0xffffff);
  mark_label(&marks, vec(NAN, 0, 0), "nowhere", 0xffffff);
  mark_label(&marks, vec(0, 0, 9), "behind", 0xffffff);
  draw();
  assert_int_equal(count_pixels(is_plate), alone);
  marks_free(&marks);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_shape_covers_the_pixels_whose_rays_hit_it),
      cmocka_unit_test(a_shadow_falls_where_the_sun_is_hidden),
      cmocka_unit_test(a_spheres_marking_turns_with_it),
      cmocka_unit_test(edges_are_smooth_at_all_but_the_lowest_quality),
      cmocka_unit_test(the_selected_and_the_hovered_body_are_outlined),
      cmocka_unit_test(an_outline_leaves_nothing_behind_as_its_body_moves),
      cmocka_unit_test(a_line_behind_a_body_is_faint_unless_it_is_on_top),
      cmocka_unit_test(a_wall_turns_to_glass_only_while_it_hides_the_scene),
      cmocka_unit_test(draw_calls_do_not_grow_with_the_bodies),
      cmocka_unit_test(what_is_out_of_sight_and_casts_no_shadow_into_it_is_not_drawn),
      cmocka_unit_test(any_label_is_drawn_and_none_covers_another),
  };
  return cmocka_run_group_tests(tests, start_drawing, stop_drawing);
}
