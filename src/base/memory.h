// Memory for the program, as opposed to the engine: running out of it ends the program.
#ifndef SCENE_MEMORY_H
#define SCENE_MEMORY_H

#include <stddef.h>

void *allocate(size_t count, size_t size) __attribute__((returns_nonnull)); // zeroed
void *reallocate(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
void *duplicate(const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Makes room for one more item in an array of `count`. It doubles at powers of two, so an array
// that only this function has grown needs no record of its capacity.
void *make_room(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

#endif
