#include "sim/dirty_tracker.h"

#include "base/lists.h"

void dirty_grow(DirtyTracker *tracker, int count) {
  for (; tracker->count < count; tracker->count++) {
    arrput(tracker->slots, 0);
    if (tracker->count % DIRTY_BLOCK_SLOTS == 0) arrput(tracker->blocks, 0);
  }
}

void dirty_free(DirtyTracker *tracker) {
  arrfree(tracker->slots);
  arrfree(tracker->blocks);
  tracker->count = 0;
}
