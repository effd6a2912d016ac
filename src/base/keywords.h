// Keyword matching and spelling suggestions. Every list of words ends with NULL.
#ifndef BASE_KEYWORDS_H
#define BASE_KEYWORDS_H

#include <stdbool.h>

// Words match in any letter case, with -, _, a space or nothing between their parts.
bool same_word(const char *a, const char *b);
int find_word(const char *const *words, const char *text); // an index, or -1
// The index of the word that `text` is probably a misspelling or a synonym of, or -1.
int nearest_word(const char *const *words, const char *text);

// Both return memory for free().
char *list_words(const char *const *words);                     // "a, b or c"
char *suggest_word(const char *const *words, const char *text); // "did you mean 'x'?" or "use ..."

// The start of a user's text, short enough to quote in a message.
typedef struct Excerpt {
  char text[68];
} Excerpt;

Excerpt excerpt(const char *text);

#endif
