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
// So a new contact that is about to act must first pass a sweep of the real shapes. If they meet,
// the manifold is taken where they do, and its gap is worked back to the start of the step.
#include "physics/ccd/ccd.h"

#include "physics/shapes/geometry.h"

#define FAST_TURN 0.2f        // rad in a step, beyond which points do not move in straight lines
#define SPEED_ALLOWANCE 1.25f // A point may close this much faster than predicted.
#define TOUCHING_GAP 0.05f    // slops: shapes that are closer than this are touching
#define SWEEP_DEPTH 3.0f      // slops: a sweep lasts until the shapes would overlap by this much,
#define MAX_SWEEP_LENGTH 4.0f // or until they have moved this many times the smaller one's size

// Two bodies over one step. Everything is measured from b's centre, which keeps precision.
typedef struct RelativeMotion {
  const ActivePair *pair;
  const Body *a, *b;
  vec3s offset; // from a's centre to b's
  float dt;
  float margins;  // m
  float distance; // m that any point of one may move towards the other
  float size;     // m: the smaller inner radius
  float slop;     // m
} RelativeMotion;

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

static inline Collider collider_of(const RelativeMotion *motion, const Body *body) {
  return (Collider){&body->def.shape,
                    {sub(body->pose.position, motion->b->center), body->pose.rotation}};
}

static Sweep sweep_of(const RelativeMotion *motion, const Body *body, float steps) {
  return (Sweep){.shape = &body->def.shape,
                 .pose = collider_of(motion, body).pose,
                 .center = sub(body->center, motion->b->center),
                 .travel = scale(body->predicted_displacement, steps),
                 .turn = scale(body->angular_velocity, motion->dt * steps)};
}

// Too fast for its points to be taken as moving in straight lines?
static bool spins_fast(const Body *body, float dt) {
  return body->sweep_radius > 0 &&
         length_squared(body->angular_velocity) * dt * dt > FAST_TURN * FAST_TURN;
}

// How much the separation at `arm` grows in the whole step, if that point moves in a straight line.
static inline float separation_change(const RelativeMotion *motion, vec3s normal, vec3s offset,
                                      vec3s arm) {
  const Body *a = motion->a, *b = motion->b;
  vec3s swirl = sub(cross(b->angular_velocity, arm), cross(a->angular_velocity, add(arm, offset)));
  return dot(normal, add_scaled(sub(b->predicted_displacement, a->predicted_displacement), swirl,
                                motion->dt));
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

// Of a compound, only the parts that the narrow phase found near are swept, and only if they move
// further than `least`.
static bool sweep_near_parts(const Sweep *compound, const Sweep *other, float slop, float least,
                             NarrowScratch *scratch, float *when) {
  *when = INFINITY;
  for (int i = 0; i < scratch->near_parts.count; i++) {
    NearPart near = scratch->near_parts.items[i];
    const tp_part *part = &compound->shape->geometry->compound.parts[near.index];
    Sweep own = *compound;
    own.shape = &part->shape;
    own.pose = pose_to_world(compound->pose, part->pose);
    float fraction;
    if (near.movement >= least && time_of_impact(&own, other, slop, scratch, &fraction))
      *when = glm_min(*when, fraction);
  }
  return *when <= 1;
}

// The sweep ignores overlaps of less than the slop. A slow approach gets no deeper than that in one
// step, so the sweep goes on for `steps`. That is infinite if no contact is in doubt.
static bool find_impact(const SpeculativeInput *input, const RelativeMotion *motion, float steps,
                        PairManifolds *found, float *when) {
  const tp_shape *of_a = &motion->a->def.shape, *of_b = &motion->b->def.shape;
  float fast = TUNNELLING_FRACTION * motion->size, least = steps == INFINITY ? fast : 0;
  // A mesh shows only its nearest features, and a fast body may be heading for another.
  bool knows_pieces = input->context->settings.narrowphase != TP_PLUGIN_NARROWPHASE;
  if (motion->distance > fast && (of_a->type == TP_MESH || of_b->type == TP_MESH) &&
      (!knows_pieces || found->narrow.triangles.count + found->narrow.near_parts.count > 0))
    steps = glm_min(steps, 1);
  if (steps == INFINITY) return false;

  steps = glm_max(1, glm_min(steps, MAX_SWEEP_LENGTH * motion->size / motion->distance));
  Sweep a = sweep_of(motion, motion->a, steps), b = sweep_of(motion, motion->b, steps);
  bool hits = knows_pieces && of_a->type == TP_COMPOUND
                  ? sweep_near_parts(&a, &b, motion->slop, least, &found->narrow, when)
              : knows_pieces && of_b->type == TP_COMPOUND
                  ? sweep_near_parts(&b, &a, motion->slop, least, &found->narrow, when)
                  : time_of_impact(&a, &b, motion->slop, &found->narrow, when);
  if (hits) *when = glm_min(1, *when * steps);
  return hits;
}

static bool is_known(const PairManifolds *found, int known, vec3s normal) {
  for (int i = 0; i < known; i++)
    if (dot(found->manifolds.items[i].normal, normal) > SAME_NORMAL) return true;
  return false;
}

// The relative motion over this many steps. A path that turns strays from its tangent by less than
// its length times the angle.
static Twist twist_of(const RelativeMotion *motion, float steps) {
  vec3s turn_a = scale(motion->a->angular_velocity, motion->dt * steps);
  vec3s turn_b = scale(motion->b->angular_velocity, motion->dt * steps);
  vec3s travel = sub(motion->b->predicted_displacement, motion->a->predicted_displacement);
  return (Twist){sub(scale(travel, steps), cross(turn_a, motion->offset)), sub(turn_b, turn_a),
                 motion->margins + steps * motion->distance * (length(turn_a) + length(turn_b))};
}

// Finds the points that may touch within this many steps.
static inline bool run_narrow_phase(const SpeculativeInput *input, const RelativeMotion *motion,
                                    Collider a, Collider b, float steps, PairCache *cache,
                                    PairManifolds *found) {
  float margin = motion->margins + steps * motion->distance;
  tp_narrowphase method = input->context->settings.narrowphase;
  if (method == TP_PLUGIN_NARROWPHASE) {
    const tp_body bodies[2] = {body_handle(input->bodies, motion->pair->a),
                               body_handle(input->bodies, motion->pair->b)};
    if (plugin_collides(input->context, input->plugins, bodies, a, b, margin, &found->narrow))
      return true;
    method = TP_BEST_FIT;
  }
  if (a.shape->type != TP_COMPOUND && b.shape->type != TP_COMPOUND)
    return collide(a, b, margin, method, cache, &found->narrow);
  Twist twist = twist_of(motion, steps);
  return collide_moving(a, b, margin, &twist, method, &found->narrow);
}

static bool add_manifolds_at(const SpeculativeInput *input, const RelativeMotion *motion,
                             float when, PairCache cache, PairManifolds *found) {
  Sweep sweep_a = sweep_of(motion, motion->a, 1), sweep_b = sweep_of(motion, motion->b, 1);
  Collider a = {sweep_a.shape, sweep_pose(&sweep_a, when)},
           b = {sweep_b.shape, sweep_pose(&sweep_b, when)};
  if (!run_narrow_phase(input, motion, a, b, 1 - when, &cache, found)) return false;

  vec3s center_b = scale(sweep_b.travel, when);
  vec3s offset = sub(center_b, add_scaled(sweep_a.center, sweep_a.travel, when));
  int known = found->manifolds.count;
  for (int i = 0; i < found->narrow.manifolds.count; i++) {
    tp_manifold *manifold = &found->narrow.manifolds.items[i];
    float nearest = INFINITY;
    for (tp_manifold_point *point = manifold->points;
         point < manifold->points + manifold->point_count; point++) {
      nearest = glm_min(nearest, point->separation);
      point->position = sub(point->position, center_b);
      point->separation -=
          when * separation_change(motion, manifold->normal, offset, point->position);
    }
    if (nearest > motion->margins || is_known(found, known, manifold->normal)) continue;
    if (!PUSH(found->manifolds, *manifold) || !PUSH(found->offsets, offset)) return false;
  }
  return true;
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

bool find_manifolds(const SpeculativeInput *input, const ActivePair *pair, PairCache *cache,
                    PairManifolds *found) {
  RelativeMotion motion;
  describe(&motion, input, pair);
  bool ccd = input->context->settings.ccd;
  if (!run_narrow_phase(input, &motion, collider_of(&motion, motion.a),
                        collider_of(&motion, motion.b), ccd ? 1 : 0, cache, found))
    return false;
  // The two arrays change places, which spares a copy.
  ManifoldArray spare = found->manifolds, *manifolds = &found->manifolds;
  *manifolds = found->narrow.manifolds;
  found->narrow.manifolds = spare;

  float steps = INFINITY, when;
  int end = ccd ? sort_manifolds(input, &motion, manifolds, &steps) : manifolds->count;
  if (!RESERVE(found->offsets, end)) return false;
  for (int i = 0; i < end; i++) found->offsets.items[i] = motion.offset;
  found->offsets.count = manifolds->count;

  if (!ccd || !find_impact(input, &motion, steps, found, &when)) return true;
  if (when * motion.distance > motion.slop)
    return add_manifolds_at(input, &motion, when, *cache, found);
  // They meet so soon that the manifolds would be the same.
  for (int i = manifolds->count; i < end; i++)
    if (predict_contact(&motion, &manifolds->items[i]).nearest <= motion.margins)
      manifolds->items[manifolds->count++] = manifolds->items[i];
  return true;
}
