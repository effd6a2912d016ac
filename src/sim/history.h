// History: enough of the past to go back to any step of it.
//
//   keyframes   K-----------K-----------K------->   exact copies, a second or more apart
//   edits          e  e           e       e e       each stamped with its step
//
// The engine is deterministic, so the steps in between need not be kept: restore the keyframe
// before the step that is wanted, and run forward, making the same edits at the same steps.
// When the budget is full, the oldest keyframe goes, with the edits that only it could reach.
#ifndef SIM_HISTORY_H
#define SIM_HISTORY_H

#include "sim/edit.h"

typedef struct Keyframe {
  LiveScene main, twin; // the twin has no world unless a comparison was on
  uint64_t step;
  ptrdiff_t edits; // how many of History.edits it already reflects
  size_t bytes;
  bool is_foothold;
} Keyframe;

// A zeroed one has no budget, and keeps nothing.
typedef struct History {
  size_t budget, bytes;
  Keyframe *keyframes; // both are stb_ds arrays, in order of step
  Edit *edits;
  ptrdiff_t made; // how many of the edits the present state reflects; the rest are its future
  uint64_t last;  // the furthest step reached
  double last_time;
  double work; // done since the latest keyframe, in bodies and contacts stepped
} History;

void history_free(History *history);

// Takes the edit over. The future must have been dropped first.
void history_record(History *history, Edit edit);
// Forgets everything after the present.
void history_drop_future(History *history, const tp_stats *present);
// The next recorded edit if it was made at `step`, and otherwise NULL.
const Edit *history_replay(History *history, uint64_t step);

// After every step: takes a keyframe if one is due.
void history_note_step(History *history, const LiveScene *main, const LiveScene *twin);
void history_keep(History *history, const LiveScene *main, const LiveScene *twin); // due or not
// A keyframe that lasts only until the next foothold, and for which none of the past is given up.
void history_keep_foothold(History *history, const LiveScene *main, const LiveScene *twin);
void history_forget_twins(History *history);

const Keyframe *history_keyframe_before(const History *history, uint64_t step); // or at; or NULL
Span history_span(const History *history, const tp_stats *present);

#endif
