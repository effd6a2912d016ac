// What is kept of every step and frame, for plots and timelines.
#ifndef SIM_SAMPLE_H
#define SIM_SAMPLE_H

#include "sim/view.h"

enum { MOST_QUANTITIES = 48 };

// One world after a step. Values are in the order of `quantities` (scene/expectation.h), and NaN
// where the subject has no such quantity or there is no subject.
typedef struct Measures {
  double time; // simulated s: a twin at another rate may be up to one of its steps ahead
  float world[MOST_QUANTITIES];
  float watched[MOST_QUANTITIES]; // of the body and the joint that sim_watch() chose
} Measures;

// One point of every plot.
typedef struct Reading {
  uint64_t run, step; // see Snapshot.run
  uint64_t last_step; // that the run has reached, which is later after a rewind
  uint32_t body_id, joint_id;
  Measures main, twin;
  bool has_twin;
} Reading;

enum { TIMED_WORKERS = 16 };

// When a step took place. Wall times are in seconds, by clock_now().
typedef struct StepSample {
  uint64_t number; // of steps taken by the clock so far, across restarts and rewinds
  uint64_t step;
  double time; // simulated s

  double deadline, started;
  double solved;    // the engine's step is done; added load follows
  double loaded;    // the load is done; publishing follows
  double published; // and the buffers flipped, unless the renderer was in the front one
  float stage_ms[TP_STAGES];
  int workers; // those that were timed, counting the stepping thread; 0 unless sim_time_workers()
  float worker_ms[TIMED_WORKERS][TP_STAGES]; // that each spent on its pieces of each stage
  bool flipped, coupled;
  bool resumed; // the first after a start or a pause
} StepSample;

typedef struct FrameSample {
  double started, finished; // the wait for the frame cap lies between one frame and the next
  Moment moment;
  double sample_ms;  // copying the snapshot and blending the poses
  double prepare_ms; // culling and filling instances
  int draw_calls;
  bool fresh; // it took a new snapshot
  bool paused;
} FrameSample;

#endif
