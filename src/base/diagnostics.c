#include "base/diagnostics.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Nobody reads more messages than this, and each new one is compared with all the others.
#define MAX_DIAGNOSTICS 200
// This count includes duplicates, because a YAML alias can repeat one error millions of times.
#define MAX_ERRORS_ADDED 10000

bool diagnostics_are_full(const Problems *problems) {
  return problems && (problems->count > MAX_DIAGNOSTICS || problems->errors > MAX_ERRORS_ADDED);
}

static char *describe(Place location, const char *kind, const char *message) {
  char *text = NULL;
  if (location.file && location.line)
    append_text(&text, "%s:%d:%d: ", location.file, location.line, location.column);
  else
    append_text(&text, "%s: ", location.file ? location.file : "topple");
  append_text(&text, "%s%s", kind, message);
  char *shown = printable_text(text);
  free(text);
  return shown;
}

static bool comes_before(Diagnostic a, Diagnostic b) {
  return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static void add_diagnostic(Problems *problems, Place location, bool warning, const char *message) {
  problems->errors += !warning;
  // Warnings leave room for the errors that may follow them.
  if (problems->count > (warning ? MAX_DIAGNOSTICS / 2 : MAX_DIAGNOSTICS)) return;
  bool last = problems->count == MAX_DIAGNOSTICS;
  Diagnostic diagnostic = {.line = location.line, .column = location.column, .warning = warning};
  diagnostic.text = last ? describe((Place){.file = location.file}, "", "more errors are not shown")
                         : describe(location, warning ? "warning: " : "", message);
  for (int i = 0; i < problems->count; i++) {
    if (strcmp(problems->items[i].text, diagnostic.text) != 0) continue;
    free(diagnostic.text);
    return;
  }
  problems->items = make_room(problems->items, problems->count, sizeof diagnostic);
  int at = problems->count++;
  for (; !last && at > 0 && comes_before(diagnostic, problems->items[at - 1]); at--)
    problems->items[at] = problems->items[at - 1];
  problems->items[at] = diagnostic;
}

__attribute__((format(printf, 4, 0))) static void add_formatted(Problems *problems, Place location,
                                                                bool warning, const char *format,
                                                                va_list values) {
  if (!problems) return;
  char *message = format_text_list(format, values);
  add_diagnostic(problems, location, warning, message);
  free(message);
}

void add_error(Problems *problems, Place location, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(problems, location, false, format, values);
  va_end(values);
}

void add_warning(Problems *problems, Place location, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(problems, location, true, format, values);
  va_end(values);
}

void print_problems(const Problems *problems, FILE *out) {
  for (int i = 0; i < problems->count; i++) fprintf(out, "%s\n", problems->items[i].text);
}

void free_problems(Problems *problems) {
  for (int i = 0; i < problems->count; i++) free(problems->items[i].text);
  free(problems->items);
  *problems = (Problems){0};
}
