// Copying and freeing the set of pairs.
#include "physics/pairs/pair_set.h"

bool pair_set_reserve_copy(PairSet *to, const PairSet *from) {
  return RESERVE(*to, from->count) && RESERVE(to->active, from->active.count) &&
         RESERVE(to->refiltered, from->refiltered.count);
}

void pair_set_copy(PairSet *to, const PairSet *from) {
  (void)COPY_ARRAY(*to, *from);
  (void)COPY_ARRAY(to->active, from->active);
  (void)COPY_ARRAY(to->refiltered, from->refiltered);
  to->first_free = from->first_free;
  to->live_count = from->live_count;
  to->bounds_tests = from->bounds_tests;
}

size_t pair_set_bytes(const PairSet *pairs) {
  return ARRAY_BYTES(*pairs) + ARRAY_BYTES(pairs->active) + ARRAY_BYTES(pairs->refiltered);
}

void pair_set_free(PairSet *pairs) {
  FREE_ARRAY(*pairs);
  FREE_ARRAY(pairs->active);
  FREE_ARRAY(pairs->refiltered);
  FREE_ARRAY(pairs->found);
}
