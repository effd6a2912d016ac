#include "base/keywords.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_WORD 40
#define LONGEST_LIST 20

static bool is_joiner(char c) { return c == '-' || c == '_' || c == ' '; }
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

// A leading hyphen is a minus sign, so `-x` is not `x`.
bool same_word(const char *a, const char *b) {
  while (*a == ' ') a++;
  while (*b == ' ') b++;
  while (lower(*a) == lower(*b)) {
    if (!*a) return true;
    for (a++; is_joiner(*a);) a++;
    for (b++; is_joiner(*b);) b++;
  }
  return false;
}

int find_word(const char *const *words, const char *text) {
  for (int i = 0; words[i]; i++)
    if (same_word(words[i], text)) return i;
  return -1;
}

static int smaller(int a, int b) { return a < b ? a : b; }

// How many letters must be added, dropped, changed or swapped (Damerau-Levenshtein).
static int slips_between(const char *a, int m, const char *b, int n) {
  int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
  for (int i = 0; i <= m; i++) cost[i][0] = i;
  for (int j = 0; j <= n; j++) cost[0][j] = j;
  for (int i = 1; i <= m; i++) {
    for (int j = 1; j <= n; j++) {
      int best = cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
      best = smaller(best, 1 + smaller(cost[i - 1][j], cost[i][j - 1]));
      if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
          lower(a[i - 2]) == lower(b[j - 1]))
        best = smaller(best, 1 + cost[i - 2][j - 2]);
      cost[i][j] = best;
    }
  }
  return cost[m][n];
}

// What people say for one of our words, where spelling gives no clue.
static const char *const other_words[][2] = {{"cube", "box"},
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
  for (size_t i = 0; i < sizeof other_words / sizeof *other_words; i++) {
    int found = same_word(other_words[i][0], text) ? find_word(words, other_words[i][1]) : -1;
    if (found >= 0) return found;
  }
  int length = (int)strnlen(text, LONGEST_WORD + 1);
  if (length > LONGEST_WORD) return -1;
  int nearest = -1, fewest = length < 3 ? length : (length + 5) / 3;
  for (int i = 0; words[i]; i++) {
    int word_length = (int)strnlen(words[i], LONGEST_WORD + 1);
    if (word_length > LONGEST_WORD) continue;
    int slips = slips_between(text, length, words[i], word_length);
    bool shortened = length >= 3 && slips == word_length - length && lower(*text) == *words[i];
    if (shortened) slips = smaller(slips, 1 + (length > 3));
    if (slips >= fewest) continue;
    nearest = i;
    fewest = slips;
  }
  return nearest;
}

char *list_words(const char *const *words) {
  char *list = copy_text("");
  for (int i = 0; words[i]; i++) {
    if (i == LONGEST_LIST && words[i + 1]) {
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
  while (length > 0 && (text[length] & 0xc0) == 0x80) length--; // not within a character
  snprintf(start.text, sizeof start.text, "%.*s%s", length, text, text[length] ? "..." : "");
  return start;
}
