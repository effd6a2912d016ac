// Choosing a solver, and measuring its convergence for a user who is watching.
#include "physics/solver/solver.h"
#include "physics/solver/soft_step/soft_step.h"

void solver_free(Solver *solver) {
  soft_step_destroy(solver->soft_step);
  free_reference_solver(&solver->reference);
  FREE_ARRAY(solver->residuals);
}

void solver_reset(Solver *solver) {
  solver->round = 0;
  solver->has_rows = false;
  solver->residuals.count = 0;
}

static void record_residual(Solver *solver, float residual) {
  check_alloc(solver->data.context, PUSH(solver->residuals, residual));
}

// Each of these two runs one round, and returns whether it was the last.

static bool soft_round(Solver *solver) {
  if (solver->round == 0) record_residual(solver, soft_residual(&solver->data, true));
  bool last = soft_step_round(&solver->data, solver->soft_step, solver->lanes, solver->round);
  record_residual(solver, soft_residual(&solver->data, false));
  return last;
}

static bool reference_round(Solver *solver, StepMode mode, bool watched) {
  const SolverData *data = &solver->data;
  ReferenceSolver *reference = &solver->reference;
  if (solver->round == 0) {
    solver->has_rows = check_alloc(data->context, begin_reference_step(data, reference));
    if (!solver->has_rows) return true;
    if (watched) record_residual(solver, system_residual(&reference->velocities));
  }
  iterate_reference_step(data, reference);
  if (watched) record_residual(solver, system_residual(&reference->velocities));

  bool last = solver->round + 1 >= data->context->settings.iterations;
  if (last)
    check_alloc(data->context, finish_reference_step(data, reference));
  else if (mode == BY_ROUNDS)
    store_reference_step(data, reference);
  return last;
}

static bool has_soft_step(Solver *solver, const StepContext *context) {
  if (!solver->soft_step) solver->soft_step = soft_step_create();
  return check_alloc(context, solver->soft_step);
}

void solve_subset(Solver *solver, const SolverData *data) {
  if (has_soft_step(solver, data->context)) soft_step(data, solver->soft_step, solver->lanes);
}

void solve_constraints(Solver *solver, StepMode mode, SolverData data) {
  bool soft = data.context->settings.solver == TP_SOFT_STEP;
  bool watched = mode != WHOLE_STEPS || solver->round > 0 || solver->records_residuals;
  solver->data = data;
  if (solver->round == 0) solver_reset(solver);
  if (soft && !has_soft_step(solver, data.context)) return;
  if (soft && !watched) {
    soft_step(&solver->data, solver->soft_step, solver->lanes);
    return;
  }

  do {
    bool last = soft ? soft_round(solver) : reference_round(solver, mode, watched);
    solver->round = last || *data.context->out_of_memory ? 0 : solver->round + 1;
  } while (solver->round > 0 && mode != BY_ROUNDS);
}
