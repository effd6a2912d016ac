// Linking a world's forces into a list for each body, and copying and freeing them.
#include "physics/forces/force_set.h"

#include <limits.h>

static bool is_same_body(tp_body a, tp_body b) {
  return a.generation == b.generation && (a.index == b.index || !a.generation);
}

// A fluid rests on the highest water below it that acts on all the same bodies.
static float floor_of(const ForceSet *forces, const Force *fluid) {
  float top = fluid->def.type == TP_AIR ? INFINITY : fluid->def.level, floor = -INFINITY;
  for (const Force *other = forces->items; other < forces->items + forces->count; other++)
    if (other->generation && other->def.type == TP_WATER && other->def.level < top &&
        (!other->def.body.generation || is_same_body(other->def.body, fluid->def.body)))
      floor = glm_max(floor, other->def.level);
  return floor;
}

static void link_shared_forces(ForceSet *forces) {
  int columns = 0;
  bool columns_changed = false;
  forces->first_shared = NONE;
  for (int slot = forces->count - 1; slot >= 0; slot--) {
    Force *force = &forces->items[slot];
    int column = force->generation && !force->def.body.generation ? columns++ : NONE;
    columns_changed |= column != force->column;
    force->column = column;
    if (column == NONE) continue;
    force->next = forces->first_shared;
    forces->first_shared = slot;
  }
  if (columns_changed) forces->records.count = 0;
  forces->shared_count = columns;
}

void link_forces(ForceSet *forces) {
  link_shared_forces(forces);
  for (int i = 0; i < forces->states.count; i++) forces->states.items[i].has_own_force = false;
  forces->live_count = 0;
  forces->has_gravitation = forces->has_user_force = false;
  for (int slot = forces->count - 1; slot >= 0; slot--) {
    Force *force = &forces->items[slot];
    if (!force->generation) continue;
    forces->live_count++;
    forces->has_gravitation |= force->def.type == TP_GRAVITATION;
    forces->has_user_force |= force->def.type == TP_USER_FORCE;
    if (is_fluid(force)) force->floor = floor_of(forces, force);
    if (!force->def.body.generation) continue;
    BodyForceState *state = &forces->states.items[force->def.body.index];
    force->next = first_force(forces, (int)force->def.body.index);
    state->own_force = slot;
    state->has_own_force = true;
  }
}

bool make_body_states(ForceSet *forces, int slots) {
  int64_t records = (int64_t)slots * forces->shared_count;
  return records <= INT_MAX && EXTEND_ZEROED(forces->states, slots) &&
         EXTEND_ZEROED(forces->records, (int)records);
}

bool force_set_reserve_copy(ForceSet *to, const ForceSet *from) {
  return RESERVE(*to, from->count) && RESERVE(to->states, from->states.count) &&
         RESERVE(to->records, from->records.count);
}

void force_set_copy(ForceSet *to, const ForceSet *from) {
  (void)COPY_ARRAY(*to, *from);
  (void)COPY_ARRAY(to->states, from->states);
  (void)COPY_ARRAY(to->records, from->records);
  to->live_count = from->live_count;
  to->first_shared = from->first_shared;
  to->shared_count = from->shared_count;
  to->has_gravitation = from->has_gravitation;
  to->has_user_force = from->has_user_force;
  // This never goes back, so that a handle which a restore makes stale is not given out again.
  if (from->last_generation > to->last_generation) to->last_generation = from->last_generation;
}

size_t force_set_bytes(const ForceSet *forces) {
  return ARRAY_BYTES(*forces) + ARRAY_BYTES(forces->states) + ARRAY_BYTES(forces->records);
}

void force_set_free(ForceSet *forces) {
  FREE_ARRAY(*forces);
  FREE_ARRAY(forces->states);
  FREE_ARRAY(forces->records);
  FREE_ARRAY(forces->disturbed);
  FREE_ARRAY(forces->gravity.orbits);
  gravity_tree_free(&forces->gravity.tree);
}
