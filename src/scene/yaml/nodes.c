// Allocating a document's nodes, and looking values up in them.
#include "base/keywords.h"
#include "base/memory.h"
#include "scene/yaml/document.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK_BYTES (64 << 10) // holds about 2,000 nodes, enough for most scenes

// An arena allocator. Nodes are small, numerous and all freed together, so they are allocated from
// large blocks.
typedef struct Block {
  struct Block *earlier;
  size_t used, size;
  _Alignas(Node) char bytes[];
} Block;

static void *arena_allocate(Document *document, size_t size) {
  size = (size + _Alignof(Node) - 1) / _Alignof(Node) * _Alignof(Node);
  Block *block = document->blocks;
  if (!block || block->size - block->used < size) {
    size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
    block = reallocate(NULL, 1, sizeof *block + room);
    *block = (Block){document->blocks, 0, room};
    document->blocks = block;
  }
  block->used += size;
  return block->bytes + block->used - size;
}

void free_document(Document *document) {
  free(document->source);
  document->source = NULL;
  while (document->blocks) {
    Block *block = document->blocks;
    document->blocks = block->earlier;
    free(block);
  }
}

Node *new_node(Document *document, Node value) {
  Node *node = arena_allocate(document, sizeof *node);
  *node = value;
  node->next = NULL;
  return node;
}

const char *keep_text(Document *document, const char *text, size_t length) {
  char *kept = memcpy(arena_allocate(document, length + 1), text, length);
  kept[length] = 0;
  return kept;
}

bool is_blank(const Node *node) { return node->kind == NODE_TEXT && !node->quoted && !*node->text; }

bool is_nothing(const Node *node) {
  if (!node || is_blank(node)) return true;
  return node->kind == NODE_TEXT && !node->quoted &&
         (strcmp(node->text, "~") == 0 || same_word(node->text, "null"));
}

bool is_merge_key(const Node *key) { return strcmp(key->text, "<<") == 0; }

// A map's own keys take priority over merged ones, and an earlier merged map over a later one.
const Node *find_value(const Node *map, const char *word) {
  if (!map || map->kind != NODE_MAP) return NULL;
  for (const Node *key = map->first; key; key = key->next->next)
    if (same_word(key->text, word)) return key->next;
  for (const Node *key = map->first; key; key = key->next->next) {
    if (!is_merge_key(key)) continue;
    const Node *merged = key->next, *value = find_value(merged, word);
    if (merged->kind == NODE_LIST)
      for (const Node *item = merged->first; item && !value; item = item->next)
        value = find_value(item, word);
    if (value) return value;
  }
  return NULL;
}
