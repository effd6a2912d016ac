// All the bodies of a world, and the list of those that are awake.
#ifndef BODIES_BODY_SET_H
#define BODIES_BODY_SET_H

#include "physics/base/step_context.h"
#include "physics/bodies/body.h"

typedef ARRAY(tp_body) HandleArray;

typedef struct BodySet {
  ARRAY(Body);             // by slot. A slot keeps its index for as long as it holds a body
  ARRAY(BodyInput) inputs; // by slot
  // By slot: what the lasting forces are predicted to do in this step. It is empty without them.
  ARRAY(vec3s) lasting_accelerations;
  IntArray awake; // the dynamic bodies that are awake, and the kinematic ones that move
  int first_free, live_count;
  double sleeping_potential; // J: a running sum, so that totals need not visit sleeping bodies
} BodySet;

// These serve world/copy.c and tp_destroy_world().
bool body_set_reserve_copy(BodySet *to, const BodySet *from);
void body_set_copy(BodySet *to, const BodySet *from);
size_t body_set_bytes(const BodySet *bodies);
void body_set_free(BodySet *bodies);

// Returns a zeroed handle for NONE.
static inline tp_body body_handle(const BodySet *bodies, int index) {
  return index == NONE ? (tp_body){0} : (tp_body){(uint32_t)index, bodies->items[index].generation};
}

// Returns NULL if the handle names no body.
static inline Body *find_body(const BodySet *bodies, tp_body handle) {
  if (handle.index >= (uint32_t)bodies->count) return NULL;
  Body *body = &bodies->items[handle.index];
  return is_live(body) && body->generation == handle.generation ? body : NULL;
}

static inline int index_of(const BodySet *bodies, const Body *body) {
  return (int)(body - bodies->items);
}

static inline BodyInput *input_of(const BodySet *bodies, const Body *body) {
  return &bodies->inputs.items[index_of(bodies, body)];
}

// Returns body i of the awake list, for a loop that reads the first `bytes` of each body and
// perhaps its shape. It prefetches the same parts of a later body.
static inline Body *visit_awake(const BodySet *bodies, int i, size_t bytes, bool with_shape) {
  if (i + PREFETCH_DISTANCE < bodies->awake.count) {
    const Body *later = &bodies->items[bodies->awake.items[i + PREFETCH_DISTANCE]];
    prefetch(later, bytes);
    if (with_shape) prefetch(&later->def, 1);
  }
  return &bodies->items[bodies->awake.items[i]];
}

#endif
