// A three-way merge of scene files. `before` is what write_scene() gives for the scene that a
// person's text describes, and `after` is what it gives for the scene to be saved. Only the values
// in which those two differ are changed in the person's text.
#ifndef SCENE_WRITE_MERGE_H
#define SCENE_WRITE_MERGE_H

#include "scene/write/edits.h"

typedef struct Versions {
  const Span *source, *before, *after; // Any of them may be NULL for a key that is left out.
} Versions;

// Adds the edits. If the parameters differ it changes only those, since other values follow them.
void merge_scene(TextEdits *edits, Versions scene);
bool same_scenes(const Span *a, const Span *b);

#endif
