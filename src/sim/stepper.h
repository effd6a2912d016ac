// The physics side of the simulation: obey commands, step when a step is due, publish.
//
// One thread at a time runs it: the physics thread or, in the coupled loop, the render thread.
#ifndef SIM_STEPPER_H
#define SIM_STEPPER_H

#include "sim/channel.h"
#include "sim/pacer.h"

typedef struct Stepper {
  Channel *channel;
  SimOptions options; // with the present pacing
  Run *run;           // NULL until there is a scene
  Pacer pacer;
  bool started;             // the first frame has been drawn
  bool resumed;             // no step has been taken since a start or a pause
  bool news;                // something has changed since the latest snapshot
  uint64_t commands, steps; // obeyed and taken by the clock, in all

  // These outlast a run.
  Interest interest;
  TextList differences;

  // Of several of these in a row, only the last is worth doing.
  bool has_target, has_destination;
  tp_pose target;       // of the grab
  uint64_t destination; // of a rewind
} Stepper;

void stepper_free(Stepper *stepper);

// Obeys every command that is waiting, and publishes if that changed anything.
void stepper_obey(Stepper *stepper);
// Takes one step if one was due by `now`, and says whether it did.
bool stepper_step(Stepper *stepper, double now);
double stepper_deadline(const Stepper *stepper); // of the next step; infinite while paused

#endif
