// The scene that is being edited, kept in step with the simulation that runs it.
//
// A body has two states: how it starts, which a restart returns to, and how it is shown, which is
// wherever physics has taken it since. An edit changes both. So a crate that is given more friction
// slides on from where it is, and after a restart tries the whole slope again.
//
// Carrying and throwing are play, not edits. They change only what is shown.
#ifndef UI_EDIT_DOCUMENT_H
#define UI_EDIT_DOCUMENT_H

#include "sim/sim.h"
#include "ui/edit/undo.h"

typedef struct Document {
  Sim *sim;
  Scene *scene; // how everything starts
  UndoList undo;
  int run;           // counts restarts
  uint64_t revision; // grows with every change to the scene
  uint64_t commands; // how many the simulation had been sent by the latest change

  int *slots;            // by body id; an stb_ds array
  uint64_t slots_serial; // of the snapshot that they were read from
} Document;

// ---- document.c ---------------------------------------------------------------------------------

// Takes over a scene that the simulation has been told to play, and forgets the edits to the last.
void adopt_scene(Document *document, Scene *scene);
void close_document(Document *document);
void restart_document(Document *document);

void follow_view(Document *document);                     // after every sim_frame()
bool view_shows_edits(const Document *document);          // it lags them by up to a step
int document_slot(const Document *document, uint32_t id); // in the view; -1 if it is not there

// The body with its present pose and velocity. Its pointers are borrowed until the next edit.
bool shown_body(Document *document, uint32_t id, SceneBody *body);
const SceneJoint *document_joint(const Document *document, uint32_t id); // or NULL
Scene *shown_scene(Document *document); // a copy in which every body is as shown
bool has_left_its_start(Document *document, uint32_t last_id); // any body up to that one

// Carries the change out, and records it under `name`. Changes with one name are undone together
// until close_edit().
void commit_change(Document *document, const char *name, Change change);
// Each returns the edit's name, or NULL if there is none to undo or redo.
const char *undo_edit(Document *document);
const char *redo_edit(Document *document);

// ---- edits.c: each copies its arguments, and changes nothing if it fails. -----------------------

uint32_t next_body_id(const Document *document);
void document_add_body(Document *document, const char *name, SceneBody *body); // sets its id
void document_add_passing_body(Document *document,
                               SceneBody *body); // not an edit: gone at a restart
void document_remove_body(Document *document, const char *name, uint32_t id); // and its joints

// Calls `edit` on the body as it starts and as it is shown. Unless it `moves` the body, the running
// one keeps its pose and velocity.
typedef void BodyEdit(SceneBody *body, const void *how);
tp_status document_edit_body(Document *document, const char *name, uint32_t id, BodyEdit *edit,
                             const void *how, bool moves);
tp_status document_move_body(Document *document, const char *name, uint32_t id, tp_pose pose);
void document_start_from_here(Document *document); // makes what is shown the start

uint32_t document_set_joint(Document *document, const char *name,
                            const SceneJoint *joint); // id 0 adds one
void document_remove_joint(Document *document, const char *name, uint32_t id);

void document_set_settings(Document *document, const tp_settings *settings);
void document_set_texts(Document *document, const char *title, const char *notes);

#endif
