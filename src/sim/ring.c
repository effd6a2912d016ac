#include "sim/ring.h"

#include <stdlib.h>
#include <string.h>

bool ring_init(Ring *ring, size_t item_size, size_t capacity) {
  *ring =
      (Ring){.items = calloc(capacity, item_size), .item_size = item_size, .capacity = capacity};
  return ring->items != NULL;
}

void ring_free(Ring *ring) { free(ring->items); }

static char *place_of(const Ring *ring, size_t number) {
  return ring->items + number % ring->capacity * ring->item_size;
}

void ring_push(Ring *ring, const void *item) {
  size_t written = atomic_load_explicit(&ring->written, memory_order_relaxed);
  if (written - atomic_load_explicit(&ring->read, memory_order_acquire) == ring->capacity) {
    atomic_fetch_add_explicit(&ring->lost, 1, memory_order_relaxed);
    return;
  }
  memcpy(place_of(ring, written), item, ring->item_size);
  atomic_store_explicit(&ring->written, written + 1, memory_order_release);
}

bool ring_pop(Ring *ring, void *item) {
  size_t read = atomic_load_explicit(&ring->read, memory_order_relaxed);
  if (read == atomic_load_explicit(&ring->written, memory_order_acquire)) return false;
  memcpy(item, place_of(ring, read), ring->item_size);
  atomic_store_explicit(&ring->read, read + 1, memory_order_release);
  return true;
}
