// Samples are the data that is kept of every step and frame, for plots and timelines.
#ifndef SIM_SAMPLE_H
#define SIM_SAMPLE_H

#include "sim/view.h"

// A sample has room for this many entries of the `quantities` table. A fixed size lets it go in a
// ring.
enum { MAX_QUANTITIES = 64 };

// These are the quantities of one world after a step, in the order of the `quantities` table. A
// value is NaN if its body or joint is missing or has no such quantity.
typedef struct QuantityValues {
  // This is simulated time in s. A comparison world at another rate may be up to one of its steps
  // ahead.
  double time;
  float world[MAX_QUANTITIES];
  float watched[MAX_QUANTITIES]; // of the body and the joint that sim_watch() chose
} QuantityValues;

// A plot sample holds one point of every plot.
typedef struct PlotSample {
  uint64_t run, step; // see Snapshot.run
  uint64_t last_step; // the furthest step of the run, which is later than `step` after a rewind
  uint32_t body_id, joint_id;
  QuantityValues main, comparison;
  bool has_comparison;
} PlotSample;

// Only this many workers are timed, which keeps a sample small and the timeline readable.
enum { TIMED_WORKERS = 16 };

// A step sample records when a step took place. Wall times are in seconds, from os_now().
typedef struct StepSample {
  uint64_t number; // the count of scheduled steps, across restarts and rewinds
  uint64_t step;
  double time; // simulated s

  double deadline, started;
  double solved;    // the engine's step is done, and the added load begins
  double loaded;    // the added load is done, and publishing begins
  double published; // publishing is done
  float stage_ms[TP_STAGES];
  // This many workers were timed, including the stepping thread. It is 0 unless sim_time_workers()
  // is on.
  int workers;
  float worker_ms[TIMED_WORKERS][TP_STAGES]; // each worker's busy time in each stage
  bool flipped, coupled;
  bool resumed; // it is the first step after a start or a pause
} StepSample;

typedef struct FrameSample {
  double started, finished; // The wait for the frame cap is not included.
  RenderTime render_time;
  double sample_ms;  // time spent copying the snapshot and blending the poses
  double prepare_ms; // time spent culling and filling instances
  int draw_calls;
  bool fresh; // it took a new snapshot
  bool paused;
} FrameSample;

#endif
