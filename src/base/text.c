#include "base/text.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

char *copy_text(const char *text) { return text ? duplicate(text, strlen(text) + 1, 1) : NULL; }

char *format_text_list(const char *format, va_list values) {
  va_list again;
  va_copy(again, values);
  int length = vsnprintf(NULL, 0, format, again); // NOLINT(clang-analyzer-valist.Uninitialized)
  va_end(again);
  size_t size = length < 0 ? 1 : (size_t)length + 1;
  char *text = allocate(size, 1);
  vsnprintf(text, size, format, values);
  return text;
}

char *format_text(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *text = format_text_list(format, values);
  va_end(values);
  return text;
}

void append_text(char **text, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *more = format_text_list(format, values);
  va_end(values);
  char *joined = format_text("%s%s", *text ? *text : "", more);
  free(more);
  free(*text);
  *text = joined;
}

bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

void add_text(TextList *list, const char *text) {
  list->items = make_room(list->items, list->count, sizeof *list->items);
  list->items[list->count++] = copy_text(text);
  list->given = true;
}

bool has_text(const TextList *list, const char *text) {
  for (int i = 0; i < list->count; i++)
    if (strcmp(list->items[i], text) == 0) return true;
  return false;
}

bool same_texts(const TextList *a, const TextList *b) {
  bool same = a->count == b->count;
  for (int i = 0; same && i < a->count; i++) same = same_text(a->items[i], b->items[i]);
  return same;
}

TextList copy_text_list(const TextList *list) {
  TextList copy = {.given = list->given};
  for (int i = 0; i < list->count; i++) add_text(&copy, list->items[i]);
  return copy;
}

char *join_texts(const TextList *list, const char *separator) {
  size_t size = 1, used = 0;
  for (int i = 0; i < list->count; i++) size += strlen(separator) + strlen(list->items[i]);
  char *text = allocate(size, 1);
  for (int i = 0; i < list->count; i++)
    used += snprintf(text + used, size - used, "%s%s", i ? separator : "", list->items[i]);
  return text;
}

void free_text_list(TextList *list) {
  for (int i = 0; i < list->count; i++) free(list->items[i]);
  free(list->items);
  *list = (TextList){0};
}

// Looks for a character that a terminal would act on, or that a YAML reader would refuse, at the
// start of a UTF-8 text. Stores its code point and returns its length in bytes, or returns 0 if the
// first character is an ordinary one.
static int control_character_at(const char *text, unsigned *code) {
  const unsigned char *s = (const unsigned char *)text;
  *code = s[0];
  if (s[0] < 0x20 || s[0] == 0x7f) return 1;
  *code = s[1];
  if (s[0] == 0xc2 && s[1] >= 0x80 && s[1] < 0xa0) return 2;
  if ((s[0] != 0xe2 && s[0] != 0xef) || !s[1]) return 0;
  *code = (s[0] & 15u) << 12 | (s[1] & 63u) << 6 | (s[2] & 63u);
  // These code points break a line or change the direction of writing.
  bool changes_layout = *code >= 0x2028 && *code <= 0x202e;
  return s[2] && (changes_layout || *code == 0xfeff || *code >= 0xfffe) ? 3 : 0;
}

char *printable_text(const char *text) {
  size_t size = 4 * strlen(text) + 1, used = 0;
  char *shown = allocate(size, 1);
  while (*text) {
    unsigned code;
    int length = control_character_at(text, &code);
    if (length)
      used += snprintf(shown + used, size - used, code < 0x100 ? "\\x%02x" : "\\u%04x", code);
    else
      shown[used++] = *text;
    text += length ? length : 1;
  }
  return shown;
}

void print_text(FILE *out, const char *text) {
  char *shown = printable_text(text);
  fputs(shown, out);
  free(shown);
}

void print_json_text(FILE *out, const char *text) {
  fputc('"', out);
  while (*text) {
    unsigned code;
    int length = control_character_at(text, &code);
    if (*text == '\n')
      fputs("\\n", out);
    else if (length)
      fprintf(out, "\\u%04x", code);
    else
      fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    text += length ? length : 1;
  }
  fputc('"', out);
}

static bool is_decimal(const char *text) {
  char *end;
  (void)strtod(text, &end);
  return end != text && !*end && !text[strspn(text, "0123456789+-.eE")];
}

void print_csv_text(FILE *out, const char *text) {
  char *shown = printable_text(text);
  char first = shown[strspn(shown, " ")];
  bool formula = first && strchr("=+-@", first) && !is_decimal(shown);
  bool quoted = strpbrk(shown, ",;\"") != NULL;
  if (quoted) fputc('"', out);
  if (formula) fputc('\'', out);
  for (const char *c = shown; *c; c++) {
    if (*c == '"') fputc('"', out);
    fputc(*c, out);
  }
  if (quoted) fputc('"', out);
  free(shown);
}

NumberText scaled_float_text(float value, double unit) {
  NumberText number;
  // %g drops trailing zeros, so starting at six digits misses no shorter form.
  for (int digits = 6; digits <= 17; digits++) {
    snprintf(number.text, sizeof number.text, "%.*g", digits, value / unit);
    if (!isfinite(value) || (float)(strtod(number.text, NULL) * unit) == value) break;
  }
  return number;
}

NumberText float_text(float value) { return scaled_float_text(value, 1); }
