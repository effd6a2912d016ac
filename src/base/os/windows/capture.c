#include "base/os/capture.h"

#include "base/memory.h"

#include <stdlib.h>

// On Windows the stream of os_open_memory() is a temporary file, which can be written as well.
char *os_capture_output(OsWriteContents *write, const void *context) {
  FILE *file = os_open_memory("", 0);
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
