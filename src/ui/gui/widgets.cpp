// Buttons and lists, and how widgets are arranged.
#include "ui/gui/shared.h"

using namespace gui;

bool gui_wide_toggle(const char *label, bool lit, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, rgba(lit ? HIGHLIGHT : FRAME));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, rgba(lit ? HIGHLIGHT + 0x101010 : HOVERED));
  bool pressed = ImGui::Button(literal_label(label).c_str(), {width, 0});
  ImGui::PopStyleColor(2);
  report_widget(label);
  return pressed;
}

bool gui_toggle(const char *label, bool lit) { return gui_wide_toggle(label, lit, 0); }
bool gui_button(const char *label) { return gui_wide_toggle(label, false, 0); }

bool gui_readout(const char *id, const char *text, uint32_t color, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, rgba(GUI_PANEL));
  ImGui::PushStyleColor(ImGuiCol_Text, rgba(color));
  bool pressed = ImGui::Button((literal_label(text) + "###" + id).c_str(), {width, 0});
  ImGui::PopStyleColor(2);
  return pressed;
}

bool gui::checkbox(const std::string &label, bool *value) {
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize,
                      1); // an empty box is hard to see without a border
  bool changed = ImGui::Checkbox(label.c_str(), value);
  ImGui::PopStyleVar();
  return changed;
}

bool gui_checkbox(const char *label, bool *value) {
  bool changed = checkbox(literal_label(label), value);
  report_widget(label);
  return changed;
}

bool gui_item(const char *text, const char *aside, bool chosen) {
  ImGui::PushStyleColor(ImGuiCol_Header, rgba(HIGHLIGHT));
  bool pressed = ImGui::Selectable(literal_label(text).c_str(), chosen);
  ImGui::PopStyleColor();
  report_widget(text);
  float left = aside ? ImGui::GetItemRectMax().x - gui_text_width(aside) - gui_em() / 3 : 0;
  if (left > ImGui::GetItemRectMin().x + gui_text_width(text) + gui_em()) {
    float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    gui_draw_text(left, middle - gui_em() / 2, chosen ? GUI_TEXT : GUI_DIM, aside);
  }
  return pressed;
}

bool gui_fold(const char *label, bool open_at_first) {
  ImGui::PushStyleColor(ImGuiCol_Text, rgba(GUI_ACCENT));
  bool open =
      ImGui::TreeNodeEx(literal_label(label).c_str(),
                        ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                            (open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
  ImGui::PopStyleColor();
  report_widget(label);
  return open;
}

void gui_copy(const char *text) { ImGui::SetClipboardText(text); }

void gui_progress(float fraction, const char *text) {
  ImGui::ProgressBar(fraction, {-FLT_MIN, 0}, literal_label(text).c_str());
}

// ---- Arrangement --------------------------------------------------------------------------------

float gui_em(void) { return ImGui::GetFontSize(); }
float gui_row_height(void) { return ImGui::GetFrameHeightWithSpacing(); }
float gui_line_height(void) { return ImGui::GetTextLineHeightWithSpacing(); }
float gui_width(void) { return ImGui::GetContentRegionAvail().x; }
float gui_height(void) { return ImGui::GetContentRegionAvail().y; }
float gui_text_width(const char *text) { return ImGui::CalcTextSize(with_glyphs(text)).x; }
void gui_same_line(void) { ImGui::SameLine(); }
void gui_next_width(float width) { ImGui::SetNextItemWidth(width); }
void gui_gap(void) { ImGui::Dummy({0, gui_em() / 5}); }
void gui_separator(void) { ImGui::Separator(); }
void gui_push_id(int id) { ImGui::PushID(id); }
void gui_pop_id(void) { ImGui::PopID(); }
void gui_begin_disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
void gui_end_disabled(void) { ImGui::EndDisabled(); }

void gui_same_line_if_fits(const char *next_label) {
  ImGui::SameLine();
  if (gui_width() < gui_text_width(next_label) + gui_row_height()) ImGui::NewLine();
}

bool gui_begin_table(const char *id, int columns, const float *weights) {
  if (!ImGui::BeginTable(id, columns, ImGuiTableFlags_SizingStretchSame)) return false;
  for (int i = 0; i < columns; i++)
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, weights ? weights[i] : 1);
  return true;
}

void gui_next_cell(void) { ImGui::TableNextColumn(); }
void gui_end_table(void) { ImGui::EndTable(); }
void gui_begin_box(const char *id, float width, float height) {
  ImGui::BeginChild(id, {width, height});
}

void gui_begin_inset_box(const char *id, float width, float height) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, rgba(GUI_INSET));
  ImGui::BeginChild(id, {width, height}, true);
  ImGui::PopStyleColor();
}

void gui_end_box(void) { ImGui::EndChild(); }
void gui_begin_group(void) { ImGui::BeginGroup(); }
void gui_end_group(void) { ImGui::EndGroup(); }

void gui_scroll_into_view(void) {
  float top = ImGui::GetWindowPos().y;
  if (ImGui::GetItemRectMin().y < top || ImGui::GetItemRectMax().y > top + ImGui::GetWindowHeight())
    ImGui::SetScrollHereY();
}
