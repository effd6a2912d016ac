// A code point takes one to four bytes, and the first byte says how many (RFC 3629):
//
//   0xxxxxxx    110xxxxx 10xxxxxx    1110xxxx 10xxxxxx 10xxxxxx    11110xxx and three 10xxxxxx
#include "base/utf8.h"

#include <stdbool.h>

uint32_t next_code_point(const char **text) {
  // The smallest code point that needs each length. A longer form than necessary is invalid.
  static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const unsigned char *bytes = (const unsigned char *)(*text)++;
  if (bytes[0] < 0x80) return bytes[0];
  if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) return REPLACEMENT_CHARACTER;

  int length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
  uint32_t code = bytes[0] & 0x7fu >> length;
  for (int i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return REPLACEMENT_CHARACTER;
    code = code << 6 | (bytes[i] & 0x3f);
  }
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < smallest[length] || code > 0x10ffff || surrogate) return REPLACEMENT_CHARACTER;
  *text += length - 1;
  return code;
}
