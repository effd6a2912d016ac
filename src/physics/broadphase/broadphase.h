// The broad phase: from one fat AABB for each body to the pairs whose boxes overlap.
//
// Bodies are identified by their index. Only a pair with a box that has changed can be new, so a
// box that stays as it is costs nothing. Every algorithm reports the same pairs in the same order.
#ifndef BROADPHASE_BROADPHASE_H
#define BROADPHASE_BROADPHASE_H

#include "physics/base/pool.h"
#include "physics/bvh/tree.h"

typedef struct BroadPhase BroadPhase;

typedef struct BodyPair {
  int a, b; // a < b
} BodyPair;

typedef ARRAY(BodyPair) BodyPairArray;

enum {
  PROXY_STATIC = 1,     // it pairs with no other static body
  PROXY_QUERY_ONLY = 2, // it pairs with nothing, and is there only for queries
};

// Those that return a bool are false when memory runs out.
BroadPhase *broadphase_create(void);
void broadphase_destroy(BroadPhase *broad);
bool broadphase_copy(BroadPhase *to, const BroadPhase *from);
size_t broadphase_bytes(const BroadPhase *broad);

// Adding and moving both mark the box as changed, and queries see the change at once.
bool broadphase_add(BroadPhase *broad, int body, tp_aabb box, unsigned traits); // PROXY_ bits
void broadphase_move(BroadPhase *broad, int body, tp_aabb box);
// A quicker move, for many bodies at once. Queries use the old box until the next search for pairs.
void broadphase_move_deferred(BroadPhase *broad, int body, tp_aabb box);
void broadphase_remove(BroadPhase *broad, int body);
// Treats the body as just added, so that its rejected or removed pairs are reported again.
void broadphase_refresh(BroadPhase *broad, int body);

// Returns false for a pair that is already known or may not collide. Any worker may call it.
typedef bool PairFilter(const void *context, int a, int b);

// Fills `pairs`, sorted by a and then b, with the wanted pairs that are not both static and whose
// boxes overlap now but did not at the previous call. `tests` is set to the number of box-box
// tests.
bool broadphase_find_pairs(BroadPhase *broad, tp_broadphase algorithm, Pool *pool,
                           PairFilter *wanted, const void *context, BodyPairArray *pairs,
                           int64_t *tests);

// Visits each body whose box overlaps `box`, until the visitor returns false.
typedef bool BodyVisitor(void *context, int body);
void broadphase_query(const BroadPhase *broad, tp_aabb box, BodyVisitor *visit, void *context);
// As tree_cull(), tree_cast() and tree_walk(), over the static and the moving bodies.
void broadphase_cull(const BroadPhase *broad, const HalfSpace *spaces, int count,
                     BodyVisitor *visit, void *context);
void broadphase_cast(const BroadPhase *broad, const BoxCast *cast, BodyVisitor *visit,
                     void *context);
void broadphase_walk(const BroadPhase *broad, NodeVisitor *visit, void *context);

#endif
