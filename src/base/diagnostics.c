#include "base/diagnostics.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Nobody reads more messages than this, and each new one is compared with all the others.
#define MAX_DIAGNOSTICS 200
// This count includes duplicates, because a YAML alias can repeat one error millions of times.
#define MAX_ERRORS_ADDED 10000

bool diagnostics_are_full(const Diagnostics *diagnostics) {
  return diagnostics &&
         (diagnostics->count > MAX_DIAGNOSTICS || diagnostics->errors > MAX_ERRORS_ADDED);
}

static char *describe(SourceLocation location, const char *kind, const char *message) {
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

static void add_diagnostic(Diagnostics *diagnostics, SourceLocation location, bool warning,
                           const char *message) {
  diagnostics->errors += !warning;
  // Warnings leave room for the errors that may follow them.
  if (diagnostics->count > (warning ? MAX_DIAGNOSTICS / 2 : MAX_DIAGNOSTICS)) return;
  bool last = diagnostics->count == MAX_DIAGNOSTICS;
  Diagnostic diagnostic = {.line = location.line, .column = location.column, .warning = warning};
  diagnostic.text =
      last ? describe((SourceLocation){.file = location.file}, "", "more errors are not shown")
           : describe(location, warning ? "warning: " : "", message);
  for (int i = 0; i < diagnostics->count; i++) {
    if (strcmp(diagnostics->items[i].text, diagnostic.text) != 0) continue;
    free(diagnostic.text);
    return;
  }
  diagnostics->items = make_room(diagnostics->items, diagnostics->count, sizeof diagnostic);
  int at = diagnostics->count++;
  for (; !last && at > 0 && comes_before(diagnostic, diagnostics->items[at - 1]); at--)
    diagnostics->items[at] = diagnostics->items[at - 1];
  diagnostics->items[at] = diagnostic;
}

__attribute__((format(printf, 4, 0))) static void add_formatted(Diagnostics *diagnostics,
                                                                SourceLocation location,
                                                                bool warning, const char *format,
                                                                va_list values) {
  if (!diagnostics) return;
  char *message = format_text_list(format, values);
  add_diagnostic(diagnostics, location, warning, message);
  free(message);
}

void add_error(Diagnostics *diagnostics, SourceLocation location, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(diagnostics, location, false, format, values);
  va_end(values);
}

void add_warning(Diagnostics *diagnostics, SourceLocation location, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(diagnostics, location, true, format, values);
  va_end(values);
}

void print_diagnostics(const Diagnostics *diagnostics, FILE *out) {
  for (int i = 0; i < diagnostics->count; i++) fprintf(out, "%s\n", diagnostics->items[i].text);
}

void free_diagnostics(Diagnostics *diagnostics) {
  for (int i = 0; i < diagnostics->count; i++) free(diagnostics->items[i].text);
  free(diagnostics->items);
  *diagnostics = (Diagnostics){0};
}
