#include "base/os/pipe.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The argument travels in the environment. cmd.exe puts it between the quotes, where only another
// quote would mean anything, and no file on Windows has one in its name.
FILE *os_open_pipe(const char *command, const char *argument) {
  if (strpbrk(argument, "\"\r\n") || _putenv_s("TOPPLE_ARGUMENT", argument) != 0) {
    errno = EINVAL;
    return NULL;
  }
  char *line = format_text("%s \"%%TOPPLE_ARGUMENT%%\"", command);
  FILE *pipe = _popen(line, "wb");
  free(line);
  return pipe;
}

bool os_close_pipe(FILE *pipe) { return _pclose(pipe) == 0; }
