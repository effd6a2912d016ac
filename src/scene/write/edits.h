// Collects changes to a YAML text, and applies them all at once. Each change touches only the bytes
// of the value that it is about, so the comments and the layout around it stay as they are.
#ifndef SCENE_WRITE_EDITS_H
#define SCENE_WRITE_EDITS_H

#include "scene/yaml/spans.h"

typedef struct TextEdits {
  const char *text;
  struct TextEdit *items; // an stb_ds array
} TextEdits;

// Returns a value on one line, for free(). With `expand`, each alias is replaced by its value.
char *flow_text(const Span *span, bool expand);
char *quoted_text(const char *text); // for free()

// Each of these takes ownership of its text. `index` counts the items of a list or a map, as in
// Span.items.
void replace_item(TextEdits *edits, const Span *parent, int index, char *text);
// Adds an item to a list, or "key: value" to a map, before the item at `index` or at the end.
// `is_first` says that no item, old or new, will come before it.
void insert_item(TextEdits *edits, const Span *parent, int index, bool is_first, char *text);
// Removes the items of a list, or the keys of a map, for which `removed` is true.
void remove_items(TextEdits *edits, const Span *parent, const bool *removed);
// Replaces each alias by its value, if one of the edits so far removes its anchor.
void expand_orphaned_aliases(TextEdits *edits, const Span *root);

// Returns the changed text, and empties the list. An edit that lies inside another is dropped.
char *apply_edits(TextEdits *edits);

#endif
