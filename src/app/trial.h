// One run of a scene with no window: its world, the time that its steps take, and a meter for each
// expectation that it is to test.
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

  uint64_t steps, goal; // taken, and planned
  Spread step_ms;
  double stage_ms[TP_STAGES]; // summed over the steps
  double started, shown;      // wall time of the start, and of the latest word of progress
  bool on_terminal;
} Trial;

// Meters the expectations whose own `set` is `set`. NULL after saying why. The scene is borrowed,
// but its bodies and joints are not read again.
Trial *start_trial(const Options *options, const Scene *scene, const TextList *set);
uint64_t steps_to_decide(const Trial *trial); // all of its expectations
// Takes one step, and shows progress towards `goal` on a terminal. False after saying why not.
bool step_trial(Trial *trial);
void end_trial(Trial *trial); // accepts NULL

// What `run` prints (run_output.c).
void print_summary(const Trial *trial);
void print_json(const Trial *trial);
void print_csv_header(FILE *out);
void print_csv_rows(FILE *out, const Trial *trial);
void print_sweep_header(const Trial *trial, const char *key);
void print_sweep_row(const Trial *trial, const char *value);
bool print_verdict(const Gauge *gauge); // a line of expected against measured; true if it holds

#endif
