// Collision filtering decides which bodies may form a pair.
#include "physics/pairs/pair_set.h"

static bool joint_forbids_collision(const BodySet *bodies, const JointSet *joints, int a, int b) {
  int fewer = bodies->items[a].joint_count < bodies->items[b].joint_count ? a : b;
  int other = a + b - fewer;
  for (int entry = bodies->items[fewer].first_joint; entry != NONE;
       entry = next_joint_entry(joints, entry))
    if (!joints->items[entry_index(entry)].def.collide && joined_body(joints, entry) == other)
      return true;
  return false;
}

bool filters_agree(const BodySet *bodies, const JointSet *joints, int a, int b) {
  const tp_body_def *first = &bodies->items[a].def, *second = &bodies->items[b].def;
  return first->group & second->mask && second->group & first->mask &&
         !joint_forbids_collision(bodies, joints, a, b);
}

bool may_collide(const BodySet *bodies, const JointSet *joints, int a, int b) {
  const Body *first = &bodies->items[a], *second = &bodies->items[b];
  return (is_dynamic(first) || is_dynamic(second)) &&
         !((first->roles | second->roles) & ROLE_SENSOR) && filters_agree(bodies, joints, a, b);
}

bool user_accepts(const StepContext *context, const BodySet *bodies, int a, int b) {
  const tp_callbacks *user = &context->callbacks;
  return !user->should_collide ||
         user->should_collide(user->context, body_handle(bodies, a < b ? a : b),
                              body_handle(bodies, a < b ? b : a));
}

// Either body's list may be very long, so the two are searched in turns until the shorter ends.
int pair_between(const BodySet *bodies, const PairSet *pairs, int a, int b) {
  int entry = bodies->items[a].first_pair, waiting = bodies->items[b].first_pair;
  while (entry != NONE) {
    const EdgeNode *ends = pairs->items[entry_index(entry)].ends;
    if (ends[0].body + ends[1].body == a + b) return entry_index(entry);
    int next = ends[entry_side(entry)].next;
    entry = waiting;
    waiting = next;
  }
  return NONE;
}
