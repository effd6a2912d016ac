// Decodes UTF-8, whatever the locale is.
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { REPLACEMENT_CHARACTER = 0xfffd, ELLIPSIS_CHARACTER = 0x2026 };

// Returns the code point at `*text` and moves past it. `*text` must not be at the string's end.
// A byte that does not start a valid sequence gives REPLACEMENT_CHARACTER, and is skipped alone.
uint32_t next_code_point(const char **text);

#ifdef __cplusplus
}
#endif
#endif
