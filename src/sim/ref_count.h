// Reference counting for immutable values, which any thread may read. The thread that releases the
// last reference frees the value, so a shape outlives every snapshot that points to it.
#ifndef SIM_REF_COUNT_H
#define SIM_REF_COUNT_H

#include <stddef.h>

// Returns a copy of `value` with one reference. `drop` frees what the value points to.
void *ref_create(const void *value, size_t size, void (*drop)(void *value));
void ref_retain(const void *value); // both accept NULL
void ref_release(const void *value);

#endif
