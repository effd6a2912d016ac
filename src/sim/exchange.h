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
// Each line is one read-modify-write. Without `fresh`, a reader that came straight back could hold
// the same old front at every publish, while each begin took back the pending flip: it would
// starve.
#ifndef SIM_EXCHANGE_H
#define SIM_EXCHANGE_H

#include <stdatomic.h>
#include <stdbool.h>

// A zeroed one has nothing to read.
typedef struct Exchange {
  atomic_uint word;
} Exchange;

int exchange_begin(Exchange *exchange);    // the buffer to write, 0 or 1
bool exchange_publish(Exchange *exchange); // false if the flip is left to the reader
int exchange_acquire(Exchange *exchange);  // the buffer to read, or -1 if nothing is new
bool exchange_release(Exchange *exchange); // true if it flipped, so that there is more to read

#endif
