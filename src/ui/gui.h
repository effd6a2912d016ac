// Widgets for panels: a thin C wrapper around Dear ImGui.
//
// A panel calls its widgets again in every frame, and a widget returns true when it has been used.
// Every string is shown as it is: neither % nor ## means anything in one, except in a `format`.
// Widgets are told apart by their labels, so put gui_push_id() around those that share one.
// Lengths are in the window's coordinates; measure in gui_em(), so that they scale with the text.
// Colours are 0xRRGGBB.
#ifndef UI_GUI_H
#define UI_GUI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GUI_PRINTF(string, first) __attribute__((format(printf, string, first)))

enum {
  GUI_TEXT = 0xe6e9ef,
  GUI_DIM = 0x98a2b3,
  GUI_ACCENT = 0x6cb2ff,
  GUI_GOOD = 0x7fd18b,
  GUI_WARNING = 0xffc45c,
  GUI_BAD = 0xff7b72,
  GUI_PANEL = 0x1f242d, // behind widgets
  GUI_INSET = 0x161a21, // behind graphs and lists
  GUI_RULE = 0x39414f,  // borders and separators
};

typedef struct GuiRect {
  float x, y, width, height;
} GuiRect;

// ---- Text. It wraps at the edge of the panel, except for inline text. ---------------------------

void gui_text(const char *format, ...) GUI_PRINTF(1, 2);
void gui_dim(const char *format, ...) GUI_PRINTF(1, 2);
void gui_colored(uint32_t color, const char *format, ...) GUI_PRINTF(2, 3);
void gui_inline_text(uint32_t color, const char *format, ...)
    GUI_PRINTF(2, 3); // inline, level with buttons
void gui_title(const char *text);
void gui_heading(const char *text); // over a group of rows
void gui_tooltip(const char *text); // for the widget or row just made; NULL for none

// ---- Rows: a label on the left, and a widget that fills the rest. -------------------------------
// A label that starts with a space is not shown, and the widget then takes gui_next_width().
// A `format` is printf's for the one number, such as "%.0f ms". Values never leave their range.

void gui_value(const char *label, const char *format, ...) GUI_PRINTF(2, 3);
bool gui_slider(const char *label, float *value, float low, float high, const char *format);
bool gui_log_slider(const char *label, float *value, float low, float high, const char *format);
bool gui_int_slider(const char *label, int *value, int low, int high, const char *format);
typedef struct GuiNumbers {
  float speed; // the change for each pixel of a drag
  float low, high;
  const char *unit; // may be NULL
  bool whole;
} GuiNumbers;
// Drag to change one, or click to type. A typed value counts once it is entered.
bool gui_numbers(const char *label, float *values, int count, GuiNumbers kind);
bool gui_choice(const char *label, int *chosen, const char *const *names, int count);
bool gui_switch(const char *label, bool *value);
bool gui_color(const char *label, uint32_t *color);
bool gui_input(const char *label, char *text, size_t size); // true once the editing is over
bool gui_entry(const char *label, char *text, size_t size); // true only when Enter is pressed
bool gui_paragraphs(const char *label, char *text, size_t size, int lines); // as gui_input()
void gui_label(const char *label); // starts a row whose widgets you make yourself

// ---- Other widgets ------------------------------------------------------------------------------

bool gui_button(const char *label);
bool gui_toggle(const char *label, bool lit); // a button that stands out while `lit`
bool gui_wide_toggle(const char *label, bool lit, float width);
// A value that can be clicked. It is known by `id`, so its text may change during the click.
bool gui_readout(const char *id, const char *text, uint32_t color, float width);
bool gui_checkbox(const char *label, bool *value);
bool gui_item(const char *text, const char *aside, bool chosen); // a line of a list or a menu
bool gui_fold(const char *label, bool open_at_first); // true while what follows should be shown
void gui_progress(float fraction, const char *text);
void gui_copy(const char *text); // to the clipboard

// ---- Arrangement --------------------------------------------------------------------------------

float gui_em(void);          // the height of a line of text
float gui_row_height(void);  // of a button or a row, with the gap below it
float gui_line_height(void); // of a line of text or a list, with the gap below it
float gui_width(void);       // the width that is left in the panel or cell
float gui_height(void);      // the height left; side columns scroll, so it suits the bottom strip
float gui_text_width(const char *text);
void gui_same_line(void);
void gui_same_line_if_fits(
    const char *next_label); // stays on this line if that button or checkbox fits
void gui_next_width(float width);
void gui_gap(void);
void gui_separator(void);
void gui_push_id(int id);
void gui_pop_id(void);
void gui_begin_disabled(bool disabled);
void gui_end_disabled(void);

// Column widths are in proportion to `weights`, or equal if it is NULL.
// Call gui_next_cell() before each cell, and
// gui_end_table() only if this returned true.
bool gui_begin_table(const char *id, int columns, const float *weights);
void gui_next_cell(void);
void gui_end_table(void);

// A box that scrolls on its own. A size of 0 takes what is left, and one below 0 leaves that much.
void gui_begin_box(const char *id, float width, float height);
void gui_begin_inset_box(const char *id, float width,
                         float height); // the same, on a darker background
void gui_end_box(void);
void gui_scroll_into_view(void); // the widget just made, if it is out of sight
// What is between these is one widget to gui_tooltip() and gui_same_line().
void gui_begin_group(void);
void gui_end_group(void);

// ---- Drawing, for graphs ------------------------------------------------------------------------

typedef struct GuiCanvas {
  float x, y, width, height;
  bool hovered, clicked, held; // by the left button
  float mouse_x, mouse_y;
} GuiCanvas;

// Reserves a rectangle, sized like a box, and clips the drawing to it until gui_end_canvas().
GuiCanvas gui_begin_canvas(const char *id, float width, float height);
void gui_end_canvas(void);
void gui_draw_line(float x0, float y0, float x1, float y1, uint32_t color, float thickness);
void gui_draw_polyline(const float *xy, int points, uint32_t color, float thickness);
void gui_draw_rect(float x0, float y0, float x1, float y1, uint32_t color, float opacity);
void gui_draw_dot(float x, float y, float radius, uint32_t color);
void gui_draw_text(float x, float y, uint32_t color, const char *text); // from its top left

// ---- The window's frame. Panels need nothing below this line. -----------------------------------

typedef struct GLFWwindow GLFWwindow;

// Every area but a column is as high as its contents, and scrolls beyond their rectangle's height.
typedef enum GuiArea {
  GUI_BAR,      // never scrolls
  GUI_COLUMN,   // fills its rectangle
  GUI_STRIP,    // is aligned with the bottom of its rectangle
  GUI_FLOATING, // floats over the scene
  GUI_CAPTION,  // floats at the bottom of its rectangle; the mouse passes through it
} GuiArea;

typedef struct GuiScreen {
  float width, height;
  float scale;   // of text and widgets
  float density; // the framebuffer's pixels per window coordinate
  float mouse_x, mouse_y;
} GuiScreen;

bool gui_start(GLFWwindow *window, const void *font, size_t font_size);
void gui_stop(void);
// Copied text then goes to this function, in place of GLFW's clipboard.
void gui_use_clipboard(void (*copy)(const char *text));
void gui_begin_frame(const GuiScreen *screen);
void gui_end_frame(void); // draws

// These take GLFW's codes. A key must already be translated for the keyboard's layout.
void gui_feed_key(int key, int scancode, int action, int mods);
void gui_feed_character(unsigned character);
void gui_feed_button(int button, int action, int mods);
void gui_feed_scroll(double right, double up);

bool gui_wants_mouse(void);
bool gui_wants_keys(void);          // text is being typed, or a menu or dialog is open
bool gui_wants_text(void);          // a field has the keyboard focus
bool gui_in_use(void);              // some widget is being dragged or typed in
bool gui_needs_another_frame(void); // true if the next frame may differ even with no input
bool gui_double_clicked(void);
float gui_screen_height(void);
void gui_focus_next(void);
void gui_scroll_here(void);
float gui_button_width(const char *label); // with the gap after it
void gui_divider(float next_width); // between groups in a bar, or a new line if there is no room
void gui_align_right(float width);  // what follows on this line is that wide

void gui_begin_area(const char *id, GuiRect place, GuiArea kind);
GuiRect gui_end_area(void); // returns the rectangle that it covered
// A header that folds, with a cross that clears `open`. True while what follows should be shown.
typedef enum GuiFolding { GUI_AS_IT_WAS, GUI_UNFOLD, GUI_FOLD } GuiFolding;
bool gui_section(const char *title, bool *open, GuiFolding folding);
// Call it right after gui_section(). It puts a button that enlarges or restores beside the cross.
bool gui_enlarge_button(bool enlarged);
// A splitter is a narrow strip beside an area, which the user drags to resize that area. While it
// is dragged, `position` gets the cursor's x for an upright strip, or else its y.
typedef enum GuiSplit { GUI_SPLIT_IDLE, GUI_SPLIT_DRAGGED, GUI_SPLIT_RESET } GuiSplit;
GuiSplit gui_splitter(const char *id, GuiRect place, float *position); // A double click resets.
bool gui_begin_menu(const char *label); // a button that opens a menu; end it only if true
void gui_end_menu(void);
// A modal dialog blocks everything else until gui_close_dialog(). End it only if true.
bool gui_begin_dialog(const char *title, float width);
void gui_close_dialog(void);
void gui_end_dialog(void);
void gui_draw_selection_box(GuiRect band); // the rectangle of a box selection

// The observer is told of each visible widget that has a label, in every frame, so that a test can
// click it. It may be NULL.
typedef void GuiObserver(const char *label, GuiRect place);
void gui_observe(GuiObserver *observer);

#ifdef __cplusplus
}
#endif
#endif
