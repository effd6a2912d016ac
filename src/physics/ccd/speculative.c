// Continuous collision, by contacts that look ahead.
//
// Two shapes that are still a gap s apart get a contact which lets them close by s and no more.
// That stops any bullet. But such a contact is an infinite plane, and the shapes are finite:
//
//        o ---->     /                 The ball would clear the corner,
//                   /                  yet it meets the plane of the contact
//                  +------+            and would be turned aside by nothing.
//                 /|      |
//
// So a new contact that is about to act must first pass a sweep of the real shapes (impacts.c).
#include "physics/ccd/relative_motion.h"

#define FAST_TURN 0.2f        // rad in a step, beyond which points do not move in straight lines
#define SPEED_ALLOWANCE 1.25f // A point may close this much faster than predicted.
#define TOUCHING_GAP 0.05f    // slops: shapes that are closer than this are touching
#define SWEEP_DEPTH 3.0f      // slops: a sweep lasts until the shapes would overlap by this much

static void describe(RelativeMotion *motion, const SpeculativeInput *input,
                     const ActivePair *pair) {
  const Body *a = &input->bodies->items[pair->a], *b = &input->bodies->items[pair->b];
  motion->pair = pair;
  motion->a = a;
  motion->b = b;
  motion->offset = sub(b->center, a->center);
  motion->dt = input->context->dt;
  motion->margins = input->bounds->items[pair->a].margin + input->bounds->items[pair->b].margin;
  motion->size = glm_min(a->extent.min_extent, b->extent.min_extent);
  motion->slop = contact_slop(motion->size);
  motion->distance = predicted_approach(a, b);
}

// Too fast for its points to be taken as moving in straight lines?
static bool spins_fast(const Body *body, float dt) {
  return body->sweep_radius > 0 &&
         length_squared(body->angular_velocity) * dt * dt > FAST_TURN * FAST_TURN;
}

// The part of the closing distance that is due to gravity and forces, not to present velocities.
static float closing_by_forces(const RelativeMotion *motion, vec3s normal) {
  const Body *a = motion->a, *b = motion->b;
  return dot(normal, add_scaled(sub(a->predicted_displacement, b->predicted_displacement),
                                sub(b->velocity, a->velocity), motion->dt));
}

typedef struct PredictedContact {
  float nearest; // m: the least separation now
  bool acts;     // Without the contact, a point would overlap, or overlap further, in this step.
  float steps;   // the time, in steps, after which a point would be SWEEP_DEPTH deep
} PredictedContact;

static PredictedContact predict_contact(const RelativeMotion *motion, const tp_manifold *manifold) {
  float touching = TOUCHING_GAP * motion->slop;
  PredictedContact result = {.nearest = INFINITY, .steps = INFINITY};
  for (int i = 0; i < manifold->point_count; i++) {
    float gap = manifold->points[i].separation;
    result.nearest = glm_min(result.nearest, gap);
    if (gap >= SPEED_ALLOWANCE * motion->distance) continue;
    float closing =
        -separation_change(motion, manifold->normal, motion->offset, manifold->points[i].position);
    if (closing * SPEED_ALLOWANCE <= (gap > 0 ? gap : touching)) continue;
    // What lies on a surface and only starts to fall needs no sweep to tell that it will land.
    if (gap <= touching && closing - closing_by_forces(motion, manifold->normal) <= touching)
      continue;
    result.acts = true;
    result.steps = glm_min(result.steps, (gap + SWEEP_DEPTH * motion->slop) / closing);
  }
  return result;
}

static bool was_pushing(const SpeculativeInput *input, const ActivePair *pair, vec3s normal) {
  for (int i = pair->first_contact; i != NONE; i = input->contacts->items[i].next) {
    const Contact *old = &input->contacts->items[i];
    if (dot(old->normal, normal) > SAME_NORMAL && total_normal_force(old) > 0) return true;
  }
  return false;
}

static void swap_manifolds(tp_manifold *manifolds, int i, int k) {
  if (i == k) return;
  tp_manifold held = manifolds[i];
  manifolds[i] = manifolds[k];
  manifolds[k] = held;
}

// Sorts the manifolds: first those that can be used as they are, then those that a sweep has to
// confirm, then those that do not matter. Returns the end of the second group.
static int sort_manifolds(const SpeculativeInput *input, const RelativeMotion *motion,
                          ManifoldArray *manifolds, float *steps) {
  int trusted = 0, end = manifolds->count;
  for (int i = 0; i < end;) {
    bool trust = was_pushing(input, motion->pair, manifolds->items[i].normal), doubt = false;
    if (!trust) {
      PredictedContact ahead = predict_contact(motion, &manifolds->items[i]);
      doubt = ahead.nearest >= -motion->slop && (ahead.acts || spins_fast(motion->a, motion->dt) ||
                                                 spins_fast(motion->b, motion->dt));
      if (doubt) *steps = glm_min(*steps, ahead.acts ? ahead.steps : 1);
      // A contact on which a body already lies holds, whatever else the sweep finds.
      bool lies_on_it = !ahead.acts && ahead.nearest <= TOUCHING_GAP * motion->slop;
      trust = lies_on_it || (!doubt && ahead.nearest <= motion->margins);
    }
    if (trust)
      swap_manifolds(manifolds->items, i++, trusted++);
    else if (doubt)
      i++;
    else
      swap_manifolds(manifolds->items, i, --end);
  }
  manifolds->count = trusted;
  return end;
}

// The two arrays exchange their memory, which spares a copy. It is done field by field, because the
// processor would have to wait before it could load a whole array whose count it has just stored.
static void take_manifolds(ManifoldArray *to, ManifoldArray *from) {
  ManifoldArray spare = {.items = to->items, .capacity = to->capacity};
  to->items = from->items;
  to->capacity = from->capacity;
  from->items = spare.items;
  from->capacity = spare.capacity;
  to->count = from->count;
  from->count = 0;
}

bool find_manifolds(const SpeculativeInput *input, const ActivePair *pair, PairCache *cache,
                    PairManifolds *found) {
  RelativeMotion motion;
  describe(&motion, input, pair);
  bool ccd = input->context->settings.ccd;
  Collider a = collider_of(&motion, motion.a), b = collider_of(&motion, motion.b);
  if (!run_narrow_phase(input, &motion, &a, &b, ccd ? 1 : 0, cache, found)) return false;
  ManifoldArray *manifolds = &found->manifolds;
  take_manifolds(manifolds, &found->narrow.manifolds);

  float steps = INFINITY, when;
  int end = ccd ? sort_manifolds(input, &motion, manifolds, &steps) : manifolds->count;
  if (!RESERVE(found->offsets, end)) return false;
  for (int i = 0; i < end; i++) found->offsets.items[i] = motion.offset;
  found->offsets.count = manifolds->count;

  if (!ccd) return true;
  if (!find_impacts(input, &motion, steps, found, &when)) return false;
  if (when > 1) return true;
  // If they meet very soon, the manifolds that were in doubt are those of the impact.
  for (int i = manifolds->count; i < end && is_soon(&motion, when); i++)
    if (predict_contact(&motion, &manifolds->items[i]).nearest <= motion.margins)
      manifolds->items[manifolds->count++] = manifolds->items[i];
  found->offsets.count = manifolds->count;
  return add_impact_manifolds(input, &motion, when, *cache, found);
}
