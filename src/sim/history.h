// The history stores enough of a run's past to go back to any step of it.
//
//   keyframes   K-----------K-----------K------->   exact copies, a second or more apart
//   edits          e  e           e       e e       each stamped with its step
//
// The engine is deterministic, so the steps in between need not be stored. To reach a step, we
// restore the keyframe before it and run forward, making the same edits at the same steps. When the
// memory budget is full, the oldest keyframe is freed, along with the edits that only it needed.
#ifndef SIM_HISTORY_H
#define SIM_HISTORY_H

#include "sim/edit.h"

typedef struct Keyframe {
  SceneInstance main, comparison; // `comparison` has no world unless a comparison was running.
  uint64_t step;
  ptrdiff_t edits; // how many of History.edits had been applied
  size_t bytes;
  bool is_temporary;
} Keyframe;

// A zeroed history has no budget, and keeps nothing.
typedef struct History {
  size_t budget, bytes;
  Keyframe *keyframes; // both are stb_ds arrays, in order of step
  Edit *edits;
  // This many edits have been applied to the present state. The rest lie in its future.
  ptrdiff_t made;
  uint64_t last; // the furthest step reached
  double last_time;
  double work; // bodies and contacts stepped since the latest keyframe
} History;

void history_free(History *history);

// Takes ownership of the edit. The caller must have called history_drop_future() first.
void history_record(History *history, Edit edit);
// Forgets everything after the present.
void history_drop_future(History *history, const tp_stats *present);
// Returns the next recorded edit if it was made at `step`, and otherwise NULL.
const Edit *history_replay(History *history, uint64_t step);

// Call this after every step. It takes a keyframe if one is due.
void history_note_step(History *history, const SceneInstance *main,
                       const SceneInstance *comparison);
// Takes a keyframe whether or not one is due.
void history_take_keyframe(History *history, const SceneInstance *main,
                           const SceneInstance *comparison);
// Takes a keyframe that lasts until the next temporary one. It never frees older keyframes to make
// room.
void history_take_temporary_keyframe(History *history, const SceneInstance *main,
                                     const SceneInstance *comparison);
void history_drop_comparisons(History *history);

// Returns the latest keyframe at or before `step`, or NULL.
const Keyframe *history_keyframe_before(const History *history, uint64_t step);
HistoryRange history_range(const History *history, const tp_stats *present);

#endif
