// Strings, lists of strings, and escaping of a user's text for a terminal, JSON or CSV.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct TextList {
  char **items;
  int count;
  bool given; // distinguishes a list that was written empty from one that was left out
} TextList;

// These return memory for free().
char *copy_text(const char *text); // NULL gives NULL
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *format_text_list(const char *format, va_list values) __attribute__((format(printf, 1, 0)));
char *printable_text(const char *text); // with control characters written as \x1b and the like

// Appends to `*text`, which may be NULL, and reallocates it.
void append_text(char **text, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool same_text(const char *a, const char *b); // either may be NULL

void add_text(TextList *list, const char *text); // adds a copy
bool has_text(const TextList *list, const char *text);
bool same_texts(const TextList *a, const TextList *b);
TextList copy_text_list(const TextList *list);
char *join_texts(const TextList *list, const char *separator); // for free()
void free_text_list(TextList *list);

void print_text(FILE *out, const char *text);      // for a terminal, as printable_text()
void print_json_text(FILE *out, const char *text); // with its quotes; YAML reads it too
void print_csv_text(FILE *out, const char *text);  // a cell that no spreadsheet takes for a formula

// The shortest decimal that reads back as the same float.
typedef struct NumberText {
  char text[32];
} NumberText;

NumberText float_text(float value);
NumberText scaled_float_text(float value, double unit); // reads back when multiplied by `unit`

#endif
