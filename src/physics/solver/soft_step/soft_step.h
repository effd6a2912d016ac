// The default solver. soft_step.c explains it.
#ifndef SOFT_STEP_SOFT_STEP_H
#define SOFT_STEP_SOFT_STEP_H

#include "physics/solver/solver_data.h"

typedef struct SoftStep SoftStep; // its working memory

SoftStep *soft_step_create(void); // NULL when out of memory
void soft_step_destroy(SoftStep *solver);

void soft_step(const SolverData *data, SoftStep *solver, int lanes);

// Gives the same result, one sub-step at a time. `round` counts from 0, and the answer is true
// after the last round. Each round leaves velocities, motions and forces as they then stand.
bool soft_step_round(const SolverData *data, SoftStep *solver, int lanes, int round);

// residual.c: the counterpart of system_residual(), before the first sub-step or after any.
float soft_residual(const SolverData *data, bool before);

int widest_lanes(void); // the largest SIMD width that this processor has

// The build of soft_bodies/simd that goes with the solver's for this number of lanes.
const struct SoftKernels *soft_kernels_for(int lanes);

#endif
