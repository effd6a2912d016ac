// A second view of a YAML text, for editing it in place. A span knows which bytes each value
// occupies and how it was written, which the reader's nodes leave out to stay small.
#ifndef SCENE_YAML_SPANS_H
#define SCENE_YAML_SPANS_H

#include "base/diagnostics.h"
#include "base/lists.h"
#include "base/text.h"

typedef enum SpanKind { SPAN_TEXT, SPAN_LIST, SPAN_MAP, SPAN_ALIAS } SpanKind;

typedef struct Span {
  SpanKind kind;
  size_t start, end;         // offsets in the text; an anchor is part of its value
  int line, column;          // of its start, counted from 1
  bool flow;                 // a list or map in brackets, or a text in quotes or a literal block
  char *text;                // of a text, or the name that an alias refers to
  char *anchor;              // or NULL
  const struct Span *target; // of an alias
  struct Span **items;       // an stb_ds array; a map has key, value, key, value...
} Span;

// Returns a copy in UTF-8, with no byte-order mark and with lines that end in '\n' alone.
char *normalize_text(const char *bytes, size_t size);

// The text must be normalized, and the reader must have accepted its depth. Returns NULL if it is
// not valid YAML, or if it has one of Unicode's rare line breaks.
Span *parse_spans(const char *text);
void free_spans(Span *span); // accepts NULL

// The number of its items, or 0 for NULL.
static inline int span_count(const Span *span) { return span ? (int)arrlen(span->items) : 0; }
int find_key(const Span *map, const char *name);         // its index among the items, or -1
const Span *value_of(const Span *map, const char *name); // not one that is merged in; or NULL

// Compares values, however they are written. NULL equals a blank value and an empty map.
bool same_spans(const Span *a, const Span *b);

TextList find_comments(const char *text, const Span *root); // each from its # to the line's end
// Warns of a text that an unquoted # cuts short, as in `title: A #3`.
void warn_of_cut_texts(const char *text, const char *path, Diagnostics *diagnostics);

#endif
