// A run: a world, the scene that it came from, and the edits made since. It has no thread or clock.
//
// A picture with no window takes the same path as one with:
//
//   Run *run = run_create(&scene, &options, &status);
//   for (int i = 0; i < steps; i++) run_step(run);
//   View view = {0};
//   run_view(run, &view);
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "sim/sim.h"

// Copies the scene. Of the options it uses workers, lanes and prepare_world.
Run *run_create(const Scene *scene, const SimOptions *options, tp_status *status);
void run_destroy(Run *run);
tp_status run_step(Run *run);
tp_world *run_world(Run *run);

// Brings a snapshot up to date, at a cost that grows with what changed since its serial.
void run_capture(Run *run, Snapshot *snapshot);
// Shows the exact present state.
void run_view(Run *run, View *view);

#endif
