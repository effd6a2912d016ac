#include "scene/import/ply.h"

#include "base/keywords.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The least that a header promises: a line for each element of a text file, or so many bytes.
typedef struct Promise {
  bool text, complete;
  double lines, bytes;
  double count; // of the element whose properties are being listed
  bool faces;   // that is what it is
} Promise;

static int size_of_type(const char *type) {
  static const char *const types[] = {"char",  "uchar",  "int8",   "uint8",   "short", "ushort",
                                      "int16", "uint16", "double", "float64", NULL};
  int index = find_word(types, type);
  return index < 0 ? 4 : index < 4 ? 1 : index < 8 ? 2 : 8;
}

static void read_header_line(const char *line, Promise *promise) {
  char words[4][24] = {{0}};
  sscanf(line, "%23s %23s %23s %23s", words[0], words[1], words[2], words[3]);
  if (same_word(words[0], "format")) promise->text = same_word(words[1], "ascii");
  if (same_word(words[0], "end_header")) promise->complete = true;
  if (same_word(words[0], "element")) {
    promise->lines += promise->count = strtod(words[2], NULL);
    promise->faces = same_word(words[1], "face");
  }
  if (!same_word(words[0], "property")) return;
  bool list = same_word(words[1], "list");
  promise->bytes += promise->count * size_of_type(words[list ? 2 : 1]);
  if (list && promise->faces) promise->bytes += promise->count * 3 * size_of_type(words[3]);
  promise->faces &= !list; // only the first list is sure to hold corners
}

bool ply_is_cut_short(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) return false; // Assimp will say why
  Promise promise = {0};
  char *line = NULL;
  size_t room = 0;
  for (ssize_t length; (length = getline(&line, &room, file)) > 0;) {
    if (!promise.complete) {
      read_header_line(line, &promise);
      continue;
    }
    promise.bytes -= (double)length;
    promise.lines -= line[strspn(line, " \t\r\n")] != 0;
  }
  free(line);
  fclose(file);
  return !promise.complete || (promise.text ? promise.lines : promise.bytes) > 0;
}
