// Interpolation: the view knows up to four poses of a moving body, two from each of two snapshots.
//
//   previous copy                latest copy
//   previous ---- current ...... previous ---- current        simulated time ->
//                        (skipped steps, if any)
//
// It blends the two poses on either side of the display clock's time.
#include "sim/view.h"

#include "base/lists.h"

#include <math.h>

typedef struct EarlierPoses {
  tp_pose previous, current;
} EarlierPoses;

// A body that was added or teleported has no earlier pose to blend from. Blending would draw a
// streak.
static void reset_earlier_poses(View *view, int slot, const Motion *motion) {
  view->earlier[slot] = (EarlierPoses){motion->previous, motion->previous};
}

static void keep_earlier_poses(View *view, const Snapshot *next) {
  const Snapshot *copy = &view->snapshot;
  bool stepped = next->figures.stats.steps != copy->figures.stats.steps;
  if (stepped) {
    view->earlier_time = copy->figures.stats.time;
    view->earlier_step = copy->figures.step;
    view->earlier_serial = copy->serial;
    // Bodies that have stopped will not be blended again, so we give them their final poses.
    for (int i = 0; i < arrlen(view->moving); i++) {
      int slot = view->moving[i];
      if (next->motion_changes.slots[slot] <= copy->serial)
        view->poses[slot] = copy->motions[slot].current;
    }
  }
  FOR_EACH_DIRTY_SLOT(slot, &next->motion_changes, copy->serial) {
    if (next->body_changes.slots[slot] > copy->serial || slot >= copy->body_slots)
      reset_earlier_poses(view, slot, &next->motions[slot]);
    else if (stepped || copy->motion_changes.slots[slot] <= view->earlier_serial)
      view->earlier[slot] =
          (EarlierPoses){copy->motions[slot].previous, copy->motions[slot].current};
  }
}

static void reset_view(View *view, const Snapshot *next, double now) {
  for (int slot = 0; slot < next->body_slots; slot++)
    reset_earlier_poses(view, slot, &next->motions[slot]);
  view->earlier_serial = 0;
  view->earlier_step = 0;
  // If the first steps are already done, the clock starts from the snapshot's previous poses.
  bool stepped = next->figures.stats.steps > 0 && !next->figures.timing.paused;
  view->earlier_time = next->figures.stats.time - (stepped ? next->figures.step : 0);
  display_clock_reset(&view->clock, view->earlier_time, now);
}

void view_take(View *view, const Snapshot *snapshot, double now) {
  arrextend(view->poses, snapshot->body_slots);
  arrextend(view->earlier, snapshot->body_slots);
  if (snapshot->epoch == view->snapshot.epoch)
    keep_earlier_poses(view, snapshot);
  else
    reset_view(view, snapshot, now);
  snapshot_copy(&view->snapshot, snapshot);

  arrclear(view->moving);
  FOR_EACH_DIRTY_SLOT(slot, &view->snapshot.motion_changes, view->earlier_serial)
  arrput(view->moving, slot);
  view->changed = true;
}

static float fraction(double time, double from, double to) {
  return to > from ? (float)fmax(0, (time - from) / (to - from)) : 1;
}

static void blend_poses(View *view, double time) {
  const SimInfo *figures = &view->snapshot.figures;
  double newest = figures->stats.time, previous = newest - figures->step;
  int stretch = time >= previous ? 2 : time >= view->earlier_time ? 1 : 0;
  double ends[] = {view->earlier_time - view->earlier_step, view->earlier_time, previous, newest};
  float alpha = fraction(time, ends[stretch], ends[stretch + 1]);

  for (int i = 0, count = (int)arrlen(view->moving); i < count; i++) {
    int slot = view->moving[i];
    const EarlierPoses *earlier = &view->earlier[slot];
    const Motion *motion = &view->snapshot.motions[slot];
    const tp_pose *known[] = {&earlier->previous, &earlier->current, &motion->previous,
                              &motion->current};
    view->poses[slot] = time == newest
                            ? motion->current
                            : tp_blend_poses(*known[stretch], *known[stretch + 1], alpha);
  }
}

// Returns the wall time at which physics was, or will be, due to reach a simulated time.
static double due_at(const SimInfo *figures, double time) {
  const Timing *timing = &figures->timing;
  return (timing->behind ? timing->published : timing->deadline) +
         (time - figures->stats.time) / timing->pace;
}

static double time_to_show(const View *view, Smoothing smoothing, double now) {
  const SimInfo *figures = &view->snapshot.figures;
  double newest = figures->stats.time;
  if (smoothing == SMOOTH_INTERPOLATE) return view->clock.shown;
  if (smoothing == SMOOTH_NONE || figures->timing.paused || figures->stats.steps == 0)
    return newest;
  double ahead = (now - due_at(figures, newest)) * figures->timing.pace;
  return newest + fmax(0, fmin(ahead, 2 * figures->step));
}

static RenderTime render_time_at(const SimInfo *figures, double time, double now) {
  double steps_back = (figures->stats.time - time) / figures->step;
  double whole = fmin(floor(fmax(0, steps_back)), (double)figures->stats.steps);
  return (RenderTime){.wall = now,
                      .time = time,
                      .step = figures->stats.steps - (uint64_t)whole,
                      .alpha = (float)(1 - (steps_back - whole)),
                      .latency = figures->timing.paused ? 0 : now - due_at(figures, time)};
}

void view_sample(View *view, Smoothing smoothing, double now) {
  const SimInfo *figures = &view->snapshot.figures;
  if (view->snapshot.serial == 0) return;
  display_clock_advance(&view->clock, figures, view->earlier_time - view->earlier_step, now);

  double time = time_to_show(view, smoothing, now);
  bool moved = view->changed || time != view->moment.time;
  if (moved) blend_poses(view, time);
  view->moment = render_time_at(figures, time, now);
  view->still = !moved && figures->timing.paused;
  view->changed = false;
}

void view_follow(View *view, const View *leader) {
  if (view->snapshot.serial == 0) return;
  if (view->changed || view->moment.time != leader->moment.time)
    blend_poses(view, leader->moment.time);
  view->moment = leader->moment;
  view->changed = false;
}

void view_free(View *view) {
  snapshot_free(&view->snapshot);
  arrfree(view->poses);
  arrfree(view->moving);
  arrfree(view->earlier);
  *view = (View){0};
}
