// The list of edits, for undo and redo. An edit is what one gesture did, and holds each thing that
// it changed as it was before and after. This file only keeps them: document.c carries them out.
#ifndef UI_EDIT_UNDO_H
#define UI_EDIT_UNDO_H

#include "scene/model/scene.h"

typedef enum ChangeKind { CHANGE_BODY, CHANGE_JOINT, CHANGE_SETTINGS, CHANGE_TEXTS } ChangeKind;

// A body or joint whose id is 0 does not exist in that version.
typedef union Version {
  struct {
    SceneBody start; // as a restart finds it
    SceneBody shown; // as it was in the running world
  };
  SceneJoint joint;
  tp_settings settings;
  struct {
    char *title, *notes;
  };
} Version;

enum { BEFORE, AFTER };

typedef struct Change {
  ChangeKind kind;
  uint32_t id; // of the body or joint
  bool moves;  // it sets the body's pose and velocity, which otherwise run on
  Version versions[2];
} Change;

typedef struct UndoStep {
  const char *name; // "Move", for "Undo Move"
  Change *changes;  // an stb_ds array
  int run;          // how many restarts came before it
} UndoStep;

// A zeroed one is empty.
typedef struct UndoList {
  UndoStep *edits; // an stb_ds array
  int done;        // the edits from here on have been undone
  int saved;       // what `done` was when the scene was read or saved; -1 if that is out of reach
  bool open;       // the latest edit still takes changes
  struct Seen *index; // of the open edit's changes
} UndoList;

// Takes the change over. It joins the open edit if that has the same name.
void record_change(UndoList *undo, const char *name, int run, Change change);
const Change *open_change(UndoList *undo, ChangeKind kind, uint32_t id); // or NULL
void close_edit(UndoList *undo);

// Whether the scene differs from its file, leaving the world's settings aside if so asked.
bool has_unsaved_edits(const UndoList *undo, bool count_settings);
void free_undo_list(UndoList *undo); // leaves it empty

#endif
