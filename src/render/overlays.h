// Overlays add to the debug draw list. Most come from the engine's debug drawing, and the viewer
// adds trails, names and the picking ray. The window and `topple render` share them.
#ifndef RENDER_OVERLAYS_H
#define RENDER_OVERLAYS_H

#include "render/free_body.h"
#include "render/trails.h"
#include "sim/debug_data.h"

// The viewer's overlays come after the engine's tp_draw_category, in the order of overlay_names.
enum {
  OVERLAY_TRAILS = TP_DRAW_CATEGORIES,
  OVERLAY_NAMES,
  OVERLAY_RAY,
  OVERLAY_STRAIN,
  OVERLAY_FREE_BODY,
  OVERLAY_COMPONENTS,
  OVERLAY_XYZ_COMPONENTS,
  OVERLAY_POINTS_OF_ACTION,
  OVERLAY_ACCELERATION,
  OVERLAY_SPIN,
  OVERLAY_FACES,
  OVERLAY_STROBE,
  OVERLAYS
};

#define DEFAULT_STROBE_INTERVAL 0.1f // s

// A zeroed struct shows nothing.
typedef struct Overlays {
  uint32_t shown; // the bit 1 << overlay for each one that is shown
  Trails trails;
  DiagramScales scales;
  float strobe_interval; // s, or 0 for the default
  uint32_t *tints;       // an stb_ds array
} Overlays;

uint32_t overlays_named(const TextList *names);
bool shows_overlay(const Overlays *overlays, int overlay);
uint32_t engine_categories(const Overlays *overlays); // the debug drawing to request
// Returns all that the overlays need from the simulation, given the ids of the selected bodies.
DebugRequest overlay_request(const Overlays *overlays, uint32_t selected, uint32_t paired);
void free_overlays(Overlays *overlays);

// Adds every overlay that is shown, except the ray and the diagrams. Returns the tints of the
// bodies, or NULL.
const uint32_t *add_overlays(DebugDrawList *list, Overlays *overlays, const View *view);
void add_diagram_overlays(DebugDrawList *list, Overlays *overlays, const View *view,
                          const Sheet *sheet);
void add_engine_drawing(DebugDrawList *list, const DebugDrawing *drawing, const View *view);
// Adds a picking ray, up to the point that it hits. `hit` may be NULL.
void add_picking_ray(DebugDrawList *list, tp_ray ray, const tp_hit *hit);

#endif
