// Double buffering with no lock: one writer and one reader share two buffers, and neither waits.
//
// The writer fills the back buffer while the reader copies from the front. One atomic word says
// who may do what:
//
//   front     which buffer is the front
//   fresh     the front has not been read yet
//   held      the reader is in the front, so the two must not be flipped
//   pending   the back is complete, and the reader is to flip when it leaves
//
//   writer  begin     clear pending; the back is the one that is not the front
//   writer  publish   if held, set pending; otherwise flip and set fresh
//   reader  acquire   only if fresh: set held and clear fresh
//   reader  release   clear held; if pending, flip, clear pending and set fresh
//
// Each of these operations is one atomic read-modify-write. The `fresh` bit prevents starvation.
// Without it, a fast reader could hold the same old front at every publish, while every begin
// cancelled the pending flip.
#ifndef SIM_DOUBLE_BUFFER_H
#define SIM_DOUBLE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>

// A zeroed double buffer has nothing to read.
typedef struct DoubleBuffer {
  atomic_uint word;
} DoubleBuffer;

int double_buffer_begin(DoubleBuffer *double_buffer); // Returns the buffer to write, 0 or 1.
// Returns false if the flip is left to the reader.
bool double_buffer_publish(DoubleBuffer *double_buffer);
// Returns the buffer to read, or -1 if nothing is new.
int double_buffer_acquire(DoubleBuffer *double_buffer);
// Returns true if it flipped the buffers, so that there is more to read.
bool double_buffer_release(DoubleBuffer *double_buffer);

#endif
