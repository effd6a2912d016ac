// A run: a scene in motion, with its history and perhaps a twin. It has no thread or clock.
//
// A picture with no window takes the same path as one with:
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

// Takes the scene over, even on failure: NULL, after adding an error to `problems`.
// Of the options it uses workers, lanes, history_bytes and prepare_world.
Run *run_create(Scene *scene, const SimOptions *options, Problems *problems);
void run_destroy(Run *run);
tp_world *run_world(Run *run);
uint64_t run_steps(const Run *run);

// ---- Changing it --------------------------------------------------------------------------------

tp_status run_step(Run *run);
tp_status run_advance(Run *run, WorldAdvance *advance); // see sim_advance()
void run_edit(Run *run, Edit edit);                     // takes it over, stamps it and records it
// Goes to a step within run_span(), or part of the way if `cancel` is given and gets set.
void run_seek(Run *run, uint64_t step, const atomic_bool *cancel);
Span run_span(const Run *run);
void run_compare(Run *run, const TextList *differences); // see sim_compare()

// ---- Looking at it ------------------------------------------------------------------------------

// What snapshots carry besides the bodies and joints. A zeroed one asks for nothing.
typedef struct Interest {
  uint32_t body_id, joint_id; // for Figures.watched and readings
  bool totals, workers;
  Inquiry inquiry;
} Interest;

void run_set_interest(Run *run, const Interest *interest);
void run_describe_step(const Run *run, StepSample *sample); // all but its wall times
Reading run_reading(const Run *run);
TextList run_take_notices(Run *run); // the caller frees it

// Each brings a snapshot up to date, at a cost that grows with what changed since its serial.
void run_capture(Run *run, Snapshot *snapshot);
void run_capture_twin(Run *run, Snapshot *snapshot); // which becomes empty if there is none
// Shows the exact present state.
void run_view(Run *run, View *view);

#endif
