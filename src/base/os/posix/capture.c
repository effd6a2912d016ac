#include "base/os/capture.h"

#include <stdlib.h>

char *os_capture_output(OsWriteContents *write, const void *context) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  if (!stream) return NULL;
  write(stream, context);
  bool written = !ferror(stream);
  if (fclose(stream) == 0 && written) return text;
  free(text);
  return NULL;
}
