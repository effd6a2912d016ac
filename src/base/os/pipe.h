// Running another program, and writing to its standard input.
#ifndef BASE_OS_PIPE_H
#define BASE_OS_PIPE_H

#include <stdbool.h>
#include <stdio.h>

// Runs `command` with one more argument. The shell reads the command, so it must not hold a user's
// text, but the argument may be anything. On failure it returns NULL and sets errno. If the program
// ends early, writing gives an error.
FILE *os_open_pipe(const char *command, const char *argument);

// Waits for the program to end, and returns true if it succeeded.
bool os_close_pipe(FILE *pipe);

#endif
