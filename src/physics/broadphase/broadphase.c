// The broad phase's proxies, and its list of those that have changed. New pairs are sorted, so that
// their order depends on neither the algorithm nor the number of workers.
#include "physics/broadphase/search.h"

BroadPhase *broadphase_create(void) { return calloc(1, sizeof(BroadPhase)); }

void broadphase_destroy(BroadPhase *broad) {
  if (!broad) return;
  for (int i = 0; i < broad->searchers.count; i++) {
    FREE_ARRAY(broad->searchers.items[i].pairs);
    FREE_ARRAY(broad->searchers.items[i].nodes);
    FREE_ARRAY(broad->searchers.items[i].leaves);
  }
  FREE_ARRAY(broad->searchers);
  FREE_ARRAY(broad->proxies);
  FREE_ARRAY(broad->flags);
  FREE_ARRAY(broad->changed);
  FREE_ARRAY(broad->sweep);
  FREE_ARRAY(broad->unsorted);
  tree_free(&broad->moving);
  tree_free(&broad->fixed);
  free(broad);
}

bool broadphase_copy(BroadPhase *to, const BroadPhase *from) {
  return RESERVE(to->changed, from->proxies.count) && COPY_ARRAY(to->changed, from->changed) &&
         COPY_ARRAY(to->proxies, from->proxies) && COPY_ARRAY(to->flags, from->flags) &&
         tree_copy(&to->moving, &from->moving) && tree_copy(&to->fixed, &from->fixed);
}

size_t broadphase_bytes(const BroadPhase *broad) {
  size_t changed = (size_t)broad->proxies.count * sizeof(int);
  return sizeof *broad + ARRAY_BYTES(broad->proxies) + ARRAY_BYTES(broad->flags) + changed +
         tree_bytes(&broad->moving) + tree_bytes(&broad->fixed);
}

static Tree *tree_of(BroadPhase *broad, int body) {
  return broad->flags.items[body] & PROXY_STATIC ? &broad->fixed : &broad->moving;
}

// The list always has room for every body, so a move cannot fail.
static void mark_changed(BroadPhase *broad, int body) {
  if (!(broad->flags.items[body] & PROXY_CHANGED))
    broad->changed.items[broad->changed.count++] = body;
  broad->flags.items[body] |= PROXY_CHANGED;
}

bool broadphase_add(BroadPhase *broad, int body, tp_aabb box, unsigned flags) {
  if (!RESERVE(broad->proxies, body + 1) || !RESERVE(broad->flags, body + 1) ||
      !RESERVE(broad->changed, body + 1) ||
      !tree_insert(flags & PROXY_STATIC ? &broad->fixed : &broad->moving, body, box))
    return false;
  while (broad->proxies.count <= body) {
    broad->proxies.items[broad->proxies.count++] = (Proxy){NO_BOX, NO_BOX};
    broad->flags.items[broad->flags.count++] = 0;
  }
  broad->proxies.items[body].box = pack_box(box);
  broad->flags.items[body] |= PROXY_PRESENT | flags;
  broadphase_refresh(broad, body);
  return true;
}

void broadphase_move_deferred(BroadPhase *broad, int body, tp_aabb box) {
  broad->proxies.items[body].box = pack_box(box);
  mark_changed(broad, body);
}

void broadphase_move(BroadPhase *broad, int body, tp_aabb box) {
  broadphase_move_deferred(broad, body, box);
  tree_move(tree_of(broad, body), body, box);
}

void broadphase_refresh(BroadPhase *broad, int body) {
  broad->proxies.items[body].searched = NO_BOX;
  mark_changed(broad, body);
}

void broadphase_remove(BroadPhase *broad, int body) {
  tree_remove(tree_of(broad, body), body);
  // This bit stays, because the body is still on the list.
  broad->flags.items[body] &= PROXY_CHANGED;
}

// Drops removed bodies from the list of changes, and brings the trees up to date.
static bool apply_changes(BroadPhase *broad) {
  int kept = 0;
  for (int i = 0; i < broad->changed.count; i++) {
    int body = broad->changed.items[i];
    if (broad->flags.items[body] & PROXY_PRESENT) {
      broad->changed.items[kept++] = body;
      tree_move_before_refit(tree_of(broad, body), body, broad->proxies.items[body].box);
    } else {
      broad->flags.items[body] = 0;
    }
  }
  broad->changed.count = kept;
  return tree_refit(&broad->moving) && tree_refit(&broad->fixed);
}

static bool prepare_searchers(BroadPhase *broad, int workers) {
  while (broad->searchers.count < workers)
    if (!PUSH(broad->searchers, (Searcher){0})) return false;
  for (int i = 0; i < broad->searchers.count; i++) {
    Searcher *searcher = &broad->searchers.items[i];
    searcher->pairs.count = 0;
    searcher->tests = 0;
    searcher->out_of_memory = false;
  }
  return true;
}

static bool gather_pairs(const BroadPhase *broad, BodyPairArray *pairs, int64_t *tests) {
  for (int i = 0; i < broad->searchers.count; i++) {
    const Searcher *searcher = &broad->searchers.items[i];
    if (searcher->out_of_memory || !RESERVE(*pairs, pairs->count + searcher->pairs.count))
      return false;
    for (int k = 0; k < searcher->pairs.count; k++)
      pairs->items[pairs->count++] = searcher->pairs.items[k];
    *tests += searcher->tests;
  }
  return true;
}

// A radix sort: distribute the pairs into buckets by one digit at a time, from b's lowest digit to
// a's highest. Each pass is stable, so it keeps the order that the earlier passes made.
static bool sort_pairs(BroadPhase *broad, BodyPairArray *pairs) {
  enum { DIGIT_BITS = 7, BUCKETS = 1 << DIGIT_BITS };
  if (pairs->count < 2) return true;
  if (!RESERVE(broad->unsorted, pairs->count)) return false;
  BodyPair *from = pairs->items, *to = broad->unsorted.items;
  int64_t bodies = broad->proxies.count;
  for (int by_a = 0; by_a < 2; by_a++) // The number of passes is even, so the last ends in `pairs`.
    for (int shift = 0; bodies >> shift; shift += DIGIT_BITS) {
      int starts[BUCKETS + 1] = {0};
      for (int i = 0; i < pairs->count; i++)
        starts[((by_a ? from[i].a : from[i].b) >> shift) % BUCKETS + 1]++;
      for (int bucket = 1; bucket < BUCKETS; bucket++) starts[bucket] += starts[bucket - 1];
      for (int i = 0; i < pairs->count; i++)
        to[starts[((by_a ? from[i].a : from[i].b) >> shift) % BUCKETS]++] = from[i];
      BodyPair *sorted = to;
      to = from;
      from = sorted;
    }
  return true;
}

bool broadphase_find_pairs(BroadPhase *broad, tp_broadphase algorithm, Pool *pool,
                           PairFilter *wanted, const void *context, BodyPairArray *pairs,
                           int64_t *tests) {
  pairs->count = 0;
  *tests = 0;
  if (!apply_changes(broad)) return false;
  if (broad->changed.count == 0) return true;
  if (!prepare_searchers(broad, pool_workers(pool))) return false;

  PairSearch search = {broad, pool, wanted, context};
  if (algorithm == TP_BRUTE)
    search_by_brute_force(&search);
  else if (algorithm == TP_SWEEP)
    search_by_sweep(&search);
  else
    search_by_tree(&search);
  if (!gather_pairs(broad, pairs, tests) || !sort_pairs(broad, pairs)) return false;

  for (int i = 0; i < broad->changed.count; i++) {
    int body = broad->changed.items[i];
    broad->proxies.items[body].searched = broad->proxies.items[body].box;
    broad->flags.items[body] &= (uint8_t)~PROXY_CHANGED;
  }
  broad->changed.count = 0;
  return true;
}

void broadphase_query(const BroadPhase *broad, tp_aabb box, BodyVisitor *visit, void *context) {
  if (tree_query(&broad->fixed, box, visit, context))
    tree_query(&broad->moving, box, visit, context);
}

void broadphase_cull(const BroadPhase *broad, const HalfSpace *spaces, int count,
                     BodyVisitor *visit, void *context) {
  if (tree_cull(&broad->fixed, spaces, count, visit, context))
    tree_cull(&broad->moving, spaces, count, visit, context);
}

void broadphase_cast(const BroadPhase *broad, const BoxCast *cast, BodyVisitor *visit,
                     void *context) {
  if (tree_cast(&broad->fixed, cast, visit, context))
    tree_cast(&broad->moving, cast, visit, context);
}

void broadphase_walk(const BroadPhase *broad, NodeVisitor *visit, void *context) {
  tree_walk(&broad->fixed, visit, context);
  tree_walk(&broad->moving, visit, context);
}
