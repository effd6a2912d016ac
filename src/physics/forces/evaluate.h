// The acceleration that the lasting forces give a body. The solvers call this within a step.
#ifndef FORCES_EVALUATE_H
#define FORCES_EVALUATE_H

#include "physics/forces/force_set.h"

// Asks for the mean acceleration of a body over a short interval, given its state at the start.
typedef struct ForceQuery {
  int body;
  float start, duration; // s; the start is counted from the beginning of the step
  vec3s center, velocity, angular_velocity;
  versors rotation;
  // The fraction of the interval at which the forces are evaluated. It is 1/2 for a body that will
  // move at its mean velocity, and 0 for one that will move at its final velocity. Either way an
  // orbit or a vibration then keeps its energy.
  float lookahead;
  float weight; // the share that this answer has in the step's records; 0 records nothing
} ForceQuery;

typedef struct ForceResult {
  Acceleration acceleration; // apart from steady_acceleration()
  float frequency;           // rad/s: that of the fastest vibration that sub-steps should resolve
} ForceResult;

// Workers may call these three at the same time, for different bodies.
ForceResult evaluate_forces(const StepContext *context, const BodySet *bodies,
                            const ForceSet *forces, const ForceQuery *query);
Acceleration total_acceleration(const StepContext *context, const BodySet *bodies,
                                const ForceSet *forces, const ForceQuery *query); // with the steady
void clear_force_records(const ForceSet *forces, int body);

// A reference solver moves all the bodies together, so it finds their gravitation anew for each
// trial. `positions` is as in tp_motion, or NULL for where they are. False when memory runs out.
bool find_gravitation_at(const StepContext *context, const BodySet *bodies, ForceSet *forces,
                         const vec3s *positions);

// Is it expected to move at its mean velocity, with no constraint acting on it?
static inline bool moves_freely(const Body *body, bool unconstrained) {
  return unconstrained && body->joint_count == 0;
}

// ---- stage.c. The forces stage calls these in order, if the world has any forces.

// Looks ahead at gravitation, and fills in `disturbed`.
void begin_forces(const StepContext *context, const BodySet *bodies, ForceSet *forces);
// Sets the awake bodies' `lasting_accelerations` and `force_frequency`.
void predict_forces(const StepContext *context, const ForceSet *forces, BodySet *bodies);

// ---- Potential energy in joules, at the time `time`

double body_force_potential(const StepContext *context, const BodySet *bodies,
                            const ForceSet *forces, int index, double time);
double total_force_potential(const StepContext *context, const BodySet *bodies, ForceSet *forces,
                             double time);

// Describes a body, as it is between steps, to a user's force.
tp_force_input force_input(const BodySet *bodies, int index, double time);
tp_wrench call_user_force(const tp_force_def *def, const tp_force_input *input);

#endif
