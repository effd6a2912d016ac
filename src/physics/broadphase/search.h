// What the broad phase's three algorithms share: the boxes, and the way to report a pair.
#ifndef BROADPHASE_SEARCH_H
#define BROADPHASE_SEARCH_H

#include "physics/broadphase/broadphase.h"
#include "physics/bvh/tree_node.h"

#include <stdalign.h>

// A proxy is the box that stands for a body in the broad phase.
typedef struct Proxy {
  PackedBox box;
  PackedBox searched; // its box at the previous search; NO_BOX if it is new
} Proxy;

enum { PROXY_PRESENT = 4, PROXY_CHANGED = 8 }; // besides the flags of broadphase.h

// One worker's results and scratch memory.
typedef struct Searcher {
  alignas(64) BodyPairArray pairs;
  IntArray nodes, leaves;
  int64_t tests;
  bool out_of_memory;
} Searcher;

// A body in the order of sweep and prune.
typedef struct SweepEntry {
  float start; // of its box along the axis
  int body;
} SweepEntry;

struct BroadPhase {
  ARRAY(Proxy) proxies; // by body
  ARRAY(uint8_t) flags; // by body
  IntArray changed;     // the bodies with PROXY_CHANGED, including some that were removed
  Tree moving, fixed;   // Static bodies have their own tree, which moving bodies never degrade.

  // These are scratch memory, which is not copied.
  ARRAY(SweepEntry) sweep;
  ARRAY(Searcher) searchers;
  BodyPairArray unsorted;
};

typedef struct PairSearch {
  BroadPhase *broad;
  Pool *pool;
  PairFilter *wanted;
  const void *context;
} PairSearch;

// Each algorithm calls this once for every two overlapping boxes of which one or both have changed.
// It may do so for others too.
static inline void offer_pair(const PairSearch *search, Searcher *searcher, int a, int b) {
  const BroadPhase *broad = search->broad;
  if (broad->flags.items[a] & broad->flags.items[b] & PROXY_STATIC) return;
  if ((broad->flags.items[a] | broad->flags.items[b]) & PROXY_QUERY_ONLY) return;
  if (packed_overlap(broad->proxies.items[a].searched, broad->proxies.items[b].searched)) return;
  BodyPair pair = a < b ? (BodyPair){a, b} : (BodyPair){b, a};
  if (search->wanted(search->context, pair.a, pair.b) && !PUSH(searcher->pairs, pair))
    searcher->out_of_memory = true;
}

// When two changed bodies each find the other, only the lower one reports it.
static inline bool reports_pair(const BroadPhase *broad, int changed, int other) {
  return changed < other || !(broad->flags.items[other] & PROXY_CHANGED);
}

void search_by_brute_force(PairSearch *search);
void search_by_sweep(PairSearch *search);
void search_by_tree(PairSearch *search);

#endif
