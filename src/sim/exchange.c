#include "sim/exchange.h"

enum { FRONT = 1, FRESH = 2, HELD = 4, PENDING = 8 };

// This is a compare-and-swap. On failure, `seen` becomes the word's present value.
static bool replace_word(Exchange *exchange, unsigned *seen, unsigned wanted) {
  return atomic_compare_exchange_weak_explicit(&exchange->word, seen, wanted, memory_order_acq_rel,
                                               memory_order_relaxed);
}

static unsigned flipped(unsigned word) { return ((word & FRONT) ^ FRONT) | FRESH; }

int exchange_begin(Exchange *exchange) {
  unsigned word =
      atomic_fetch_and_explicit(&exchange->word, ~(unsigned)PENDING, memory_order_acq_rel);
  return word & FRONT ? 0 : 1;
}

bool exchange_publish(Exchange *exchange) {
  unsigned word = atomic_load_explicit(&exchange->word, memory_order_relaxed);
  while (!replace_word(exchange, &word, word & HELD ? word | PENDING : flipped(word))) continue;
  return !(word & HELD);
}

int exchange_acquire(Exchange *exchange) {
  unsigned word = atomic_load_explicit(&exchange->word, memory_order_relaxed);
  do {
    if (!(word & FRESH)) return -1;
  } while (!replace_word(exchange, &word, (word | HELD) & ~(unsigned)FRESH));
  return word & FRONT ? 1 : 0;
}

bool exchange_release(Exchange *exchange) {
  unsigned word = atomic_load_explicit(&exchange->word, memory_order_relaxed);
  while (!replace_word(exchange, &word, word & PENDING ? flipped(word) : word & ~(unsigned)HELD))
    continue;
  return word & PENDING;
}
