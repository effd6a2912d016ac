// The impulses stage: it runs the chosen solver, whole or a round at a time.
#ifndef SOLVER_SOLVER_H
#define SOLVER_SOLVER_H

#include "physics/solver/reference/reference_step.h"

// A world has none until it first needs one. It is not part of a copy.
typedef struct Solver {
  PlainSolver plain;
  bool has_rows; // `plain` holds the rows of the latest solve
  ARRAY(float) residuals;
} Solver;

// Leaves world->round at 0 when the stage is complete. At a pace of BY_ROUNDS it may not be.
void solve_constraints(tp_world *world);
void forget_latest_solve(tp_world *world); // when the world becomes a copy of another
void destroy_solver(Solver *solver);

// residual.c: as system_residual(), before the first sub-step or after any.
float soft_residual(const tp_world *world, bool before);

#endif
