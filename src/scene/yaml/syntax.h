// Handles a file that libyaml refuses: repairs harmless mistakes, and explains the others.
#ifndef SCENE_SYNTAX_H
#define SCENE_SYNTAX_H

#include "base/diagnostics.h"

#include <yaml.h>

// Rewrites, in place, two harmless things that libyaml refuses: surrogate pairs of \u escapes,
// which are valid JSON, and tabs on lines that are blank or hold only a comment. Returns false if
// there were none. The text must be followed by a zero byte.
bool repair_text(char *text, size_t *size);

// Adds an error that names the likely mistake. `text` is what has been read so far.
void explain_syntax_error(const yaml_parser_t *parser, const char *text, size_t size,
                          const char *path, Diagnostics *diagnostics);

// Returns the colon of a key that has no space before its value, as in `mass:1`, or else NULL.
const char *find_colon_without_space(const char *text);

#endif
