#include "physics/base/array.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

// realloc() can grow a large block without copying it, but does not align it to a cache line. So
// the items start a little way into their block, and the byte before them says how far.
enum { CACHE_LINE = 64 }; // bytes, on most x86 and ARM processors

static size_t gap_before(const unsigned char *items) { return items ? items[-1] : 0; }

void array_free(void *items) {
  if (items) free((unsigned char *)items - gap_before(items));
}

// Returns one and a half times `count`, or the largest int if that would overflow.
static int with_headroom(int count) { return count < INT_MAX / 2 ? count + count / 2 : INT_MAX; }

bool array_grow(void *items, int *capacity, int wanted, size_t item_size) {
  // The first allocation is exact, so that a copied world wastes no memory. Later ones grow
  // geometrically.
  int geometric = with_headroom(*capacity);
  int grown = wanted > geometric ? wanted : geometric;
  // The size in bytes can overflow, above all where size_t has 32 bits.
  if ((size_t)grown > (SIZE_MAX - CACHE_LINE) / item_size) return false;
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
  return array_grow(items, capacity, with_headroom(wanted), item_size);
}

void *allocate_aligned(size_t size) {
  void *block = NULL;
  int capacity = 0;
  return array_grow(&block, &capacity, 1, size) ? memset(block, 0, size) : NULL;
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
