// The edits of soft bodies. Like a rigid body, each has a start state and a shown state
// (document.h). A function that can fail changes nothing then, and returns the reason, or else
// NULL.
#ifndef UI_EDIT_SOFT_EDITS_H
#define UI_EDIT_SOFT_EDITS_H

#include "ui/edit/document.h"

// ---- soft_edits.c -------------------------------------------------------------------------------

// Returns the body as last edited, or NULL if no soft body has that id. It holds until the next
// edit.
const SceneSoft *described_soft(Document *document, uint32_t id);
// Gives a copy of the body with its present motion, for free_scene_soft().
bool shown_soft(Document *document, uint32_t id, SceneSoft *soft);
void add_shown_soft_bodies(Document *document, Scene *scene);
bool soft_has_moved_from_start(Document *document, uint32_t last_id);
void apply_soft_change(Document *document, const Change *change, const Version *version, int run);

const char *document_add_soft(Document *document, const char *name, SceneSoft *soft); // sets its id
void document_remove_soft(Document *document, const char *name, uint32_t id);
// Calls `edit` on both states. If `reforms` is set, the body starts again in its new form.
typedef void SoftEdit(SceneSoft *soft, const void *how);
const char *document_edit_soft(Document *document, const char *name, uint32_t id, SoftEdit *edit,
                               const void *how, bool reforms);
// Moves the body in its present shape, so that its origin as loaded has this pose.
const char *document_move_soft(Document *document, const char *name, uint32_t id, tp_pose pose);
const char *move_scene_soft(SceneSoft *soft, tp_pose pose); // the same, for one that is in no scene
void start_soft_bodies_from_here(Document *document, const char *name);

// Pins a node where it now is, to a body or (for 0) to the world. The present state of the soft
// body, and of the bodies that hold it, becomes their start.
const char *document_pin_node(Document *document, uint32_t id, int node, uint32_t body);
// Removes every pin that holds the node. Returns false if there is none.
bool document_unpin_node(Document *document, uint32_t id, int node);
void document_remove_pin(Document *document, uint32_t id, int index);
void document_remove_pins_to(Document *document, const char *name, uint32_t body);

// ---- soft_pins.c --------------------------------------------------------------------------------

ScenePin pin_of_node(const SceneSoft *soft, int node, uint32_t body); // It holds only that node.
// A pin is a box in the world, so a body that is moved or resized may leave it. This gives `after`
// pins that hold the nodes that those of `before` held.
void refit_pins(const SceneSoft *before, SceneSoft *after);

#endif
