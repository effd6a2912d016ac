#include "sim/history.h"

#include "base/lists.h"

// Keyframes are at least this many simulated seconds apart, which bounds both their memory and the
// replay that a rewind needs.
static const double KEYFRAME_INTERVAL = 1;

// A keyframe is due once the work since the last one, times this many bytes, exceeds the world's
// size. Stepping one body or contact takes about as long as copying 50 times as much, so keyframes
// cost a few percent of the time, even when nearly everything sleeps.
static const double BYTES_PER_UNIT_OF_WORK = 25;

static void free_keyframe(History *history, ptrdiff_t index) {
  Keyframe *keyframe = &history->keyframes[index];
  history->bytes -= keyframe->bytes;
  scene_instance_free(&keyframe->main);
  scene_instance_free(&keyframe->comparison);
  arrdel(history->keyframes, index);
}

static void free_edits(History *history, ptrdiff_t first, ptrdiff_t count) {
  if (count == 0) return;
  for (ptrdiff_t i = first; i < first + count; i++) {
    history->bytes -= edit_bytes(&history->edits[i]);
    free_edit(&history->edits[i]);
  }
  arrdeln(history->edits, first, count);
}

void history_free(History *history) {
  while (arrlen(history->keyframes) > 0) free_keyframe(history, arrlen(history->keyframes) - 1);
  free_edits(history, 0, arrlen(history->edits));
  arrfree(history->keyframes);
  arrfree(history->edits);
}

// Frees the oldest keyframes and edits until `bytes` more would fit. Keyframes after `step` are
// kept.
static bool make_room(History *history, size_t bytes, uint64_t step) {
  while (history->bytes + bytes > history->budget && arrlen(history->keyframes) > 0 &&
         history->keyframes[0].step <= step) {
    free_keyframe(history, 0);
    ptrdiff_t unreachable = history->made;
    if (arrlen(history->keyframes) > 0 && history->keyframes[0].edits < unreachable)
      unreachable = history->keyframes[0].edits;
    free_edits(history, 0, unreachable);
    history->made -= unreachable;
    for (int i = 0; i < arrlen(history->keyframes); i++) history->keyframes[i].edits -= unreachable;
  }
  return history->bytes + bytes <= history->budget;
}

void history_record(History *history, Edit edit) {
  if (!make_room(history, edit_bytes(&edit), edit.step) || arrlen(history->keyframes) == 0) {
    free_edit(&edit);
    return;
  }
  arrput(history->edits, edit);
  history->bytes += edit_bytes(&edit);
  history->made++;
}

void history_drop_future(History *history, const tp_stats *present) {
  while (arrlen(history->keyframes) > 0 && arrlast(history->keyframes).step > present->steps)
    free_keyframe(history, arrlen(history->keyframes) - 1);
  free_edits(history, history->made, arrlen(history->edits) - history->made);
  history->last = present->steps;
  history->last_time = present->time;
}

const Edit *history_replay(History *history, uint64_t step) {
  bool due = history->made < arrlen(history->edits) && history->edits[history->made].step == step;
  return due ? &history->edits[history->made++] : NULL;
}

const Keyframe *history_keyframe_before(const History *history, uint64_t step) {
  for (ptrdiff_t i = arrlen(history->keyframes) - 1; i >= 0; i--)
    if (history->keyframes[i].step <= step) return &history->keyframes[i];
  return NULL;
}

static void add_keyframe(History *history, const SceneInstance *main,
                         const SceneInstance *comparison, bool is_temporary) {
  Keyframe keyframe = {.step = main->snapshot.info.stats.steps,
                       .bytes = scene_instance_bytes(main) + scene_instance_bytes(comparison),
                       .is_temporary = is_temporary};
  if (history->bytes + keyframe.bytes > history->budget) return;
  if (!scene_instance_copy(&keyframe.main, main) ||
      (comparison->world && !scene_instance_copy(&keyframe.comparison, comparison))) {
    scene_instance_free(&keyframe.main);
    scene_instance_free(&keyframe.comparison);
    return;
  }
  keyframe.edits = history->made;
  const Keyframe *before = history_keyframe_before(history, keyframe.step);
  ptrdiff_t place = before ? before - history->keyframes + 1 : 0;
  arrins(history->keyframes, place, keyframe);
  history->bytes += keyframe.bytes;
}

void history_take_keyframe(History *history, const SceneInstance *main,
                           const SceneInstance *comparison) {
  size_t bytes = scene_instance_bytes(main) + scene_instance_bytes(comparison);
  history->work = 0;
  // The budget must hold three keyframes: this one, a temporary one, and the previous one.
  // Otherwise each new keyframe would erase the whole past.
  if (3 * bytes > history->budget) return;
  make_room(history, 2 * bytes, main->snapshot.info.stats.steps);
  add_keyframe(history, main, comparison, false);
}

void history_take_temporary_keyframe(History *history, const SceneInstance *main,
                                     const SceneInstance *comparison) {
  for (ptrdiff_t i = arrlen(history->keyframes) - 1; i > 0; i--)
    if (history->keyframes[i].is_temporary) free_keyframe(history, i);
  add_keyframe(history, main, comparison, true);
}

void history_note_step(History *history, const SceneInstance *main,
                       const SceneInstance *comparison) {
  const tp_stats *stats = &main->snapshot.info.stats;
  if (history->last < stats->steps) history->last = stats->steps, history->last_time = stats->time;
  if (history->budget == 0) return;
  history->work += 1 + stats->awake + stats->contacts + count_awake_nodes(main);

  const Keyframe *before = history_keyframe_before(history, stats->steps);
  if (before && stats->time - before->main.snapshot.info.stats.time < KEYFRAME_INTERVAL) return;
  if (history->work * BYTES_PER_UNIT_OF_WORK >= (double)scene_instance_bytes(main))
    history_take_keyframe(history, main, comparison);
}

void history_drop_comparisons(History *history) {
  for (int i = 0; i < arrlen(history->keyframes); i++) {
    Keyframe *keyframe = &history->keyframes[i];
    history->bytes -= keyframe->bytes;
    scene_instance_free(&keyframe->comparison);
    keyframe->bytes = scene_instance_bytes(&keyframe->main);
    history->bytes += keyframe->bytes;
  }
}

HistoryRange history_range(const History *history, const tp_stats *present) {
  const tp_stats *first = present;
  if (history_keyframe_before(history, present->steps))
    first = &history->keyframes[0].main.snapshot.info.stats;
  return (HistoryRange){.first = first->steps,
                        .last = history->last,
                        .first_time = first->time,
                        .last_time = history->last_time,
                        .bytes = history->bytes,
                        .budget = history->budget,
                        .keyframes = (int)arrlen(history->keyframes)};
}
