// Values that never change once made, and so may be read on any thread. Each is freed by whichever
// thread drops the last reference: that is how a shape outlives every snapshot that names it.
#ifndef SIM_SHARED_H
#define SIM_SHARED_H

#include <stddef.h>

// A copy of `value`, with one reference. `drop` frees what the value points to.
void *shared_create(const void *value, size_t size, void (*drop)(void *value));
void shared_retain(const void *value); // both accept NULL
void shared_release(const void *value);

#endif
