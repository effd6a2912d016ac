// Sleep. An island whose bodies have all been slow for a while leaves the step's lists, and then
// costs nothing. Its bodies are chained in a ring, so that a touch on any one wakes them all. Their
// contacts keep their forces, and the island wakes in balance.
#include "physics/world/world.h"

#define MOST_SLEEP_SPEED 0.02f // m/s
#define SLEEP_SPEED_SHARE 0.2f // of inner, a second

enum { NO_RING = NONE };

// ---- Waking

static bool has_motion(const Body *body) {
  return body->target_steps != NONE || length_squared(body->velocity) > 0 ||
         length_squared(body->angular_velocity) > 0;
}

static void enter_awake_list(tp_world *world, int index) {
  Body *body = &world->bodies.items[index];
  if (!grew(world, PUSH(world->awake, index))) return;
  body->awake_index = world->awake.count - 1;
  body->rest_time = 0;
  world->bounds.items[index].strayed = world->bounds.items[index].turned = true;
  expect_motion(world, body);

  for (int entry = body->first_pair; entry != NONE;) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    activate_pair(world, entry_index(entry), true); // it may have been edited as it fell asleep
    for (int i = pair->first_contact; i != NONE && is_dynamic(body);
         i = world->contacts.items[i].next)
      link_contact(world, i);
    entry = pair->ends[entry_side(entry)].next;
  }
  for (int entry = body->first_joint; entry != NONE && is_dynamic(body);) {
    link_joint(world, entry_index(entry));
    entry = world->joints.items[entry_index(entry)].ends[entry_side(entry)].next;
  }
}

void wake_body(tp_world *world, int index) {
  Body *body = &world->bodies.items[index];
  body->rest_time = 0;
  if (is_awake(body) || (!is_dynamic(body) && !has_motion(body))) return;
  if (body->next == NO_RING) enter_awake_list(world, index);
  while (body->next != NO_RING) {
    enter_awake_list(world, index);
    world->ledger.sleeping_potential -= potential_energy(world, body);
    index = body->next;
    body->next = NO_RING;
    body = &world->bodies.items[index];
  }
}

void wake_neighbors(tp_world *world, int index) {
  const Body *body = &world->bodies.items[index];
  for (int entry = body->first_pair; entry != NONE;) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    if (pair->first_contact != NONE) wake_body(world, pair->ends[!entry_side(entry)].body);
    entry = pair->ends[entry_side(entry)].next;
  }
  for (int entry = body->first_joint; entry != NONE;) {
    const End *ends = world->joints.items[entry_index(entry)].ends;
    if (ends[!entry_side(entry)].body != NONE) wake_body(world, ends[!entry_side(entry)].body);
    entry = ends[entry_side(entry)].next;
  }
}

void wake_everything(tp_world *world) {
  for (int i = 0; i < world->bodies.count; i++)
    if (is_live(&world->bodies.items[i])) wake_body(world, i);
  world->ledger.sleeping_potential = 0;
}

tp_status tp_wake(tp_world *world, tp_body body_id) {
  tp_status status;
  if (!body_to_edit(world, body_id, &status)) return status;
  wake_body(world, (int)body_id.index);
  return edit_status(world);
}

// ---- Falling asleep

bool note_rest(const tp_world *world, Body *body) {
  if (!world->settings.sleep || !body->def.can_sleep) return false;
  float speed = glm_max(length(body->velocity), length(body->travel) * world->settings.rate) +
                length(body->angular_velocity) * body->extent.outer;
  // Nothing would stop a body that drifts freely or falls, however slowly.
  bool drifts = body->in_flight && ((body->def.damping == 0 && body->def.angular_damping == 0) ||
                                    length_squared(body->acceleration) > 0);
  float slow = drifts ? 0 : glm_min(MOST_SLEEP_SPEED, SLEEP_SPEED_SHARE * body->extent.inner);
  body->rest_time = speed <= slow ? body->rest_time + step_time(world) : 0;
  float needed =
      body->def.sleep_time == TP_AUTO ? world->settings.sleep_time : body->def.sleep_time;
  return body->rest_time > 0 && body->rest_time >= needed;
}

void leave_awake_list(tp_world *world, int index) {
  Body *body = &world->bodies.items[index];
  if (!is_awake(body)) return;
  int last = world->awake.items[--world->awake.count];
  world->awake.items[body->awake_index] = last;
  world->bodies.items[last].awake_index = body->awake_index;
  body->awake_index = body->island = NONE;
}

static void leave_the_graph(tp_world *world, const Body *body) {
  for (int entry = body->first_pair; entry != NONE;) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    for (int i = pair->first_contact; i != NONE && is_dynamic(body);
         i = world->contacts.items[i].next)
      remove_link(world, world->contacts.items[i].link);
    if (!is_awake(&world->bodies.items[pair->ends[!entry_side(entry)].body]))
      deactivate_pair(world, entry_index(entry));
    entry = pair->ends[entry_side(entry)].next;
  }
  for (int entry = body->first_joint; entry != NONE && is_dynamic(body);) {
    const Joint *joint = &world->joints.items[entry_index(entry)];
    remove_link(world, joint->link);
    entry = joint->ends[entry_side(entry)].next;
  }
}

void put_to_sleep(tp_world *world, int index, int ring) {
  Body *body = &world->bodies.items[index];
  leave_awake_list(world, index);
  leave_the_graph(world, body);
  body->velocity = body->angular_velocity = body->expected_travel = ZERO;
  body->expected_swing = 0;
  body->previous = body->pose;
  world->bounds.items[index].restless = false;
  if (!is_dynamic(body)) return;

  body->loaded = false;
  world->ledger.sleeping_potential += potential_energy(world, body);
  body->next = ring == NONE ? index : world->bodies.items[ring].next;
  if (ring != NONE) world->bodies.items[ring].next = index;
}

void sleep_rested_islands(tp_world *world) {
  bool any = false;
  for (int i = 0; i < world->islands.count; i++) any |= !world->islands.items[i].restless;
  for (int i = world->awake.count - 1; i >= 0 && any; i--) {
    int index = world->awake.items[i], number = world->island_of.items[index];
    if (number == NONE || world->islands.items[number].restless) continue;
    put_to_sleep(world, index, world->islands.items[number].sleeper);
    world->islands.items[number].sleeper = index;
  }
}

// ---- Being put to sleep

// After a teleport or a change of shape, a body still has the pairs and contacts of its old place.
static void drop_parted_pairs(tp_world *world, int index) {
  for (int entry = world->bodies.items[index].first_pair; entry != NONE;) {
    int pair = entry_index(entry);
    const End *ends = world->pairs.items[pair].ends;
    const Bounds *a = &world->bounds.items[ends[0].body], *b = &world->bounds.items[ends[1].body];
    entry = ends[entry_side(entry)].next;
    if (!aabbs_overlap(a->swept, b->swept)) replace_contacts(world, pair, NULL, 0);
    if (aabbs_overlap(a->fat, b->fat)) continue;
    remove_pair(world, pair);
    reoffer_pairs(world, index); // in case it is back before the broad phase has seen it leave
  }
}

// Adds a neighbour to the ring just after `index`, where tp_sleep() has yet to look. Returns true
// if it is a moving kinematic body instead.
static bool spread_sleep(tp_world *world, int index, int other) {
  if (other == NONE || !is_awake(&world->bodies.items[other])) return false;
  if (!is_dynamic(&world->bodies.items[other])) return true;
  put_to_sleep(world, other, index);
  return false;
}

tp_status tp_sleep(tp_world *world, tp_body body_id) {
  tp_status status;
  const Body *body = body_to_edit(world, body_id, &status);
  if (!body) return status;
  if (!is_dynamic(body)) return TP_NOT_DYNAMIC;
  if (!is_awake(body)) return TP_OK;

  int first = (int)body_id.index, index = first;
  bool towed = false;
  put_to_sleep(world, first, NONE);
  do {
    body = &world->bodies.items[index];
    drop_parted_pairs(world, index);
    for (int entry = body->first_pair; entry != NONE;) {
      const Pair *pair = &world->pairs.items[entry_index(entry)];
      if (pair->first_contact != NONE)
        spread_sleep(world, index, pair->ends[!entry_side(entry)].body);
      entry = pair->ends[entry_side(entry)].next;
    }
    for (int entry = body->first_joint; entry != NONE;) {
      const End *ends = world->joints.items[entry_index(entry)].ends;
      towed |= spread_sleep(world, index, ends[!entry_side(entry)].body);
      entry = ends[entry_side(entry)].next;
    }
    index = body->next;
  } while (index != first);
  if (towed) wake_body(world, first); // a moving contact would do so by itself, but not a joint
  return edit_status(world);
}
