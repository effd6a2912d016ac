// The document is the scene that is being edited. It is kept in sync with the simulation.
//
// A body has two states. A restart returns to its start state, and its shown state is wherever
// physics has taken it since. An edit changes both. So a crate that is given more friction slides
// on from where it is, and after a restart it slides down the whole slope with the new friction.
//
// Dragging and throwing bodies while the simulation runs are not edits. They change only the shown
// state.
#ifndef UI_EDIT_DOCUMENT_H
#define UI_EDIT_DOCUMENT_H

#include "sim/sim.h"
#include "ui/edit/undo.h"

typedef struct Document {
  Sim *sim;
  Scene *scene; // the start state of everything
  UndoList undo;
  int run;           // counts restarts
  uint64_t revision; // grows with every change to the scene
  uint64_t commands; // how many had been sent to the simulation at the latest change

  int *slots;            // an stb_ds array that maps a body's id to its slot
  uint64_t slots_serial; // of the snapshot that `slots` was read from
} Document;

// ---- document.c ---------------------------------------------------------------------------------

// Takes ownership of a scene that the simulation has been told to play, and clears the undo list.
void adopt_scene(Document *document, Scene *scene);
void close_document(Document *document);
void restart_document(Document *document);

void follow_view(Document *document); // Call this after every sim_frame().
// The view can lag the edits by up to a step.
bool view_shows_edits(const Document *document);
// Returns the body's slot in the view, or -1 if it is not there.
int document_slot(const Document *document, uint32_t id);

// Gets the body with its present pose and velocity. Its pointers are valid until the next edit.
bool shown_body(Document *document, uint32_t id, SceneBody *body);
const SceneJoint *document_joint(const Document *document, uint32_t id); // or NULL
// Returns a copy of the scene with every body in its shown state.
Scene *shown_scene(Document *document);
// Returns whether any body with an id up to `last_id` has moved from its start.
bool has_moved_from_start(Document *document, uint32_t last_id);

// Applies the change, and records it under `name`. Until close_edit(), changes with the same name
// form one edit, and are undone together.
void commit_change(Document *document, const char *name, Change change);
// Each returns the edit's name, or NULL if there is none to undo or redo.
const char *undo_edit(Document *document);
const char *redo_edit(Document *document);

// ---- edits.c: each copies its arguments, and changes nothing if it fails. -----------------------

uint32_t next_body_id(const Document *document);
// It sets the body's id.
void document_add_body(Document *document, const char *name, SceneBody *body);
// A temporary body is not an edit, and is gone after a restart.
void document_add_temporary_body(Document *document, SceneBody *body);
// It also removes the body's joints and forces.
void document_remove_body(Document *document, const char *name, uint32_t id);

// Calls `edit` on the body's start state and on its shown state. Unless `moves` is set, the running
// body keeps its pose and velocity.
typedef void BodyEdit(SceneBody *body, const void *how);
tp_status document_edit_body(Document *document, const char *name, uint32_t id, BodyEdit *edit,
                             const void *how, bool moves);
tp_status document_move_body(Document *document, const char *name, uint32_t id, tp_pose pose);
void document_start_from_here(Document *document); // Makes the shown state the start state.

// Is the joint in the scene, but gone from the view? A joint that was just added is too.
bool joint_has_broken(const Document *document, uint32_t id);
// A joint whose id is 0 is added as a new one.
uint32_t document_set_joint(Document *document, const char *name, const SceneJoint *joint);
void document_remove_joint(Document *document, const char *name, uint32_t id);

// A force whose id is 0 is added as a new one.
uint32_t document_set_force(Document *document, const char *name, const SceneForce *force);
void document_remove_force(Document *document, const char *name, uint32_t id);

void document_set_controls(Document *document, const Controls *controls);
void document_set_settings(Document *document, const tp_settings *settings);
void document_set_texts(Document *document, const char *title, const char *notes);

#endif
