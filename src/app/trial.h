// A headless run simulates a scene with no window. It holds the world, the step timings, and a
// check for each expectation that it tests.
#ifndef APP_TRIAL_H
#define APP_TRIAL_H

#include "app/options.h"
#include "sim/spread.h"

typedef struct Gauge {
  const Expectation *expectation;
  Subject subject;
  bool lost; // the scene has no body or joint of that name
  Meter meter;
} Gauge;

typedef struct TrialBody {
  char *name; // may be NULL
  bool is_static;
} TrialBody;

typedef struct Trial {
  const Scene *scene;
  tp_world *world;
  SceneHandles handles;
  TrialBody *bodies;
  int body_count;
  Gauge *gauges;
  int gauge_count;

  uint64_t steps, goal; // steps taken, and steps planned
  Spread step_ms;
  double stage_ms[TP_STAGES]; // summed over the steps
  double started, shown; // wall times of the start and of the latest progress line
  bool on_terminal;
} Trial;

// Starts a run that measures the expectations whose own `set` equals `set`. On failure it prints
// the reason and returns NULL. The scene is borrowed, but its bodies and joints are not read again.
Trial *start_trial(const Options *options, const Scene *scene, const TextList *set);
// Returns how many steps it takes to measure every expectation.
uint64_t steps_to_decide(const Trial *trial);
// Takes one step, and shows progress towards `goal` on a terminal. On failure it prints the reason
// and returns false.
bool step_trial(Trial *trial);
void end_trial(Trial *trial); // accepts NULL

// These print the output of `run` (run_output.c).
void print_summary(const Trial *trial);
void print_json(const Trial *trial);
void print_csv_header(FILE *out);
void print_csv_rows(FILE *out, const Trial *trial);
void print_sweep_header(const Trial *trial, const char *key);
void print_sweep_row(const Trial *trial, const char *value);
// Prints the expected and the measured value, and returns whether the expectation holds.
bool print_verdict(const Gauge *gauge);

#endif
