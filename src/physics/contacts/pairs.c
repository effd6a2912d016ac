// The pairs stage, and the life of a pair.
//
// The broad phase offers two bodies once, when their fat boxes begin to overlap. If they may
// collide they are a pair until those boxes part. A pair is active while either of its bodies is
// awake.
#include "physics/world/plugins/plugins.h"
#include "physics/world/world.h"

static bool are_kept_apart_by_a_joint(const tp_world *world, int a, int b) {
  const Body *bodies = world->bodies.items;
  int fewer = bodies[a].joint_count < bodies[b].joint_count ? a : b;
  for (int entry = bodies[fewer].first_joint; entry != NONE;) {
    const Joint *joint = &world->joints.items[entry_index(entry)];
    if (!joint->def.collide && joint->ends[!entry_side(entry)].body == a + b - fewer) return true;
    entry = joint->ends[entry_side(entry)].next;
  }
  return false;
}

bool may_collide(const tp_world *world, int a, int b) {
  const Body *first = &world->bodies.items[a], *second = &world->bodies.items[b];
  return (is_dynamic(first) || is_dynamic(second)) && first->def.group & second->def.mask &&
         second->def.group & first->def.mask && !are_kept_apart_by_a_joint(world, a, b);
}

bool user_accepts(const tp_world *world, int a, int b) {
  const tp_callbacks *user = &world->callbacks;
  return !user->should_collide ||
         user->should_collide(user->context, body_handle(world, a < b ? a : b),
                              body_handle(world, a < b ? b : a));
}

// Either body's list may be very long, so the two are searched in turns until the shorter ends.
int pair_between(const tp_world *world, int a, int b) {
  int entry = world->bodies.items[a].first_pair, waiting = world->bodies.items[b].first_pair;
  while (entry != NONE) {
    const End *ends = world->pairs.items[entry_index(entry)].ends;
    if (ends[0].body + ends[1].body == a + b) return entry_index(entry);
    int next = ends[entry_side(entry)].next;
    entry = waiting;
    waiting = next;
  }
  return NONE;
}

static bool is_wanted(const void *context, int a, int b) {
  const tp_world *world = context;
  if (!may_collide(world, a, b)) return false;
  bool may_be_known = world->reoffered.count > 0 &&
                      (world->bounds.items[a].reoffered || world->bounds.items[b].reoffered);
  return !may_be_known || pair_between(world, a, b) == NONE;
}

static void add_pair(tp_world *world, int a, int b) {
  int index = world->ledger.free_pair;
  if (index == NONE) {
    if (!grew(world, PUSH(world->pairs, (Pair){.active_index = NONE}))) return;
    index = world->pairs.count - 1;
  }
  world->ledger.free_pair = world->pairs.items[index].active_index;
  world->pairs.items[index] =
      (Pair){.ends = {{.body = a}, {.body = b}}, .first_contact = NONE, .active_index = NONE};
  world->ledger.stats.pairs++;
  attach_pair(world, index);
  activate_pair(world, index, true);
}

static void ask_broad_phase(tp_world *world) {
  if (!grew(world,
            broadphase_find_pairs(world->broad, world->settings.broadphase, world->pool, is_wanted,
                                  world, &world->new_pairs, &world->ledger.stats.bounds_tests)))
    return;
  for (int i = 0; i < world->reoffered.count; i++)
    world->bounds.items[world->reoffered.items[i]].reoffered = false;
  world->reoffered.count = 0;
}

void find_pairs(tp_world *world) {
  if (world->settings.broadphase != TP_PLUGIN_BROADPHASE || !plugin_finds_pairs(world))
    ask_broad_phase(world);
  if (world->out_of_memory) return;

  for (int i = 0; i < world->new_pairs.count; i++) {
    BodyPair pair = world->new_pairs.items[i];
    if (i + AHEAD < world->new_pairs.count) {
      prefetch(&world->bodies.items[world->new_pairs.items[i + AHEAD].a].first_pair, 1);
      prefetch(&world->bodies.items[world->new_pairs.items[i + AHEAD].b].first_pair, 1);
    }
    if (user_accepts(world, pair.a, pair.b)) add_pair(world, pair.a, pair.b);
  }
}

void remove_pair(tp_world *world, int index) {
  replace_contacts(world, index, NULL, 0);
  deactivate_pair(world, index);
  detach_pair(world, index);
  Pair *pair = &world->pairs.items[index];
  pair->ends[0].body = NONE;
  pair->active_index = world->ledger.free_pair;
  world->ledger.free_pair = index;
  world->ledger.stats.pairs--;
}

void forget_pairs(tp_world *world, int body) {
  const int *first = &world->bodies.items[body].first_pair;
  while (*first != NONE) remove_pair(world, entry_index(*first));
}

void reoffer_pairs(tp_world *world, int body) {
  if (world->bounds.items[body].reoffered || !grew(world, PUSH(world->reoffered, body))) return;
  world->bounds.items[body].reoffered = true;
  broadphase_refresh(world->broad, body);
}

void activate_pair(tp_world *world, int index, bool stale) {
  Pair *pair = &world->pairs.items[index];
  if (pair->active_index == NONE) {
    ActivePair active = {pair->ends[0].body, pair->ends[1].body, pair->first_contact, index, false};
    if (!grew(world, PUSH(world->active_pairs, active))) return;
    pair->active_index = world->active_pairs.count - 1;
  }
  world->active_pairs.items[pair->active_index].stale |= stale;
}

void deactivate_pair(tp_world *world, int index) {
  int place = world->pairs.items[index].active_index;
  if (place == NONE) return;
  ActivePair last = world->active_pairs.items[--world->active_pairs.count];
  world->active_pairs.items[place] = last;
  world->pairs.items[last.pair].active_index = place;
  world->pairs.items[index].active_index = NONE;
}

// ---- A pair's contacts

static int add_contact(tp_world *world, int pair) {
  int index = world->ledger.free_contact;
  if (index == NONE) {
    if (!grew(world, PUSH(world->contacts, (Contact){.next = NONE}))) return NONE;
    index = world->contacts.count - 1;
  }
  Contact *contact = &world->contacts.items[index];
  const End *ends = world->pairs.items[pair].ends;
  world->ledger.free_contact = contact->next;
  contact->pair = pair;
  contact->next = contact->link = NONE;
  contact->color = (uint8_t)take_color(world, ends[0].body, ends[1].body);
  return index;
}

static void remove_contact(tp_world *world, int index) {
  Contact *contact = &world->contacts.items[index];
  const End *ends = world->pairs.items[contact->pair].ends;
  remove_link(world, contact->link);
  return_color(world, ends[0].body, ends[1].body, contact->color);
  contact->pair = NONE;
  contact->next = world->ledger.free_contact;
  world->ledger.free_contact = index;
}

void overwrite_contact(tp_world *world, int index, const Contact *fresh) {
  Contact *contact = &world->contacts.items[index];
  Contact old = *contact;
  *contact = *fresh;
  contact->pair = old.pair;
  contact->next = old.next;
  contact->link = old.link;
  contact->size = old.size;
  contact->color = old.color;
  if (old.link != NONE) describe_contact(&world->links.items[old.link], contact);
}

// Old contacts are reused as far as they go, and so keep their colours.
void replace_contacts(tp_world *world, int pair, const Contact *contacts, int count) {
  if (count == 0) tell_touch(world, pair, false);
  int *first = &world->pairs.items[pair].first_contact, index = *first, previous = NONE;
  for (int i = 0; i < count; i++) {
    if (index == NONE && (index = add_contact(world, pair)) == NONE) return;
    *(previous == NONE ? first : &world->contacts.items[previous].next) = index;
    overwrite_contact(world, index, &contacts[i]);
    link_contact(world, index);
    previous = index;
    index = world->contacts.items[index].next;
  }
  *(previous == NONE ? first : &world->contacts.items[previous].next) = NONE;
  int active = world->pairs.items[pair].active_index;
  if (active != NONE) world->active_pairs.items[active].first_contact = *first;
  while (index != NONE) {
    int next = world->contacts.items[index].next;
    remove_contact(world, index);
    index = next;
  }
}
