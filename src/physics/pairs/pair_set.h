// A pair is two bodies that may collide and whose fat boxes overlap. It holds their contacts, and
// it is active while either body is awake.
#ifndef PAIRS_PAIR_SET_H
#define PAIRS_PAIR_SET_H

#include "physics/broadphase/broadphase.h"
#include "physics/collision/narrowphase.h"
#include "physics/graph/graph.h"

typedef struct Pair {
  EdgeNode ends[2]; // the first body is NONE in a free slot
  PairCache cache;
  int first_contact;        // in the ContactSet, or NONE
  signed active_index : 31; // in PairSet.active, or NONE. Free: the next free slot
  bool touching : 1;        // what the latest event about it said
} Pair;

// An item of the narrow phase's work list. It is small, so that skipping a pair costs little.
typedef struct ActivePair {
  int a, b;
  int first_contact; // a copy of the pair's
  signed pair : 31;
  bool stale : 1; // its manifolds cannot be reused, because it is new or a body was edited
} ActivePair;

typedef struct PairSet {
  ARRAY(Pair);
  ARRAY(ActivePair) active;
  IntArray refiltered; // the bodies that have Bounds.refiltered set
  int first_free, live_count;
  int64_t bounds_tests; // the number of box tests that the latest search made
  BodyPairArray found;  // scratch: the new pairs that the latest search found
} PairSet;

// These serve world/copy.c and tp_destroy_world().
bool pair_set_reserve_copy(PairSet *to, const PairSet *from);
void pair_set_copy(PairSet *to, const PairSet *from);
size_t pair_set_bytes(const PairSet *pairs);
void pair_set_free(PairSet *pairs);

// Returns the entry that follows `entry` in a body's list of pairs.
static inline int next_pair_entry(const PairSet *pairs, int entry) {
  return pairs->items[entry_index(entry)].ends[entry_side(entry)].next;
}

// Returns the other body of the pair.
static inline int paired_body(const PairSet *pairs, int entry) {
  return pairs->items[entry_index(entry)].ends[!entry_side(entry)].body;
}

// ---- filter.c

// Tests the bodies' groups, and the joints between them.
bool filters_agree(const BodySet *bodies, const JointSet *joints, int a, int b);
// Also requires that one is dynamic, and that neither is a sensor.
bool may_collide(const BodySet *bodies, const JointSet *joints, int a, int b);
// Asks the user's callback, if there is one. Only the stepping thread may call this.
bool user_accepts(const StepContext *context, const BodySet *bodies, int a, int b);
int pair_between(const BodySet *bodies, const PairSet *pairs, int a, int b); // or NONE

#endif
