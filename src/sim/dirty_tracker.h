// Dirty tracking: records when each slot of an array last changed, so that a copy can skip the
// rest.
//
// Every slot stores the serial number of its latest change, and so does every block of 64 slots. A
// search skips the blocks that have not changed, so 100,000 sleeping bodies cost 1,563 comparisons.
#ifndef SIM_DIRTY_TRACKER_H
#define SIM_DIRTY_TRACKER_H

#include <stdint.h>

// Larger blocks are faster to skip, and slower to search when one slot has changed.
enum { DIRTY_BLOCK_SLOTS = 64 };

// A zeroed tracker is empty.
typedef struct DirtyTracker {
  uint64_t *slots, *blocks; // stb_ds arrays of serial numbers
  int count;
} DirtyTracker;

// The tracker never shrinks. New slots have serial 0.
void dirty_grow(DirtyTracker *tracker, int count);
void dirty_free(DirtyTracker *tracker);

static inline void dirty_mark(DirtyTracker *tracker, int slot, uint64_t serial) {
  tracker->slots[slot] = serial;
  if (tracker->blocks[slot / DIRTY_BLOCK_SLOTS] < serial)
    tracker->blocks[slot / DIRTY_BLOCK_SLOTS] = serial;
}

// Returns the first slot from `slot` on that changed after `serial`, or `count` if there is none.
static inline int dirty_next(const DirtyTracker *tracker, int slot, uint64_t serial) {
  while (slot < tracker->count) {
    if (tracker->blocks[slot / DIRTY_BLOCK_SLOTS] <= serial)
      slot += DIRTY_BLOCK_SLOTS - slot % DIRTY_BLOCK_SLOTS;
    else if (tracker->slots[slot] <= serial)
      slot++;
    else
      return slot;
  }
  return tracker->count;
}

#define FOR_EACH_DIRTY_SLOT(slot, tracker, serial)                                                 \
  for (int slot = dirty_next(tracker, 0, serial); (slot) < (tracker)->count;                       \
       (slot) = dirty_next(tracker, (slot) + 1, serial))

#endif
