#include "sim/ref_count.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The header is stored just before the value.
typedef struct Header {
  alignas(max_align_t) atomic_int references;
  void (*drop)(void *value);
} Header;

void *ref_create(const void *value, size_t size, void (*drop)(void *value)) {
  Header *header = allocate(1, sizeof *header + size);
  atomic_init(&header->references, 1);
  header->drop = drop;
  return memcpy(header + 1, value, size);
}

void ref_retain(const void *value) {
  if (value) atomic_fetch_add_explicit(&((Header *)value - 1)->references, 1, memory_order_relaxed);
}

void ref_release(const void *value) {
  if (!value) return;
  Header *header = (Header *)value - 1;
  if (atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) > 1) return;
  header->drop(header + 1);
  free(header);
}
