// Logging the impulses of a sub-step, for free-body diagrams. Each of these does nothing unless
// some body is logged, and none changes a result.
#ifndef SOFT_STEP_LOG_SUBSTEP_H
#define SOFT_STEP_LOG_SUBSTEP_H

#include "physics/solver/log_constraints.h"
#include "physics/solver/soft_step/workspace.h"

void log_damping(const Workspace *work); // before the velocities are integrated
void log_after_solving(Workspace *work);
void log_after_relaxing(Workspace *work);

#endif
