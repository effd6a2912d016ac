// The running program: its start, interrupts, processors, memory and terminal.
#ifndef BASE_OS_PROCESS_H
#define BASE_OS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

// main() calls this first. Afterwards files and the terminal take UTF-8, a line ends in '\n' alone,
// and a file that outgrows the user's quota gives an error, as a full disk does.
void os_start_program(void);

// After this, Ctrl+C or a request to end the program only makes os_was_interrupted() true, so that
// the program can close in good order. A second one ends the program at once.
void os_catch_interrupts(void);
bool os_was_interrupted(void);

// The processors that this process may use, at least 1. A container or `taskset` may allow fewer
// than the machine has.
int os_processor_count(void);

// Makes free() hand every large block back to the system, so that the memory which the process is
// seen to use is what it needs. Only the GNU C library has to be told.
void os_release_large_blocks(void);

bool os_is_terminal(FILE *stream);

#endif
