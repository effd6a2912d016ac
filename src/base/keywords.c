#include "base/keywords.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define MAX_WORD_LENGTH 40  // bytes; this sizes the table in edit_distance()
#define MAX_WORDS_LISTED 20 // A longer list would bury the rest of its message.

static bool is_separator(char c) { return c == '-' || c == '_' || c == ' '; }
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

// A leading hyphen is a minus sign, so `-x` is not `x`.
bool same_word(const char *a, const char *b) {
  while (*a == ' ') a++;
  while (*b == ' ') b++;
  while (lower(*a) == lower(*b)) {
    if (!*a) return true;
    for (a++; is_separator(*a);) a++;
    for (b++; is_separator(*b);) b++;
  }
  return false;
}

int find_word(const char *const *words, const char *text) {
  for (int i = 0; words[i]; i++)
    if (same_word(words[i], text)) return i;
  return -1;
}

static int min_int(int a, int b) { return a < b ? a : b; }

// The Damerau-Levenshtein distance: how many letters must be inserted, deleted, replaced or swapped
// to turn `a` into `b`.
static int edit_distance(const char *a, int m, const char *b, int n) {
  int cost[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1] = {{0}};
  for (int i = 0; i <= m; i++) cost[i][0] = i;
  for (int j = 0; j <= n; j++) cost[0][j] = j;
  for (int i = 1; i <= m; i++) {
    for (int j = 1; j <= n; j++) {
      int best = cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
      best = min_int(best, 1 + min_int(cost[i - 1][j], cost[i][j - 1]));
      if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
          lower(a[i - 2]) == lower(b[j - 1]))
        best = min_int(best, 1 + cost[i - 2][j - 2]);
      cost[i][j] = best;
    }
  }
  return cost[m][n];
}

// Each pair is a word that people often try, and the keyword to suggest for it.
static const char *const synonyms[][2] = {{"cube", "box"},
                                          {"cuboid", "box"},
                                          {"ball", "sphere"},
                                          {"convex", "hull"},
                                          {"ground", "plane"},
                                          {"floor", "plane"},
                                          {"weight", "mass"},
                                          {"bounce", "restitution"},
                                          {"bounciness", "restitution"},
                                          {"pos", "position"},
                                          {"height", "y"},
                                          {"height", "length"},
                                          {"speed", "velocity"},
                                          {"spin", "angular_velocity"},
                                          {"location", "position"},
                                          {"angle", "rotation"},
                                          {"orientation", "rotation"},
                                          {"revolute", "hinge"},
                                          {"prismatic", "slider"},
                                          {"weld", "fixed"},
                                          {"rod", "distance"},
                                          {"objects", "bodies"},
                                          {"constraints", "joints"},
                                          {"settings", "world"},
                                          {"description", "notes"},
                                          {"tolerance", "within"},
                                          {"static", "type"},
                                          {"kinematic", "type"},
                                          {"dynamic", "type"},
                                          {"k", "stiffness"},
                                          {"time", "at"},
                                          {"timestep", "rate"},
                                          {"dt", "rate"}};

int nearest_word(const char *const *words, const char *text) {
  for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++) {
    int found = same_word(synonyms[i][0], text) ? find_word(words, synonyms[i][1]) : -1;
    if (found >= 0) return found;
  }
  int length = (int)strnlen(text, MAX_WORD_LENGTH + 1);
  if (length > MAX_WORD_LENGTH) return -1;
  // A suggestion may differ from the text in about one letter out of three.
  int nearest = -1, min_distance = length < 3 ? length : (length + 5) / 3;
  for (int i = 0; words[i]; i++) {
    int word_length = (int)strnlen(words[i], MAX_WORD_LENGTH + 1);
    if (word_length > MAX_WORD_LENGTH) continue;
    int distance = edit_distance(text, length, words[i], word_length);
    // An abbreviation, such as `rest` for `restitution`, counts as a close match.
    bool shortened = length >= 3 && distance == word_length - length && lower(*text) == *words[i];
    if (shortened) distance = min_int(distance, 1 + (length > 3));
    if (distance >= min_distance) continue;
    nearest = i;
    min_distance = distance;
  }
  return nearest;
}

char *list_words(const char *const *words) {
  char *list = copy_text("");
  for (int i = 0; words[i]; i++) {
    if (i == MAX_WORDS_LISTED && words[i + 1]) {
      append_text(&list, " and so on");
      break;
    }
    append_text(&list, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
  }
  return list;
}

char *suggest_word(const char *const *words, const char *text) {
  int nearest = nearest_word(words, text);
  if (nearest >= 0) return format_text("did you mean '%s'?", words[nearest]);
  char *list = list_words(words), *advice = format_text("use %s", list);
  free(list);
  return advice;
}

Excerpt excerpt(const char *text) {
  Excerpt start;
  int length = (int)strnlen(text, sizeof start.text - sizeof "...");
  // Do not cut a UTF-8 character in two.
  while (length > 0 && (text[length] & 0xc0) == 0x80) length--;
  snprintf(start.text, sizeof start.text, "%.*s%s", length, text, text[length] ? "..." : "");
  return start;
}
