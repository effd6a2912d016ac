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

// The background of a button, as 0xRRGGBB: at rest, under the cursor, held down, and switched on.
constexpr uint32_t FRAME = 0x2d3441, HOVERED = 0x3b4557, PRESSED = 0x47546b, HIGHLIGHT = 0x2f6fbd;

// style.cpp
extern float scale;
ImVec4 rgba(uint32_t color, float opacity = 1);
ImU32 packed_color(uint32_t color, float opacity = 1);
void set_style(float new_scale);

// fonts.cpp
void set_font_file(const void *file, size_t size);
void update_fonts(float new_scale, float density); // call it between frames
// Asks for the glyphs of a text, and returns the text. All text on its way to ImGui goes through
// it.
const char *with_glyphs(const char *text);
bool glyphs_are_missing(); // until the next call of update_fonts()
void push_title_font();

// keys.cpp
void forward_key(GLFWwindow *window, int key, int action, int mods);

// text.cpp
std::string literal_label(const char *text); // a label that ImGui shows exactly as it is written
void draw_wrapped_text(uint32_t color, const char *format, va_list arguments) GUI_PRINTF(2, 0);

// rows.cpp
extern int text_focus_frame; // the latest frame in which a field for text had the keyboard

// widgets.cpp
bool checkbox(const std::string &label, bool *value);

// frame.cpp
bool escape_was_pressed();
bool cursor_has_rested();              // for long enough to show a tooltip
void report_widget(const char *label); // tells the observer about the widget just made
void close_popup_on_escape();

} // namespace gui

// Makes `call` with the variable arguments that follow `last`, as a va_list named `arguments`.
#define WITH_ARGUMENTS(last, call)                                                                 \
  va_list arguments;                                                                               \
  va_start(arguments, last);                                                                       \
  call;                                                                                            \
  va_end(arguments)

#endif
