// What a solver works on, and the limits that all solvers share.
#ifndef SOLVER_SOLVER_DATA_H
#define SOLVER_SOLVER_DATA_H

#include "physics/forces/force_set.h"
#include "physics/islands/islands.h"
#include "physics/pairs/events.h"
#include "physics/plugins/plugins.h"

// An error is removed no faster than this, so that a bad starting pose does not launch the bodies.
#define MAX_DEPENETRATION_SPEED 2.5f    // m/s, for an overlap
#define MAX_JOINT_CORRECTION_SPEED 5.0f // m/s or rad/s, for a joint

// A row moves nothing, as along a locked axis, if its inverse effective mass is below this fraction
// of what its bodies would have in their freest direction. Only rounding error is that small.
#define LOCKED_ROW_FRACTION 1e-9f

// The islands that take one number of collision steps, when only they are to be solved.
typedef struct SolverSubset {
  int collision_steps;
  bool is_first;          // this is the first of those steps
  float start;            // s from the beginning of the world's step to that of this one
  IntArray bodies, edges; // in the BodySet, and in the graph
} SolverSubset;

typedef struct SolverData {
  const StepContext *context;
  const IslandSet *islands;
  PluginSet *plugins;
  // A solver reads the velocities and accelerations of the awake bodies. It writes each dynamic
  // one's velocities, `delta_position`, `delta_rotation` and `unconstrained`.
  BodySet *bodies;
  // It reads the edges. It writes the forces of their contacts and joints, and each contact's
  // impulse and separations.
  ConstraintGraph *graph;
  ContactEvents *events;      // It calls log_touch() for each contact.
  const SolverSubset *subset; // If this is NULL, it solves the islands with one collision step.
  ForceSet *forces;           // It evaluates these, which records what they do.
} SolverData;

#endif
