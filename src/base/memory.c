#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *check_alloc(void *memory) {
  if (memory) return memory;
  fputs("topple: out of memory\n", stderr);
  _Exit(2);
}

void *allocate(size_t count, size_t size) { return check_alloc(calloc(count ? count : 1, size)); }

void *reallocate(void *items, size_t count, size_t size) {
  bool overflows = size && count > SIZE_MAX / size;
  return check_alloc(overflows ? NULL : realloc(items, (count ? count : 1) * (size ? size : 1)));
}

void *duplicate(const void *items, size_t count, size_t size) {
  void *copy = reallocate(NULL, count, size);
  if (count) memcpy(copy, items, count * size);
  return copy;
}

void *make_room(void *items, size_t count, size_t size) {
  return count & (count - 1) ? items : reallocate(items, 2 * count, size);
}
