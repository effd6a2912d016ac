// Copying and freeing the soft bodies of a world.
#include "physics/soft_bodies/soft_set.h"

// New slots are free, so `to` is consistent even if the copy never follows.
bool soft_set_reserve_copy(SoftSet *to, const SoftSet *from) {
  if (!EXTEND_ZEROED(*to, from->count)) return false;
  for (int i = 0; i < from->count; i++)
    if (!reserve_soft_copy(&to->items[i], &from->items[i])) return false;
  return true;
}

void soft_set_copy(SoftSet *to, const SoftSet *from) {
  for (int i = from->count; i < to->count; i++) free_soft_body(&to->items[i]);
  for (int i = 0; i < from->count; i++) copy_soft_body(&to->items[i], &from->items[i]);
  to->count = from->count;
  to->live_count = from->live_count;
  to->grab = from->grab;
  if (from->last_generation > to->last_generation) to->last_generation = from->last_generation;
}

size_t soft_set_bytes(const SoftSet *softs) {
  size_t bytes = 0;
  for (int i = 0; i < softs->count; i++) bytes += soft_body_bytes(&softs->items[i]);
  return bytes;
}

void soft_set_free(SoftSet *softs) {
  for (int i = 0; i < softs->count; i++) free_soft_body(&softs->items[i]);
  FREE_ARRAY(*softs);
  free_soft_scratch(softs->scratch);
}
