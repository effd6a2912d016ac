#include "sim/clock.h"

#include <time.h>

double clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void busy_work(double milliseconds, const atomic_bool *cancel) {
  double end = clock_now() + milliseconds / 1000;
  while (clock_now() < end)
    if (cancel && atomic_load_explicit(cancel, memory_order_relaxed)) return;
}
