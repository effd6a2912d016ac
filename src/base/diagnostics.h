// Diagnostics: errors and warnings, collected so that everything that is wrong with a file can be
// shown at once.
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct SourceLocation {
  const char *file; // a path, an option such as "--set mass=x", or NULL
  int line, column; // counted from 1; the line is 0 for the whole file
} SourceLocation;

typedef struct Diagnostic {
  char *text; // "FILE:LINE:COLUMN: what is wrong and what would be right", safe to print
  int line, column;
  bool warning;
} Diagnostic;

// A list that starts zeroed. It is sorted by line and column, and holds no message twice.
typedef struct Diagnostics {
  Diagnostic *items;
  int count;
  int errors; // the number of errors that were added, including duplicates
} Diagnostics;

// If `diagnostics` is NULL, these do nothing.
void add_error(Diagnostics *diagnostics, SourceLocation location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void add_warning(Diagnostics *diagnostics, SourceLocation location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// True once further errors would be dropped, so that the caller can stop looking for them.
bool diagnostics_are_full(const Diagnostics *diagnostics);

void print_diagnostics(const Diagnostics *diagnostics, FILE *out); // prints one on each line
void free_diagnostics(Diagnostics *diagnostics);                   // leaves it empty

#endif
