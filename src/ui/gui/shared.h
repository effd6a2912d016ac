// What the files behind gui.h share. They are the program's only C++, and keep to calls that Dear
// ImGui has had from version 1.86 to 1.92.
#ifndef UI_GUI_SHARED_H
#define UI_GUI_SHARED_H

#include "ui/gui.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <string>

namespace gui {

constexpr uint32_t FRAME = 0x2d3441, HOVERED = 0x3b4557, PRESSED = 0x47546b, LIT = 0x2f6fbd;

// style.cpp
extern float scale;
ImVec4 rgba(uint32_t color, float opacity = 1);
ImU32 packed(uint32_t color, float opacity = 1);
void set_font_file(const void *file, size_t size);
void set_scale(float new_scale, float new_density);
void push_title_font();

// text.cpp
std::string plain(const char *text);
void wrapped(uint32_t color, const char *format, va_list arguments) GUI_PRINTF(2, 0);

// rows.cpp
extern int words_typed_in; // the latest frame in which a field for text had the keyboard

// widgets.cpp
bool checkbox(const std::string &label, bool *value);

// frame.cpp
bool escape_was_pressed();
bool cursor_has_rested();         // for long enough to want a tooltip
void announce(const char *label); // tells the observer of the widget just made
void close_popup_on_escape();

} // namespace gui

#define WITH_ARGUMENTS(last, call)                                                                 \
  va_list arguments;                                                                               \
  va_start(arguments, last);                                                                       \
  call;                                                                                            \
  va_end(arguments)

#endif
