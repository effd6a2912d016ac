// The list of moved bodies. The poses stage lists those that were awake. A teleport or a restore
// can also move one that is static or asleep, so each marks the body for the next step to list.
#include "physics/world/world.h"

static uint64_t bit_of(uint32_t slot) { return (uint64_t)1 << slot % 64; }

bool mark_displaced(tp_world *world, int index) {
  if (!EXTEND_ZEROED(world->displaced, index / 64 + 1)) return false;
  world->displaced.items[index / 64] |= bit_of((uint32_t)index);
  return true;
}

void list_displaced_bodies(tp_world *world) {
  HandleArray *moved = &world->moves.moved;
  uint64_t *words = world->displaced.items;
  uint32_t word_count = (uint32_t)world->displaced.count;
  for (int i = 0; word_count > 0 && i < moved->count; i++) {
    uint32_t listed = moved->items[i].index;
    if (listed / 64 < word_count) words[listed / 64] &= ~bit_of(listed);
  }
  for (uint32_t word = 0; word < word_count; word++)
    for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
      tp_body body = tp_body_at(world, 64 * (int)word + __builtin_ctzll(bits));
      if (body.generation) check_alloc(&world->context, PUSH(*moved, body));
    }
  world->displaced.count = 0;
}

static const tp_body *read_handles(const HandleArray *handles, int *count) {
  if (count) *count = handles ? handles->count : 0;
  return handles ? handles->items : NULL;
}

const tp_body *tp_moved_bodies(const tp_world *world, int *count) {
  return read_handles(world ? &world->moves.moved : NULL, count);
}

const tp_body *tp_retired_bodies(const tp_world *world, int *count) {
  return read_handles(world ? &world->moves.out_of_bounds : NULL, count);
}
