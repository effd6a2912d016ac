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
  bool stepped = next->info.stats.steps != copy->info.stats.steps;
  if (stepped) {
    view->earlier_time = copy->info.stats.time;
    view->earlier_step = copy->info.step;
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
  bool stepped = next->info.stats.steps > 0 && !next->info.timing.paused;
  view->earlier_time = next->info.stats.time - (stepped ? next->info.step : 0);
  display_clock_reset(&view->clock, view->earlier_time, now);
}

void view_take(View *view, const Snapshot *snapshot, double now) {
  arrextend(view->poses, snapshot->body_slots);
  arrextend(view->earlier, snapshot->body_slots);
  if (snapshot->epoch == view->snapshot.epoch)
    keep_earlier_poses(view, snapshot);
  else
    reset_view(view, snapshot, now);
  bool stepped = snapshot->info.stats.steps != view->snapshot.info.stats.steps;
  take_soft_bodies(&view->soft, snapshot->soft,
                   snapshot->epoch != view->snapshot.epoch ? TIME_JUMPED
                   : stepped                               ? LATER_STEP
                                                           : SAME_STEP);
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
  const SimInfo *info = &view->snapshot.info;
  double newest = info->stats.time, previous = newest - info->step;
  int stretch = time >= previous ? 2 : time >= view->earlier_time ? 1 : 0;
  double ends[] = {view->earlier_time - view->earlier_step, view->earlier_time, previous, newest};
  float alpha = fraction(time, ends[stretch], ends[stretch + 1]);
  blend_soft_bodies(view->soft, stretch, time == newest ? 1 : alpha);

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
static double due_at(const SimInfo *info, double time) {
  const Timing *timing = &info->timing;
  return (timing->behind ? timing->published : timing->deadline) +
         (time - info->stats.time) / timing->pace;
}

static double time_to_show(const View *view, Smoothing smoothing, double now) {
  const SimInfo *info = &view->snapshot.info;
  double newest = info->stats.time;
  if (smoothing == SMOOTH_INTERPOLATE) return view->clock.shown;
  if (smoothing == SMOOTH_NONE || info->timing.paused || info->stats.steps == 0) return newest;
  double ahead = (now - due_at(info, newest)) * info->timing.pace;
  return newest + fmax(0, fmin(ahead, 2 * info->step));
}

static RenderTime render_time_at(const SimInfo *info, double time, double now) {
  double steps_back = (info->stats.time - time) / info->step;
  double whole = fmin(floor(fmax(0, steps_back)), (double)info->stats.steps);
  return (RenderTime){.wall = now,
                      .time = time,
                      .step = info->stats.steps - (uint64_t)whole,
                      .alpha = (float)(1 - (steps_back - whole)),
                      .latency = info->timing.paused ? 0 : now - due_at(info, time)};
}

void view_sample(View *view, Smoothing smoothing, double now) {
  const SimInfo *info = &view->snapshot.info;
  if (view->snapshot.serial == 0) return;
  display_clock_advance(&view->clock, info, view->earlier_time - view->earlier_step, now);

  double time = time_to_show(view, smoothing, now);
  bool moved = view->changed || time != view->render_time.time;
  if (moved) blend_poses(view, time);
  view->render_time = render_time_at(info, time, now);
  view->still = !moved && info->timing.paused;
  view->changed = false;
}

void view_follow(View *view, const View *leader) {
  if (view->snapshot.serial == 0) return;
  if (view->changed || view->render_time.time != leader->render_time.time)
    blend_poses(view, leader->render_time.time);
  view->render_time = leader->render_time;
  view->changed = false;
}

void view_free(View *view) {
  free_shown_soft(&view->soft);
  snapshot_free(&view->snapshot);
  arrfree(view->poses);
  arrfree(view->moving);
  arrfree(view->earlier);
  *view = (View){0};
}
