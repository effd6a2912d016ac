// The stepper is the physics side of the simulation. It executes commands, steps when a step is
// due, and publishes snapshots.
//
// One thread at a time runs it: the physics thread or, in the coupled loop, the render thread.
#ifndef SIM_STEPPER_H
#define SIM_STEPPER_H

#include "sim/channel.h"
#include "sim/scheduler.h"

typedef struct Stepper {
  Channel *channel;
  SimOptions options; // with the present pacing
  Run *run;           // NULL until there is a scene
  Scheduler scheduler;
  bool started;             // the first frame has been drawn
  bool resumed;             // no step has been taken since a start or a pause
  bool has_changes;         // something has changed since the latest snapshot
  uint64_t commands, steps; // totals of commands executed and of scheduled steps

  // These two are kept when the run is replaced.
  Subscription subscription;
  TextList differences;

  // Mouse targets and seeks are merged: if several arrive in a row, only the last is executed.
  bool has_target, has_destination;
  tp_pose target;       // of the mouse joint
  uint64_t destination; // the step to seek to
} Stepper;

void stepper_free(Stepper *stepper);

// Executes every command that is waiting, and publishes if that changed anything.
void stepper_execute_commands(Stepper *stepper);
// Takes one step if one was due by `now`, and returns whether it did.
bool stepper_step(Stepper *stepper, double now);
// Returns when the next step is due, or infinity while paused.
double stepper_deadline(const Stepper *stepper);

#endif
