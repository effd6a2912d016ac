// Errors and warnings, collected so that all of a file's faults can be shown at once.
#ifndef SCENE_PROBLEMS_H
#define SCENE_PROBLEMS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct Place {
  const char *file; // or an option, such as "--set mass=x"; NULL for nowhere
  int line, column; // from 1; 0 for the whole file
} Place;

typedef struct Problem {
  char *text; // "FILE:LINE:COLUMN: what is wrong and what would be right", safe to print
  int line, column;
  bool warning;
} Problem;

// Starts zeroed. Kept in order of line, and each is told once.
typedef struct Problems {
  Problem *items;
  int count;
  int errors; // how often one was added, repeats included
} Problems;

// `problems` may be NULL.
void add_error(Problems *problems, Place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void add_warning(Problems *problems, Place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool problems_are_full(const Problems *problems); // more would be dropped, so stop looking

void print_problems(const Problems *problems, FILE *out); // one a line
void free_problems(Problems *problems);                   // leaves it empty

#endif
