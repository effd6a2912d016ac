// The worker pool.
//
// A loop is cut into chunks, and each worker owns one contiguous range of them. A worker therefore
// meets the same data, still in its cache, from one loop to the next. A worker that finishes its
// range waits briefly and then steals chunks from the others (work stealing). So the caller waits
// only for chunks that are under way, and never for a thread that has not been scheduled.
#include "physics/base/pool.h"

#include "physics/base/array.h"
#include "physics/base/simd.h"
#include "physics/topple.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>

enum {
  // More chunks balance the load better, but each costs an atomic operation.
  CHUNKS_PER_WORKER = 8,
  // Spins that an idle worker waits before it steals. Another worker's data is in that worker's
  // cache, so it is often quicker to let the owner finish.
  SPINS_BEFORE_STEALING = 400,
  // Spins after which a waiting thread gives up its core, in case there are more threads than
  // cores.
  SPINS_BEFORE_YIELD = 2000
};

typedef struct Worker {
  alignas(64) atomic_int unclaimed; // chunks left in this worker's range; may go below zero
  Pool *pool;
  pthread_t thread;
} Worker;

struct Pool {
  // The current loop. A worker reads these only while it holds one of the loop's chunks.
  alignas(64) PoolTask *task;
  void *context;
  int count, chunks;
  float *busy_ms;
  int worker_count;

  atomic_uint loop; // This counts loops, so that the threads notice a new one.
  atomic_bool may_sleep, quitting;

  alignas(64) atomic_int unfinished; // chunks
  alignas(64) pthread_mutex_t mutex;
  pthread_cond_t wake;
  bool has_late_worker; // A thread missed the last loop, so the caller steals without waiting.
  Worker workers[TP_MAX_WORKERS];
};

static void spin_once(int *spins) {
  if (++*spins > SPINS_BEFORE_YIELD) yield_thread();
  processor_pause();
}

static int range_end(const Pool *pool, int worker) {
  return pool->chunks * (worker + 1) / pool->worker_count;
}

static int chunk_start(const Pool *pool, int chunk) {
  return (int)((int64_t)pool->count * chunk / pool->chunks);
}

// Runs what is left of one worker's range. Returns true if that included its first chunk.
static bool run_range(Pool *pool, int owner, int worker) {
  atomic_int *unclaimed = &pool->workers[owner].unclaimed;
  int finished = 0;
  bool had_first_chunk = false;
  while (owner == worker || atomic_load_explicit(unclaimed, memory_order_relaxed) > 0) {
    int left = atomic_fetch_sub_explicit(unclaimed, 1, memory_order_acquire);
    if (left <= 0) break;
    int chunk = range_end(pool, owner) - left;
    had_first_chunk |= chunk == range_end(pool, owner - 1);
    double start = pool->busy_ms ? clock_ms() : 0;
    pool->task(pool->context, chunk_start(pool, chunk), chunk_start(pool, chunk + 1), worker);
    if (pool->busy_ms) pool->busy_ms[worker] += (float)(clock_ms() - start);
    finished++;
  }
  if (finished) atomic_fetch_sub_explicit(&pool->unfinished, finished, memory_order_release);
  return had_first_chunk;
}

// Returns true if some worker had not yet started on its range.
static bool steal_chunks(Pool *pool, int worker) {
  bool has_late_worker = false;
  for (int i = 1; i < pool->worker_count; i++)
    has_late_worker |= run_range(pool, (worker + i) % pool->worker_count, worker);
  return has_late_worker;
}

static void *run_worker(void *argument) {
  Worker *self = argument;
  Pool *pool = self->pool;
  int worker = (int)(self - pool->workers);
  unsigned seen = 0;
  for (int spins = 0; !atomic_load(&pool->quitting);) {
    unsigned loop = atomic_load(&pool->loop);
    if (loop != seen) {
      seen = loop;
      spins = 0;
      run_range(pool, worker, worker);
    } else if (spins > SPINS_BEFORE_YIELD && atomic_load(&pool->may_sleep)) {
      pthread_mutex_lock(&pool->mutex);
      while (atomic_load(&pool->may_sleep)) pthread_cond_wait(&pool->wake, &pool->mutex);
      pthread_mutex_unlock(&pool->mutex);
    } else {
      spin_once(&spins);
      if (spins == SPINS_BEFORE_STEALING) steal_chunks(pool, worker);
    }
  }
  return NULL;
}

static void wake_threads(Pool *pool) {
  if (!atomic_load(&pool->may_sleep)) return;
  pthread_mutex_lock(&pool->mutex);
  atomic_store(&pool->may_sleep, false);
  pthread_cond_broadcast(&pool->wake);
  pthread_mutex_unlock(&pool->mutex);
}

void pool_for(Pool *pool, int count, int grain, PoolTask *task, void *context) {
  if (!pool || count < 2 * grain) {
    if (count > 0) task(context, 0, count, 0);
    return;
  }
  int max_chunks = CHUNKS_PER_WORKER * pool->worker_count;
  pool->task = task;
  pool->context = context;
  pool->count = count;
  pool->chunks = count / grain < max_chunks ? count / grain : max_chunks;
  atomic_store_explicit(&pool->unfinished, pool->chunks, memory_order_relaxed);
  for (int i = 0; i < pool->worker_count; i++)
    atomic_store_explicit(&pool->workers[i].unclaimed, range_end(pool, i) - range_end(pool, i - 1),
                          memory_order_release);
  atomic_fetch_add(&pool->loop, 1);
  wake_threads(pool);

  run_range(pool, 0, 0);
  int steal_after = pool->has_late_worker ? 0 : SPINS_BEFORE_STEALING;
  pool->has_late_worker = false;
  for (int spins = 0; atomic_load_explicit(&pool->unfinished, memory_order_acquire) > 0;
       spin_once(&spins))
    if (spins == steal_after) pool->has_late_worker = steal_chunks(pool, 0);
}

void pool_time_workers(Pool *pool, float *busy_ms) {
  if (pool) pool->busy_ms = busy_ms;
}

void pool_rest(Pool *pool) {
  if (pool) atomic_store(&pool->may_sleep, true);
}

int pool_workers(const Pool *pool) { return pool ? pool->worker_count : 1; }

// Joins threads 1 to started - 1 and frees the pool.
static void stop_and_free(Pool *pool, int started) {
  atomic_store(&pool->quitting, true);
  wake_threads(pool);
  for (int i = 1; i < started; i++) pthread_join(pool->workers[i].thread, NULL);
  pthread_cond_destroy(&pool->wake);
  pthread_mutex_destroy(&pool->mutex);
  array_free(pool);
}

Pool *pool_create(int workers) {
  Pool *pool = allocate_aligned(sizeof *pool);
  if (!pool) return NULL;
  pool->worker_count = workers;
  atomic_store(&pool->may_sleep, true);
  pthread_mutex_init(&pool->mutex, NULL);
  pthread_cond_init(&pool->wake, NULL);
  for (int i = 1; i < workers; i++) {
    pool->workers[i].pool = pool;
    if (pthread_create(&pool->workers[i].thread, NULL, run_worker, &pool->workers[i]) != 0) {
      stop_and_free(pool, i);
      return NULL;
    }
  }
  return pool;
}

void pool_destroy(Pool *pool) {
  if (pool) stop_and_free(pool, pool->worker_count);
}
