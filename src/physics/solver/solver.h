// The impulses stage runs the chosen solver, either whole or one round at a time. A round is a
// sub-step of the soft step, or an iteration of a reference solver.
#ifndef SOLVER_SOLVER_H
#define SOLVER_SOLVER_H

#include "physics/solver/reference/reference_step.h"

// How much of a step one call is to take.
typedef enum StepMode { WHOLE_STEPS, BY_STAGES, BY_ROUNDS } StepMode;

// The solvers' working memory. It is not part of a copy of the world.
typedef struct Solver {
  SolverData data; // what the solve that is under way works on
  int round;       // the number of rounds done, while there are more to do; otherwise 0
  int lanes;       // the SIMD width of the soft step
  struct SoftStep *soft_step;
  ReferenceSolver reference;
  bool has_rows; // `reference` holds the rows of the latest solve
  bool records_residuals;
  ARRAY(float) residuals;
} Solver;

// With BY_ROUNDS this does one round, and must be called again until solver->round is 0.
void solve_constraints(Solver *solver, StepMode mode, SolverData data);
void solve_subset(Solver *solver, const SolverData *data); // one collision step of the soft step
void solver_reset(Solver *solver); // forgets the latest solve, even if it is unfinished
void solver_free(Solver *solver);

#endif
