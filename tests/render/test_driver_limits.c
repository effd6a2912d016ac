// What the renderer does with a driver that rejects a shader or has only small textures. The tests
// play that driver by replacing some of glad's function pointers.
#include "base/embedded.h"
#include "render/canvas.h"
#include "render/model_table.h"

static PFNGLSHADERSOURCEPROC real_shader_source;
static PFNGLGETINTEGERVPROC real_get_integer;
static PFNGLTEXIMAGE2DPROC real_texture_image;
// A shader does not compile if it has both this file and these defines. NULL stands for any
// defines.
static const char *rejected_file, *rejected_defines;
static int compilations, texture_limit, largest_texture;

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths) {
  bool has_file = false, has_defines = !rejected_defines;
  for (int i = 0; rejected_file && i < count; i++) {
    has_file |= texts[i] == find_embedded_file(rejected_file)->data;
    has_defines |= same_text(texts[i], rejected_defines);
  }
  bool rejected = has_file && has_defines;
  compilations++;
  real_shader_source(shader, rejected ? 1 : count, rejected ? &(const char *){"?"} : texts,
                     lengths);
}

static void get_integer(GLenum name, GLint *value) {
  real_get_integer(name, value);
  if (name == GL_MAX_TEXTURE_SIZE) *value = texture_limit;
}

static void texture_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                          GLsizei height, GLint border, GLenum format, GLenum type,
                          const void *data) {
  largest_texture = fmax(largest_texture, fmax(width, height));
  real_texture_image(target, level, internal_format, width, height, border, format, type, data);
}

static int start_driver(void **state) {
  if (start_drawing(state) != 0) return 1;
  real_shader_source = glShaderSource, glShaderSource = shader_source;
  real_get_integer = glGetIntegerv, glGetIntegerv = get_integer;
  real_texture_image = glTexImage2D, glTexImage2D = texture_image;
  return 0;
}

// The texture limit is the smallest that WebGL 2 allows.
static void restart_renderer(const char *file, const char *defines) {
  renderer_destroy(renderer);
  rejected_file = file;
  rejected_defines = defines;
  texture_limit = 2048;
  largest_texture = 0;
  renderer = renderer_create();
}

TEST(a_rejected_shader_is_compiled_once_and_the_rest_is_still_drawn) {
  restart_renderer("shaders/sphere.vert", NULL);
  set_up("bodies: [{" RED_BODY "shape: box}, {shape: sphere, position: [2, 0, 0]}]", vec(0, 0, 6),
         ZERO);
  assert_false(renderer_draw(renderer, &picture));
  compilations = 0;
  assert_false(renderer_draw(renderer, &picture));
  assert_int_equal(compilations, 0);
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  assert_int_equal(glGetError(), GL_NO_ERROR);
  assert_true(is_red(color_at(ZERO)));
}

TEST(a_renderer_is_not_made_without_the_shaders_of_its_other_passes) {
  static const char *const shaders[][2] = {{"shaders/line.vert", "#define HALO\n"},
                                           {"shaders/flat.frag", "#define ON_SCREEN\n"},
                                           {"shaders/antialias.frag"},
                                           {"shaders/sky.frag"},
                                           {"shaders/outline.frag"}};
  for (size_t i = 0; i < sizeof shaders / sizeof *shaders; i++) {
    restart_renderer(shaders[i][0], shaders[i][1]);
    assert_null(renderer);
  }
}

TEST(a_picture_beyond_the_texture_limit_is_refused_and_the_next_is_drawn) {
  restart_renderer(NULL, NULL);
  set_up("bodies: [{" RED_BODY "shape: box}]", vec(0, 0, 6), ZERO);
  picture.width = texture_limit + 1;
  assert_false(renderer_draw(renderer, &picture));
  picture.width = WIDTH;
  picture.quality = QUALITY_HIGH; // its shadow map would be 4,096 texels wide
  draw();
  assert_true(is_red(color_at(ZERO)));
  assert_int_equal(largest_texture, texture_limit);
  assert_non_null(bind_headless_framebuffer(&(Headless){0}, 1, texture_limit + 1));
}

TEST(a_huge_label_stays_within_the_texture_limit) {
  restart_renderer(NULL, NULL);
  set_up("bodies: []", vec(0, 0, 6), ZERO);
  DebugDrawList marks = {0};
  add_debug_label(&marks, ZERO, "\u2031W",
                  0xffffff); // the first is one of the font's widest glyphs
  picture.debug_draw = &marks;
  for (picture.scale = 1; picture.scale < 200; picture.scale *= 2) draw();
  assert_int_equal(largest_texture, texture_limit);
  free_debug_draw_list(&marks);
}

TEST(a_model_that_does_not_fit_is_left_out_until_there_is_room) {
  const tp_vec3 points[] = {{{1, 1, 1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{-1, -1, 1}}};
  tp_shape hulls[2];
  for (int i = 0; i < 2; i++) assert_int_equal(tp_hull(points, 4, &hulls[i]), TP_OK);
  ModelTable models;
  init_model_table(&models, 0);
  models.capacity = models.built_in_count + 4 * 3;
  assert_int_equal(model_of(&models, &hulls[0], 0).count, 4 * 3);
  assert_false(models.overflowed);
  assert_int_equal(model_of(&models, &hulls[1], 0).count, 0);
  assert_true(models.overflowed);
  for (int frame = 0; frame < 2; frame++) {
    begin_model_frame(&models);
    model_of(&models, &hulls[1], 0);
  }
  assert_false(models.overflowed);
  assert_int_equal(model_of(&models, &hulls[1], 0).count, 4 * 3);
  free_model_table(&models);
  for (int i = 0; i < 2; i++) tp_release_shape(&hulls[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rejected_shader_is_compiled_once_and_the_rest_is_still_drawn),
      cmocka_unit_test(a_renderer_is_not_made_without_the_shaders_of_its_other_passes),
      cmocka_unit_test(a_picture_beyond_the_texture_limit_is_refused_and_the_next_is_drawn),
      cmocka_unit_test(a_huge_label_stays_within_the_texture_limit),
      cmocka_unit_test(a_model_that_does_not_fit_is_left_out_until_there_is_room),
  };
  return cmocka_run_group_tests(tests, start_driver, stop_drawing);
}
