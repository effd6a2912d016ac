// Running another program, and writing to its standard input.
#ifndef BASE_OS_PIPE_H
#define BASE_OS_PIPE_H

#include <stdbool.h>
#include <stdio.h>

// This command shows a document in the user's program for it, and does not wait for that to end.
#if defined(_WIN32)
#define OS_OPEN_DOCUMENT "start \"\""
#elif defined(__APPLE__)
#define OS_OPEN_DOCUMENT "open"
#else
#define OS_OPEN_DOCUMENT "sh -c 'command -v xdg-open > /dev/null && { xdg-open \"$0\" & }'"
#endif

// Runs `command` with one more argument. The shell reads the command, so it must not hold a user's
// text, but the argument may be anything. On failure it returns NULL and sets errno. If the program
// ends early, writing gives an error.
FILE *os_open_pipe(const char *command, const char *argument);

// Waits for the program to end, and returns true if it succeeded.
bool os_close_pipe(FILE *pipe);

#endif
