// On Windows, MinGW's pthreads library provides clock_gettime() and sched_yield().
#include "physics/base/os.h"

#include <sched.h>
#include <time.h>

double clock_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void yield_thread(void) { sched_yield(); }

// A stream in memory touches no file, and drops what does not fit. Windows has no such stream, so
// it uses the null device.
FILE *open_null_stream(void) {
#ifdef _WIN32
  return fopen("NUL", "w");
#else
  enum { BUFFER_BYTES = 64 };
  return fmemopen(NULL, BUFFER_BYTES, "w+");
#endif
}
