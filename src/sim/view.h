// The view is the render thread's side of the simulation. It has its own copy of the latest
// snapshot, and every body's pose at the time that this frame shows. Drawing and picking both use
// these poses.
#ifndef SIM_VIEW_H
#define SIM_VIEW_H

#include "sim/display_clock.h"
#include "sim/snapshot.h"
#include "sim/soft_view.h"

// These say how poses between steps are drawn. They are in the order of smoothing_names.
typedef enum Smoothing {
  SMOOTH_INTERPOLATE, // between two known poses: smooth and correct, but a little late
  SMOOTH_EXTRAPOLATE, // beyond the newest pose: not late, but wrong at every impact
  SMOOTH_NONE,        // the newest pose: judders unless frames and steps are in sync
  SMOOTHINGS
} Smoothing;

// The render time is the time that a frame shows: the fraction `alpha` through step number `step`.
typedef struct RenderTime {
  double wall; // when the poses were sampled, in s from os_now()
  double time; // simulated s
  uint64_t step;
  float alpha;    // 0 to 1, or above when extrapolating
  double latency; // wall s since physics was due to be at `time`
} RenderTime;

// A zeroed view is empty.
typedef struct View {
  Snapshot snapshot;
  tp_pose *poses;  // on screen, by body slot
  ShownSoft *soft; // an stb_ds array
  RenderTime render_time;
  double sample_ms; // time that sim_frame() spent copying and blending
  // No pose differs from the previous frame's, or will until a new snapshot arrives.
  bool still;

  // The remaining members are private to view.c.
  int *moving;                  // the slots that changed since the previous copy
  struct EarlierPoses *earlier; // by slot: the poses of the previous copy
  double earlier_time, earlier_step;
  uint64_t earlier_serial;
  bool changed; // a snapshot has arrived since view_sample()
  DisplayClock clock;
} View;

// Copies what is new in a snapshot. Call it before view_sample(), and only if there is a new one.
void view_take(View *view, const Snapshot *snapshot, double now);
// Advances the display clock and computes `poses`.
void view_sample(View *view, Smoothing smoothing, double now);
// Computes `poses` at the render time of `leader`, so that the two views stay in sync.
void view_follow(View *view, const View *leader);
void view_free(View *view);

#endif
