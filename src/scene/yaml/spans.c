#include "scene/yaml/spans.h"

#include "base/hash_map.h"
#include "base/keywords.h"
#include "base/lists.h"
#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <yaml.h>

// ---- Encodings

static char *put_utf8(char *out, uint32_t code) {
  int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *out++ = (char)(more ? 0xff80 >> more | code >> 6 * more : code);
  while (more-- > 0) *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
  return out;
}

char *normalize_text(const char *bytes, size_t size) {
  const unsigned char *in = (const unsigned char *)bytes, *end = in + size;
  char *text = allocate(2 * size + 1, 1), *out = text;
  if (size >= 2 && in[0] >= 0xfe) { // the byte-order mark of UTF-16
    int high = in[0] == 0xff;
    uint32_t surrogate = 0;
    for (in += 2; end - in >= 2; in += 2) {
      uint32_t code = (uint32_t)in[high] << 8 | in[!high];
      if (code >> 10 == 0xd800 >> 10)
        surrogate = code & 1023;
      else if (code >> 10 == 0xdc00 >> 10)
        out = put_utf8(out, 0x10000 + (surrogate << 10 | (code & 1023)));
      else
        out = put_utf8(out, code);
    }
  } else {
    size_t mark = size >= 3 && memcmp(in, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    memcpy(text, in + mark, size - mark);
  }
  out = text;
  for (const char *c = text; *c; c++)
    if (c[0] != '\r' || c[1] != '\n') *out++ = *c == '\r' ? '\n' : *c;
  *out = 0;
  return reallocate(text, out - text + 1, 1);
}

// ---- Parsing

typedef struct SpanParser {
  yaml_parser_t yaml;
  const char *text;
  size_t offset, line, column; // the latest place that was looked up
  HashMap anchor_names;
  Span **anchors; // an stb_ds array
} SpanParser;

// libyaml counts characters and not bytes. Its marks come in order, so one pass converts them all.
static size_t offset_of(SpanParser *parser, yaml_mark_t mark) {
  const char *text = parser->text;
  while (text[parser->offset] && (parser->line < mark.line ||
                                  (parser->line == mark.line && parser->column < mark.column))) {
    bool ends_line = text[parser->offset++] == '\n';
    while ((text[parser->offset] & 0xc0) == 0x80) parser->offset++;
    parser->line += ends_line;
    parser->column = ends_line ? 0 : parser->column + 1;
  }
  return parser->offset;
}

static void describe_span(SpanParser *parser, const yaml_event_t *event, Span *span) {
  const yaml_char_t *anchor = NULL;
  if (event->type == YAML_SCALAR_EVENT) {
    anchor = event->data.scalar.anchor;
    span->text = copy_text((const char *)event->data.scalar.value);
    span->flow = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
  } else if (event->type == YAML_ALIAS_EVENT) {
    span->kind = SPAN_ALIAS;
    span->text = copy_text((const char *)event->data.alias.anchor);
    int index = hash_map_find(&parser->anchor_names, span->text, strlen(span->text));
    span->target = index < 0 || !parser->anchors ? NULL : parser->anchors[index];
  } else if (event->type == YAML_SEQUENCE_START_EVENT) {
    span->kind = SPAN_LIST;
    anchor = event->data.sequence_start.anchor;
    span->flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
  } else {
    span->kind = SPAN_MAP;
    anchor = event->data.mapping_start.anchor;
    span->flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
  }
  span->anchor = copy_text((const char *)anchor);
}

// Returns the next value, or NULL at the end of a list or map or after an error.
static Span *parse_value(SpanParser *parser) {
  yaml_event_t event;
  if (parser->yaml.error || !yaml_parser_parse(&parser->yaml, &event)) return NULL;
  yaml_event_type_t type = event.type;
  size_t start = offset_of(parser, event.start_mark), end = offset_of(parser, event.end_mark);
  Span *span = NULL;
  if (type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT || type == YAML_SEQUENCE_START_EVENT ||
      type == YAML_MAPPING_START_EVENT) {
    span = allocate(1, sizeof *span);
    *span = (Span){.start = start,
                   .end = end,
                   .line = (int)event.start_mark.line + 1,
                   .column = (int)event.start_mark.column + 1};
    describe_span(parser, &event, span);
  }
  yaml_event_delete(&event);
  if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT)
    return parse_value(parser);
  if (!span) return NULL;

  if (span->kind == SPAN_LIST || span->kind == SPAN_MAP) {
    for (Span *item; (item = parse_value(parser));) arrput(span->items, item);
    // Without brackets, libyaml puts the end at the start of whatever follows.
    span->end = span->flow || !span->items ? parser->offset : arrlast(span->items)->end;
  }
  // A literal block takes in the blank lines after it.
  while (span->end > span->start && strchr(" \n", parser->text[span->end - 1])) span->end--;
  if (span->anchor) {
    *hash_map_insert(&parser->anchor_names, span->anchor, strlen(span->anchor)) =
        (int)arrlen(parser->anchors);
    arrput(parser->anchors, span);
  }
  return span;
}

Span *parse_spans(const char *text) {
  if (strstr(text, "\xc2\x85") || strstr(text, "\u2028") || strstr(text, "\u2029")) return NULL;
  SpanParser parser = {.text = text};
  if (!yaml_parser_initialize(&parser.yaml)) return NULL;
  yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text, strlen(text));
  Span *root = parse_value(&parser);
  if (parser.yaml.error) {
    free_spans(root);
    root = NULL;
  }
  yaml_parser_delete(&parser.yaml);
  free_hash_map(&parser.anchor_names);
  arrfree(parser.anchors);
  return root;
}

void free_spans(Span *span) {
  if (!span) return;
  for (int i = 0; i < span_count(span); i++) free_spans(span->items[i]);
  arrfree(span->items);
  free(span->text);
  free(span->anchor);
  free(span);
}

// ---- Looking values up

// An exact match comes first, because letter case matters in the name of a parameter.
int find_key(const Span *map, const char *name) {
  int count = map && map->kind == SPAN_MAP ? span_count(map) : 0;
  for (int i = 0; i + 1 < count; i += 2)
    if (same_text(map->items[i]->text, name)) return i;
  for (int i = 0; i + 1 < count; i += 2)
    if (map->items[i]->text && same_word(map->items[i]->text, name)) return i;
  return -1;
}

const Span *value_of(const Span *map, const char *name) {
  int key = find_key(map, name);
  return key < 0 ? NULL : map->items[key + 1];
}

static bool is_empty(const Span *span) {
  if (!span) return true;
  return span->kind == SPAN_MAP ? !span->items
                                : span->kind == SPAN_TEXT && !span->flow && !*span->text;
}

bool same_spans(const Span *a, const Span *b) {
  if (a && a->kind == SPAN_ALIAS) a = a->target;
  if (b && b->kind == SPAN_ALIAS) b = b->target;
  if (!a || !b || is_empty(a) || is_empty(b)) return is_empty(a) && is_empty(b);
  bool same = a->kind == b->kind && same_text(a->text, b->text) && span_count(a) == span_count(b);
  for (int i = 0; same && i < span_count(a); i++) same = same_spans(a->items[i], b->items[i]);
  return same;
}

// ---- Comments

// Any # that lies between values starts a comment.
static void add_comments_before(const char *text, size_t *from, size_t to, TextList *comments) {
  for (; *from < to; ++*from) {
    if (text[*from] != '#') continue;
    size_t length = strcspn(text + *from, "\n");
    char *comment = format_text("%.*s", (int)length, text + *from);
    add_text(comments, comment);
    free(comment);
    *from += length - 1;
  }
}

static void add_comments(const char *text, const Span *span, size_t *from, TextList *comments) {
  for (int i = 0; i < span_count(span); i++) add_comments(text, span->items[i], from, comments);
  if (!span || !span->text) return;
  add_comments_before(text, from, span->start, comments);
  if (*from < span->end) *from = span->end;
}

TextList find_comments(const char *text, const Span *root) {
  TextList comments = {0};
  size_t from = 0;
  add_comments(text, root, &from, &comments);
  add_comments_before(text, &from, strlen(text), &comments);
  return comments;
}

// People put a space after the # of a comment, but not after the one in "Lab #3".
static bool may_continue_text(const char *hash) {
  return hash[0] == '#' && !strchr(" \t\n#", hash[1]);
}

static void warn_of_cut_values(const char *text, const Span *span, const char *path,
                               Diagnostics *diagnostics) {
  static const char *const keys[] = {"title", "notes",   "text",      "label",
                                     "name",  "formula", "otherwise", NULL};
  for (int i = 0; i < span_count(span); i++) {
    const Span *value = span->items[i];
    warn_of_cut_values(text, value, path, diagnostics);
    if (span->kind != SPAN_MAP || i % 2 == 0 || value->kind != SPAN_TEXT || value->flow) continue;
    const char *key = span->items[i - 1]->text;
    const char *rest = text + value->end + strspn(text + value->end, " \t");
    if (!key || !may_continue_text(rest) || find_word(keys, key) < 0) continue;
    char *lost = format_text("%.*s", (int)strcspn(rest, "\n"), rest);
    add_warning(diagnostics, (SourceLocation){path, value->line, value->column},
                "'%s' loses its end, because '%s' is a comment; put the whole text in quotes", key,
                excerpt(lost).text);
    free(lost);
  }
}

void warn_of_cut_texts(const char *text, const char *path, Diagnostics *diagnostics) {
  // Most files need not be parsed a second time.
  const char *hash = strchr(text, '#');
  while (hash && !(hash > text && strchr(" \t", hash[-1]) && may_continue_text(hash)))
    hash = strchr(hash + 1, '#');
  Span *root = hash ? parse_spans(text) : NULL;
  warn_of_cut_values(text, root, path, diagnostics);
  free_spans(root);
}
