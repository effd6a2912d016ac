// The impulses stage: it runs the chosen solver, whole or a round at a time.
#include "physics/solver/solver.h"
#include "physics/solver/soft_step/soft_step.h"
#include "physics/topple_stages.h"

void destroy_solver(Solver *solver) {
  if (!solver) return;
  free_plain_solver(&solver->plain);
  FREE_ARRAY(solver->residuals);
  free(solver);
}

void forget_latest_solve(tp_world *world) {
  if (!world->solver) return;
  world->solver->has_rows = false;
  world->solver->residuals.count = 0;
}

static void note_residual(tp_world *world, float residual) {
  grew(world, PUSH(world->solver->residuals, residual));
}

// Each of these two runs one round, and says whether it was the last.

static bool soft_round(tp_world *world) {
  if (world->round == 0) note_residual(world, soft_residual(world, true));
  bool last = soft_step_round(world);
  note_residual(world, soft_residual(world, false));
  return last;
}

static bool plain_round(tp_world *world, bool watched) {
  PlainSolver *plain = &world->solver->plain;
  if (world->round == 0) {
    world->solver->has_rows = grew(world, begin_plain_step(world, plain));
    if (!world->solver->has_rows) return true;
    if (watched) note_residual(world, system_residual(&plain->velocities));
  }
  iterate_plain_step(world, plain);
  if (watched) note_residual(world, system_residual(&plain->velocities));

  bool last = world->round + 1 >= world->settings.iterations;
  if (last)
    grew(world, finish_plain_step(world, plain));
  else if (world->pace == BY_ROUNDS)
    store_plain_step(world, plain);
  return last;
}

void solve_constraints(tp_world *world) {
  bool soft = world->settings.solver == TP_SOFT_STEP;
  bool watched = world->pace != WHOLE_STEPS || world->round > 0 || world->records_residuals;
  if (world->round == 0) forget_latest_solve(world);
  if (soft && !watched) {
    soft_step(world);
    return;
  }

  if (!world->solver) world->solver = calloc(1, sizeof *world->solver);
  if (!grew(world, world->solver)) return;
  do {
    bool last = soft ? soft_round(world) : plain_round(world, watched);
    world->round = last || world->out_of_memory ? 0 : world->round + 1;
  } while (world->round > 0 && world->pace != BY_ROUNDS);
}

void tp_record_residuals(tp_world *world, bool on) { world->records_residuals = on; }

const float *tp_residuals(const tp_world *world, int *count) {
  *count = world->solver ? world->solver->residuals.count : 0;
  return *count ? world->solver->residuals.items : NULL;
}
