// Overlays: what the engine drew of itself, and the few that only a viewer can know, as marks.
// The window and `topple render` share them.
#ifndef RENDER_OVERLAYS_H
#define RENDER_OVERLAYS_H

#include "render/trails.h"
#include "sim/findings.h"

// They follow the engine's tp_draw_category, in the order of overlay_names (scene/fields.h).
enum { OVERLAY_TRAILS = TP_DRAW_CATEGORIES, OVERLAY_NAMES, OVERLAY_RAY, OVERLAYS };

// A zeroed one shows nothing.
typedef struct Overlays {
  uint32_t shown; // 1 << overlay for each
  Trails trails;
  uint32_t *tints; // an stb_ds array
} Overlays;

uint32_t overlays_named(const TextList *names);
bool shows_overlay(const Overlays *overlays, int overlay);
uint32_t engine_categories(const Overlays *overlays); // what to ask for in an Inquiry
void free_overlays(Overlays *overlays);

// Marks all that are shown but the ray. Returns the picture's tints, or NULL.
const uint32_t *mark_overlays(Marks *marks, Overlays *overlays, const View *view);
void mark_drawing(Marks *marks, const Drawing *drawing, const View *view);
// A picking ray, as far as what it hits. `hit` may be NULL.
void mark_ray(Marks *marks, tp_ray ray, const tp_hit *hit);

#endif
