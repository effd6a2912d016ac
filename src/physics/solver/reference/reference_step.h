// The step that the reference solvers and the integrators share. reference_step.c explains it.
#ifndef SOLVER_REFERENCE_STEP_H
#define SOLVER_REFERENCE_STEP_H

#include "physics/solver/reference/system.h"

// The rows of one edge of the constraint graph.
typedef struct Block {
  ConstraintEdge edge;
  int first, count;
} Block;

// A zeroed one is ready for use.
typedef struct ReferenceSolver {
  System velocities;   // the bodies keep these velocities
  System corrections;  // these move the bodies once and are then dropped
  System plugin_copy;  // a plugin's copy of either
  ARRAY(Block) blocks; // the rows of `velocities` for each edge
  Matrix matrix;
  bool has_matrix, warned_of_size;

  // These have two entries for each awake body, as in tp_motion.
  ARRAY(vec3s) start_speeds, positions, speeds, scratch;
  ARRAY(vec3s) added_accelerations; // the accelerations that the solver and damping added
  HandleArray handles;
  const SolverData *data; // for tp_motion.accelerate
  int trials;         // the calls of that function so far; NONE while forces are not being recorded
  float trial_weight; // that of the latest call
} ReferenceSolver;

// ---- reference_step.c, in order of use. A false result means that memory ran out.

bool begin_reference_step(const SolverData *data, ReferenceSolver *solver);
void iterate_reference_step(const SolverData *data, ReferenceSolver *solver);
void store_reference_step(const SolverData *data,
                          const ReferenceSolver *solver); // also between passes
bool finish_reference_step(const SolverData *data, ReferenceSolver *solver);
void free_reference_solver(ReferenceSolver *solver);

// Copies a solved row into solver->corrections, with a target that removes a fraction of its error
// at a speed of at most `max_speed`. A row that can only push may keep an error of `slop`.
void add_correction(const SolverData *data, ReferenceSolver *solver, int index, float error,
                    float slop, float max_speed);

// ---- free_motion.c. Each starts from the state in which the step began.

bool predict_velocities(const SolverData *data, ReferenceSolver *solver); // into solver->velocities
void predict_drift(const SolverData *data, ReferenceSolver *solver); // into solver->corrections
void begin_motion(const SolverData *data, ReferenceSolver *solver, tp_motion *motion);

// Each integrator is in the file of its name in solver/integrators/.
void semi_implicit_euler(tp_motion *motion);
void explicit_euler(tp_motion *motion);
void runge_kutta(tp_motion *motion);

// gyroscopic.c: the angular velocity after `step` seconds of free tumbling.
vec3s tumble_freely(const Body *body, vec3s angular_velocity, float step);

// ---- contact_rows.c and joint_rows.c. The caller must reserve room for the rows.

enum { MAX_EDGE_ROWS = 6 * TP_MANIFOLD_POINTS };

// A contact's rows: a normal for each point, then two of friction for each, then any of rolling.
void add_contact_rows(const SolverData *data, const ConstraintEdge *edge, System *system);
void add_contact_corrections(const SolverData *data, const Block *block, ReferenceSolver *solver);
void store_contact_forces(const SolverData *data, const Block *block, const tp_row *rows);
void advance_separations(const SolverData *data, const Block *block, const ReferenceSolver *solver);

void add_joint_rows(const SolverData *data, const ConstraintEdge *edge, System *system);
void add_joint_corrections(const SolverData *data, const Block *block, ReferenceSolver *solver);
float geometric_stiffness_factor(const SolverData *data,
                                 const Body *body); // multiplies inertia
void store_joint_forces(const SolverData *data, const Block *block, const tp_row *rows);

// ---- plugin_calls.c. Each returns false if the built-in algorithm must do the work instead.

bool plugin_integrates(const SolverData *data, ReferenceSolver *solver);
bool plugin_solves(const SolverData *data, System *system, System *plugin_copy); // one pass

// Returns a joint's frames after each body has moved, and rotated about its centre.
JointFrames moved_frames(JointFrames frames, tp_pose motion_a, tp_pose motion_b);
float spring_force(const Row *spring, const tp_solver_body *a, const tp_solver_body *b);

#endif
