#include "ui/edit/undo.h"

#include "base/lists.h"

#include <stdlib.h>

// This entry of an stb_ds hash map leads from a change's kind and id to its index in the edit.
struct Seen {
  uint64_t key;
  int value;
};

static uint64_t key_of(ChangeKind kind, uint32_t id) { return (uint64_t)id << 8 | kind; }

static void free_version(ChangeKind kind, Version *version) {
  if (kind == CHANGE_BODY) {
    free_scene_body(&version->start);
    free_scene_body(&version->shown);
  } else if (kind == CHANGE_SOFT) {
    free_scene_soft(&version->soft_start);
    free_scene_soft(&version->soft_shown);
  } else if (kind == CHANGE_JOINT) {
    free_scene_joint(&version->joint);
  } else if (kind == CHANGE_FORCE) {
    free(version->force.name);
  } else if (kind == CHANGE_CONTROLS) {
    free_controls(&version->controls);
  } else if (kind == CHANGE_TEXTS) {
    free(version->title);
    free(version->notes);
  }
}

static void drop_edits_from(UndoList *undo, int first) {
  while (arrlen(undo->edits) > first) {
    UndoStep edit = arrpop(undo->edits);
    for (int i = 0; i < arrlen(edit.changes); i++) {
      free_version(edit.changes[i].kind, &edit.changes[i].versions[BEFORE]);
      free_version(edit.changes[i].kind, &edit.changes[i].versions[AFTER]);
    }
    arrfree(edit.changes);
  }
}

static void start_edit(UndoList *undo, const char *name, int run) {
  close_edit(undo);
  drop_edits_from(undo, undo->done);
  if (undo->saved > undo->done) undo->saved = -1;
  arrput(undo->edits, ((UndoStep){.name = name, .run = run}));
  undo->done++;
  undo->open = true;
}

static Change *find_open_change(UndoList *undo, ChangeKind kind, uint32_t id) {
  if (!undo->open) return NULL;
  uint64_t key = key_of(kind, id);
  ptrdiff_t at = hmgeti(undo->index, key);
  return at < 0 ? NULL : &arrlast(undo->edits).changes[undo->index[at].value];
}

const Change *open_change(UndoList *undo, ChangeKind kind, uint32_t id) {
  return find_open_change(undo, kind, id);
}

void record_change(UndoList *undo, const char *name, int run, Change change) {
  if (!undo->open || strcmp(arrlast(undo->edits).name, name) != 0) start_edit(undo, name, run);
  Change *earlier = find_open_change(undo, change.kind, change.id);
  if (earlier) {
    // A drag passes through many values, of which only the first and the last matter.
    free_version(change.kind, &earlier->versions[AFTER]);
    free_version(change.kind, &change.versions[BEFORE]);
    earlier->versions[AFTER] = change.versions[AFTER];
    earlier->moves |= change.moves;
    return;
  }
  UndoStep *edit = &arrlast(undo->edits);
  struct Seen seen = {key_of(change.kind, change.id), arrlen(edit->changes)};
  hmputs(undo->index, seen);
  arrput(edit->changes, change);
}

void close_edit(UndoList *undo) {
  undo->open = false;
  hmfree(undo->index);
}

bool has_unsaved_edits(const UndoList *undo, bool count_settings) {
  if (undo->saved < 0) return true;
  bool ahead = undo->done > undo->saved;
  int first = ahead ? undo->saved : undo->done, end = ahead ? undo->done : undo->saved;
  for (int i = first; i < end; i++)
    if (count_settings || undo->edits[i].changes[0].kind != CHANGE_SETTINGS) return true;
  return false;
}

void free_undo_list(UndoList *undo) {
  close_edit(undo);
  drop_edits_from(undo, 0);
  arrfree(undo->edits);
  *undo = (UndoList){0};
}
