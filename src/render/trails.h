// The paths that bodies have recently taken. A zeroed Trails has none.
#ifndef RENDER_TRAILS_H
#define RENDER_TRAILS_H

#include "render/debug_draw.h"
#include "sim/view.h"

#define TRAIL_POINTS 480          // 8 s of motion at 60 steps a second
#define TRAIL_INTERVAL (1 / 61.0) // least s between points: just under a step at 60 Hz
#define MAX_TRAILS 64             // more would hide the scene

typedef struct Trails {
  struct Trail *trails; // an stb_ds array
  uint64_t run;
} Trails;

void extend_trails(Trails *trails, const View *view); // call it in every frame
void add_trails(DebugDrawList *list, const Trails *trails, const View *view);
tp_aabb bounds_with_trails(tp_aabb bounds, const Trails *trails);
void free_trails(Trails *trails); // leaves it empty

#endif
