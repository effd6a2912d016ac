// What the panels about the inside of a step have in common.
#ifndef UI_PANELS_STEP_WIDGETS_H
#define UI_PANELS_STEP_WIDGETS_H

#include "ui/panel.h"

typedef struct Amount {
  char text[40];
} Amount;

Amount count_text(int64_t count);   // "12,345"
Amount number_text(double value);   // three digits: "-0.125", "1250", "1.2e-07", "∞"
Amount length_text(double metres);  // in m, mm or µm, whichever suits
Amount name_text(const char *name); // cut short if it is long
Amount body_text(const Sandbox *sandbox, uint32_t id); // its name, or "#3"

// A table's cell with its text at the right edge, so that the digits of a column line up.
void number_cell(uint32_t color, const char *text);

// The answers that came with this frame's snapshot; zeroed if nothing was asked.
const Findings *findings_of(const Sandbox *sandbox);
// The simulation answers one Inquiry. The Overlays panel sends it, with what this adds.
void add_inspection_inquiry(const Sandbox *sandbox, Inquiry *inquiry);

#endif
