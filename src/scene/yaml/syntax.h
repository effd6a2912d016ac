// What to do when libyaml refuses a file: mend what is harmless, and explain the rest.
#ifndef SCENE_SYNTAX_H
#define SCENE_SYNTAX_H

#include "base/diagnostics.h"

#include <yaml.h>

// Rewrites, in place, two things that are good JSON or plainly harmless but that libyaml refuses:
// \u escapes in surrogate pairs, and tabs on lines that hold nothing else. False if there were
// none. The text is followed by a zero byte.
bool mend_text(char *text, size_t *size);

// Adds an error that names the likely slip, given the text so far.
void explain_syntax_error(const yaml_parser_t *parser, const char *text, size_t size,
                          const char *path, Problems *problems);

// Where a key runs into its value, as in `mass:1`: the colon. Otherwise NULL.
const char *find_tight_colon(const char *text);

#endif
