#include "base/os/pipe.h"

#include "base/text.h"

#include <signal.h>
#include <stdlib.h>

// The argument travels in the environment, because the shell never reads a variable's value as
// commands.
FILE *os_open_pipe(const char *command, const char *argument) {
  if (setenv("TOPPLE_ARGUMENT", argument, 1) != 0) return NULL;
  signal(SIGPIPE, SIG_IGN);
  char *line = format_text("%s \"$TOPPLE_ARGUMENT\"", command);
  FILE *pipe = popen(line, "w");
  free(line);
  return pipe;
}

bool os_close_pipe(FILE *pipe) { return pclose(pipe) == 0; }
