// Wavefront OBJ files. Assimp skips any line that it does not recognise, without a warning, and a
// skipped vertex shifts every later index. So each line is tidied before Assimp sees it.
#include "base/memory.h"
#include "base/text.h"
#include "scene/import/formats.h"

#include <stdlib.h>
#include <string.h>

static bool is_statement(const char *line, const char *keyword) {
  size_t length = strlen(keyword);
  return strncmp(line, keyword, length) == 0 && (line[length] == ' ' || line[length] == '\t');
}

char *import_obj(MeshFile *file, Surface *surface) {
  char *tidied = allocate(file->size + 1, 1);
  size_t size = 0;
  bool is_continuation = false; // The line before ended in a backslash.
  for (const char *line = file->bytes, *end = line + file->size; line < end;) {
    if (!is_continuation) line += strspn(line, " \t"); // Assimp would skip an indented line.
    size_t length = strcspn(line, "\r\n");
    if (is_statement(line, "surf") && !file->omitted)
      file->omitted = copy_text("its free-form surfaces ('surf')");
    // Materials are not used, so there is no need to open the file that holds them.
    if (length > 0 && !is_statement(line, "mtllib")) {
      memcpy(tidied + size, line, length);
      size += length;
      tidied[size++] = '\n';
      is_continuation = line[length - 1] == '\\';
    }
    line += length + 1;
  }
  char *cause = size ? import_bytes(tidied, size, "obj", surface) : NULL;
  free(tidied);
  return cause;
}
