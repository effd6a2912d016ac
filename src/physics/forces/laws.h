// The law of each type of force. evaluate.c applies them to a body in turn.
#ifndef FORCES_LAWS_H
#define FORCES_LAWS_H

#include "physics/forces/evaluate.h"

// The evaluation of the forces on one body, as far as it has got.
typedef struct Evaluation {
  const ForceQuery *query;
  const Body *body;
  const BodyForceState *state;
  double time; // s: when the interval starts
  vec3s gravity;
  SymMat3 inverse_inertia;
  // Where the body is expected to be at the moment that the query's `lookahead` gives.
  vec3s center;
  versors rotation;
  Acceleration steady; // due to gravity and tp_apply_force()
  ForceResult result;  // of the forces so far
  ForceRecord *record; // of the force that is being applied; NULL if nothing is recorded
} Evaluation;

// Applies a force at a lever arm, and a torque besides, as one of the present force's effects.
void exert(Evaluation *evaluation, int effect, vec3s force, vec3s arm, vec3s torque);

// Asks for sub-steps that resolve a vibration of this angular frequency.
static inline void need_frequency(Evaluation *evaluation, float frequency) {
  evaluation->result.frequency = glm_max(evaluation->result.frequency, frequency);
}

// ---- attraction.c
void apply_attractor(Evaluation *evaluation, const tp_force_def *attractor);
double attractor_potential(const tp_force_def *attractor, const Body *body);

// ---- gravitation.c
void apply_gravitation(Evaluation *evaluation, const ForceSet *forces, const tp_force_def *def);
// Sets `field` and `field_moment` for every dynamic body. It is false when memory runs out.
bool integrate_gravitation(const StepContext *context, const BodySet *bodies, ForceSet *forces);
double gravitation_potential(const BodySet *bodies, const ForceSet *forces, int index);
double total_gravitation_potential(const BodySet *bodies, ForceSet *forces);

// ---- fluid.c
void apply_fluid(Evaluation *evaluation, const Force *fluid);
double fluid_potential(const Force *fluid, const Body *body, vec3s gravity);

// ---- push.c
void apply_push(Evaluation *evaluation, const tp_force_def *push);
bool push_changes(const tp_force_def *push, double time, float dt); // in the step from `time`

#endif
