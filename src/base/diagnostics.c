#include "base/diagnostics.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define MOST_PROBLEMS 200
#define MOST_REPEATS 10000 // an alias can repeat one fault very many times

bool problems_are_full(const Problems *problems) {
  return problems && (problems->count > MOST_PROBLEMS || problems->errors > MOST_REPEATS);
}

static char *describe(Place place, const char *kind, const char *message) {
  char *text = NULL;
  if (place.file && place.line)
    append_text(&text, "%s:%d:%d: ", place.file, place.line, place.column);
  else
    append_text(&text, "%s: ", place.file ? place.file : "topple");
  append_text(&text, "%s%s", kind, message);
  char *shown = printable_text(text);
  free(text);
  return shown;
}

static bool comes_before(Problem a, Problem b) {
  return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static void add_problem(Problems *problems, Place place, bool warning, const char *message) {
  problems->errors += !warning;
  // Warnings leave room for the errors that may follow them.
  if (problems->count > (warning ? MOST_PROBLEMS / 2 : MOST_PROBLEMS)) return;
  bool last = problems->count == MOST_PROBLEMS;
  Problem problem = {.line = place.line, .column = place.column, .warning = warning};
  problem.text = last ? describe((Place){.file = place.file}, "", "more errors are not shown")
                      : describe(place, warning ? "warning: " : "", message);
  for (int i = 0; i < problems->count; i++) {
    if (strcmp(problems->items[i].text, problem.text) != 0) continue;
    free(problem.text);
    return;
  }
  problems->items = make_room(problems->items, problems->count, sizeof problem);
  int at = problems->count++;
  for (; !last && at > 0 && comes_before(problem, problems->items[at - 1]); at--)
    problems->items[at] = problems->items[at - 1];
  problems->items[at] = problem;
}

__attribute__((format(printf, 4, 0))) static void
add_formatted(Problems *problems, Place place, bool warning, const char *format, va_list values) {
  if (!problems) return;
  char *message = format_text_list(format, values);
  add_problem(problems, place, warning, message);
  free(message);
}

void add_error(Problems *problems, Place place, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(problems, place, false, format, values);
  va_end(values);
}

void add_warning(Problems *problems, Place place, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(problems, place, true, format, values);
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
