#include "physics/array.h"

#include <limits.h>
#include <string.h>

enum { CACHE_LINE = 64 };

bool array_grow(void *items, int *capacity, int wanted, size_t item_size) {
  // An array's first size is exact, so a copied world has no slack; later ones leave room.
  int roomy = *capacity < INT_MAX / 2 ? *capacity + *capacity / 2 : INT_MAX;
  int grown = wanted > roomy ? wanted : roomy;
  size_t lines = ((size_t)grown * item_size + CACHE_LINE - 1) / CACHE_LINE;
  void *fresh = aligned_alloc(CACHE_LINE, lines * CACHE_LINE), *old;
  if (!fresh) return false;
  memcpy(&old, items, sizeof old);
  if (old) memcpy(fresh, old, (size_t)*capacity * item_size);
  free(old);
  memcpy(items, &fresh, sizeof fresh);
  *capacity = grown;
  return true;
}

bool array_assign(void *items, int *count, int *capacity, const void *from, int from_count,
                  size_t item_size) {
  if (from_count > *capacity && !array_grow(items, capacity, from_count, item_size)) return false;
  void *to;
  memcpy(&to, items, sizeof to);
  if (from_count > 0) memcpy(to, from, (size_t)from_count * item_size);
  *count = from_count;
  return true;
}
