// Remembers when each slot of an array last changed, so that a copy can take only what is new.
//
// Every slot carries the serial number of its latest change, and so does every block of 64 slots.
// A search skips whole blocks that are old, which makes 100,000 sleeping bodies 1,563 comparisons.
#ifndef SIM_CHANGES_H
#define SIM_CHANGES_H

#include <stdint.h>

enum { CHANGE_BLOCK = 64 };

// A zeroed one is empty.
typedef struct Changes {
  uint64_t *slots, *blocks; // stb_ds arrays of serial numbers
  int count;
} Changes;

void changes_grow(Changes *changes, int count); // never shrinks; new slots have serial 0
void changes_free(Changes *changes);

static inline void changes_mark(Changes *changes, int slot, uint64_t serial) {
  changes->slots[slot] = serial;
  if (changes->blocks[slot / CHANGE_BLOCK] < serial) changes->blocks[slot / CHANGE_BLOCK] = serial;
}

// The first slot from `slot` on that changed after `serial`, or `count` if there is none.
static inline int changes_next(const Changes *changes, int slot, uint64_t serial) {
  while (slot < changes->count) {
    if (changes->blocks[slot / CHANGE_BLOCK] <= serial)
      slot += CHANGE_BLOCK - slot % CHANGE_BLOCK;
    else if (changes->slots[slot] <= serial)
      slot++;
    else
      return slot;
  }
  return changes->count;
}

#define FOR_EACH_CHANGE(slot, changes, serial)                                                     \
  for (int slot = changes_next(changes, 0, serial); (slot) < (changes)->count;                     \
       (slot) = changes_next(changes, (slot) + 1, serial))

#endif
