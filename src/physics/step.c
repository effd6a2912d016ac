// One step of a world: a list of stages, each of which hands plain arrays to the next.
#include "physics/solver/soft_step.h"
#include "physics/world.h"

#include <time.h>

static void solve(tp_world *world) { soft_step(world); }

static const struct {
  const char *name;
  void (*run)(tp_world *world);
} stages[TP_STAGES] = {
    {"forces", apply_forces},        // gravity and applied forces become accelerations
    {"bounds", update_bounds},       // a box around each body's coming motion
    {"pairs", find_pairs},           // broad phase: whose boxes overlap?
    {"manifolds", update_manifolds}, // narrow phase: where do they touch?
    {"islands", build_islands},      // which bodies depend on each other?
    {"impulses", solve},             // velocities that obey the contacts and joints
    {"poses", update_poses},         // move; then sleep, and report
};

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void run_stage(tp_world *world) {
  tp_stats *stats = &world->ledger.stats;
  if (world->stage == 0) stats->step_ms = 0;

  double start = now_ms();
  stages[world->stage].run(world);
  stats->stage_ms[world->stage] = now_ms() - start;
  stats->step_ms += stats->stage_ms[world->stage];

  world->stage = (world->stage + 1) % TP_STAGES;
}

tp_status tp_step(tp_world *world) {
  while (!world->out_of_memory) {
    run_stage(world);
    if (world->stage == 0) break;
  }
  pool_rest(world->pool);
  return world->out_of_memory ? TP_OUT_OF_MEMORY : TP_OK;
}

const char *tp_stage_name(tp_stage stage) {
  return (unsigned)stage < TP_STAGES ? stages[stage].name : "";
}
