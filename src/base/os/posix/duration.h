// Seconds in the form that POSIX takes.
#ifndef BASE_OS_POSIX_DURATION_H
#define BASE_OS_POSIX_DURATION_H

#include <math.h>
#include <time.h>

#define LONGEST_DURATION 86400.0 // s. POSIX lets a system refuse a wait of more than 31 days

static inline struct timespec duration_of(double seconds) {
  seconds = fmin(fmax(seconds, 0), LONGEST_DURATION);
  return (struct timespec){.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9)};
}

#endif
