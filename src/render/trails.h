// The paths that bodies have lately taken. A zeroed Trails has none.
#ifndef RENDER_TRAILS_H
#define RENDER_TRAILS_H

#include "render/marks.h"
#include "sim/view.h"

#define TRAIL_POINTS 480
#define TRAIL_INTERVAL (1 / 61.0) // s between points at least: every step at the usual rate
#define MOST_TRAILS 64

typedef struct Trails {
  struct Trail *trails; // an stb_ds array
  uint64_t run;
} Trails;

void extend_trails(Trails *trails, const View *view); // for every frame
void mark_trails(Marks *marks, const Trails *trails, const View *view);
tp_aabb bounds_with_trails(tp_aabb bounds, const Trails *trails);
void free_trails(Trails *trails); // leaves it empty

#endif
