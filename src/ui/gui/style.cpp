// Colours, spacing and fonts.
#include "ui/gui/shared.h"

#include <imgui_impl_opengl3.h>

namespace gui {

float scale;

ImVec4 rgba(uint32_t color, float opacity) {
  return {(color >> 16 & 255) / 255.0f, (color >> 8 & 255) / 255.0f, (color & 255) / 255.0f,
          opacity};
}

ImU32 packed(uint32_t color, float opacity) { return ImGui::GetColorU32(rgba(color, opacity)); }

namespace {

constexpr float TEXT_SIZE = 15, TITLE_SIZE = 20; // at a scale of 1

const void *font_file;
size_t font_file_size;
ImFont *title_font;
float density;

void set_colors(ImVec4 *colors) {
  auto paint = [colors](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts) colors[part] = color;
  };
  paint(rgba(GUI_TEXT), {ImGuiCol_Text});
  paint(rgba(GUI_DIM), {ImGuiCol_TextDisabled});
  paint(rgba(GUI_PANEL), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
  paint(rgba(GUI_RULE), {ImGuiCol_Border, ImGuiCol_Separator});
  paint(rgba(GUI_WELL), {ImGuiCol_FrameBg});
  paint(rgba(FRAME), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered,
                      ImGuiCol_FrameBgActive, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(rgba(HOVERED), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  paint(rgba(PRESSED), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
  paint(rgba(LIT), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                    ImGuiCol_TextSelectedBg});
  paint(rgba(GUI_ACCENT), {ImGuiCol_CheckMark});
  paint(rgba(0, 0.45f), {ImGuiCol_ModalWindowDimBg});
}

void set_style() {
  ImGuiStyle style;
  set_colors(style.Colors);
  style.WindowPadding = {10, 7};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.CellPadding = {5, 1};
  style.WindowMinSize = {8, 8};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.ScrollbarSize = 11;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale);
  style.MouseCursorScale = 1.6f * scale; // which keeps a tooltip off the row that it explains
  ImGui::GetStyle() = style;
}

ImFont *add_font(float size) {
  static const ImWchar every_glyph[] = {0x20, 0xfffd, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15f; // thin strokes fade on a dark ground
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<void *>(font_file),
                                                    static_cast<int>(font_file_size),
                                                    std::round(size), &config, every_glyph);
}

void set_fonts() {
  ImGuiIO &io = ImGui::GetIO();
  io.Fonts->Clear();
#if IMGUI_VERSION_NUM < 19200 // later versions follow the framebuffer's density by themselves
  io.FontGlobalScale = 1 / density;
  add_font(TEXT_SIZE * scale * density);
  title_font = add_font(TITLE_SIZE * scale * density);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#else
  add_font(TEXT_SIZE * scale);
  title_font = add_font(TITLE_SIZE * scale);
#endif
}

} // namespace

void set_font_file(const void *file, size_t size) {
  font_file = file, font_file_size = size;
  scale = density = 0;
}

void set_scale(float new_scale, float new_density) {
  if (new_scale == scale && new_density == density) return;
  scale = new_scale, density = new_density;
  set_style();
  set_fonts();
}

void push_title_font() {
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(title_font);
#else
  ImGui::PushFont(title_font, TITLE_SIZE * scale);
#endif
}

} // namespace gui
