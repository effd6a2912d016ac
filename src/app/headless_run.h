// A headless run simulates a scene with no window. It holds the world, the step timings, and a
// check for each expectation that it tests.
#ifndef APP_HEADLESS_RUN_H
#define APP_HEADLESS_RUN_H

#include "app/options.h"
#include "physics/topple_sensors.h"
#include "sim/histogram.h"

// A run keeps this many sensor events, 32 MB, so that a very long one does not fill the memory.
#define MAX_SENSOR_EVENTS 1000000

typedef struct ExpectationCheck {
  Expectation expectation; // with its numbers computed; it borrows the scene's texts
  Subject subject;
  char *problem; // why a formula has no value, or NULL
  SampleAccumulator accumulator;
} ExpectationCheck;

typedef struct HeadlessBody {
  char *name; // may be NULL
  bool is_static;
} HeadlessBody;

typedef struct HeadlessRun {
  const Scene *scene;
  tp_world *world;
  SceneHandles handles;
  HeadlessBody *bodies;
  int body_count;
  ExpectationCheck *checks;
  int check_count;
  tp_sensor_event *sensor_events; // an stb_ds array of the earliest
  uint64_t sensor_event_count;    // of them all

  uint64_t steps, goal; // steps taken, and steps planned
  Histogram step_ms;
  double stage_ms[TP_STAGES]; // summed over the steps
  double started, shown;      // wall times of the start and of the latest progress line
  bool on_terminal, has_met_budget;
} HeadlessRun;

// Starts a run that measures the expectations whose own `set` equals `set`. On failure it prints
// the reason and returns NULL. The scene is borrowed, but its bodies and joints are not read again.
HeadlessRun *start_headless_run(const Options *options, const Scene *scene, const TextList *set);
// Takes steps until every expectation has its result. Returns false if a step fails.
bool measure_all(HeadlessRun *run);
// Takes one step, and shows progress towards `goal` on a terminal. On failure it prints the reason
// and returns false.
bool step_headless_run(HeadlessRun *run);
void clear_progress(const HeadlessRun *run); // erases the progress line from the terminal
void end_headless_run(HeadlessRun *run);     // accepts NULL

// These print the output of `run` (run_output.c).
void print_summary(const HeadlessRun *run);
void print_json(const HeadlessRun *run);
void print_csv_header(FILE *out);
void print_csv_rows(FILE *out, const HeadlessRun *run);
void print_timing_header(FILE *out);
void print_timing_row(FILE *out, const HeadlessRun *run);
void print_sweep_header(const HeadlessRun *run, const char *key);
void print_sweep_row(const HeadlessRun *run, const char *value);

// These print the soft bodies (soft_output.c), with the help of those below them.
void print_soft_summary(const HeadlessRun *run);
void print_json_soft(const HeadlessRun *run, int index);
void print_soft_csv_rows(FILE *out, const HeadlessRun *run);
void print_node_header(FILE *out);
void print_node_rows(FILE *out, const HeadlessRun *run);

double simulated_time(const HeadlessRun *run);
void print_json_number(const char *before, double number);
void print_json_floats(const char *key, const float *values, int count);
void print_json_retired(void); // ends the entry of a body that has left the world
void print_cells(FILE *out, const float *values, int count);

typedef enum Outcome { OUTCOME_HOLDS, OUTCOME_MISSES, OUTCOME_OUT_OF_RANGE } Outcome;

Outcome outcome_of(const ExpectationCheck *check);
char *describe_result(const ExpectationCheck *check); // the expected and the measured value
void print_expectation_result(const ExpectationCheck *check);

#endif
