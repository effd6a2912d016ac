// A run: a world, the scene that it came from, and the edits made since. It has no thread or clock.
//
// A picture with no window takes the same path as one with:
//
//   Run *run = run_create(scene, &options, &problems);
//   for (int i = 0; i < steps; i++) run_step(run);
//   View view = {0};
//   run_view(run, &view);
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "sim/sim.h"

// Takes the scene over, even on failure: NULL, after adding an error to `problems`.
// Of the options it uses workers, lanes and prepare_world.
Run *run_create(Scene *scene, const SimOptions *options, Problems *problems);
void run_destroy(Run *run);
tp_status run_step(Run *run);
tp_world *run_world(Run *run);

// Brings a snapshot up to date, at a cost that grows with what changed since its serial.
void run_capture(Run *run, Snapshot *snapshot);
// Shows the exact present state.
void run_view(Run *run, View *view);

#endif
