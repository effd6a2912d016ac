// The undo list stores edits. An edit is everything that one gesture changed, with each thing as it
// was before and after. This file only stores edits, and document.c applies them.
#ifndef UI_EDIT_UNDO_H
#define UI_EDIT_UNDO_H

#include "scene/scene.h"

typedef enum ChangeKind {
  CHANGE_BODY,
  CHANGE_SOFT,
  CHANGE_JOINT,
  CHANGE_FORCE,
  CHANGE_CONTROLS,
  CHANGE_SETTINGS,
  CHANGE_TEXTS
} ChangeKind;

// A body, joint or force whose id is 0 does not exist in that version.
typedef union Version {
  struct {
    SceneBody start; // its state after a restart
    SceneBody shown; // its state in the running world
  };
  struct {
    SceneSoft soft_start, soft_shown; // the same two states of a soft body
  };
  SceneJoint joint;
  SceneForce force;
  Controls controls;
  tp_settings settings;
  struct {
    char *title, *notes;
  };
} Version;

enum { BEFORE, AFTER };

typedef struct Change {
  ChangeKind kind;
  uint32_t id; // of the body, joint or force
  // The change sets the body's pose and velocity. Otherwise they are left alone.
  bool moves;
  Version versions[2];
} Change;

typedef struct UndoStep {
  const char *name; // "Move", for "Undo Move"
  Change *changes;  // an stb_ds array
  int run;          // how many restarts came before it
} UndoStep;

// A zeroed list is empty.
typedef struct UndoList {
  UndoStep *edits; // an stb_ds array
  int done;        // the edits from here on have been undone
  // This is the value of `done` when the scene was read or saved, or -1 if undo and redo cannot get
  // back there.
  int saved;
  bool open;          // the latest edit still accepts changes
  struct Seen *index; // a hash map of the open edit's changes
} UndoList;

// Takes ownership of the change. It joins the open edit if that has the same name.
void record_change(UndoList *undo, const char *name, int run, Change change);
const Change *open_change(UndoList *undo, ChangeKind kind, uint32_t id); // or NULL
void close_edit(UndoList *undo);

// Returns whether the scene differs from its file. World settings count only if `count_settings` is
// set.
bool has_unsaved_edits(const UndoList *undo, bool count_settings);
void free_undo_list(UndoList *undo); // leaves it empty

#endif
