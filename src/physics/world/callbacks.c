// The user's callbacks: keeping them from changing the world, and asking `should_collide` again
// when it has changed.
#include "physics/topple_bodies.h"
#include "physics/world/world.h"

// ---- Locking. A query has only a const pointer, but no world is itself a const object.

void lock_world(const tp_world *world) { atomic_fetch_add(&((tp_world *)world)->locks, 1); }
void unlock_world(const tp_world *world) { atomic_fetch_sub(&((tp_world *)world)->locks, 1); }

tp_status check_unlocked(const tp_world *world) {
  return !world ? TP_NULL_ARGUMENT : atomic_load(&world->locks) > 0 ? TP_IN_CALLBACK : TP_OK;
}

tp_status check_editable(const tp_world *world) {
  return world && mid_step(&world->context) ? TP_MID_STEP : check_unlocked(world);
}

// ---- The collision filter

void tp_set_callbacks(tp_world *world, const tp_callbacks *callbacks) {
  if (!world) return;
  world->context.callbacks = callbacks ? *callbacks : (tp_callbacks){0};
  // The same function may now give other answers.
  if (world->context.callbacks.should_collide) world->pair_filter.is_stale = true;
}

static void remove_if_refused(tp_world *world, int index) {
  const Pair *pair = &world->pairs.items[index];
  int a = pair->ends[0].body, b = pair->ends[1].body;
  if (user_accepts(&world->context, &world->bodies, a, b)) return;
  if (pair->first_contact != NONE) {
    wake(world, a);
    wake(world, b);
  }
  remove_pair(&world->context, &world->bodies, &world->pairs, &world->graph, &world->events, index);
}

// A pair that was refused is stored nowhere, so the broad phase has to find it again.
static void find_refused_pairs(tp_world *world, int body) {
  refilter_pairs(&world->context, world->broad, &world->bounds, &world->pairs, body);
}

void apply_changed_filter(tp_world *world) {
  const tp_callbacks *user = &world->context.callbacks;
  PairFilterState *used = &world->pair_filter;
  if (!used->is_stale && used->should_collide == user->should_collide &&
      (!user->should_collide || used->context == user->context))
    return;
  bool may_have_refused = used->should_collide || used->is_stale;
  *used = (PairFilterState){user->should_collide, user->context, false};
  for (int i = 0; i < world->pairs.count; i++)
    if (world->pairs.items[i].ends[0].body != NONE) remove_if_refused(world, i);
  for (int i = 0; may_have_refused && i < world->bodies.count; i++)
    if (is_live(&world->bodies.items[i])) find_refused_pairs(world, i);
}

tp_status tp_refilter_body(tp_world *world, tp_body body_id) {
  tp_status status;
  const Body *body = body_to_edit(world, body_id, &status);
  if (!body) return status;
  lock_world(world);
  for (int entry = body->first_pair; entry != NONE;) {
    int pair = entry_index(entry);
    entry = next_pair_entry(&world->pairs, entry);
    remove_if_refused(world, pair);
  }
  unlock_world(world);
  find_refused_pairs(world, (int)body_id.index);
  return edit_status(world);
}
