// A lock-free ring buffer of equal-sized items, with one writer and one reader.
//
// A snapshot holds only the latest step, and the reader may skip some snapshots. Data that is
// needed for every step goes through a ring instead. Each side advances only its own counter, and
// reads the other's.
#ifndef SIM_RING_H
#define SIM_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Ring {
  char *items;
  size_t item_size, capacity;
  atomic_size_t written, read; // items so far
  atomic_size_t lost;          // items dropped because the ring was full
} Ring;

bool ring_init(Ring *ring, size_t item_size, size_t capacity);
void ring_free(Ring *ring);
void ring_push(Ring *ring, const void *item); // never waits for the reader
bool ring_pop(Ring *ring, void *item);        // false if it is empty

#endif
