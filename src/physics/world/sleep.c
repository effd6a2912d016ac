// Waking bodies and putting them to sleep from outside a step.
#include "physics/world/world.h"

// ---- Waking

void wake(tp_world *world, int index) {
  wake_body(&world->context, &world->bodies, &world->bounds, &world->pairs, &world->graph, index);
}

void wake_neighbors(tp_world *world, int index) {
  const Body *body = &world->bodies.items[index];
  const PairSet *pairs = &world->pairs;
  const JointSet *joints = &world->graph.joints;
  for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(pairs, entry))
    if (pairs->items[entry_index(entry)].first_contact != NONE)
      wake(world, paired_body(pairs, entry));
  for (int entry = body->first_joint; entry != NONE; entry = next_joint_entry(joints, entry))
    if (joined_body(joints, entry) != NONE) wake(world, joined_body(joints, entry));
}

void wake_for_edit(tp_world *world, int index) {
  world->roles.edited = true;
  wake(world, index);
  wake_neighbors(world, index);
  for (int entry = world->bodies.items[index].first_pair; entry != NONE;
       entry = next_pair_entry(&world->pairs, entry))
    activate_pair(&world->context, &world->pairs, entry_index(entry));
}

void wake_everything(tp_world *world) {
  for (int i = 0; i < world->bodies.count; i++)
    if (is_live(&world->bodies.items[i])) wake(world, i);
  world->bodies.sleeping_potential = 0;
  for (int i = 0; i < world->softs.count; i++) wake_soft_body(&world->softs.items[i]);
}

tp_status tp_wake(tp_world *world, tp_body body_id) {
  tp_status status;
  if (!body_to_edit(world, body_id, &status)) return status;
  wake(world, (int)body_id.index);
  return edit_status(world);
}

// ---- Putting to sleep

// After a teleport or a change of shape, a body still has the pairs and contacts of its old place.
static void remove_separated_pairs(tp_world *world, int index) {
  const StepContext *context = &world->context;
  PairSet *pairs = &world->pairs;
  for (int entry = world->bodies.items[index].first_pair; entry != NONE;) {
    int pair = entry_index(entry);
    const Bounds *a = &world->bounds.items[index];
    const Bounds *b = &world->bounds.items[paired_body(pairs, entry)];
    entry = next_pair_entry(pairs, entry);
    if (!aabbs_overlap(a->swept, b->swept))
      replace_contacts(context, &world->bodies, pairs, &world->graph, &world->events, pair, NULL,
                       0);
    if (aabbs_overlap(a->fat, b->fat)) continue;
    remove_pair(context, &world->bodies, pairs, &world->graph, &world->events, pair);
    // The body may be moved back before the broad phase has seen it leave.
    refilter_pairs(context, world->broad, &world->bounds, pairs, index);
  }
}

// Puts a body to sleep in the ring just after `ring`, where tp_sleep() has yet to look. If it is a
// moving kinematic body, this leaves it awake and returns true.
static bool spread_sleep(tp_world *world, int ring, int body) {
  if (body == NONE || !is_awake(&world->bodies.items[body])) return false;
  if (!is_dynamic(&world->bodies.items[body])) return true;
  put_to_sleep(&world->context, &world->bodies, &world->bounds, &world->pairs, &world->graph, body,
               ring);
  return false;
}

tp_status tp_sleep(tp_world *world, tp_body body_id) {
  tp_status status;
  const Body *body = body_to_edit(world, body_id, &status);
  if (!body) return status;
  if (is_disabled(world, (int)body_id.index)) return TP_DISABLED;
  if (!is_dynamic(body)) return TP_NOT_DYNAMIC;
  if (!is_awake(body)) return TP_OK;

  const PairSet *pairs = &world->pairs;
  const JointSet *joints = &world->graph.joints;
  int first = (int)body_id.index, index = first;
  bool joined_to_kinematic = false;
  spread_sleep(world, NONE, first);
  do {
    body = &world->bodies.items[index];
    remove_separated_pairs(world, index);
    for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(pairs, entry))
      if (pairs->items[entry_index(entry)].first_contact != NONE)
        spread_sleep(world, index, paired_body(pairs, entry));
    for (int entry = body->first_joint; entry != NONE; entry = next_joint_entry(joints, entry))
      joined_to_kinematic |= spread_sleep(world, index, joined_body(joints, entry));
    index = body->next;
  } while (index != first);
  // The next step wakes a body that touches a moving kinematic body, but not one joined to it.
  if (joined_to_kinematic) wake(world, first);
  return edit_status(world);
}
