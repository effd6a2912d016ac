// Capturing in memory what a function prints to a stream.
#ifndef BASE_OS_CAPTURE_H
#define BASE_OS_CAPTURE_H

#include "base/os/file.h"

// Returns the text that `write` prints, for free(), or NULL on failure.
char *os_capture_output(OsWriteContents *write, const void *context);

#endif
