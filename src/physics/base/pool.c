// The worker pool.
//
// A loop is cut into one share for each worker, so that a worker meets the same data, still in its
// cache, from one loop to the next. Whoever finishes waits a little, as others' data is slow to
// fetch, and then takes pieces from their shares. The caller therefore waits only for pieces that
// are under way, never for a worker that the operating system has yet to run.
#include "physics/base/pool.h"

#include "physics/topple.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PIECES_PER_SHARE = 8, PATIENCE = 400, SPINS_BEFORE_YIELD = 2000 };

typedef struct Worker {
  alignas(64) atomic_int unclaimed; // pieces left in this worker's share; may run below zero
  Pool *pool;
  pthread_t thread;
} Worker;

struct Pool {
  // The current loop. It is read only by a worker that holds one of its pieces.
  alignas(64) PoolTask *task;
  void *context;
  int count, pieces;
  float *busy_ms;
  int worker_count;

  atomic_uint loop; // counts loops, to tell helpers of a new one
  atomic_bool resting, quitting;

  alignas(64) atomic_int unfinished; // pieces
  alignas(64) pthread_mutex_t mutex;
  pthread_cond_t wake;
  bool absent; // a helper missed the last loop, so it is not waited for
  Worker workers[TP_MAX_WORKERS];
};

double clock_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void wait_a_moment(int *spins) {
  if (++*spins > SPINS_BEFORE_YIELD) sched_yield();
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

static int share_end(const Pool *pool, int worker) {
  return pool->pieces * (worker + 1) / pool->worker_count;
}

static int piece_start(const Pool *pool, int piece) {
  return (int)((int64_t)pool->count * piece / pool->pieces);
}

// Takes what is left of one worker's share. Returns true if that was all of it.
static bool take_share(Pool *pool, int owner, int worker) {
  atomic_int *unclaimed = &pool->workers[owner].unclaimed;
  int finished = 0;
  bool whole = false;
  while (owner == worker || atomic_load_explicit(unclaimed, memory_order_relaxed) > 0) {
    int left = atomic_fetch_sub_explicit(unclaimed, 1, memory_order_acquire);
    if (left <= 0) break;
    int piece = share_end(pool, owner) - left;
    whole |= piece == share_end(pool, owner - 1);
    double start = pool->busy_ms ? clock_ms() : 0;
    pool->task(pool->context, piece_start(pool, piece), piece_start(pool, piece + 1), worker);
    if (pool->busy_ms) pool->busy_ms[worker] += (float)(clock_ms() - start);
    finished++;
  }
  if (finished) atomic_fetch_sub_explicit(&pool->unfinished, finished, memory_order_release);
  return whole;
}

// Returns true if some worker had not so much as begun.
static bool take_from_others(Pool *pool, int worker) {
  bool absent = false;
  for (int i = 1; i < pool->worker_count; i++)
    absent |= take_share(pool, (worker + i) % pool->worker_count, worker);
  return absent;
}

static void *help(void *argument) {
  Worker *self = argument;
  Pool *pool = self->pool;
  int worker = (int)(self - pool->workers);
  unsigned seen = 0;
  for (int spins = 0; !atomic_load(&pool->quitting);) {
    unsigned loop = atomic_load(&pool->loop);
    if (loop != seen) {
      seen = loop;
      spins = 0;
      take_share(pool, worker, worker);
    } else if (spins > SPINS_BEFORE_YIELD && atomic_load(&pool->resting)) {
      pthread_mutex_lock(&pool->mutex);
      while (atomic_load(&pool->resting)) pthread_cond_wait(&pool->wake, &pool->mutex);
      pthread_mutex_unlock(&pool->mutex);
    } else {
      wait_a_moment(&spins);
      if (spins == PATIENCE) take_from_others(pool, worker);
    }
  }
  return NULL;
}

static void rouse(Pool *pool) {
  if (!atomic_load(&pool->resting)) return;
  pthread_mutex_lock(&pool->mutex);
  atomic_store(&pool->resting, false);
  pthread_cond_broadcast(&pool->wake);
  pthread_mutex_unlock(&pool->mutex);
}

void pool_for(Pool *pool, int count, int grain, PoolTask *task, void *context) {
  if (!pool || count < 2 * grain) {
    if (count > 0) task(context, 0, count, 0);
    return;
  }
  int most = PIECES_PER_SHARE * pool->worker_count;
  pool->task = task;
  pool->context = context;
  pool->count = count;
  pool->pieces = count / grain < most ? count / grain : most;
  atomic_store_explicit(&pool->unfinished, pool->pieces, memory_order_relaxed);
  for (int i = 0; i < pool->worker_count; i++)
    atomic_store_explicit(&pool->workers[i].unclaimed, share_end(pool, i) - share_end(pool, i - 1),
                          memory_order_release);
  atomic_fetch_add(&pool->loop, 1);
  rouse(pool);

  take_share(pool, 0, 0);
  int patience = pool->absent ? 0 : PATIENCE;
  pool->absent = false;
  for (int spins = 0; atomic_load_explicit(&pool->unfinished, memory_order_acquire) > 0;
       wait_a_moment(&spins))
    if (spins == patience) pool->absent = take_from_others(pool, 0);
}

void pool_time_workers(Pool *pool, float *busy_ms) {
  if (pool) pool->busy_ms = busy_ms;
}

void pool_rest(Pool *pool) {
  if (pool) atomic_store(&pool->resting, true);
}

int pool_workers(const Pool *pool) { return pool ? pool->worker_count : 1; }

// Ends helpers 1 to started - 1 and frees the pool.
static void dissolve(Pool *pool, int started) {
  atomic_store(&pool->quitting, true);
  rouse(pool);
  for (int i = 1; i < started; i++) pthread_join(pool->workers[i].thread, NULL);
  pthread_cond_destroy(&pool->wake);
  pthread_mutex_destroy(&pool->mutex);
  free(pool);
}

Pool *pool_create(int workers) {
  Pool *pool = aligned_alloc(alignof(Pool), sizeof *pool);
  if (!pool) return NULL;
  memset(pool, 0, sizeof *pool);
  pool->worker_count = workers;
  atomic_store(&pool->resting, true);
  pthread_mutex_init(&pool->mutex, NULL);
  pthread_cond_init(&pool->wake, NULL);
  for (int i = 1; i < workers; i++) {
    pool->workers[i].pool = pool;
    if (pthread_create(&pool->workers[i].thread, NULL, help, &pool->workers[i]) != 0) {
      dissolve(pool, i);
      return NULL;
    }
  }
  return pool;
}

void pool_destroy(Pool *pool) {
  if (pool) dissolve(pool, pool->worker_count);
}
