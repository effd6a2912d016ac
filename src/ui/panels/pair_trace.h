// This part of the Inspection panel replays the collision test of two bodies.
#ifndef UI_PANELS_PAIR_TRACE_H
#define UI_PANELS_PAIR_TRACE_H

#include "physics/topple_trace.h"
#include "ui/panel.h"

// A zeroed PairTrace is ready to use.
typedef struct PairTrace {
  uint32_t a, b;   // ids
  uint64_t serial; // of the snapshot that was traced
  bool valid;
  // Unless the user picked others, the panel shows the best step and the nearest pair of convex
  // children.
  bool step_picked, piece_picked;
  int step, piece;
  int scrolled_to; // the step that the list last moved to, plus 1
  tp_trace trace;
} PairTrace;

enum { BODY_A_COLOR = 0xff7a3d, BODY_B_COLOR = 0x3d9bff };

// Traces the pair again if it has changed, and draws the chosen step in the scene.
void update_pair_trace(Sandbox *sandbox, PairTrace *pair, uint32_t a, uint32_t b);
void draw_pair_trace(PairTrace *pair, const Camera *camera);

#endif
