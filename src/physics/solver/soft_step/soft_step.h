// The default solver. soft_step.c explains it.
#ifndef SOLVER_SOFT_STEP_H
#define SOLVER_SOFT_STEP_H

#include "physics/world/world.h"

void soft_step(tp_world *world);

// The same result, one sub-step at a time. world->round counts from 0, and the answer is true after
// the last round. Each round leaves velocities, motions and forces as they then stand.
bool soft_step_round(tp_world *world);

void soft_step_destroy(struct SoftStep *solver);
int widest_lanes(void); // that this processor has

#endif
