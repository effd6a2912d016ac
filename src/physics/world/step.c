// One step of a world: a list of stages, each of which hands plain arrays to the next.
#include "physics/solver/solver.h"
#include "physics/topple_stages.h"

#include <string.h>

static const struct {
  const char *name;
  void (*run)(tp_world *world);
} stages[TP_STAGES] = {
    {"forces", apply_forces},        // gravity and applied forces become accelerations
    {"bounds", update_bounds},       // a box around each body's coming motion
    {"pairs", find_pairs},           // broad phase: whose boxes overlap?
    {"manifolds", update_manifolds}, // narrow phase: where do they touch?
    {"islands", build_islands},      // which bodies depend on each other?
    {"impulses", solve_constraints}, // velocities that obey the contacts and joints
    {"poses", update_poses},         // move; then sleep, and report
};

// Runs the stage at the cursor. The cursor moves on, unless the solver has stopped between rounds.
static void run_stage(tp_world *world) {
  tp_stats *stats = &world->ledger.stats;
  if (world->stage == 0) stats->step_ms = 0;
  if (world->round == 0) stats->stage_ms[world->stage] = 0;

  if (world->worker_ms && world->stage == 0) memset(world->worker_ms, 0, sizeof *world->worker_ms);
  pool_time_workers(world->pool, world->worker_ms ? world->worker_ms->ms[world->stage] : NULL);

  double start = clock_ms();
  stages[world->stage].run(world);
  double took = clock_ms() - start;
  stats->stage_ms[world->stage] += took;
  stats->step_ms += took;

  if (world->round == 0) world->stage = (world->stage + 1) % TP_STAGES;
}

static tp_status advance(tp_world *world, Pace pace) {
  world->pace = pace;
  world->plugin_failed = false;
  while (!world->out_of_memory) {
    run_stage(world);
    if (world->stage == 0 || pace != WHOLE_STEPS) break;
  }
  pool_rest(world->pool);
  return world->out_of_memory ? TP_OUT_OF_MEMORY : world->plugin_failed ? TP_BAD_PLUGIN : TP_OK;
}

tp_status tp_step(tp_world *world) { return advance(world, WHOLE_STEPS); }
tp_status tp_step_stage(tp_world *world) { return advance(world, BY_STAGES); }
tp_status tp_step_round(tp_world *world) { return advance(world, BY_ROUNDS); }

void tp_time_workers(tp_world *world, tp_worker_times *times) { world->worker_ms = times; }

tp_progress tp_get_progress(const tp_world *world) {
  int latest = world->round > 0 ? world->stage : (world->stage + TP_STAGES - 1) % TP_STAGES;
  return (tp_progress){mid_step(world), latest, world->stage, world->round};
}

const char *tp_stage_name(tp_stage stage) {
  return (unsigned)stage < TP_STAGES ? stages[stage].name : "";
}
