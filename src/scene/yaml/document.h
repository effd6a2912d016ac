// YAML text as a tree, with the line of every value, and with the limits on size and depth applied
// while it is read. An alias shares what it names, but counts at its full size.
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

#define FROM_OVERRIDE (-1) // as a line; the column then says which override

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
  bool has_comments;
} Document;

// NULL after adding an error to `problems`. `cancel` may be NULL.
Node *parse_document(Document *document, FILE *stream, const char *path, const atomic_bool *cancel,
                     Problems *problems);
void free_document(Document *document);

Node *new_node(Document *document, Node value); // in no list
const char *keep_text(Document *document, const char *text, size_t length);

bool is_blank(const Node *node);   // nothing was written
bool is_nothing(const Node *node); // that, `null`, `~`, or no node at all
bool is_merge_key(const Node *key);
const Node *find_value(const Node *map, const char *word); // through merges; NULL if it is absent

#endif
