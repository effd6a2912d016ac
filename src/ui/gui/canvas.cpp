// Drawing, for graphs.
#include "ui/gui/shared.h"

using namespace gui;

static ImDrawList *pen() { return ImGui::GetWindowDrawList(); }

GuiCanvas gui_begin_canvas(const char *id, float width, float height) {
  ImVec2 at = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
  width = std::max(width > 0 ? width : gui_width() + width, 1.0f);
  height = std::max(height > 0 ? height : gui_height() + height, 1.0f);
  ImGui::InvisibleButton(id, {width, height});
  pen()->PushClipRect(at, {at.x + width, at.y + height}, true);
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

void gui_end_canvas(void) { pen()->PopClipRect(); }

void gui_draw_line(float x0, float y0, float x1, float y1, uint32_t color, float thickness) {
  pen()->AddLine({x0, y0}, {x1, y1}, packed(color), thickness * scale);
}

void gui_draw_polyline(const float *xy, int points, uint32_t color, float thickness) {
  for (int i = 0; i < points; i++, xy += 2) pen()->PathLineTo({xy[0], xy[1]});
  pen()->PathStroke(packed(color), 0, thickness * scale);
}

void gui_draw_rect(float x0, float y0, float x1, float y1, uint32_t color, float opacity) {
  pen()->AddRectFilled({x0, y0}, {x1, y1}, packed(color, opacity));
}

void gui_draw_dot(float x, float y, float radius, uint32_t color) {
  pen()->AddCircleFilled({x, y}, radius, packed(color));
}

void gui_draw_text(float x, float y, uint32_t color, const char *text) {
  pen()->AddText({x, y}, packed(color), text);
}

void gui_draw_band(GuiRect band) {
  ImVec2 from = {band.x, band.y}, to = {band.x + band.width, band.y + band.height};
  ImGui::GetBackgroundDrawList()->AddRectFilled(from, to, packed(GUI_ACCENT, 0.2f));
  ImGui::GetBackgroundDrawList()->AddRect(from, to, packed(LIT));
}
