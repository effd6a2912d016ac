// Matching what people type against a list of words, which ends with NULL.
#ifndef SCENE_WORDS_H
#define SCENE_WORDS_H

#include <stdbool.h>

// Words match in any letter case, with -, _, a space or nothing between their parts.
bool same_word(const char *a, const char *b);
int find_word(const char *const *words, const char *text);    // an index, or -1
int nearest_word(const char *const *words, const char *text); // -1 unless it looks like a slip

// Both return memory for free().
char *list_words(const char *const *words);                     // "a, b or c"
char *suggest_word(const char *const *words, const char *text); // "did you mean 'x'?" or "use ..."

// The start of a user's text, short enough to quote in a message.
typedef struct Excerpt {
  char text[68];
} Excerpt;

Excerpt excerpt(const char *text);

#endif
