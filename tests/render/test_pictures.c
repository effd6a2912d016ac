// Pictures drawn with no display, read back and compared with geometry. Every test runs on OpenGL
// 3.3, and again on OpenGL ES 3.0, which is what WebGL 2 offers.
#include "base/lists.h"
#include "render/canvas.h"
#include "render/screen_draw.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stb_image.h>

static PFNGLSHADERSOURCEPROC real_shader_source;

// A browser's build chooses this preamble when it is compiled.
static void use_es_preamble(GLuint shader, GLsizei count, const GLchar *const *texts,
                            const GLint *lengths) {
  const char *changed[8];
  assert_in_range(count, 2, 8);
  assert_string_equal(texts[0], DESKTOP_GLSL_PREAMBLE);
  for (int i = 0; i < count; i++) changed[i] = i == 0 ? ES_GLSL_PREAMBLE : texts[i];
  real_shader_source(shader, count, changed, lengths);
}

static int start_drawing_with_es(__attribute__((unused)) void **state) {
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_ES_API));
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  // The functions that were loaded for the first context serve too: EGL's do not depend on one.
  assert_non_null(strstr((const char *)glGetString(GL_VERSION), "OpenGL ES 3.0"));
  real_shader_source = glShaderSource;
  glShaderSource = use_es_preamble;
  assert_null(bind_headless_framebuffer(&headless, WIDTH, HEIGHT));
  renderer = renderer_create();
  return renderer == NULL;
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
    assert_silhouette(shapes[i / QUALITIES]);
    picture.camera.orthographic = true;
    draw();
    assert_silhouette(shapes[i / QUALITIES]);
  }
}

TEST(a_side_view_shows_the_ground_edge_on_and_depth_changes_no_size) {
  set_up("bodies:\n- {" RED_BODY "shape: plane}\n- {" RED_BODY
         "shape: sphere, position: [0, 1, -20]}",
         vec(0, 0.5f, 5), vec(0, 0.5f, 0));
  picture.camera.orthographic = true;
  draw();
  assert_true(is_red(color_at(vec(2, -0.05f, 0))));
  assert_false(is_red(color_at(vec(2, 0.05f, 0))));
  assert_true(is_red(color_at(vec(0.42f, 1.1f, 0))));
  assert_false(is_red(color_at(vec(0.58f, 1.1f, 0))));
}

// The camera may be smaller than the framebuffer, as it is on a HiDPI screen.
TEST(screen_figures_are_placed_in_the_pixels_of_the_camera) {
  set_up("bodies: []", vec(0, 0, 5), ZERO);
  picture.camera.width /= 2;
  picture.camera.height /= 2;
  DebugDrawList marks = {0};
  picture.debug_draw = &marks;
  add_screen_disc(&marks, (vec2s){{30, 20}}, 10, 0xff0000);
  draw();
  assert_true(is_red(pixel(60, 40)));
  assert_near(count_pixels(is_red), GLM_PI * 20 * 20, 2 * GLM_PI * 20); // within a pixel all round
  free_debug_draw_list(&marks);
}

TEST(water_tints_only_what_is_below_its_level) {
  for (Quality quality = 0; quality < QUALITIES; quality++) {
    set_up("bodies: [{" RED_BODY "shape: box, size: 2}]\nforces: [{type: water, level: 0.25}]",
           vec(1, 3, 6), ZERO);
    picture.quality = quality;
    draw();
    vec3s dry = color_at(vec(0, 0.35f, 1)), wet = color_at(vec(0, 0.15f, 1));
    assert_true(is_red(dry));
    assert_true(wet.z > dry.z + 40 && wet.x < dry.x - 40);
  }
}

TEST(a_shadow_falls_where_the_sun_is_hidden) {
  for (Quality quality = QUALITY_MEDIUM; quality < QUALITIES; quality++) {
    set_up(GROUND "- {shape: sphere, radius: 0.6, position: [0, 2, 0]}", vec(2, 7, 7), ZERO);
    picture.quality = quality;
    draw();
    vec3s sun = make_frame_uniforms(&picture.camera, 1, 1).to_sun;
    vec3s middle = add_scaled(vec(0, 2, 0), sun, -2 / sun.y);
    vec3s across = direction_or(cross(sun, vec(0, 1, 0)), ZERO);
    float lit = color_at(vec(-1.5f, 0, 2.5f)).y;
    for (int side = -1; side <= 1; side += 2) {
      assert_true(color_at(add_scaled(middle, across, side * 0.45f)).y < 0.85f * lit);
      assert_true(color_at(add_scaled(middle, across, side * 0.75f)).y > 0.85f * lit);
    }
  }
}

// The shadow map reaches only a few camera distances towards the sun.
TEST(a_body_far_above_the_view_still_casts_its_shadow) {
  static const char *const shapes[] = {"sphere, radius: 0.6", "box", "capsule, radius: 0.6"};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
    char *scene = format_text("bodies: [{shape: %s}, {shape: plane}]", shapes[i]);
    set_up(scene, vec(2, 7, 7), ZERO);
    free(scene);
    view.poses[0].position =
        add_scaled(ZERO, make_frame_uniforms(&picture.camera, 1, 1).to_sun, 300);
    draw();
    assert_true(color_at(ZERO).y < 0.85f * color_at(vec(-1.5f, 0, 2.5f)).y);
  }
}

// Clamping the depth of each vertex, and not of each pixel, would let the light through here.
TEST(a_long_beam_that_leaves_the_shadow_map_shades_the_ground_under_it) {
  set_up(GROUND
         "- {shape: box, size: [200, 0.05, 0.6], position: [0, 1, 0], rotation: [0, 0, -20]}",
         vec(1, 0.8f, 2), ZERO);
  draw();
  vec3s sun = make_frame_uniforms(&picture.camera, 1, 1).to_sun;
  vec3s shaded = add_scaled(vec(0, 1, 0), sun, -1 / sun.y);
  assert_true(color_at(shaded).y < 0.85f * color_at(vec(0, 0, 0.5f)).y);
}

// Each layer and quality has shaders of its own for boxes, spheres and models.
TEST(the_driver_accepts_every_shader) {
  set_up("bodies:\n- {shape: compound, parts: [{shape: box}, {shape: sphere}, {shape: capsule}]}\n"
         "- {shape: box, type: static, size: [400, 1, 400], position: [0, -3, 0]}\n"
         "- {shape: plane, position: [0, -5, 0]}",
         vec(0, 1, 6), ZERO);
  DebugDrawList marks = {0};
  add_debug_triangle(&marks, vec(1.5f, 0, 0), vec(3, 0, 0), vec(1.5f, 2, 0), 0xff0000, 1);
  picture.debug_draw = &marks;
  picture.hovered = view.snapshot.bodies[0].handle;
  for (int i = 0; i < 2 * QUALITIES; i++) {
    picture.quality = i / 2;
    picture.x_ray = i % 2;
    draw();
    assert_near_vector(color_at(vec(2, 0.5f, 0)), vec(255, 0, 0), 1);
  }
  free_debug_draw_list(&marks);
}

TEST(a_screenshot_holds_the_pixels_that_were_drawn) {
  const char *path = BUILD_DIR "/tests/render/screenshot.png";
  set_up(GROUND "- {" RED_BODY "shape: box, position: [1, 1, 0]}", vec(0, 2, 5), ZERO);
  draw();
  assert_true(save_screenshot(path, WIDTH, HEIGHT));
  int width, height, channels;
  unsigned char *saved = stbi_load(path, &width, &height, &channels, 0);
  assert_true(saved && width == WIDTH && height == HEIGHT && channels == 3);
  for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
    assert_memory_equal(saved + 3 * i, pixels[HEIGHT - 1 - i / WIDTH][i % WIDTH], 3);
  stbi_image_free(saved);
  remove(path);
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
    DebugDrawList marks = {0};
    add_debug_line(&marks, vec(-2, 0, -1), vec(2, 0, -1), (LineStyle){0x00ff00, 4, on_top});
    picture.debug_draw = &marks;
    draw();
    assert_near_vector(color_at(vec(1.5f, 0, -1)), vec(0, 255, 0), 2);
    assert_near(color_at(vec(0, 0, -1)).y, on_top ? 255 : 85, 20);
    free_debug_draw_list(&marks);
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

static bool is_label_background(vec3s color) { return glms_vec3_max(color) < 90; }

TEST(any_label_is_drawn_and_none_covers_another) {
  set_up("bodies: []", vec(0, 0, 5), ZERO);
  DebugDrawList marks = {0};
  picture.debug_draw = &marks;
  add_debug_label(&marks, ZERO, "%s%n \xc3\xa9\xe7\xae\xb1\xff", 0xffffff);
  draw();
  int alone = count_pixels(is_label_background);
  assert_true(alone > 300);
  add_debug_label(&marks, vec(0.1f, 0.1f, 0), "a second one, which is far longer", 0xffffff);
  add_debug_label(&marks, vec(NAN, 0, 0), "nowhere", 0xffffff);
  add_debug_label(&marks, vec(0, 0, 9), "behind", 0xffffff);
  draw();
  assert_int_equal(count_pixels(is_label_background), alone);
  free_debug_draw_list(&marks);
}

TEST(a_cloth_is_lit_and_shadowed_on_whichever_side_is_up) {
  for (int i = 0; i < 2 * QUALITIES; i++) {
    char *scene = format_text(
        GROUND "- {shape: box, type: static, size: 0.6, position: [0, 2, 0]}\n"
               "soft: [{" RED_BODY
               "type: cloth, size: 3, cells: 3, position: [0, 1, 0], rotation: [%d, 0, 0]}]",
        i % 2 * 180);
    set_up(scene, vec(0, 4, 7), vec(0, 0.5f, 0));
    free(scene);
    picture.quality = i / 2;
    draw();
    vec3s to_sun = make_frame_uniforms(&picture.camera, 1, 1).to_sun;
    vec3s down = vec(-to_sun.x / to_sun.y, -1, -to_sun.z / to_sun.y);
    vec3s lit = color_at(vec(-1.2f * copysignf(1, down.x), 1, 1.2f));
    vec3s shaded = color_at(vec(down.x, 1, down.z));
    assert_true(is_red(lit) && is_red(shaded) && lit.x > 200);
    if (picture.quality == QUALITY_LOW) continue;
    assert_true(shaded.x < 0.85f * lit.x);
    // The camera looks under the cloth's near edge, at the shadow on the ground.
    assert_true(color_at(vec(down.x, 0, down.z + 1.3f)).y < 0.85f * color_at(vec(3, 0, 2)).y);
  }
}

TEST(a_stretched_cable_is_coloured_by_its_strain_on_request_and_outlined) {
  Run *run = run_of("soft: [{type: cable, color: '#00ff00', from: [-1.1, 0, 0], to: [1.1, 0, 0], "
                    "length: 2, radius: 0.2}]");
  set_up("bodies: []", vec(0, 0, 4), ZERO);
  for (int strains = 0; strains < 2; strains++) {
    run_set_subscription(run, &(Subscription){.request.strains = strains});
    run_view(run, &view);
    picture.soft = view.soft;
    draw();
    assert_int_equal(is_red(color_at(vec(0, 0, 0.2f))), strains); // Red stands for 10%.
    assert_false(is_red(color_at(vec(0, 0.3f, 0))));
  }
  int before = count_pixels(is_orange);
  uint32_t *selected = NULL;
  arrput(selected, 1);
  picture.selected_ids = selected;
  picture.x_ray = true;
  draw();
  assert_true(count_pixels(is_orange) > before + 100);
  arrfree(selected);
  run_destroy(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_shape_covers_the_pixels_whose_rays_hit_it),
      cmocka_unit_test(a_side_view_shows_the_ground_edge_on_and_depth_changes_no_size),
      cmocka_unit_test(screen_figures_are_placed_in_the_pixels_of_the_camera),
      cmocka_unit_test(water_tints_only_what_is_below_its_level),
      cmocka_unit_test(a_shadow_falls_where_the_sun_is_hidden),
      cmocka_unit_test(a_body_far_above_the_view_still_casts_its_shadow),
      cmocka_unit_test(a_long_beam_that_leaves_the_shadow_map_shades_the_ground_under_it),
      cmocka_unit_test(the_driver_accepts_every_shader),
      cmocka_unit_test(a_screenshot_holds_the_pixels_that_were_drawn),
      cmocka_unit_test(a_spheres_marking_turns_with_it),
      cmocka_unit_test(edges_are_smooth_at_all_but_the_lowest_quality),
      cmocka_unit_test(the_selected_and_the_hovered_body_are_outlined),
      cmocka_unit_test(an_outline_leaves_nothing_behind_as_its_body_moves),
      cmocka_unit_test(a_line_behind_a_body_is_faint_unless_it_is_on_top),
      cmocka_unit_test(a_wall_turns_to_glass_only_while_it_hides_the_scene),
      cmocka_unit_test(draw_calls_do_not_grow_with_the_bodies),
      cmocka_unit_test(what_is_out_of_sight_and_casts_no_shadow_into_it_is_not_drawn),
      cmocka_unit_test(any_label_is_drawn_and_none_covers_another),
      cmocka_unit_test(a_cloth_is_lit_and_shadowed_on_whichever_side_is_up),
      cmocka_unit_test(a_stretched_cable_is_coloured_by_its_strain_on_request_and_outlined),
  };
  setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", true);
  int failed = cmocka_run_group_tests_name("OpenGL 3.3", tests, start_drawing, stop_drawing);
  return failed +
         cmocka_run_group_tests_name("OpenGL ES 3.0", tests, start_drawing_with_es, stop_drawing);
}
