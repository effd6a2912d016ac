#include "sim/double_buffer.h"

enum { FRONT = 1, FRESH = 2, HELD = 4, PENDING = 8 };

// This is a compare-and-swap. On failure, `seen` becomes the word's present value.
static bool replace_word(DoubleBuffer *double_buffer, unsigned *seen, unsigned wanted) {
  return atomic_compare_exchange_weak_explicit(&double_buffer->word, seen, wanted,
                                               memory_order_acq_rel, memory_order_relaxed);
}

static unsigned flipped(unsigned word) { return ((word & FRONT) ^ FRONT) | FRESH; }

int double_buffer_begin(DoubleBuffer *double_buffer) {
  unsigned word =
      atomic_fetch_and_explicit(&double_buffer->word, ~(unsigned)PENDING, memory_order_acq_rel);
  return word & FRONT ? 0 : 1;
}

bool double_buffer_publish(DoubleBuffer *double_buffer) {
  unsigned word = atomic_load_explicit(&double_buffer->word, memory_order_relaxed);
  while (!replace_word(double_buffer, &word, word & HELD ? word | PENDING : flipped(word)))
    continue;
  return !(word & HELD);
}

int double_buffer_acquire(DoubleBuffer *double_buffer) {
  unsigned word = atomic_load_explicit(&double_buffer->word, memory_order_relaxed);
  do {
    if (!(word & FRESH)) return -1;
  } while (!replace_word(double_buffer, &word, (word | HELD) & ~(unsigned)FRESH));
  return word & FRONT ? 1 : 0;
}

bool double_buffer_release(DoubleBuffer *double_buffer) {
  unsigned word = atomic_load_explicit(&double_buffer->word, memory_order_relaxed);
  while (
      !replace_word(double_buffer, &word, word & PENDING ? flipped(word) : word & ~(unsigned)HELD))
    continue;
  return word & PENDING;
}
