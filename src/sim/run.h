// A run is a scene being simulated, with its history and an optional comparison world. It has no
// thread or clock.
//
// `topple render` uses a run in the same way as the window does:
//
//   Run *run = run_create(scene, &options, &problems);
//   for (int i = 0; i < steps; i++) run_step(run);
//   View view = {0};
//   run_view(run, &view);
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "sim/edit.h"
#include "sim/sim.h"

typedef struct Run Run;

// Takes ownership of the scene, even on failure. On failure it adds an error to `problems` and
// returns NULL. It uses the options workers, lanes, budget, history_bytes and prepare_world.
Run *run_create(Scene *scene, const SimOptions *options, Diagnostics *diagnostics);
void run_destroy(Run *run);
tp_world *run_world(Run *run);
uint64_t run_steps(const Run *run);

// ---- Changing it --------------------------------------------------------------------------------

tp_status run_step(Run *run);
tp_status run_advance(Run *run, WorldAdvance *advance); // see sim_advance()
// Takes ownership of the edit, applies it and records it.
void run_edit(Run *run, Edit edit);
// Goes to a step within run_history_range(). It stops early if `cancel` is given and is set.
void run_seek(Run *run, uint64_t step, const atomic_bool *cancel);
HistoryRange run_history_range(const Run *run);
void run_compare(Run *run, const TextList *differences); // see sim_compare()

// ---- Looking at it ------------------------------------------------------------------------------

// A subscription says what snapshots carry besides the bodies and joints. A zeroed one asks for
// nothing.
typedef struct Subscription {
  uint32_t body_id, joint_id; // for SimInfo.watched and plot samples
  bool totals, workers;
  DebugRequest request;
} Subscription;

void run_set_subscription(Run *run, const Subscription *subscription);
// Fills in everything but the wall times.
void run_describe_step(const Run *run, StepSample *sample);
PlotSample run_plot_sample(const Run *run);
TextList run_take_notices(Run *run); // the caller frees it

// Each brings a snapshot up to date. The cost grows with what has changed since its serial.
void run_capture(Run *run, Snapshot *snapshot);
// The snapshot becomes empty if there is no comparison world.
void run_capture_comparison(Run *run, Snapshot *snapshot);
// Makes the view show the exact present state, with no interpolation.
void run_view(Run *run, View *view);

#endif
