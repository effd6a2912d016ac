// Adding and removing pairs, keeping the list of active ones, and changing a pair's contacts.
#include "physics/pairs/pairs.h"

static EdgeNode *pair_node(void *pairs, int entry) {
  return &((Pair *)pairs)[entry_index(entry)].ends[entry_side(entry)];
}

void add_pair(const StepContext *context, BodySet *bodies, PairSet *pairs, int a, int b) {
  int index = pairs->first_free;
  if (index == NONE) {
    if (!check_alloc(context, PUSH(*pairs, (Pair){.active_index = NONE}))) return;
    index = pairs->count - 1;
  }
  pairs->first_free = pairs->items[index].active_index;
  pairs->items[index] =
      (Pair){.ends = {{.body = a}, {.body = b}}, .first_contact = NONE, .active_index = NONE};
  pairs->live_count++;
  insert_node(pairs->items, pair_node, 2 * index, &bodies->items[a].first_pair);
  insert_node(pairs->items, pair_node, 2 * index + 1, &bodies->items[b].first_pair);
  activate_pair(context, pairs, index);
}

void remove_pair(const StepContext *context, BodySet *bodies, PairSet *pairs,
                 ConstraintGraph *graph, ContactEvents *events, int index) {
  replace_contacts(context, bodies, pairs, graph, events, index, NULL, 0);
  deactivate_pair(pairs, index);
  Pair *pair = &pairs->items[index];
  for (int side = 0; side < 2; side++)
    remove_node(pairs->items, pair_node, 2 * index + side,
                &bodies->items[pair->ends[side].body].first_pair);
  pair->ends[0].body = NONE;
  pair->active_index = pairs->first_free;
  pairs->first_free = index;
  pairs->live_count--;
}

void activate_pair(const StepContext *context, PairSet *pairs, int index) {
  Pair *pair = &pairs->items[index];
  if (pair->active_index == NONE) {
    ActivePair active = {pair->ends[0].body, pair->ends[1].body, pair->first_contact, index, true};
    if (!check_alloc(context, PUSH(pairs->active, active))) return;
    pair->active_index = pairs->active.count - 1;
  }
  pairs->active.items[pair->active_index].stale = true;
}

// The last active pair takes the place of the one that leaves the list.
void deactivate_pair(PairSet *pairs, int index) {
  int place = pairs->items[index].active_index;
  if (place == NONE) return;
  ActivePair last = pairs->active.items[--pairs->active.count];
  pairs->active.items[place] = last;
  pairs->items[last.pair].active_index = place;
  pairs->items[index].active_index = NONE;
}

// The slots of the old contacts are reused first, so that the contacts keep their colours.
void replace_contacts(const StepContext *context, BodySet *bodies, PairSet *pairs,
                      ConstraintGraph *graph, ContactEvents *events, int index,
                      const Contact *contacts, int count) {
  Pair *pair = &pairs->items[index];
  if (count == 0) set_touching(context, bodies, &graph->contacts, pair, events, false);
  int slot = pair->first_contact, previous = NONE;
  for (int i = 0; i < count; i++) {
    if (slot == NONE) slot = add_contact(context, bodies, graph, index, pair->ends);
    if (slot == NONE) return;
    *(previous == NONE ? &pair->first_contact : &graph->contacts.items[previous].next) = slot;
    overwrite_contact(graph, slot, &contacts[i]);
    add_contact_edge(context, bodies, graph, slot, pair->ends);
    previous = slot;
    slot = graph->contacts.items[slot].next;
  }
  *(previous == NONE ? &pair->first_contact : &graph->contacts.items[previous].next) = NONE;
  if (pair->active_index != NONE)
    pairs->active.items[pair->active_index].first_contact = pair->first_contact;
  while (slot != NONE) {
    int next = graph->contacts.items[slot].next;
    remove_contact(bodies, graph, slot, pair->ends);
    slot = next;
  }
}
