// The motion of a pair over one step, which speculative.c and impacts.c share.
#ifndef CCD_RELATIVE_MOTION_H
#define CCD_RELATIVE_MOTION_H

#include "physics/ccd/ccd.h"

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

static inline Collider collider_of(const RelativeMotion *motion, const Body *body) {
  return (Collider){&body->def.shape,
                    {sub(body->pose.position, motion->b->center), body->pose.rotation}};
}

// How much the separation at `arm` grows in the whole step, if that point moves in a straight line.
static inline float separation_change(const RelativeMotion *motion, vec3s normal, vec3s offset,
                                      vec3s arm) {
  const Body *a = motion->a, *b = motion->b;
  vec3s swirl = sub(cross(b->angular_velocity, arm), cross(a->angular_velocity, add(arm, offset)));
  return dot(normal, add_scaled(sub(b->predicted_displacement, a->predicted_displacement), swirl,
                                motion->dt));
}

// Will the bodies have moved by less than the slop, after this fraction of the step?
static inline bool is_soon(const RelativeMotion *motion, float when) {
  return when * motion->distance <= motion->slop;
}

// The relative motion over this many steps. A path that turns strays from its tangent by less than
// its length times the angle.
static inline Twist twist_of(const RelativeMotion *motion, float steps) {
  vec3s turn_a = scale(motion->a->angular_velocity, motion->dt * steps);
  vec3s turn_b = scale(motion->b->angular_velocity, motion->dt * steps);
  vec3s travel = sub(motion->b->predicted_displacement, motion->a->predicted_displacement);
  return (Twist){sub(scale(travel, steps), cross(turn_a, motion->offset)), sub(turn_b, turn_a),
                 motion->margins + steps * motion->distance * (length(turn_a) + length(turn_b))};
}

// Finds the points that may touch within this many steps.
static inline bool run_narrow_phase(const SpeculativeInput *input, const RelativeMotion *motion,
                                    const Collider *a, const Collider *b, float steps,
                                    PairCache *cache, PairManifolds *found) {
  float margin = motion->margins + steps * motion->distance;
  tp_narrowphase method = input->context->settings.narrowphase;
  if (method == TP_PLUGIN_NARROWPHASE) {
    const tp_body bodies[2] = {body_handle(input->bodies, motion->pair->a),
                               body_handle(input->bodies, motion->pair->b)};
    if (plugin_collides(input->context, input->plugins, bodies, *a, *b, margin, &found->narrow))
      return true;
    method = TP_BEST_FIT;
  }
  if (a->shape->type != TP_COMPOUND && b->shape->type != TP_COMPOUND)
    return collide(a, b, margin, method, cache, &found->narrow);
  Twist twist = twist_of(motion, steps);
  return collide_moving(a, b, margin, &twist, method, &found->narrow);
}

// ---- impacts.c. Both return false when memory runs out.

// Sweeps the pair, just after its narrow phase. `steps` is how long a contact that is in doubt
// needs, or infinite if none is. `when` becomes the time of the first impact, or infinite.
bool find_impacts(const SpeculativeInput *input, const RelativeMotion *motion, float steps,
                  PairManifolds *found, float *when);
// Adds the manifolds of those impacts to the ones that are known.
bool add_impact_manifolds(const SpeculativeInput *input, const RelativeMotion *motion, float when,
                          PairCache cache, PairManifolds *found);

#endif
