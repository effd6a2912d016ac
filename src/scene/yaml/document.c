// Builds the tree from libyaml's events.
#include "scene/yaml/document.h"

#include "base/hash_map.h"
#include "base/keywords.h"
#include "base/memory.h"
#include "scene/yaml/size_limits.h"
#include "scene/yaml/spans.h"
#include "scene/yaml/syntax.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The text is read as the parser asks for it, so a bad file is refused before all of it is in
// memory. What has been read is kept, for messages.
typedef struct Source {
  FILE *stream; // NULL if `text` is complete from the start
  char *text;
  size_t size, capacity, consumed;
  int error; // an errno
} Source;

// A node, and how large and deep it would be with its aliases written out.
typedef struct Subtree {
  Node node;
  size_t bytes;
  int height;
} Subtree;

typedef struct OpenNode {
  // While the node is open, `bytes` holds the builder's total from when the node began.
  Subtree tree;
  Node *last;
  const char *anchor;
  bool holds_bodies;
} OpenNode;

typedef struct Builder {
  Document *document;
  Diagnostics *diagnostics;
  SourceLocation location; // of the current event
  Node *root;
  OpenNode open[SCENE_MAX_DEPTH];
  int depth;
  size_t bytes, hash_signs;
  bool has_more_than_values;
  HashMap anchor_names;
  Subtree *anchors;
} Builder;

// ---- The source ---------------------------------------------------------------------------------

static bool read_more(Source *source) {
  const size_t chunk = 1 << 16;
  if (source->error || !source->stream || feof(source->stream)) return false;
  if (source->size + chunk >= source->capacity) {
    source->capacity = 2 * (source->size + chunk);
    source->text = reallocate(source->text, source->capacity, 1);
  }
  source->size += fread(source->text + source->size, 1, chunk, source->stream);
  source->text[source->size] = 0;
  if (ferror(source->stream)) source->error = errno;
  if (source->size > SCENE_MAX_BYTES) source->error = EFBIG;
  return !source->error;
}

static int read_for_parser(void *context, unsigned char *buffer, size_t room, size_t *count) {
  Source *source = context;
  if (source->consumed == source->size) read_more(source);
  *count = source->size - source->consumed < room ? source->size - source->consumed : room;
  if (*count) memcpy(buffer, source->text + source->consumed, *count);
  source->consumed += *count;
  return !source->error;
}

static size_t count_hash_signs(const char *text, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++) count += text[i] == '#';
  return count;
}

// ---- The tree -----------------------------------------------------------------------------------

static bool refuse(Builder *builder, const char *why) {
  add_error(builder->diagnostics, builder->location, "%s", why);
  return false;
}

static bool check_limits(Builder *builder, size_t more_bytes, int height) {
  builder->bytes += more_bytes;
  if (builder->depth + height > SCENE_MAX_DEPTH)
    return refuse(builder, "lists and keys are nested past the limit of 32 deep");
  if (builder->bytes > SCENE_MAX_BYTES)
    return refuse(builder, "with its aliases written out, the scene is past the limit of 256 MB");
  return true;
}

static void register_anchor(Builder *builder, const char *anchor, Subtree tree) {
  size_t known = builder->anchor_names.count;
  builder->has_more_than_values = true;
  int *index = hash_map_insert(&builder->anchor_names, anchor, strlen(anchor));
  if (*index < 0) {
    builder->anchors = make_room(builder->anchors, known, sizeof tree);
    *index = (int)known;
  }
  builder->anchors[*index] = tree;
}

static bool attach(Builder *builder, Subtree tree, const char *anchor) {
  if (anchor) register_anchor(builder, anchor, tree);
  Node *node = new_node(builder->document, tree.node);
  builder->location.line = node->line;
  builder->location.column = node->column;
  if (builder->depth == 0) {
    if (is_blank(node)) return true;
    if (builder->root) return refuse(builder, "a second scene starts here; keep one in each file");
    builder->root = node;
    return true;
  }
  OpenNode *open = &builder->open[builder->depth - 1];
  Node *parent = &open->tree.node;
  if (parent->kind == NODE_MAP && parent->count % 2 == 0 && node->kind != NODE_TEXT)
    return refuse(builder, "a key must be a word; check the brackets and colons here");
  *(open->last ? &open->last->next : &parent->first) = node;
  open->last = node;
  if (tree.height >= open->tree.height) open->tree.height = tree.height + 1;
  if (++parent->count > SCENE_MAX_BODIES && open->holds_bodies)
    return refuse(builder, "the scene is past the limit of 1,000,000 bodies");
  return true;
}

static Node node_here(const Builder *builder, NodeKind kind) {
  return (Node){.kind = kind, .line = builder->location.line, .column = builder->location.column};
}

static bool allow_tag(Builder *builder, const yaml_char_t *tag) {
  static const char *const plain[] = {YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                      YAML_NULL_TAG, YAML_MAP_TAG, YAML_SEQ_TAG,   NULL};
  if (!tag || find_word(plain, (const char *)tag) >= 0) return true;
  add_error(builder->diagnostics, builder->location,
            "the tag '%s' means nothing in a scene; put a text that starts with ! in quotes",
            excerpt((const char *)tag).text);
  return false;
}

static bool add_scalar(Builder *builder, const yaml_event_t *event) {
  const char *text = (const char *)event->data.scalar.value;
  size_t length = event->data.scalar.length;
  if (!allow_tag(builder, event->data.scalar.tag) || !check_limits(builder, length + 1, 0))
    return false;
  if (strlen(text) != length) return refuse(builder, "a text may not hold the character \\0");
  builder->has_more_than_values |=
      *text == '=' || strcmp(text, "templates") == 0 || strcmp(text, "join") == 0;
  builder->hash_signs += count_hash_signs(text, length);
  Subtree tree = {node_here(builder, NODE_TEXT), length + 1, 0};
  tree.node.text = keep_text(builder->document, text, length);
  tree.node.quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
  return attach(builder, tree, (const char *)event->data.scalar.anchor);
}

// An anchor is known only once its value is complete, so nothing can contain itself.
static bool add_alias(Builder *builder, const char *anchor) {
  int index = hash_map_find(&builder->anchor_names, anchor, strlen(anchor));
  if (index < 0 || !builder->anchors) {
    add_error(builder->diagnostics, builder->location,
              "*%s needs an anchor &%s that is complete before it; an alias cannot be inside its "
              "own anchor",
              excerpt(anchor).text, excerpt(anchor).text);
    return false;
  }
  Subtree tree = builder->anchors[index];
  tree.node.line = builder->location.line;
  tree.node.column = builder->location.column;
  return check_limits(builder, tree.bytes, tree.height) && attach(builder, tree, NULL);
}

static bool open_node(Builder *builder, NodeKind kind, const yaml_char_t *anchor,
                      const yaml_char_t *tag) {
  size_t before = builder->bytes;
  if (!allow_tag(builder, tag) || !check_limits(builder, 1, 1)) return false;
  const Node *key = builder->depth == 1 ? builder->open[0].last : NULL;
  const char *name = (const char *)anchor;
  builder->open[builder->depth++] =
      (OpenNode){.tree = {node_here(builder, kind), before, 1},
                 .anchor = name ? keep_text(builder->document, name, strlen(name)) : NULL,
                 .holds_bodies = key && key->kind == NODE_TEXT && same_word(key->text, "bodies")};
  return true;
}

static bool close_node(Builder *builder) {
  OpenNode *open = &builder->open[--builder->depth];
  open->tree.bytes = builder->bytes - open->tree.bytes;
  return attach(builder, open->tree, open->anchor);
}

static bool handle_event(Builder *builder, const yaml_event_t *event) {
  builder->location.line = (int)event->start_mark.line + 1;
  builder->location.column = (int)event->start_mark.column + 1;
  switch (event->type) {
  case YAML_SCALAR_EVENT:
    return add_scalar(builder, event);
  case YAML_ALIAS_EVENT:
    return add_alias(builder, (const char *)event->data.alias.anchor);
  case YAML_SEQUENCE_START_EVENT:
    return open_node(builder, NODE_LIST, event->data.sequence_start.anchor,
                     event->data.sequence_start.tag);
  case YAML_MAPPING_START_EVENT:
    return open_node(builder, NODE_MAP, event->data.mapping_start.anchor,
                     event->data.mapping_start.tag);
  case YAML_SEQUENCE_END_EVENT:
  case YAML_MAPPING_END_EVENT:
    return close_node(builder);
  default:
    return true;
  }
}

// Returns false on an error, which is either in `parser` or already among the diagnostics.
static bool build(Builder *builder, yaml_parser_t *parser, const atomic_bool *cancel) {
  for (bool ended = false; !ended;) {
    if (cancel && *cancel) return refuse(builder, "loading was cancelled");
    yaml_event_t event;
    if (!yaml_parser_parse(parser, &event)) return false;
    ended = event.type == YAML_STREAM_END_EVENT;
    bool handled = handle_event(builder, &event);
    yaml_event_delete(&event);
    if (!handled) return false;
  }
  builder->location.line = builder->location.column = 1;
  return builder->root || refuse(builder, "the file is empty; a scene starts with 'bodies:'");
}

static Node *parse_source(Document *document, Source *source, const char *path,
                          const atomic_bool *cancel, Diagnostics *diagnostics, bool may_repair) {
  Builder builder = {.document = document, .diagnostics = diagnostics, .location.file = path};
  yaml_parser_t parser;
  bool built = yaml_parser_initialize(&parser);
  if (built) {
    yaml_parser_set_input(&parser, read_for_parser, source);
    built = build(&builder, &parser, cancel);
  }
  free_hash_map(&builder.anchor_names);
  free(builder.anchors);
  Node *root = built ? builder.root : NULL;
  // Any # that is not inside a value is part of a comment.
  if (built && (builder.has_more_than_values ||
                count_hash_signs(source->text, source->size) > builder.hash_signs)) {
    free(document->source);
    document->source = normalize_text(source->text, source->size);
  }

  bool repairable = may_repair && parser.error == YAML_SCANNER_ERROR;
  while (repairable && read_more(source)) continue;
  if (source->error == EFBIG) {
    add_error(diagnostics, (SourceLocation){.file = path}, "the file is past the limit of 256 MB");
  } else if (source->error) {
    add_error(diagnostics, (SourceLocation){.file = path}, "cannot read it: %s",
              strerror(source->error));
  } else if (repairable && repair_text(source->text, &source->size)) {
    source->consumed = 0;
    root = parse_source(document, source, path, cancel, diagnostics, false);
  } else if (parser.error) {
    explain_syntax_error(&parser, source->text, source->size, path, diagnostics);
  }
  yaml_parser_delete(&parser);
  return root;
}

Node *parse_document(Document *document, FILE *stream, const char *path, const atomic_bool *cancel,
                     Diagnostics *diagnostics) {
  Source source = {.stream = stream};
  Node *root = parse_source(document, &source, path, cancel, diagnostics, true);
  free(source.text);
  return root;
}

Node *parse_document_text(Document *document, const char *text, size_t size, const char *path,
                          const atomic_bool *cancel, Diagnostics *diagnostics) {
  Source source = {.error = size > SCENE_MAX_BYTES ? EFBIG : 0};
  source.size = source.error ? 0 : size;
  source.text = allocate(source.size + 1, 1); // a copy, because repair_text() changes it
  if (source.size) memcpy(source.text, text, source.size);
  Node *root = parse_source(document, &source, path, cancel, diagnostics, true);
  free(source.text);
  return root;
}
