// Which bodies, or which joint, the tools and the inspector work on.
#ifndef UI_EDIT_SELECTION_H
#define UI_EDIT_SELECTION_H

#include "ui/sandbox.h"

// A zeroed one is empty.
typedef struct Selection {
  uint32_t *bodies; // an stb_ds array of ids, the latest last
  tp_body *handles; // likewise: those of them that are in the view
} Selection;

// ---- selection.c --------------------------------------------------------------------------------

// Once a frame: drops what no longer exists, and tells the simulation what to watch.
void update_selection(Sandbox *sandbox);
void add_to_selection(Sandbox *sandbox, uint32_t body); // which must not be in it
void toggle_selected(Sandbox *sandbox, uint32_t body);
bool is_selected(const Sandbox *sandbox, uint32_t body);
// Selects the bodies whose origin is within a rectangle of pixels, but for planes.
void select_within(Sandbox *sandbox, vec2s corner, vec2s opposite, bool adding);
void select_all(Sandbox *sandbox);
bool selection_bounds(const Sandbox *sandbox, tp_aabb *bounds); // false if it is empty

// ---- operations.c: edits to all that is selected. -----------------------------------------------

void delete_selection(Sandbox *sandbox); // or else the body under the cursor
void duplicate_selection(Sandbox *sandbox);
void freeze_selection(Sandbox *sandbox);              // or thaws it, if all of it is static
void combine_selection(Sandbox *sandbox);             // into one compound body
void report_edit(Sandbox *sandbox, tp_status status); // says why it failed, if it did

#endif
