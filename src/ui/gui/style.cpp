// The GUI's colours and spacing.
#include "ui/gui/shared.h"

namespace gui {

float scale;

ImVec4 rgba(uint32_t color, float opacity) {
  return {(color >> 16 & 255) / 255.0f, (color >> 8 & 255) / 255.0f, (color & 255) / 255.0f,
          opacity};
}

ImU32 packed_color(uint32_t color, float opacity) {
  return ImGui::GetColorU32(rgba(color, opacity));
}

namespace {

void set_colors(ImVec4 *colors) {
  auto assign = [colors](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts) colors[part] = color;
  };
  assign(rgba(GUI_TEXT), {ImGuiCol_Text});
  assign(rgba(GUI_DIM), {ImGuiCol_TextDisabled});
  assign(rgba(GUI_PANEL), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
  assign(rgba(GUI_RULE), {ImGuiCol_Border, ImGuiCol_Separator});
  assign(rgba(GUI_INSET), {ImGuiCol_FrameBg});
  assign(rgba(FRAME), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered,
                       ImGuiCol_FrameBgActive, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  assign(rgba(HOVERED), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  assign(rgba(PRESSED), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
  assign(rgba(HIGHLIGHT), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                           ImGuiCol_TextSelectedBg});
  assign(rgba(GUI_ACCENT), {ImGuiCol_CheckMark});
  assign(rgba(0, 0.45f), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

// The lengths are in window coordinates at a scale of 1.
void set_style(float new_scale) {
  scale = new_scale;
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
  style.MouseCursorScale = 1.6f * scale; // this moves a tooltip clear of the row that it explains
  ImGui::GetStyle() = style;
}

} // namespace gui
