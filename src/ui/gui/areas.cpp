// The parts of the window that hold widgets: bars, docks, floating dialogs, menus and dialogs.
#include "ui/gui/shared.h"

using namespace gui;

constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

void gui_divider(float next_width) {
  ImGui::SameLine(0, gui_em());
  if (gui_width() < next_width) {
    ImGui::NewLine();
    return;
  }
  ImVec2 at = ImGui::GetCursorScreenPos();
  at.x -= std::floor(gui_em() / 2);
  ImGui::GetWindowDrawList()->AddLine(at, {at.x, at.y + ImGui::GetFrameHeight()},
                                      packed_color(GUI_RULE));
}

void gui_align_right(float width) {
  ImGui::SameLine();
  if (gui_width() < width) ImGui::NewLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(gui_width() - width, 0.0f));
}

float gui_button_width(const char *label) {
  const ImGuiStyle &style = ImGui::GetStyle();
  return gui_text_width(label) + 2 * style.FramePadding.x + style.ItemSpacing.x;
}

void gui_begin_area(const char *id, GuiRect place, GuiArea kind) {
  bool floats = kind == GUI_FLOATING || kind == GUI_CAPTION;
  float bottom = kind == GUI_STRIP || kind == GUI_CAPTION ? 1 : 0;
  ImGuiWindowFlags flags = FIXED | ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (kind == GUI_BAR) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (kind == GUI_CAPTION) flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar;
  ImGui::SetNextWindowPos({place.x, place.y + bottom * place.height}, 0, {0, bottom});
  ImGui::SetNextWindowSize({place.width, kind == GUI_COLUMN ? place.height : 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {place.width, std::max(place.height, 1.0f)});
  ImGui::SetNextWindowBgAlpha(kind == GUI_CAPTION ? 0.85f : 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, floats ? 7 * scale : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, floats ? 0 : 1);
  ImGui::Begin(id, nullptr, flags);
  ImGui::PopStyleVar(2);
}

GuiRect gui_end_area(void) {
  ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
  ImGui::End();
  return {corner.x, corner.y, size.x, size.y};
}

bool gui_section(const char *title, bool *open, GuiFolding folding) {
  if (folding != GUI_AS_IT_WAS) ImGui::SetNextItemOpen(folding == GUI_UNFOLD);
  return ImGui::CollapsingHeader(literal_label(title).c_str(), open,
                                 ImGuiTreeNodeFlags_DefaultOpen);
}

bool gui_enlarge_button(bool enlarged) {
  float side = ImGui::GetFrameHeight();
  ImVec2 at = {ImGui::GetItemRectMax().x - 2.3f * side, ImGui::GetItemRectMin().y};
  ImGui::SameLine();
  ImGui::SetCursorScreenPos(at);
  bool pressed = ImGui::InvisibleButton("enlarge", {side, side});
  report_widget(enlarged ? "Restore" : "Enlarge");
  float inset = std::floor((enlarged ? 0.36f : 0.29f) * side);
  ImGui::GetWindowDrawList()->AddRect(
      {at.x + inset, at.y + inset}, {at.x + side - inset, at.y + side - inset},
      packed_color(ImGui::IsItemHovered() ? GUI_TEXT : GUI_DIM), 0, 0, scale);
  gui_tooltip(enlarged ? "Back to its place (Esc)" : "Fill the window");
  return pressed;
}

GuiSplit gui_splitter(const char *id, GuiRect place, float *position) {
  bool upright = place.height > place.width;
  ImGui::SetNextWindowPos({place.x, place.y});
  ImGui::SetNextWindowSize({place.width, place.height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
  ImGui::Begin(id, nullptr,
               FIXED | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
  ImGui::InvisibleButton(id, {std::max(place.width, 1.0f), std::max(place.height, 1.0f)});
  report_widget(id);
  bool hovered = ImGui::IsItemHovered(), held = ImGui::IsItemActive();
  if (hovered || held)
    ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);

  // A short grip in its middle shows that it is there.
  ImVec2 middle = {place.x + place.width / 2, place.y + place.height / 2};
  ImVec2 half =
      upright ? ImVec2(1.5f * scale, 1.2f * gui_em()) : ImVec2(1.2f * gui_em(), 1.5f * scale);
  ImGui::GetWindowDrawList()->AddRectFilled(
      {middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y},
      packed_color(hovered || held ? HIGHLIGHT : PRESSED), scale);
  ImGui::End();
  if (hovered && ImGui::IsMouseDoubleClicked(0)) return GUI_SPLIT_RESET;
  if (!held || !ImGui::IsMouseDragging(0)) return GUI_SPLIT_IDLE;
  *position = upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y;
  return GUI_SPLIT_DRAGGED;
}

bool gui_begin_menu(const char *label) {
  static int last_shown = -2; // the latest frame in which any menu was open
  ImGui::PushStyleColor(ImGuiCol_Button,
                        rgba(ImGui::IsPopupOpen(label) ? HOVERED : uint32_t{GUI_PANEL}));
  bool pressed = ImGui::Button(with_glyphs(label));
  // While one menu is open, pointing at another opens that one, as in any menu bar.
  bool switched = ImGui::GetFrameCount() - last_shown <= 1 && !ImGui::IsPopupOpen(label) &&
                  ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
                  ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
  if (pressed || switched) ImGui::OpenPopup(label);
  report_widget(label);
  ImGui::PopStyleColor();
  if (!ImGui::IsPopupOpen(label)) return false;
  ImVec2 corner = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 2 * scale};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSizeConstraints({18 * gui_em(), 0},
                                      {FLT_MAX, ImGui::GetIO().DisplaySize.y - corner.y});
  if (!ImGui::BeginPopup(label)) return false;
  last_shown = ImGui::GetFrameCount();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                      ImVec2(ImGui::GetStyle().ItemSpacing.x, gui_em() * 0.55f));
  return true;
}

void gui_end_menu(void) {
  ImGui::PopStyleVar();
  close_popup_on_escape();
  ImGui::EndPopup();
}

bool gui_begin_dialog(const char *title, float width) {
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, 0, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(width, screen.x), 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, screen);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8 * scale);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(gui_em(), gui_em()));
  bool shown = ImGui::BeginPopupModal(title, nullptr, FIXED & ~ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
  if (shown) gui_title(title);
  return shown;
}

void gui_close_dialog(void) { ImGui::CloseCurrentPopup(); }
void gui_end_dialog(void) { ImGui::EndPopup(); }
