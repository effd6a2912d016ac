// The selection is the bodies, or the joint or force, that the tools and the inspector work on.
#ifndef UI_EDIT_SELECTION_H
#define UI_EDIT_SELECTION_H

#include "ui/sandbox.h"

// A zeroed selection is empty.
typedef struct Selection {
  uint32_t *bodies; // an stb_ds array of ids, in order of selection
  tp_body *handles; // an stb_ds array of those that are in the view
} Selection;

// ---- selection.c --------------------------------------------------------------------------------

// Call this once a frame. It drops what no longer exists, and tells the simulation what to watch.
void update_selection(Sandbox *sandbox);
// The body must not be selected already.
void add_to_selection(Sandbox *sandbox, uint32_t body);
void toggle_selected(Sandbox *sandbox, uint32_t body);
bool is_selected(const Sandbox *sandbox, uint32_t body);
// Selects the bodies, except planes, whose origin is inside a rectangle on the screen.
void select_within(Sandbox *sandbox, vec2s corner, vec2s opposite, bool adding);
void select_all(Sandbox *sandbox);
// Returns false if nothing is selected.
bool selection_bounds(const Sandbox *sandbox, tp_aabb *bounds);

// ---- operations.c: edits to all that is selected. -----------------------------------------------

// It deletes the body under the cursor instead, if that is not selected.
void delete_selection(Sandbox *sandbox);
void duplicate_selection(Sandbox *sandbox);
// It unfreezes the selection if all of it is static.
void freeze_selection(Sandbox *sandbox);
void combine_selection(Sandbox *sandbox);             // It makes one compound body.
void report_edit(Sandbox *sandbox, tp_status status); // Shows the reason if an edit failed.

#endif
