#include "sim/shared.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Stands just before the value.
typedef struct Header {
  alignas(max_align_t) atomic_int references;
  void (*drop)(void *value);
} Header;

void *allocate_zeroed(size_t size) {
  void *memory = calloc(1, size);
  if (memory) return memory;
  fputs("topple: out of memory\n", stderr);
  _Exit(2);
}

void *shared_create(const void *value, size_t size, void (*drop)(void *value)) {
  Header *header = allocate_zeroed(sizeof *header + size);
  atomic_init(&header->references, 1);
  header->drop = drop;
  return memcpy(header + 1, value, size);
}

void shared_retain(const void *value) {
  if (value) atomic_fetch_add_explicit(&((Header *)value - 1)->references, 1, memory_order_relaxed);
}

void shared_release(const void *value) {
  if (!value) return;
  Header *header = (Header *)value - 1;
  if (atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) > 1) return;
  header->drop(header + 1);
  free(header);
}
