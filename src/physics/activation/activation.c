// Waking a body, and putting it to sleep.
//
// A sleeping body is in none of the step's lists, so it costs no time. Bodies that fall asleep
// together are linked in a ring, so that touching one of them wakes them all. Their contacts keep
// their forces, so the bodies are still in equilibrium when they wake.
#include "physics/activation/activation.h"
#include "physics/bodies/forces.h"
#include "physics/pairs/pairs.h"

static bool has_motion(const Body *body) {
  return body->target_steps != NONE || length_squared(body->velocity) > 0 ||
         length_squared(body->angular_velocity) > 0;
}

static void enter_lists(const StepContext *context, BodySet *bodies, BoundsSet *bounds,
                        PairSet *pairs, ConstraintGraph *graph, int index) {
  Body *body = &bodies->items[index];
  if (!check_alloc(context, PUSH(bodies->awake, index))) return;
  body->awake_index = bodies->awake.count - 1;
  body->rest_time = 0;
  bounds->items[index].moved = bounds->items[index].rotated = true;
  predict_motion(context, bodies, body);

  for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(pairs, entry)) {
    const Pair *pair = &pairs->items[entry_index(entry)];
    activate_pair(context, pairs, entry_index(entry));
    if (!is_dynamic(body)) continue;
    for (int i = pair->first_contact; i != NONE; i = graph->contacts.items[i].next)
      add_contact_edge(context, bodies, graph, i, pair->ends);
  }
  if (!is_dynamic(body)) return;
  for (int entry = body->first_joint; entry != NONE;
       entry = next_joint_entry(&graph->joints, entry))
    add_joint_edge(context, bodies, graph, entry_index(entry));
}

void wake_body(const StepContext *context, BodySet *bodies, BoundsSet *bounds, PairSet *pairs,
               ConstraintGraph *graph, int index) {
  Body *body = &bodies->items[index];
  body->rest_time = 0;
  if (is_awake(body) || (!is_dynamic(body) && !has_motion(body))) return;
  // A new body and a kinematic body are in no ring.
  if (body->next == NONE) enter_lists(context, bodies, bounds, pairs, graph, index);
  while (body->next != NONE) {
    enter_lists(context, bodies, bounds, pairs, graph, index);
    bodies->sleeping_potential -= potential_energy(context, body);
    index = body->next;
    body->next = NONE;
    body = &bodies->items[index];
  }
}

void leave_awake_list(BodySet *bodies, int index) {
  Body *body = &bodies->items[index];
  if (!is_awake(body)) return;
  int last = bodies->awake.items[--bodies->awake.count];
  bodies->awake.items[body->awake_index] = last;
  bodies->items[last].awake_index = body->awake_index;
  body->awake_index = body->island = NONE;
}

static void deactivate_constraints(const BodySet *bodies, PairSet *pairs, ConstraintGraph *graph,
                                   const Body *body) {
  for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(pairs, entry)) {
    if (!is_awake(&bodies->items[paired_body(pairs, entry)]))
      deactivate_pair(pairs, entry_index(entry));
    if (!is_dynamic(body)) continue;
    for (int i = pairs->items[entry_index(entry)].first_contact; i != NONE;
         i = graph->contacts.items[i].next)
      remove_edge(graph, graph->contacts.items[i].edge);
  }
  if (!is_dynamic(body)) return;
  for (int entry = body->first_joint; entry != NONE;
       entry = next_joint_entry(&graph->joints, entry))
    remove_edge(graph, graph->joints.items[entry_index(entry)].edge);
}

void put_to_sleep(const StepContext *context, BodySet *bodies, BoundsSet *bounds, PairSet *pairs,
                  ConstraintGraph *graph, int index, int ring) {
  Body *body = &bodies->items[index];
  leave_awake_list(bodies, index);
  deactivate_constraints(bodies, pairs, graph, body);
  body->velocity = body->angular_velocity = body->predicted_displacement = ZERO;
  body->predicted_arc = 0;
  body->previous = body->pose;
  bounds->items[index].needs_narrow_phase = false;
  if (!is_dynamic(body)) return;

  body->has_force = false;
  bodies->sleeping_potential += potential_energy(context, body);
  body->next = ring == NONE ? index : bodies->items[ring].next;
  if (ring != NONE) bodies->items[ring].next = index;
}
