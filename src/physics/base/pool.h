// A pool of pthreads that share loops with the calling thread.
#ifndef PHYSICS_POOL_H
#define PHYSICS_POOL_H

typedef struct Pool Pool;

// Handles items [first, end). `worker` is below pool_workers(), and picks scratch memory.
typedef void PoolTask(void *context, int first, int end, int worker);

Pool *pool_create(int workers); // counting the caller; NULL on failure
void pool_destroy(Pool *pool);
int pool_workers(const Pool *pool); // a NULL pool is the caller alone

// Runs `task` over [0, count), in pieces of at least `grain` items, and returns when all are done.
// Where the pieces are cut and who takes them varies, so no result may depend on either.
void pool_for(Pool *pool, int count, int grain, PoolTask *task, void *context);

// While `busy_ms` is not NULL, each worker adds the time of its pieces to its own entry there.
void pool_time_workers(Pool *pool, float *busy_ms);
double clock_ms(void); // since some fixed moment

// Helpers spin between the loops of one step. This sends them to sleep until the next loop, unless
// that follows within about the time that waking them would take.
void pool_rest(Pool *pool);

#endif
