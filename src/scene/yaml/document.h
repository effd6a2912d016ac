// Parses YAML text into a tree that records the location of every value. The limits on size and
// depth are applied during parsing. An alias shares the nodes of its anchor, but counts toward the
// limits at its expanded size.
#ifndef SCENE_DOCUMENT_H
#define SCENE_DOCUMENT_H

#include "base/diagnostics.h"

#include <stdatomic.h>
#include <stdint.h>

typedef enum NodeKind {
  NODE_TEXT,
  NODE_LIST,
  NODE_MAP,      // its children are key, value, key, value...; every key is a text
  NODE_UNCHANGED // a part of a vector that --set leaves as it is
} NodeKind;

// A node made by --set has this as its line, and the override's index as its column.
#define FROM_OVERRIDE (-1)

typedef struct Node {
  struct Node *next; // in its list or map
  union {
    const char *text;
    struct Node *first;
  };
  int count; // of children
  int line, column;
  uint8_t kind;
  bool quoted;
} Node;

// Starts zeroed, and owns every node and text.
typedef struct Document {
  struct Block *blocks;
  // The latest text, normalized, if it has comments, anchors, templates or expressions.
  char *source;
} Document;

// These return the root, or NULL after adding an error to `diagnostics`. `cancel` may be NULL.
Node *parse_document(Document *document, FILE *stream, const char *path, const atomic_bool *cancel,
                     Diagnostics *diagnostics);
Node *parse_document_text(Document *document, const char *text, size_t size, const char *path,
                          const atomic_bool *cancel, Diagnostics *diagnostics);
void free_document(Document *document);

Node *new_node(Document *document, Node value); // The node's `next` is NULL.
const char *keep_text(Document *document, const char *text, size_t length);

bool is_blank(const Node *node);   // an empty value without quotes
bool is_nothing(const Node *node); // blank, `null`, `~`, or a NULL pointer
bool is_merge_key(const Node *key);
// Returns the value of a key, also searching maps merged in with `<<`. Returns NULL if it is
// absent.
const Node *find_value(const Node *map, const char *word);

#endif
