// The sweep that confirms a speculative contact. If the shapes really meet, the manifold is taken
// where they do, and its gap is worked back to the start of the step.
//
// A compound is swept part by part. While its foot slides over the ground, its top may strike
// somewhere else later in the same step, and that impact needs a contact too.
#include "physics/ccd/relative_motion.h"

#include "physics/collision/manifold/manifold.h"

// A sweep ends once the shapes have moved this many times the smaller one's size.
#define MAX_SWEEP_LENGTH 4.0f

static Sweep sweep_of(const RelativeMotion *motion, const Body *body, float steps) {
  return (Sweep){.shape = &body->def.shape,
                 .pose = collider_of(motion, body).pose,
                 .center = sub(body->center, motion->b->center),
                 .travel = scale(body->predicted_displacement, steps),
                 .turn = scale(body->angular_velocity, motion->dt * steps)};
}

// The two sweeps of a pair. If either shape is a compound, `compound` says which comes apart.
typedef struct Sweeps {
  Sweep of[2];
  int compound;
} Sweeps;

static Sweeps sweeps_of(const RelativeMotion *motion, float steps) {
  return (Sweeps){{sweep_of(motion, motion->a, steps), sweep_of(motion, motion->b, steps)},
                  motion->a->def.shape.type != TP_COMPOUND};
}

static Sweeps with_only_part(Sweeps sweeps, int index) {
  Sweep *own = &sweeps.of[sweeps.compound];
  const tp_part *part = &own->shape->geometry->compound.parts[index];
  own->shape = &part->shape;
  own->pose = pose_to_world(own->pose, part->pose);
  return sweeps;
}

// ---- When do they meet?

// Returns a fraction of the step, or infinity. The sweep ignores overlaps of less than the slop. A
// slow approach gets no deeper than that in one step, so the sweep goes on for `steps`.
static float impact_time(const RelativeMotion *motion, const Sweeps *sweeps, float steps) {
  float fraction;
  return time_of_impact(&sweeps->of[0], &sweeps->of[1], motion->slop, NULL, &fraction)
             ? glm_min(1, fraction * steps)
             : INFINITY;
}

bool find_impacts(const SpeculativeInput *input, const RelativeMotion *motion, float steps,
                  PairManifolds *found, float *when) {
  const NarrowScratch *narrow = &found->narrow;
  tp_shape_type of_a = motion->a->def.shape.type, of_b = motion->b->def.shape.type;
  float fast = TUNNELLING_FRACTION * motion->size;
  bool in_doubt = steps < INFINITY;
  bool knows_pieces = input->context->settings.narrowphase != TP_PLUGIN_NARROWPHASE;
  // A mesh shows only its nearest features, and a fast body may be heading for another.
  if (motion->distance > fast && (of_a == TP_MESH || of_b == TP_MESH) &&
      (!knows_pieces || narrow->triangles.count + narrow->near_parts.count > 0))
    steps = glm_min(steps, 1);
  *when = INFINITY;
  if (steps == INFINITY) return true;

  steps = glm_max(1, glm_min(steps, MAX_SWEEP_LENGTH * motion->size / motion->distance));
  Sweeps whole = sweeps_of(motion, steps);
  found->struck_parts.count = 0;
  if (!knows_pieces || (of_a != TP_COMPOUND && of_b != TP_COMPOUND)) {
    *when = impact_time(motion, &whole, steps);
    return true;
  }
  for (int i = 0; i < narrow->near_parts.count; i++) {
    NearPart near = narrow->near_parts.items[i];
    if (!in_doubt && near.movement < fast) continue;
    Sweeps own = with_only_part(whole, near.index);
    StruckPart struck = {near.index, impact_time(motion, &own, steps)};
    if (struck.when <= 1 && !PUSH(found->struck_parts, struck)) return false;
    *when = glm_min(*when, struck.when);
  }
  return true;
}

// ---- Where do they touch then?

// Is one of the first `known` manifolds like this one? With no `reach` that is judged by their
// normals, and otherwise by whether they have a point within that distance.
static bool is_known(const PairManifolds *found, int known, const tp_manifold *manifold,
                     float reach) {
  for (const tp_manifold *old = found->manifolds.items; old < found->manifolds.items + known;
       old++) {
    if (reach == 0 && dot(old->normal, manifold->normal) > SAME_NORMAL) return true;
    for (int i = 0; i < old->point_count && reach > 0; i++)
      if (length(sub(old->points[i].position, manifold->points[0].position)) < reach) return true;
  }
  return false;
}

static bool add_manifolds_at(const SpeculativeInput *input, const RelativeMotion *motion,
                             const Sweeps *sweeps, float when, float reach, PairCache cache,
                             PairManifolds *found) {
  const Sweep *a = &sweeps->of[0], *b = &sweeps->of[1];
  if (!run_narrow_phase(input, motion, &(Collider){a->shape, sweep_pose(a, when)},
                        &(Collider){b->shape, sweep_pose(b, when)}, 1 - when, &cache, found))
    return false;

  vec3s center_b = scale(b->travel, when);
  vec3s offset = sub(center_b, add_scaled(a->center, a->travel, when));
  int known = found->manifolds.count;
  for (int i = 0; i < found->narrow.manifolds.count; i++) {
    tp_manifold *manifold = &found->narrow.manifolds.items[i];
    if (min_separation(manifold) > motion->margins) continue;
    for (tp_manifold_point *point = manifold->points;
         point < manifold->points + manifold->point_count; point++) {
      point->position = sub(point->position, center_b);
      point->separation -=
          when * separation_change(motion, manifold->normal, offset, point->position);
    }
    if (is_known(found, known, manifold, reach)) continue;
    if (!PUSH(found->manifolds, *manifold) || !PUSH(found->offsets, offset)) return false;
  }
  return true;
}

// A later impact near the first is one that the first will prevent, so only a distant one counts.
bool add_impact_manifolds(const SpeculativeInput *input, const RelativeMotion *motion, float when,
                          PairCache cache, PairManifolds *found) {
  Sweeps whole = sweeps_of(motion, 1);
  if (!is_soon(motion, when) && !add_manifolds_at(input, motion, &whole, when, 0, cache, found))
    return false;
  for (int i = 0; i < found->struck_parts.count; i++) {
    StruckPart struck = found->struck_parts.items[i];
    if (is_soon(motion, struck.when)) continue;
    const Compound *compound = &whole.of[whole.compound].shape->geometry->compound;
    Sweeps own = with_only_part(whole, struck.index);
    if (!add_manifolds_at(input, motion, &own, struck.when,
                          compound->part_spheres[struck.index].radius, (PairCache){0}, found))
      return false;
  }
  return true;
}
