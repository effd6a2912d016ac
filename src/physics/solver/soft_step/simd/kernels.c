// What one build of this folder offers to the soft step.
#include "physics/solver/soft_step/simd/bodies.h"

static size_t batch_bytes(const Batch *batch) {
  if (batch->kind == BALL_JOINTS) return OWN(ball_batch_bytes)();
  return batch->kind == ROW_JOINTS ? OWN(row_batch_bytes)(batch) : OWN(contact_batch_bytes)(batch);
}

// A large island does not stay in the cache, so each batch is fetched while the one before is
// solved.
static void prefetch_following(const Workspace *work, const Batch *batch) {
  enum { CACHED_EDGES = 32768 }; // about as many as the second-level cache holds
  if (work->job.edge_count <= CACHED_EDGES ||
      batch + 1 == work->batches.items + work->batches.count)
    return;
  const char *data = data_of(work, batch + 1);
  for (size_t offset = 0; offset < batch[1].offset - batch->offset; offset += 64)
    __builtin_prefetch(data + offset, 0, 2);
  __asm__ volatile(""); // as in prefetch()
}

static void run(const Workspace *work, Pass pass, int first, int end, TouchLog *scratch) {
  for (int i = first; i < end && pass < PREPARE; i++) OWN(pass_over_bodies)(work, pass, i);
  for (int i = first; i < end && pass >= PREPARE; i++) {
    const Batch *batch = &work->batches.items[i];
    prefetch_following(work, batch);
    if (batch->kind == BALL_JOINTS)
      OWN(pass_over_balls)(work, pass, batch);
    else if (batch->kind == ROW_JOINTS)
      OWN(pass_over_rows)(work, pass, batch);
    else if (pass == PREPARE)
      OWN(prepare_contacts)(work, batch);
    else if (pass == STORE_FORCES)
      OWN(store_contacts)(work, batch, scratch);
    else
      OWN(pass_over_contacts)(work, pass, batch);
  }
}

extern const struct SoftKernels OWN(soft_kernels);

const Kernels OWN(kernels) = {LANES, OWN(body_batch_bytes), OWN(inertia_batch_bytes), batch_bytes,
                              run,   &OWN(soft_kernels)};
