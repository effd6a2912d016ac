// A row is a label and a widget that edits a value.
#include "ui/gui/shared.h"

#include <cstdio>
#include <cstring>

using namespace gui;

int gui::text_focus_frame = -1;

namespace {

constexpr float LABEL_FRACTION = 0.42f; // of a row's width, which leaves room for three numbers
constexpr float MAX_LABEL_WIDTH = 10;   // ems: in a wide panel, a label stays near its widget

// Hovering over the latest row's label shows the tooltip of that row's widget.
int label_hovered_in = -1; // a frame number
float label_top;           // its y, which tells that row from later widgets that have no label

// Starts a row and gives its widget a hidden label.
std::string row(const char *label) {
  if (*label != ' ') gui_label(label);
  return "##" + literal_label(label);
}

bool slider(const char *label, float *value, float low, float high, const char *format,
            ImGuiSliderFlags flags) {
  float before = *value;
  bool changed = ImGui::SliderFloat(row(label).c_str(), value, low, high, with_glyphs(format),
                                    flags | ImGuiSliderFlags_AlwaysClamp);
  if (std::isnan(*value)) *value = before;
  return changed;
}

// A number that shares its row has room for few digits, so a coordinate is rounded to a thousandth.
// Adding 0 turns -0 into 0.
float rounded_for_display(float value, const GuiNumbers &kind, bool alone) {
  return alone || kind.low >= 0 ? value : std::round(value * 1000) / 1000 + 0.0f;
}

// While a number is typed, ImGui reports every keystroke: "25" would pass through 2 on its way.
// So what is typed is held back until the field is left.
bool number(float *value, const GuiNumbers &kind, bool alone) {
  static ImGuiID typing;
  static float typed, untyped;
  ImGuiID id = ImGui::GetID("##number");
  float shown = typing == id ? typed : rounded_for_display(*value, kind, alone);
  std::string format = kind.whole ? "%.0f" : std::fabs(shown) < 1e4f ? "%.4g" : "%.6g";
  if (alone && kind.unit) format += std::string(" ") + kind.unit;
  ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp;
  if (!kind.whole) flags |= ImGuiSliderFlags_NoRoundToFormat;
  bool changed = ImGui::DragFloat("##number", &shown, kind.speed, kind.low, kind.high,
                                  with_glyphs(format.c_str()), flags);
  if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
    if (typing != id) untyped = shown;
    typing = id, typed = shown;
    return false;
  }
  if (typing == id) typing = 0, changed = shown != untyped && !escape_was_pressed();
  if (!changed || std::isnan(shown)) return false;
  *value = std::clamp(shown, kind.low, kind.high);
  return true;
}

// The text being typed lives here, so that the caller may pass its stored text in every frame.
template <typename Widget>
bool text_field(const std::string &label, char *text, size_t size, Widget widget) {
  static ImGuiID typing;
  static std::string typed;
  ImGuiID id = ImGui::GetID(label.c_str());
  std::string shown = typing == id ? typed : text;
  shown.resize(size);
  widget(label.c_str(), shown.data());
  with_glyphs(shown.c_str());
  if (ImGui::IsItemActive()) text_focus_frame = ImGui::GetFrameCount();
  report_widget(label.c_str() + strlen("##"));
  shown.resize(strlen(shown.c_str()));
  if (ImGui::IsItemActive())
    typing = id, typed = shown;
  else if (typing == id)
    typing = 0;
  if (!ImGui::IsItemDeactivated() || shown == text) return false;
  snprintf(text, size, "%s", shown.c_str());
  return true;
}

} // namespace

void gui_tooltip(const char *text) {
  bool on_label = label_hovered_in == ImGui::GetFrameCount() &&
                  std::fabs(ImGui::GetItemRectMin().y - label_top) < gui_em() / 2;
  bool hovered = on_label || ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
  if (!text || !hovered || ImGui::IsAnyItemActive() || !cursor_has_rested()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(24 * gui_em());
  ImGui::TextUnformatted(with_glyphs(text));
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void gui_label(const char *label) {
  float left = ImGui::GetCursorPosX();
  float width = std::floor(std::min(LABEL_FRACTION * gui_width(), MAX_LABEL_WIDTH * gui_em()));
  ImGui::AlignTextToFramePadding();
  ImGui::PushTextWrapPos(left + width - ImGui::GetStyle().ItemInnerSpacing.x);
  ImGui::TextDisabled("%s", with_glyphs(label));
  ImGui::PopTextWrapPos();
  label_hovered_in = ImGui::IsItemHovered() ? ImGui::GetFrameCount() : -1;
  label_top = ImGui::GetItemRectMin().y;
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + width);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void gui_value(const char *label, const char *format, ...) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
  ImGui::BeginGroup();
  gui_label(label);
  WITH_ARGUMENTS(format, draw_wrapped_text(GUI_TEXT, format, arguments));
  ImGui::EndGroup();
  ImGui::PopStyleVar();
}

bool gui_slider(const char *label, float *value, float low, float high, const char *format) {
  return slider(label, value, low, high, with_glyphs(format), 0);
}

bool gui_log_slider(const char *label, float *value, float low, float high, const char *format) {
  return slider(label, value, low, high, with_glyphs(format), ImGuiSliderFlags_Logarithmic);
}

bool gui_int_slider(const char *label, int *value, int low, int high, const char *format) {
  return ImGui::SliderInt(row(label).c_str(), value, low, high, with_glyphs(format),
                          ImGuiSliderFlags_AlwaysClamp);
}

bool gui_numbers(const char *label, float *values, int count, GuiNumbers kind) {
  // The unit follows a number that is alone, and otherwise the label.
  std::string named = label;
  if (count > 1 && kind.unit && *label) named += std::string(", ") + kind.unit;
  ImGui::PushID(row(named.c_str()).c_str());
  float gap = ImGui::GetStyle().ItemInnerSpacing.x / 2;
  float width = (ImGui::CalcItemWidth() - gap * (count - 1)) / count;
  bool changed = false;
  ImGui::BeginGroup();
  for (int i = 0; i < count; i++) {
    if (i) ImGui::SameLine(0, gap);
    ImGui::PushID(i);
    ImGui::SetNextItemWidth(width);
    changed |= number(&values[i], kind, count == 1);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  ImGui::PopID();
  report_widget(label);
  return changed;
}

bool gui_choice(const char *label, int *chosen, const char *const *names, int count) {
  const char *shown = *chosen >= 0 && *chosen < count ? names[*chosen] : "";
  int before = *chosen;
  if (ImGui::BeginCombo(row(label).c_str(), literal_label(shown).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (int i = 0; i < count; i++) {
      ImGui::PushID(i);
      if (gui_item(names[i], nullptr, i == before)) *chosen = i;
      ImGui::PopID();
    }
    close_popup_on_escape();
    ImGui::EndCombo();
  }
  report_widget(label);
  return *chosen != before;
}

bool gui_switch(const char *label, bool *value) {
  bool changed = checkbox(row(label), value);
  report_widget(label);
  return changed;
}

bool gui_color(const char *label, uint32_t *color) {
  ImVec4 parts = rgba(*color);
  if (!ImGui::ColorEdit3(row(label).c_str(), &parts.x,
                         ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions))
    return false;
  auto byte = [](float part) { return static_cast<uint32_t>(std::lround(255 * part)); };
  *color = byte(parts.x) << 16 | byte(parts.y) << 8 | byte(parts.z);
  return true;
}

bool gui_input(const char *label, char *text, size_t size) {
  return text_field(row(label), text, size, [size](const char *id, char *shown) {
    ImGui::InputText(id, shown, size, ImGuiInputTextFlags_AutoSelectAll);
  });
}

bool gui_entry(const char *label, char *text, size_t size) {
  bool entered =
      ImGui::InputText(row(label).c_str(), text, size,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) text_focus_frame = ImGui::GetFrameCount();
  with_glyphs(text);
  return entered;
}

bool gui_paragraphs(const char *label, char *text, size_t size, int lines) {
  gui_dim("%s", label);
  return text_field(
      "##" + literal_label(label), text, size, [size, lines](const char *id, char *shown) {
        ImGui::InputTextMultiline(id, shown, size, {-FLT_MIN, (lines + 0.6f) * gui_em()});
      });
}
