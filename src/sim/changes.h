// Dirty tracking: records when each slot of an array last changed, so that a copy can skip the
// rest.
//
// Every slot stores the serial number of its latest change, and so does every block of 64 slots. A
// search skips the blocks that have not changed, so 100,000 sleeping bodies cost 1,563 comparisons.
#ifndef SIM_CHANGES_H
#define SIM_CHANGES_H

#include <stdint.h>

enum { CHANGE_BLOCK = 64 };

// A zeroed tracker is empty.
typedef struct Changes {
  uint64_t *slots, *blocks; // stb_ds arrays of serial numbers
  int count;
} Changes;

// The tracker never shrinks. New slots have serial 0.
void changes_grow(Changes *changes, int count);
void changes_free(Changes *changes);

static inline void changes_mark(Changes *changes, int slot, uint64_t serial) {
  changes->slots[slot] = serial;
  if (changes->blocks[slot / CHANGE_BLOCK] < serial) changes->blocks[slot / CHANGE_BLOCK] = serial;
}

// Returns the first slot from `slot` on that changed after `serial`, or `count` if there is none.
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
