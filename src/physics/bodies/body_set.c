// Copying and freeing the set of bodies, each of which holds a reference to its shape.
#include "physics/bodies/body_set.h"

static void for_each_shape(const BodySet *bodies, void (*visit)(const tp_shape *)) {
  for (int i = 0; i < bodies->count; i++)
    if (is_live(&bodies->items[i])) visit(&bodies->items[i].def.shape);
}

bool body_set_reserve_copy(BodySet *to, const BodySet *from) {
  return RESERVE(*to, from->count) && RESERVE(to->inputs, from->inputs.count) &&
         RESERVE(to->awake, from->awake.count) &&
         RESERVE(to->lasting_accelerations, from->lasting_accelerations.count);
}

void body_set_copy(BodySet *to, const BodySet *from) {
  for_each_shape(from, tp_retain_shape);
  for_each_shape(to, tp_release_shape);
  (void)COPY_ARRAY(*to, *from);
  (void)COPY_ARRAY(to->inputs, from->inputs);
  (void)COPY_ARRAY(to->awake, from->awake);
  (void)COPY_ARRAY(to->lasting_accelerations, from->lasting_accelerations);
  to->first_free = from->first_free;
  to->live_count = from->live_count;
  to->sleeping_potential = from->sleeping_potential;
}

size_t body_set_bytes(const BodySet *bodies) {
  return ARRAY_BYTES(*bodies) + ARRAY_BYTES(bodies->inputs) + ARRAY_BYTES(bodies->awake) +
         ARRAY_BYTES(bodies->lasting_accelerations);
}

void body_set_free(BodySet *bodies) {
  for_each_shape(bodies, tp_release_shape);
  FREE_ARRAY(*bodies);
  FREE_ARRAY(bodies->inputs);
  FREE_ARRAY(bodies->awake);
  FREE_ARRAY(bodies->lasting_accelerations);
}
