#include "physics/base/array.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

// realloc() can grow a large block without copying it, but does not align it to a cache line. So
// the items start a little way into their block, and the byte before them says how far.
enum { CACHE_LINE = 64 };

static size_t gap_before(const unsigned char *items) { return items ? items[-1] : 0; }

void array_free(void *items) {
  if (items) free((unsigned char *)items - gap_before(items));
}

bool array_grow(void *items, int *capacity, int wanted, size_t item_size) {
  // An array's first size is exact, so a copied world has no slack; later ones leave room.
  int roomy = *capacity < INT_MAX / 2 ? *capacity + *capacity / 2 : INT_MAX;
  int grown = wanted > roomy ? wanted : roomy;
  unsigned char *old;
  memcpy(&old, items, sizeof old);
  size_t old_gap = gap_before(old);
  unsigned char *block =
      realloc(old ? old - old_gap : NULL, (size_t)grown * item_size + CACHE_LINE);
  if (!block) return false;

  size_t gap = CACHE_LINE - (uintptr_t)block % CACHE_LINE;
  unsigned char *fresh = block + gap;
  if (gap != old_gap) memmove(fresh, block + old_gap, (size_t)*capacity * item_size);
  fresh[-1] = (unsigned char)gap;
  memcpy(items, &fresh, sizeof fresh);
  *capacity = grown;
  return true;
}

bool array_renew(void *items, int *capacity, int wanted, size_t item_size) {
  void *old, *none = NULL;
  memcpy(&old, items, sizeof old);
  array_free(old);
  memcpy(items, &none, sizeof none);
  *capacity = 0;
  return array_grow(items, capacity, wanted + wanted / 2, item_size);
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
