// The textbook pipeline that the readable solvers and integrators share. plain_step.c explains it.
#ifndef SOLVER_PLAIN_STEP_H
#define SOLVER_PLAIN_STEP_H

#include "physics/solver/reference/system.h"

// The rows of one link.
typedef struct Block {
  Link link;
  int first, count;
} Block;

// A zeroed one is ready for use.
typedef struct PlainSolver {
  System velocities;   // these stay with the bodies
  System corrections;  // these move the bodies once and are forgotten
  System lent;         // a plugin's copy of either
  ARRAY(Block) blocks; // of `velocities`, one for each of world->links
  Matrix matrix;
  bool has_matrix, told_of_size;

  // Two entries for each of world->awake, as in tp_motion.
  ARRAY(vec3s) start_speeds, positions, speeds, scratch;
  ARRAY(vec3s) pushes; // the accelerations that the rest of the step added
  HandleArray handles;
} PlainSolver;

// ---- plain_step.c, in the order of their use. Those that return a bool fail without memory.

bool begin_plain_step(tp_world *world, PlainSolver *solver);
void iterate_plain_step(tp_world *world, PlainSolver *solver);
void store_plain_step(tp_world *world, const PlainSolver *solver); // to watch between iterations
bool finish_plain_step(tp_world *world, PlainSolver *solver);
void free_plain_solver(PlainSolver *solver);

// Copies a solved row into solver->corrections, with the target that removes a share of its error.
// A row that only pushes may keep an error of `slop`.
void add_correction(const tp_world *world, PlainSolver *solver, int index, float error, float slop,
                    float fastest);

// ---- free_motion.c. Each starts from the state in which the step began.

bool predict_velocities(tp_world *world, PlainSolver *solver); // into solver->velocities
void predict_drift(tp_world *world, PlainSolver *solver);      // into solver->corrections
void begin_motion(const tp_world *world, PlainSolver *solver, tp_motion *motion);

// The integrators, each in the file of its name.
void semi_implicit_euler(tp_motion *motion);
void explicit_euler(tp_motion *motion);
void runge_kutta(tp_motion *motion);

// gyroscopic.c: the angular velocity after `step` seconds of free tumbling.
vec3s tumble_freely(const Body *body, vec3s angular_velocity, float step);

// ---- contact_rows.c and joint_rows.c. They add to systems that have room.

enum { MAX_LINK_ROWS = 6 * TP_MANIFOLD_POINTS };

// A contact's rows: a normal for each point, then two of friction for each, then any of rolling.
void add_contact_rows(tp_world *world, const Link *link, System *system);
void add_contact_corrections(const tp_world *world, const Block *block, PlainSolver *solver);
void store_contact_forces(tp_world *world, const Block *block, const tp_row *rows);
void advance_separations(tp_world *world, const Block *block, const PlainSolver *solver);

void add_joint_rows(tp_world *world, const Link *link, System *system);
void add_joint_corrections(const tp_world *world, const Block *block, PlainSolver *solver);
float twang_factor(const tp_world *world, const Body *body); // for its inertia; nearly always 1
void store_joint_forces(tp_world *world, const Block *block, const tp_row *rows);

// A joint's frames after each body has travelled, and turned about its centre.
JointFrames moved_frames(JointFrames frames, tp_pose motion_a, tp_pose motion_b);
float spring_force(const Row *spring, const tp_solver_body *a, const tp_solver_body *b);

#endif
