#include "sim/flashes.h"

#include "base/lists.h"

#include <math.h>

// More flashes, or more bodies in each, would hide the scene.
enum { KEPT_FLASHES = 30, MAX_FLASHED_BODIES = 16 };

void record_flashes(FlashRecord *record, const Snapshot *snapshot, float interval) {
  if (interval != record->interval) arrclear(record->flashes);
  record->interval = interval;
  if (interval <= 0) return;

  // This removes the flashes that a rewind has put in the future, and any of this same step.
  uint64_t step = snapshot->info.stats.steps;
  while (arrlen(record->flashes) > 0 && arrlast(record->flashes).step >= step)
    (void)arrpop(record->flashes);
  uint64_t period = steps_between_flashes(interval, snapshot->info.step);
  if (step % period != 0) return;

  int old = 0;
  while (old < arrlen(record->flashes) && record->flashes[old].step + KEPT_FLASHES * period <= step)
    old++;
  if (old > 0) arrdeln(record->flashes, 0, old);
  // In most scenes the last bodies are the ones that are thrown or dropped.
  for (int slot = snapshot->body_slots - 1, count = 0; slot >= 0 && count < MAX_FLASHED_BODIES;
       slot--) {
    if (!snapshot_has_slot(snapshot, slot) || snapshot->bodies[slot].type == TP_STATIC ||
        snapshot->motions[slot].asleep)
      continue;
    arrput(record->flashes,
           ((Flash){snapshot->motions[slot].current, snapshot->bodies[slot].handle, step}));
    count++;
  }
}

uint64_t steps_between_flashes(float interval, double step) {
  return (uint64_t)fmax(1, round(interval / step));
}

Flash *copy_flashes(const FlashRecord *record) {
  Flash *copy = NULL;
  for (int i = 0; i < arrlen(record->flashes); i++) arrput(copy, record->flashes[i]);
  return copy;
}

void free_flashes(FlashRecord *record) { arrfree(record->flashes); }
