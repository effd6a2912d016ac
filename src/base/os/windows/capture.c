#include "base/os/capture.h"

#include "base/memory.h"
#include "base/os/windows/win32.h"

#include <stdlib.h>

// Windows has no stream that writes to memory. The mode T keeps a file in the cache, and D deletes
// it when it is closed.
static FILE *open_temporary(void) {
  char folder[MAX_PATH + 1], path[MAX_PATH];
  bool named = GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "top", 0, path);
  return named ? fopen(path, "w+bTD") : NULL;
}

char *os_capture_output(OsWriteContents *write, const void *context) {
  FILE *file = open_temporary();
  if (!file) return NULL;
  write(file, context);
  long size = ferror(file) ? -1 : ftell(file);
  char *text = size < 0 ? NULL : allocate((size_t)size + 1, 1);
  if (text && (fseek(file, 0, SEEK_SET) != 0 || fread(text, 1, size, file) != (size_t)size)) {
    free(text);
    text = NULL;
  }
  fclose(file);
  return text;
}
