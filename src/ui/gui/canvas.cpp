// Lines, rectangles and text at given positions, for graphs.
#include "ui/gui/shared.h"

using namespace gui;

static ImDrawList *draw_list() { return ImGui::GetWindowDrawList(); }

GuiCanvas gui_begin_canvas(const char *id, float width, float height) {
  ImVec2 at = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
  width = std::max(width > 0 ? width : gui_width() + width, 1.0f);
  height = std::max(height > 0 ? height : gui_height() + height, 1.0f);
  ImGui::InvisibleButton(id, {width, height});
  draw_list()->PushClipRect(at, {at.x + width, at.y + height}, true);
  return {at.x,
          at.y,
          width,
          height,
          ImGui::IsItemHovered(),
          ImGui::IsItemClicked(),
          ImGui::IsItemActive(),
          mouse.x,
          mouse.y};
}

void gui_end_canvas(void) { draw_list()->PopClipRect(); }

void gui_draw_line(float x0, float y0, float x1, float y1, uint32_t color, float thickness) {
  draw_list()->AddLine({x0, y0}, {x1, y1}, packed_color(color), thickness * scale);
}

void gui_draw_polyline(const float *xy, int points, uint32_t color, float thickness) {
  for (int i = 0; i < points; i++, xy += 2) draw_list()->PathLineTo({xy[0], xy[1]});
  draw_list()->PathStroke(packed_color(color), 0, thickness * scale);
}

void gui_draw_rect(float x0, float y0, float x1, float y1, uint32_t color, float opacity) {
  draw_list()->AddRectFilled({x0, y0}, {x1, y1}, packed_color(color, opacity));
}

void gui_draw_dot(float x, float y, float radius, uint32_t color) {
  draw_list()->AddCircleFilled({x, y}, radius, packed_color(color));
}

void gui_draw_text(float x, float y, uint32_t color, const char *text) {
  draw_list()->AddText({x, y}, packed_color(color), with_glyphs(text));
}

void gui_draw_selection_box(GuiRect band) {
  ImVec2 from = {band.x, band.y}, to = {band.x + band.width, band.y + band.height};
  ImGui::GetBackgroundDrawList()->AddRectFilled(from, to, packed_color(GUI_ACCENT, 0.2f));
  ImGui::GetBackgroundDrawList()->AddRect(from, to, packed_color(HIGHLIGHT));
}
