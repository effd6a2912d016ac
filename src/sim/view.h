// The render thread's side of the simulation: its own copy of the latest snapshot, and every body's
// pose at the moment that this frame shows. Drawing and picking both use these poses.
#ifndef SIM_VIEW_H
#define SIM_VIEW_H

#include "sim/display_clock.h"
#include "sim/snapshot.h"

// In the order of smoothing_names (scene/fields.h).
typedef enum Smoothing {
  SMOOTH_INTERPOLATE, // between two known poses: even and true, but a little late
  SMOOTH_EXTRAPOLATE, // beyond the newest pose: not late, but wrong at every impact
  SMOOTH_NONE,        // the newest pose: judders unless frames and steps keep time
  SMOOTHINGS
} Smoothing;

// What a frame shows: the time `alpha` of the way through step number `step`.
typedef struct Moment {
  double wall; // s, by clock_now(): when the poses were sampled
  double time; // simulated s
  uint64_t step;
  float alpha;    // 0 to 1, or above when extrapolating
  double latency; // wall s since physics was due to be at `time`
} Moment;

// A zeroed view is empty.
typedef struct View {
  Snapshot snapshot;
  tp_pose *poses; // on screen, by body slot
  Moment moment;
  double sample_ms; // that copying and blending took, in sim_frame()
  bool still; // no pose differs from the previous frame's, nor will until a new snapshot comes

  // The rest is the view's own.
  int *moving;             // the slots that changed since the previous copy
  struct Earlier *earlier; // by slot: the poses of the previous copy
  double earlier_time, earlier_step;
  uint64_t earlier_serial;
  bool changed; // since the latest sample
  DisplayClock clock;
} View;

// Copies what is new in a snapshot. The first call for a frame; leave it out if nothing is new.
void view_take(View *view, const Snapshot *snapshot, double now);
// Advances the display clock and works out `poses`.
void view_sample(View *view, Smoothing smoothing, double now);
// The same at the moment of another view, whose clock leads.
void view_follow(View *view, const View *leader);
void view_free(View *view);

#endif
