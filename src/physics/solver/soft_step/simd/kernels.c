// What one build of this folder offers to the soft step.
#include "physics/solver/soft_step/simd/bodies.h"

static size_t batch_bytes(const Batch *batch) {
  if (batch->kind == BALL_JOINTS) return OWN(ball_batch_bytes)();
  return batch->kind == ROW_JOINTS ? OWN(row_batch_bytes)(batch) : OWN(contact_batch_bytes)(batch);
}

// A large island does not stay in the cache, so each batch is fetched while the one before is
// solved.
static void prefetch_following(const Workspace *work, const Batch *batch, int count) {
  enum { CACHED_EDGES = 32768 }; // about as many as the second-level cache holds
  if (work->job.edge_count <= CACHED_EDGES ||
      batch + count >= work->batches.items + work->batches.count)
    return;
  const char *data = data_of(work, batch);
  for (size_t offset = 0; offset < batch[count].offset - batch->offset; offset += 64)
    __builtin_prefetch(data + offset, 0, 2);
  __asm__ volatile(""); // as in prefetch()
}

// Returns how many batches from this one on can be interleaved. Those without a colour may share
// bodies, and each of them has only one constraint.
static int count_alike(const Batch *batch, const Batch *end) {
  int count = 1;
  while (count < INTERLEAVED_BATCHES && batch + count < end && batch[count - 1].count == LANES &&
         batch[count].kind == batch->kind && batch[count].size == batch->size)
    count++;
  return count;
}

// Returns the number of batches that it has dealt with.
static int run_constraints(const Workspace *work, Pass pass, const Batch *batch, const Batch *end,
                           TouchLog *log) {
  int count = batch->kind <= POINT_CONTACTS && pass != PREPARE && pass != STORE_FORCES
                  ? count_alike(batch, end)
                  : 1;
  prefetch_following(work, batch + count, count);
  if (batch->kind == BALL_JOINTS)
    OWN(pass_over_balls)(work, pass, batch);
  else if (batch->kind == ROW_JOINTS)
    OWN(pass_over_rows)(work, pass, batch);
  else if (pass == PREPARE)
    OWN(prepare_contacts)(work, batch);
  else if (pass == STORE_FORCES)
    OWN(store_contacts)(work, batch, log);
  else
    OWN(pass_over_contacts)(work, pass, batch, count);
  return count;
}

static void run(const Workspace *work, Pass pass, int first, int end, TouchLog *log) {
  const Batch *batches = work->batches.items;
  for (int i = first; i < end && pass < PREPARE; i++) OWN(pass_over_bodies)(work, pass, i);
  for (int i = first; i < end && pass >= PREPARE;)
    i += run_constraints(work, pass, batches + i, batches + end, log);
}

extern const struct SoftKernels OWN(soft_kernels);

const Kernels OWN(kernels) = {
    LANES, OWN(body_batch_bytes), OWN(inertia_batch_bytes), OWN(tree_link_bytes), batch_bytes,
    run,   OWN(pass_over_trees),  &OWN(soft_kernels)};
