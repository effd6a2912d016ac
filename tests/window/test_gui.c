// The GUI's font atlas and its keys, and drawing in a hidden window.
#include "base/embedded.h"
#include "render/context.h"
#include "render/headless.h"
#include "render/opengl.h"
#include "window/desk.h"

#include <stb_truetype.h>

static int start_gui_alone(__attribute__((unused)) void **state) {
  const EmbeddedFile *font = find_embedded_file("font.ttf");
  assert_null(open_hidden_window());
  gui_observe(NULL);
  assert_true(gui_start(glfwGetCurrentContext(), font->data, font->size));
  return 0;
}

static int stop_gui_alone(__attribute__((unused)) void **state) {
  gui_stop();
  close_hidden_window();
  return 0;
}

#define GUI_TEST(name) cmocka_unit_test_setup_teardown(name, start_gui_alone, stop_gui_alone)

// Shows a text for one frame, and returns its width in ems.
static float show_text(const char *text, float scale) {
  gui_begin_frame(&(GuiScreen){.width = 300, .height = 200, .scale = scale, .density = 1});
  gui_begin_area("area", (GuiRect){0, 0, 300, 200}, GUI_COLUMN);
  gui_text("%s", text);
  float width = gui_text_width(text) / gui_em();
  gui_end_area();
  gui_end_frame();
  return width;
}

// The atlas is the only texture, and OpenGL numbers textures from 1.
static vec2s atlas_size(void) {
  GLuint atlas = 1;
  while (!glIsTexture(atlas)) assert_true(++atlas < 1000);
  vec2s size;
  glBindTexture(GL_TEXTURE_2D, atlas);
  glGetTexLevelParameterfv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.x);
  glGetTexLevelParameterfv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.y);
  return size;
}

TEST(a_change_of_scale_rasterises_only_the_glyphs_in_use) {
  for (int scale = 1; scale <= 4; scale *= 2) {
    show_text("\u03c9 = 2 rad/s", scale);
    // About 200 characters in two fonts, each within a square of 20 pixels at a scale of 1.
    assert_true(atlas_size().x * atlas_size().y <= 2 * 200 * (20 * scale) * (20 * scale));
  }
}

TEST(a_character_that_is_new_gets_its_glyph_with_no_further_input) {
  stbtt_fontinfo font;
  stbtt_InitFont(&font, (const unsigned char *)find_embedded_file("font.ttf")->data, 0);
  int advance;
  stbtt_GetCodepointHMetrics(&font, 0x2031, &advance, NULL); // far wider than the placeholder
  float width = show_text("\u2031", 2);
  if (gui_needs_another_frame()) width = show_text("\u2031", 2);
  assert_near(width, advance * stbtt_ScaleForPixelHeight(&font, 1), 1 / 30.0);
  assert_false(gui_needs_another_frame());
}

static void report_small_textures(__attribute__((unused)) GLenum name, GLint *value) {
  *value = 1024;
}

TEST(the_atlas_stays_within_the_texture_limit_and_the_text_keeps_its_size) {
  char *cyrillic = NULL;
  for (int code = 0x400; code < 0x500; code++)
    append_text(&cyrillic, "%c%c", 0xc0 | code >> 6, 0x80 | (code & 0x3f));
  glGetIntegerv = report_small_textures; // until the next window loads glad's pointers again
  for (int frame = 0; frame < 2; frame++) show_text(cyrillic, 6);
  assert_true(atlas_size().x <= 1024 && atlas_size().y <= 1024);
  assert_near(gui_em(), 6 * 15, 2);
  free(cyrillic);
}

// This is how `topple render` draws on Windows and macOS.
TEST(a_hidden_window_can_hold_a_picture_larger_than_itself) {
  assert_null(open_hidden_window());
  assert_false(glfwGetWindowAttrib(glfwGetCurrentContext(), GLFW_VISIBLE));
  assert_null(bind_headless_framebuffer(&(Headless){0}, 200, 100));
  Renderer *renderer = renderer_create();
  FrameInput sky = {&(Snapshot){0}, NULL, default_camera(), 200, 100, .scale = 1};
  assert_true(renderer_draw(renderer, &sky));
  unsigned char color[4];
  glReadPixels(199, 99, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color);
  assert_true(color[0] > 128 && color[2] > color[0]);
  renderer_destroy(renderer);
  close_hidden_window();
}

// Dear ImGui's GLFW backend has translated keys for the layout since version 1.87.
TEST(on_a_qwertz_keyboard_ctrl_z_undoes_typing_in_a_field) {
  // NOLINTNEXTLINE(cert-env33-c): a fixed command, for the test's own X server
  assert_int_equal(system("setxkbmap de"), 0);
  open_sandbox(write_desk_file("one.yaml", "bodies: [{name: ball, shape: sphere}]"), true);
  click_at(pixel_of("ball"));
  GuiRect field = widget("Name");
  click_at((vec2s){{field.x + field.width / 2, field.y + field.height / 2}});
  xdotool("key End");
  type_text("ab");
  xdotool("keydown ctrl");
  xdotool("key z");
  xdotool("keyup ctrl");
  xdotool("key Return");
  assert_int_not_equal(id_named("balla"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      GUI_TEST(a_change_of_scale_rasterises_only_the_glyphs_in_use),
      GUI_TEST(a_character_that_is_new_gets_its_glyph_with_no_further_input),
      GUI_TEST(the_atlas_stays_within_the_texture_limit_and_the_text_keeps_its_size),
      DESK_TEST(a_hidden_window_can_hold_a_picture_larger_than_itself),
      DESK_TEST(on_a_qwertz_keyboard_ctrl_z_undoes_typing_in_a_field),
  };
  return cmocka_run_group_tests(tests, start_desk_with_pixels, stop_desk);
}
