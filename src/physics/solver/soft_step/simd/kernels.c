// What one build of this folder offers to the soft step.
#include "physics/solver/soft_step/simd/wide.h"

static size_t batch_bytes(const Batch *batch) {
  if (batch->kind == BALL_JOINTS) return OWN(ball_batch_bytes)();
  return batch->kind == ROW_JOINTS ? OWN(row_batch_bytes)(batch) : OWN(contact_batch_bytes)(batch);
}

// A large island does not stay in the cache, so each batch is fetched while the one before works.
static void prefetch_following(const Group *group, const Batch *batch) {
  enum { CACHED_LINKS = 32768 };
  if (group->job.edge_count <= CACHED_LINKS ||
      batch + 1 == group->batches.items + group->batches.count)
    return;
  const char *data = data_of(group, batch + 1);
  for (size_t offset = 0; offset < batch[1].offset - batch->offset; offset += 64)
    __builtin_prefetch(data + offset, 0, 2);
  __asm__ volatile(""); // as in prefetch()
}

static void run(const Group *group, Pass pass, int first, int end, TouchLog *scratch) {
  for (int i = first; i < end && pass < PREPARE; i++) OWN(pass_over_bodies)(group, pass, i);
  for (int i = first; i < end && pass >= PREPARE; i++) {
    const Batch *batch = &group->batches.items[i];
    prefetch_following(group, batch);
    if (batch->kind == BALL_JOINTS)
      OWN(pass_over_balls)(group, pass, batch);
    else if (batch->kind == ROW_JOINTS)
      OWN(pass_over_rows)(group, pass, batch);
    else if (pass == PREPARE)
      OWN(prepare_contacts)(group, batch);
    else if (pass == STORE_FORCES)
      OWN(store_contacts)(group, batch, scratch);
    else
      OWN(pass_over_contacts)(group, pass, batch);
  }
}

const Kernels OWN(kernels) = {LANES, OWN(body_batch_bytes), OWN(inertia_batch_bytes), batch_bytes,
                              run};
