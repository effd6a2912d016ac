// All that the library asks of the operating system, apart from memory and the pool's threads.
#ifndef PHYSICS_OS_H
#define PHYSICS_OS_H

#include <stdio.h>

// Returns the milliseconds since some fixed moment, on a clock that never runs backwards.
double clock_ms(void);

// Lets another thread run on this core.
void yield_thread(void);

// Opens a stream that discards whatever is written to it. Returns NULL on failure.
FILE *open_null_stream(void);

#endif
