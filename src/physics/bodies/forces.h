// The forces stage, and the gravity that acts on a body.
#ifndef BODIES_FORCES_H
#define BODIES_FORCES_H

#include "physics/bodies/body_set.h"

// Sets the accelerations and the predicted motion of every awake body.
void apply_forces(const StepContext *context, BodySet *bodies);
// Does the same for one body, which may have woken in the middle of a step.
void predict_motion(const StepContext *context, const BodySet *bodies, Body *body);

typedef struct Acceleration {
  vec3s linear, angular;
} Acceleration;

// Returns the acceleration due to gravity and tp_apply_force(), which is constant during a step.
Acceleration steady_acceleration(const StepContext *context, const BodySet *bodies,
                                 const Body *body);

static inline vec3s gravity_on(const StepContext *context, const Body *body) {
  return body->def.has_gravity ? body->def.gravity : context->settings.gravity;
}

static inline double potential_energy(const StepContext *context, const Body *body) {
  return -(double)body->mass * dot(gravity_on(context, body), body->center);
}

#endif
