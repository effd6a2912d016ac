// On Windows, MinGW's pthreads library provides clock_gettime() and sched_yield().
#include "physics/base/os.h"

#include <sched.h>
#include <time.h>

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

double clock_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void yield_thread(void) { sched_yield(); }

FILE *open_null_stream(void) { return fopen(NULL_DEVICE, "w"); }
