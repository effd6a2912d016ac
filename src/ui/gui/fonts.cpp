// The GUI's fonts.
//
// Before version 1.92, Dear ImGui rasterises all of a font's glyphs into an atlas at once, and must
// do so again for each new size. That takes up to seconds for the thousands of glyphs in the font
// file. So the atlas holds only Latin-1 and the other characters that have been on screen. A new
// character is drawn as a placeholder for one frame, and then the atlas is built again with it.
#include "ui/gui/shared.h"

#include "base/utf8.h"
#include "render/opengl.h"

#include <imgui_impl_opengl3.h>

#include <set>
#include <vector>

namespace {

constexpr float TEXT_SIZE = 15, TITLE_SIZE = 20; // heights of a line at a scale of 1
constexpr ImWchar ZERO_WIDTH_SPACE = 0x200b;
constexpr uint32_t LAST_OF_LATIN_1 = 0xff;

const void *font_file;
size_t font_file_size;
ImFont *title_font;
float font_scale, font_density;     // that the atlas was built for
std::set<ImWchar> extra_characters; // those beyond Latin-1
bool has_new_characters;

ImFont *add_font(float size, const ImWchar *ranges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15f; // thin strokes would look faint on a dark background
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
      const_cast<void *>(font_file), static_cast<int>(font_file_size),
      std::max(std::round(size), 1.0f), &config, ranges);
}

void add_fonts(float size_factor, const ImWchar *ranges) {
  ImGui::GetIO().Fonts->Clear();
  add_font(TEXT_SIZE * size_factor, ranges);
  title_font = add_font(TITLE_SIZE * size_factor, ranges);
}

#if IMGUI_VERSION_NUM < 19200
constexpr int MAX_ATLAS_SIZE = 4096;  // texels along a side, which is 64 MB as RGBA
constexpr float SHRINK_FACTOR = 0.7f; // of the glyphs' height, which halves their area

// If the atlas would be too large, the glyphs are rasterised smaller and magnified when drawn.
void build_atlas() {
  // Each range is a first and a last character. ImGui keeps a pointer to the list.
  static std::vector<ImWchar> ranges;
  ranges = {' ', LAST_OF_LATIN_1};
  for (ImWchar character : extra_characters) ranges.insert(ranges.end(), 2, character);
  ranges.push_back(0);

  GLint limit;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  limit = std::min(limit, MAX_ATLAS_SIZE);
  ImGuiIO &io = ImGui::GetIO();
  for (float texels_per_unit = font_density;; texels_per_unit *= SHRINK_FACTOR) {
    add_fonts(font_scale * texels_per_unit, ranges.data());
    io.Fonts->Build();
    io.FontGlobalScale = 1 / texels_per_unit;
    if (io.Fonts->TexWidth <= limit && io.Fonts->TexHeight <= limit) break;
  }
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}
#else
// These versions rasterise each glyph when it is first drawn, at the framebuffer's density.
void build_atlas() { add_fonts(font_scale, nullptr); }
#endif

} // namespace

void gui::set_font_file(const void *file, size_t size) {
  font_file = file, font_file_size = size;
  font_scale = font_density = 0;
  extra_characters = {ZERO_WIDTH_SPACE, ELLIPSIS_CHARACTER, REPLACEMENT_CHARACTER};
}

void gui::update_fonts(float new_scale, float density) {
  if (new_scale == font_scale && density == font_density && !has_new_characters) return;
  font_scale = new_scale, font_density = density, has_new_characters = false;
  build_atlas();
}

const char *gui::with_glyphs(const char *text) {
  for (const char *rest = text; IMGUI_VERSION_NUM < 19200 && *rest;) {
    uint32_t code = next_code_point(&rest);
    // An ImWchar has 16 bits, and no character lies beyond the replacement character in them.
    if (code > LAST_OF_LATIN_1 && code < REPLACEMENT_CHARACTER)
      has_new_characters |= extra_characters.insert(static_cast<ImWchar>(code)).second;
  }
  return text;
}

bool gui::glyphs_are_missing() { return has_new_characters; }

void gui::push_title_font() {
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(title_font);
#else
  ImGui::PushFont(title_font, TITLE_SIZE * font_scale);
#endif
}
