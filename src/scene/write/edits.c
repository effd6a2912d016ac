#include "scene/write/edits.h"

#include "base/lists.h"
#include "base/memory.h"

#include <stdlib.h>

typedef struct TextEdit {
  size_t start, end;
  char *text;
  int order; // keeps insertions at one place in the order in which they were made
} TextEdit;

// ---- Values on one line

static void put(char **buffer, const char *text, size_t length) {
  if (length > 0) memcpy(arraddnptr(*buffer, length), text, length);
}

static void put_text(char **buffer, const char *text) { put(buffer, text, strlen(text)); }

static char *finish(char *buffer) {
  arrput(buffer, 0);
  char *text = copy_text(buffer);
  arrfree(buffer);
  return text;
}

// printable_text() writes control characters with the escapes that YAML has in double quotes.
char *quoted_text(const char *text) {
  char *buffer = NULL;
  arrput(buffer, '"');
  for (; *text; text++) {
    if (strchr("\"\\\n", *text)) arrput(buffer, '\\');
    arrput(buffer, *text == '\n' ? 'n' : *text);
  }
  arrput(buffer, '"');
  char *escaped = finish(buffer), *quoted = printable_text(escaped);
  free(escaped);
  return quoted;
}

static void put_flow(char **buffer, const Span *span, bool expand) {
  if (span->kind == SPAN_ALIAS && expand && span->target) {
    put_flow(buffer, span->target, expand);
  } else if (span->kind == SPAN_ALIAS) {
    put_text(buffer, "*");
    put_text(buffer, span->text);
  } else if (span->kind == SPAN_TEXT && (span->flow || strpbrk(span->text, ",[]{}:?\n"))) {
    char *quoted = quoted_text(span->text);
    put_text(buffer, quoted);
    free(quoted);
  } else if (span->kind == SPAN_TEXT) {
    put_text(buffer, *span->text ? span->text : "null");
  } else {
    bool is_map = span->kind == SPAN_MAP;
    put_text(buffer, is_map ? "{" : "[");
    for (int i = 0; i < span_count(span); i++) {
      if (i > 0) put_text(buffer, is_map && i % 2 ? ": " : ", ");
      put_flow(buffer, span->items[i], expand);
    }
    put_text(buffer, is_map ? "}" : "]");
  }
}

char *flow_text(const Span *span, bool expand) {
  char *buffer = NULL;
  put_flow(&buffer, span, expand);
  return finish(buffer);
}

// ---- Edits

static void add_edit(TextEdits *edits, size_t start, size_t end, char *text) {
  TextEdit edit = {start, end > start ? end : start, text, (int)arrlen(edits->items)};
  arrput(edits->items, edit);
}

static size_t start_of_line(const char *text, size_t offset) {
  while (offset > 0 && text[offset - 1] != '\n') offset--;
  return offset;
}

static size_t end_of_line(const char *text, size_t offset) {
  return offset + strcspn(text + offset, "\n");
}

// Without brackets, an item of a list starts at its dash.
static size_t start_of_item(const char *text, const Span *parent, int index) {
  size_t offset = parent->items[index]->start;
  if (parent->flow || parent->kind == SPAN_MAP) return offset;
  while (offset > 0 && text[--offset] != '-') continue;
  return offset;
}

void replace_item(TextEdits *edits, const Span *parent, int index, char *text) {
  const Span *old = parent->items[index];
  // A value that is blank or that starts on a later line is replaced from the end of its key.
  bool from_key = parent->kind == SPAN_MAP &&
                  (old->start == old->end || old->line > parent->items[index - 1]->line);
  add_edit(edits, from_key ? parent->items[index - 1]->end : old->start, old->end,
           format_text("%s%s%s%s%s", from_key ? ": " : "", old->anchor ? "&" : "",
                       old->anchor ? old->anchor : "", old->anchor ? " " : "", text));
  free(text);
}

void insert_item(TextEdits *edits, const Span *parent, int index, bool is_first, char *text) {
  int count = span_count(parent);
  size_t place;
  char *inserted;
  if (parent->flow && index < count) {
    place = parent->items[index]->start;
    inserted = format_text("%s, ", text);
  } else if (parent->flow) {
    place = count ? parent->items[count - 1]->end : parent->end - 1;
    inserted = format_text("%s%s", is_first ? "" : ", ", text);
  } else {
    size_t first = start_of_item(edits->text, parent, 0), line = start_of_line(edits->text, first);
    place = index > 0 ? end_of_line(edits->text, parent->items[index - 1]->end) : line - (line > 0);
    inserted = format_text("\n%*s%s%s", (int)(first - line), "",
                           parent->kind == SPAN_LIST ? "- " : "", text);
  }
  add_edit(edits, place, place, inserted);
  free(text);
}

static void remove_lines(TextEdits *edits, const Span *parent, int first, int last) {
  const char *text = edits->text;
  size_t start = start_of_item(text, parent, first), line = start_of_line(text, start);
  // The first key of a list's entry shares its line with the dash. `null` counts as left out.
  if (line + strspn(text + line, " ") < start)
    replace_item(edits, parent, last, copy_text("null"));
  else
    add_edit(edits, line - (line > 0), end_of_line(text, parent->items[last]->end), copy_text(""));
}

void remove_items(TextEdits *edits, const Span *parent, const bool *removed) {
  int stride = parent->kind == SPAN_MAP ? 2 : 1;
  Span *const *items = parent->items;
  bool keeps_later = false;
  for (int first = span_count(parent) - stride; first >= 0; first -= stride) {
    int last = first + stride - 1;
    // In brackets an item takes one comma with it: the one after it, or else the one before.
    if (!removed[first])
      keeps_later = true;
    else if (!parent->flow)
      remove_lines(edits, parent, first, last);
    else if (keeps_later)
      add_edit(edits, items[first]->start, items[last + 1]->start, copy_text(""));
    else
      add_edit(edits, first ? items[first - 1]->end : items[0]->start, items[last]->end,
               copy_text(""));
  }
}

static bool removes_anchor(const TextEdit *edit, const Span *anchored) {
  bool replaces_it = edit->end == anchored->end && strchr(edit->text, '&');
  return edit->start <= anchored->start && anchored->end <= edit->end && !replaces_it;
}

static void expand_aliases(TextEdits *edits, const Span *span, const TextEdit *removal) {
  for (int i = 0; i < span_count(span); i++) {
    const Span *item = span->items[i];
    if (item->kind == SPAN_ALIAS && item->target && removes_anchor(removal, item->target))
      add_edit(edits, item->start, item->end, flow_text(item, true));
    expand_aliases(edits, item, removal);
  }
}

void expand_orphaned_aliases(TextEdits *edits, const Span *root) {
  for (int i = 0, count = (int)arrlen(edits->items); i < count; i++) {
    TextEdit edit = edits->items[i];
    if (memchr(edits->text + edit.start, '&', edit.end - edit.start))
      expand_aliases(edits, root, &edit);
  }
}

// At one place, insertions come before the edit that removes what follows.
static int compare_edits(const void *first, const void *second) {
  const TextEdit *a = first, *b = second;
  if (a->start != b->start) return a->start < b->start ? -1 : 1;
  if ((a->end == a->start) != (b->end == b->start)) return a->end == a->start ? -1 : 1;
  return a->order - b->order;
}

char *apply_edits(TextEdits *edits) {
  if (edits->items) qsort(edits->items, arrlenu(edits->items), sizeof(TextEdit), compare_edits);
  char *buffer = NULL;
  size_t copied = 0;
  for (int i = 0; i < arrlen(edits->items); i++) {
    const TextEdit *edit = &edits->items[i];
    if (edit->start >= copied) {
      put(&buffer, edits->text + copied, edit->start - copied);
      put_text(&buffer, edit->text);
      copied = edit->end;
    }
    free(edit->text);
  }
  arrfree(edits->items);
  put_text(&buffer, edits->text + copied);
  return finish(buffer);
}
