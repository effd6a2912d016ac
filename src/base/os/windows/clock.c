#include "base/os/clock.h"

#include "base/os/windows/win32.h"

double os_now(void) {
  LARGE_INTEGER ticks, ticks_per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&ticks_per_second);
  return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

double os_thread_time(void) { return os_now(); }

void os_sleep(double seconds) {
  if (seconds > 0) Sleep(milliseconds_of(seconds));
}
