// Wall time, from a clock that never goes back.
#ifndef SIM_CLOCK_H
#define SIM_CLOCK_H

#include <stdatomic.h>

double clock_now(void); // s since some fixed moment

// Keeps this thread's core busy, as real work would. It stops early if `cancel` is given and is
// set.
void busy_work(double milliseconds, const atomic_bool *cancel);

#endif
