// What is kept of every step, for plots and timelines.
#ifndef SIM_SAMPLE_H
#define SIM_SAMPLE_H

#include "physics/topple.h"

// The state of one world after a step.
typedef struct Measures {
  tp_totals totals;
  float deepest_overlap; // m
  int awake, contacts;
  uint32_t body_id; // of the watched body; 0 if there is none, and then the rest is zero
  tp_vec3 position, velocity, angular_velocity;
  float kinetic;       // J
  float contact_force; // N: the sum of the normal forces on it
} Measures;

// Wall times are in seconds, by clock_now().
typedef struct StepSample {
  uint64_t epoch, step;
  double time; // simulated s
  Measures measures;

  double deadline, started;
  double solved;    // the engine's step is done; added load follows
  double loaded;    // the load is done; publishing follows
  double published; // and the buffers flipped, unless the renderer was in the front one
  float stage_ms[TP_STAGES];
  bool flipped, coupled;
} StepSample;

#endif
