// A thread pool for parallel loops. The calling thread works too, as worker 0.
#ifndef PHYSICS_POOL_H
#define PHYSICS_POOL_H

#include "physics/base/os.h"

typedef struct Pool Pool;

// Handles items [first, end). `worker` is below pool_workers(), and picks scratch memory.
typedef void PoolTask(void *context, int first, int end, int worker);

Pool *pool_create(int workers); // The count includes the caller. Returns NULL on failure.
void pool_destroy(Pool *pool);
int pool_workers(const Pool *pool); // A NULL pool has one worker, the caller.

// Runs `task` over [0, count), in chunks of at least `grain` items, and returns when all are done.
// The chunks' boundaries and their workers vary, so no result may depend on either.
void pool_for(Pool *pool, int count, int grain, PoolTask *task, void *context);

// While `busy_ms` is not NULL, each worker adds the time that it spends in tasks to its own entry.
void pool_time_workers(Pool *pool, float *busy_ms);

// The pool's threads spin between the loops of one step. After this call they spin a little longer,
// and then sleep until the next loop.
void pool_rest(Pool *pool);

#endif
