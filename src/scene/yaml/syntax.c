#include "scene/yaml/syntax.h"

#include "base/keywords.h"

#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-"

// The code of an escape such as \ud83d, or 0.
static unsigned long escape_at(const char *text) {
  char digits[5] = {0};
  if (text[0] != '\\' || text[1] != 'u') return 0;
  memcpy(digits, text + 2, strnlen(text + 2, 4));
  return strspn(digits, HEX_DIGITS) == 4 ? strtoul(digits, NULL, 16) : 0;
}

bool repair_text(char *text, size_t *size) {
  bool repaired = false;
  size_t to = 0;
  for (size_t from = 0; from < *size;) {
    if (to == 0 || text[to - 1] == '\n') {
      size_t indent = strspn(text + from, " \t");
      if (strchr("\r\n#", text[from + indent]) && memchr(text + from, '\t', indent)) {
        memset(text + from, ' ', indent);
        repaired = true;
      }
    }
    unsigned long high = escape_at(text + from), low = high ? escape_at(text + from + 6) : 0;
    if (high >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
      to += snprintf(text + to, 11, "\\U%08lX", 0x10000 + ((high & 1023) << 10 | (low & 1023)));
      from += 12;
      repaired = true;
      continue;
    }
    if (text[from] == '\\' && text[from + 1] == '\\') text[to++] = text[from++];
    text[to++] = text[from++];
  }
  *size = to;
  return repaired;
}

const char *find_colon_without_space(const char *text) {
  const char *colon = text + strspn(text, KEY_LETTERS);
  return colon > text && *colon == ':' && colon[1] > ' ' && colon[1] <= '~' ? colon : NULL;
}

typedef struct Line {
  char text[400];
  int number;
} Line;

// Leaving out zero bytes makes the ASCII in a UTF-16 file legible too.
static Line get_line(const char *text, size_t size, int number) {
  Line line = {.number = number};
  size_t length = 0;
  for (size_t i = 0; i < size && number > 0; i++) {
    if (text[i] == '\n')
      number--;
    else if (number == 1 && text[i] && text[i] != '\r' && length + 1 < sizeof line.text)
      line.text[length++] = text[i];
  }
  return line;
}

static SourceLocation location_in(const Line *line, const char *at, const char *path) {
  int column = 1;
  for (const char *c = line->text; c < at; c++) column += (*c & 0xc0) != 0x80;
  return (SourceLocation){path, line->number, column};
}

static bool explain_tab(const Line *line, const char *path, Diagnostics *diagnostics) {
  const char *tab = memchr(line->text, '\t', strspn(line->text, " \t-"));
  if (tab)
    add_error(diagnostics, location_in(line, tab, path),
              "this line is indented with a tab; YAML needs spaces");
  return tab;
}

static bool explain_common_mistake(const Line *line, const char *path, Diagnostics *diagnostics) {
  const char *hash = strstr(line->text, ": #");
  if (hash && strspn(hash + 3, HEX_DIGITS) >= 3) {
    add_error(diagnostics, location_in(line, hash + 2, path),
              "an unquoted # starts a comment, which hides the rest of the line; write the color "
              "in quotes, as \"#%.*s\"",
              (int)strspn(hash + 3, HEX_DIGITS), hash + 3);
    return true;
  }
  const char *space = strstr(line->text, "\u00a0");
  if (space) {
    add_error(diagnostics, location_in(line, space, path),
              "this is a no-break space, as in text pasted from a page; type an ordinary one");
    return true;
  }
  const char *start = line->text + strspn(line->text, " \t");
  if (strstr(start, "```") == start || strstr(start, "//") == start) {
    add_error(diagnostics, location_in(line, start, path), "%s",
              *start == '/' ? "a comment starts with #, not //"
                            : "``` marks code in a page, and is no part of a scene; remove it");
    return true;
  }
  const char *key = line->text + strspn(line->text, " -"), *colon = find_colon_without_space(key);
  if (colon)
    add_error(diagnostics, location_in(line, colon, path),
              "a key needs a space after its colon: write '%.*s: %s'", (int)(colon - key), key,
              excerpt(colon + 1).text);
  return colon;
}

static const char *advice_for(const char *problem) {
  static const char *const advice[][2] = {
      {"mapping values",
       "put a text that has ': ' in it in quotes, and line up the keys of an entry"},
      {"expected ':'", "write each key as 'key: value'"},
      {"expected key", "line up the keys of an entry under one another"},
      {"'-' indicator", "line up the '-' of a list's entries, and the keys of each"},
      {"block sequence entries", "start a list on a line of its own"},
      {"or ']'", "close each [ with a ], and put commas between the values"},
      {"or '}'", "close each { with a }, and put commas between the keys"},
      {"end of stream", "a quotation mark is not closed"},
      {"escape", "within double quotes write \\\\ for a backslash, or use / in a path"},
      {"hexdecimal", "within double quotes write \\\\ for a backslash, or use / in a path"},
      {"cannot start any token", "put a text that starts with @, % or ` in quotes"}};
  for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
    if (strstr(problem, advice[i][0])) return advice[i][1];
  return "check the brackets, quotes and indentation here";
}

static void explain_encoding(const yaml_parser_t *parser, const char *text, size_t size,
                             const char *path, Diagnostics *diagnostics) {
  SourceLocation location = {path, 1, 1};
  for (size_t i = 0; i < parser->problem_offset && i < size; i++) {
    location.line += text[i] == '\n';
    location.column = text[i] == '\n' ? 1 : location.column + ((text[i] & 0xc0) != 0x80);
  }
  add_error(diagnostics, location,
            "this is not UTF-8 text (%s); save the scene with the UTF-8 encoding", parser->problem);
}

void explain_syntax_error(const yaml_parser_t *parser, const char *text, size_t size,
                          const char *path, Diagnostics *diagnostics) {
  if (!parser->problem) {
    add_error(diagnostics, (SourceLocation){.file = path}, "out of memory");
    return;
  }
  if (parser->error == YAML_READER_ERROR) {
    explain_encoding(parser, text, size, path, diagnostics);
    return;
  }
  SourceLocation location = {path, (int)parser->problem_mark.line + 1,
                             (int)parser->problem_mark.column + 1};
  int start = parser->context ? (int)parser->context_mark.line + 1 : location.line;
  bool in_brackets = parser->context && strstr(parser->context, "flow");
  Line line = get_line(text, size, location.line);
  if (!in_brackets && explain_tab(&line, path, diagnostics)) return;

  // libyaml often notices a mistake only on a later line, so examine earlier lines too.
  const int suspects[] = {start, location.line - 1, location.line};
  for (int i = 0; i < 3; i++) {
    line = get_line(text, size, suspects[i]);
    if (explain_common_mistake(&line, path, diagnostics)) return;
  }
  const char *advice = advice_for(parser->problem);
  if (start == location.line)
    add_error(diagnostics, location, "%s; %s", parser->problem, advice);
  else
    add_error(diagnostics, location, "%s %s that starts on line %d; %s", parser->problem,
              parser->context, start, advice);
}
