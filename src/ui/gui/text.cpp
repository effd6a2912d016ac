// Widgets that show text.
#include "ui/gui/shared.h"

#include <cstdio>

using namespace gui;

// ImGui hides what follows ## in a label. A zero-width space after each # prevents that.
std::string gui::literal_label(const char *text) {
  std::string shown;
  for (text = with_glyphs(text); *text; text++) {
    shown += *text;
    if (*text == '#') shown += "\u200b";
  }
  return shown;
}

// ImGui would also break a line after a full stop, even the one in 0.9.
static void break_at_spaces(std::string &text, float width) {
  size_t line = 0, space = std::string::npos;
  for (size_t end = 0; end <= text.size(); end++) {
    if (text[end] != ' ' && text[end] != '\n' && end < text.size()) continue;
    if (space != std::string::npos && ImGui::CalcTextSize(&text[line], &text[end]).x > width)
      text[space] = '\n', line = space + 1;
    space = text[end] == ' ' ? end : std::string::npos;
    if (text[end] == '\n') line = end + 1;
  }
}

// ImGui's own formatting has a buffer of a fixed size, which would cut long texts short.
GUI_PRINTF(1, 0) static std::string formatted(const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  std::string text(std::max(vsnprintf(nullptr, 0, format, again), 0), ' ');
  va_end(again);
  vsnprintf(text.data(), text.size() + 1, format, arguments);
  with_glyphs(text.c_str());
  return text;
}

void gui::draw_wrapped_text(uint32_t color, const char *format, va_list arguments) {
  std::string text = formatted(format, arguments);
  if (gui_text_width(text.c_str()) > gui_width()) break_at_spaces(text, gui_width() - 1);
  ImGui::PushStyleColor(ImGuiCol_Text, rgba(color));
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void gui_text(const char *format, ...) {
  WITH_ARGUMENTS(format, draw_wrapped_text(GUI_TEXT, format, arguments));
}

void gui_dim(const char *format, ...) {
  WITH_ARGUMENTS(format, draw_wrapped_text(GUI_DIM, format, arguments));
}

void gui_colored(uint32_t color, const char *format, ...) {
  WITH_ARGUMENTS(format, draw_wrapped_text(color, format, arguments));
}

void gui_inline_text(uint32_t color, const char *format, ...) {
  ImGui::AlignTextToFramePadding();
  WITH_ARGUMENTS(format,
                 ImGui::TextColored(rgba(color), "%s", formatted(format, arguments).c_str()));
}

void gui_title(const char *text) {
  push_title_font();
  gui_text("%s", text);
  ImGui::PopFont();
}

void gui_heading(const char *text) {
  ImGui::Spacing();
  gui_colored(GUI_ACCENT, "%s", text);
}
