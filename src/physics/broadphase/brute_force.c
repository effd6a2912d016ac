// The broad phase by brute force: test each box that has changed against every other box.
//
// With all n bodies moving, that is n (n - 1) / 2 tests. It is the reference against which the
// other two algorithms are tested.
#include "physics/broadphase/search.h"

static void test_against_all(void *context, int first, int end, int worker) {
  const PairSearch *search = context;
  const BroadPhase *broad = search->broad;
  const Proxy *proxies = broad->proxies.items;
  Searcher *searcher = &broad->searchers.items[worker];
  for (int i = first; i < end; i++) {
    int a = broad->changed.items[i];
    for (int b = 0; b < broad->proxies.count; b++) {
      if (!(broad->flags.items[b] & PROXY_PRESENT) || !reports_pair(broad, a, b)) continue;
      searcher->tests++;
      if (packed_overlap(proxies[a].box, proxies[b].box)) offer_pair(search, searcher, a, b);
    }
  }
}

void search_by_brute_force(PairSearch *search) {
  enum { BODIES_PER_CHUNK = 16 }; // enough work to repay handing it to another thread
  pool_for(search->pool, search->broad->changed.count, BODIES_PER_CHUNK, test_against_all, search);
}
