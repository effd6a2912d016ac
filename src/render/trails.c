// A trail is a ring buffer of a body's recent positions. It stays when the body falls asleep, until
// a moving body needs its place. A rewind removes the points that are then in the future.
#include "render/trails.h"

#include "base/lists.h"
#include "render/renderer.h"

#include <cglm/struct.h>

#define TRAIL_WIDTH 2.2f // pixels at a scale of 1, like a velocity arrow

typedef struct TrailPoint {
  vec3s position;
  double time;
} TrailPoint;

typedef struct Trail {
  tp_body body;
  int first, count;
  TrailPoint points[TRAIL_POINTS];
} Trail;

static TrailPoint point_of(const Trail *trail, int index) {
  return trail->points[(trail->first + index) % TRAIL_POINTS];
}

static void extend_trail(Trail *trail, TrailPoint next) {
  while (trail->count > 0 && point_of(trail, trail->count - 1).time > next.time) trail->count--;
  if (trail->count > 0) {
    TrailPoint last = point_of(trail, trail->count - 1);
    if (next.time - last.time < TRAIL_INTERVAL || glms_vec3_eqv(last.position, next.position))
      return;
  }
  trail->points[(trail->first + trail->count) % TRAIL_POINTS] = next;
  if (trail->count < TRAIL_POINTS)
    trail->count++;
  else
    trail->first = (trail->first + 1) % TRAIL_POINTS;
}

static bool has_trail(const Trails *trails, int slot) {
  for (int i = 0; i < arrlen(trails->trails); i++)
    if ((int)trails->trails[i].body.index == slot) return true;
  return false;
}

// Returns NULL if every trail belongs to a body that is awake.
static Trail *spare_trail(Trails *trails, const Snapshot *snapshot) {
  if (arrlen(trails->trails) < MAX_TRAILS) return arraddnptr(trails->trails, 1);
  for (int i = 0; i < MAX_TRAILS; i++)
    if (snapshot->motions[trails->trails[i].body.index].asleep) return &trails->trails[i];
  return NULL;
}

// The last bodies get trails first, because in most scenes those are the ones thrown or dropped.
static void start_trails(Trails *trails, const Snapshot *snapshot) {
  for (int slot = snapshot->body_slots - 1; slot >= 0; slot--) {
    if (!snapshot_has_slot(snapshot, slot) || snapshot->bodies[slot].type == TP_STATIC ||
        snapshot->motions[slot].asleep || has_trail(trails, slot))
      continue;
    Trail *trail = spare_trail(trails, snapshot);
    if (!trail) return;
    trail->body = snapshot->bodies[slot].handle;
    trail->first = trail->count = 0;
  }
}

void extend_trails(Trails *trails, const View *view) {
  const Snapshot *snapshot = &view->snapshot;
  if (trails->run != snapshot->run) arrclear(trails->trails);
  trails->run = snapshot->run;
  for (int i = arrlen(trails->trails) - 1; i >= 0; i--)
    if (snapshot_slot_of(snapshot, trails->trails[i].body) < 0) arrdelswap(trails->trails, i);
  start_trails(trails, snapshot);
  for (int i = 0; i < arrlen(trails->trails); i++) {
    Trail *trail = &trails->trails[i];
    extend_trail(trail,
                 (TrailPoint){view->poses[trail->body.index].position, view->render_time.time});
  }
}

void add_trails(DebugDrawList *list, const Trails *trails, const View *view) {
  for (int i = 0; i < arrlen(trails->trails); i++) {
    const Trail *trail = &trails->trails[i];
    int slot = trail->body.index;
    LineStyle line_style = {
        .color = blend_colors(body_color(view->snapshot.bodies[slot].description), 0, 0.2f)};
    vec3s to = view->poses[slot].position;
    for (int age = 0; age < trail->count; age++) {
      vec3s from = point_of(trail, trail->count - 1 - age).position;
      line_style.width =
          TRAIL_WIDTH * fminf(1, 4 - 3.8f * age / TRAIL_POINTS); // the oldest fifth tapers
      if (!glms_vec3_eqv(from, to)) add_debug_line(list, from, to, line_style);
      to = from;
    }
  }
}

tp_aabb bounds_with_trails(tp_aabb bounds, const Trails *trails) {
  for (int i = 0; i < arrlen(trails->trails); i++)
    for (int k = 0; k < trails->trails[i].count; k++) {
      vec3s point = point_of(&trails->trails[i], k).position;
      bounds = (tp_aabb){glms_vec3_minv(bounds.lower, point), glms_vec3_maxv(bounds.upper, point)};
    }
  return bounds;
}

void free_trails(Trails *trails) { arrfree(trails->trails); }
