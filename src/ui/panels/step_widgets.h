// The panels about the inside of a step share these helpers.
#ifndef UI_PANELS_STEP_WIDGETS_H
#define UI_PANELS_STEP_WIDGETS_H

#include "ui/panel.h"

typedef struct ShortText {
  char text[40];
} ShortText;

ShortText count_text(int64_t count);   // "12,345"
ShortText number_text(double value);   // three digits: "-0.125", "1250", "1.2e-07", "∞"
ShortText length_text(double metres);  // It uses m, mm or µm, whichever suits.
ShortText name_text(const char *name); // It shortens a long name.
ShortText body_text(const Sandbox *sandbox, uint32_t id); // its name, or "#3"

// Draws a right-aligned table cell, so that the digits of a column line up.
void number_cell(uint32_t color, const char *text);

// Returns the debug data of this frame's snapshot, which is zeroed if none was requested.
const DebugResult *debug_result_of(const Sandbox *sandbox);
// The simulation takes one DebugRequest. The Overlays panel sends it, after this adds the
// Inspection panel's part.
void add_inspection_request(const Sandbox *sandbox, DebugRequest *request);

#endif
