// Draws free-body diagrams over the picture, and the arrows of acceleration and spin.
#ifndef RENDER_FREE_BODY_H
#define RENDER_FREE_BODY_H

#include "render/camera.h"
#include "render/force_arrows.h"
#include "render/screen_draw.h"
#include "sim/view.h"

// Where a diagram is drawn. Lengths are in the camera's pixels.
typedef struct Sheet {
  const Camera *camera;
  ScreenRect room; // the part of the view that no panel covers
  float em;        // the height of the panels' text
  bool is_still;   // Time has stopped, so a scale may change at once.
} Sheet;

typedef struct DiagramOptions {
  bool forces, acceleration, spin;
  bool at_points; // Each force starts where it acts, and not at the centre of mass.
  ComponentAxes components;
} DiagramOptions;

// The value that an arrow of the standard length stands for. It is 0 until there has been one.
typedef struct ArrowScale {
  float value;
  double last_fitted; // simulated s: when the largest arrow last had a good length
} ArrowScale;

// These last from frame to frame, so that an arrow's length can be seen to change.
typedef struct DiagramScales {
  tp_body body; // that they were chosen for
  ArrowScale force, acceleration, angular_velocity, angular_momentum;
} DiagramScales;

// Draws the diagrams of the view's debug data, if it has any.
void add_free_body_diagrams(DebugDrawList *list, DiagramScales *scales, DiagramOptions options,
                            const View *view, const Sheet *sheet);

#endif
