// What the queries share. In each of them, the AABB tree finds the bodies that may be hit, the
// caller's filter rejects some, and the rest are tested against their exact shapes.
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "physics/world/world.h"

// Takes the result of checking a query's own arguments, and keeps any error for tp_query_error().
// Returns whether the query may run.
bool begin_query(const tp_world *world, const tp_filter *filter, tp_status arguments);
// These check a query's arguments, and normalise the rotation.
tp_status prepare_pose(tp_pose *pose);
tp_status prepare_shape(const tp_shape *shape, tp_pose *pose);

// Returns the body in a slot, or NULL if the filter rejects it.
const Body *accepted_body(const tp_world *world, const tp_filter *filter, int index);

// Counts what a query finds, and keeps the first `capacity` by `order` in the caller's array.
typedef struct ResultHeap {
  void *items;
  size_t item_size;
  int capacity, count;
  int (*order)(const void *first, const void *second);
} ResultHeap;

ResultHeap hit_heap(tp_hit *hits, int capacity);     // from near to far
ResultHeap body_heap(tp_body *bodies, int capacity); // by index
void result_heap_add(ResultHeap *heap, const void *item);
int result_heap_finish(ResultHeap *heap); // sorts what was kept, and returns the count

// Of two hits at one distance, the body with the lower index comes first. That makes the answer
// independent of the shape of the tree.
static inline bool hit_is_before(const tp_hit *a, const tp_hit *b) {
  return a->distance != b->distance ? a->distance < b->distance : a->body.index < b->body.index;
}

#endif
