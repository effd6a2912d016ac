// Allocation for the program. Running out of memory prints a message and exits. The engine does not
// use these functions, because a library must report such a failure to its caller.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

void *allocate(size_t count, size_t size) __attribute__((returns_nonnull)); // zeroed
void *reallocate(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
void *duplicate(const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Makes room for one more item in an array of `count` items. The capacity doubles whenever the
// count reaches a power of two, so it need not be stored. Only this function may grow such an
// array.
void *make_room(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

#endif
