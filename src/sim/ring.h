// A ring of equal items from one writer to one reader, with no lock.
//
// A snapshot holds only the latest step, and the reader may skip some. What must be seen for every
// step travels here instead. Each side alone advances its own counter, and reads the other's.
#ifndef SIM_RING_H
#define SIM_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Ring {
  char *items;
  size_t item_size, capacity;
  atomic_size_t written, read; // items so far
  atomic_size_t lost;          // items that found the ring full
} Ring;

bool ring_init(Ring *ring, size_t item_size, size_t capacity);
void ring_free(Ring *ring);
void ring_push(Ring *ring, const void *item); // never waits for the reader
bool ring_pop(Ring *ring, void *item);        // false if it is empty

#endif
