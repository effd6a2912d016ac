// Logging the impulses of contacts and joints (bodies/force_log.h), for every solver.
#ifndef SOLVER_LOG_CONSTRAINTS_H
#define SOLVER_LOG_CONSTRAINTS_H

#include "physics/bodies/force_log.h"
#include "physics/solver/solver_data.h"

static inline bool is_logged_edge(const SolverData *data, const ConstraintEdge *edge) {
  return is_logged(data->context, edge->a) || is_logged(data->context, edge->b);
}

// The impulses are those on body b, and body a gets their opposites.
void log_contact_impulse(const SolverData *data, const ConstraintEdge *edge, vec3s normal,
                         vec3s friction);
void log_joint_impulse(const SolverData *data, const ConstraintEdge *edge, vec3s on_a, vec3s on_b);

// These log the forces that the graph now holds, as if they acted for `time` seconds.
void log_contact_forces(const SolverData *data, const ConstraintEdge *edge, float time);
void log_joint_forces(const SolverData *data, const ConstraintEdge *edge, const JointFrames *frames,
                      float time);

#endif
