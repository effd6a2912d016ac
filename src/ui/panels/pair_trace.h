// The part of the Inspection panel that replays the collision test of two bodies.
#ifndef UI_PANELS_PAIR_TRACE_H
#define UI_PANELS_PAIR_TRACE_H

#include "physics/topple_trace.h"
#include "ui/panel.h"

// A zeroed one is ready.
typedef struct PairTrace {
  uint32_t a, b;   // ids
  uint64_t serial; // of the snapshot that was traced
  bool valid;
  bool step_picked, piece_picked; // otherwise the answer, and the nearest pair of pieces
  int step, piece;
  int scrolled_to; // the step that the list last moved to, plus 1
  tp_trace trace;
} PairTrace;

enum { BODY_A_COLOR = 0xff7a3d, BODY_B_COLOR = 0x3d9bff };

// Traces the pair if it has changed, and marks the step on show.
void update_pair_trace(Sandbox *sandbox, PairTrace *pair, uint32_t a, uint32_t b);
void draw_pair_trace(PairTrace *pair, const Camera *camera);

#endif
