#include "base/os/clock.h"

#include "base/os/posix/duration.h"

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double os_now(void) { return read_clock(CLOCK_MONOTONIC); }

#ifdef __EMSCRIPTEN__
double os_thread_time(void) { return os_now(); }
#else
double os_thread_time(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
#endif

void os_sleep(double seconds) {
  struct timespec duration = duration_of(seconds);
  if (seconds > 0) nanosleep(&duration, NULL);
}
