// The engine's records live in arrays and refer to each other by index.
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include <stddef.h>

enum { NONE = -1 }; // the index that refers to nothing

// A loop that jumps about in memory prefetches the data that it will need this many iterations
// later. That is about as long as a load from main memory takes.
enum { PREFETCH_DISTANCE = 6 };

static inline void prefetch(const void *start, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += 64)
    __builtin_prefetch((const char *)start + offset);
  __asm__ volatile(""); // Without this, gcc drops calls to a function that only prefetches.
}

#endif
