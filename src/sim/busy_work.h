// Busy work is artificial load, which the timing panels and --load-ms add to a step or a frame.
#ifndef SIM_BUSY_WORK_H
#define SIM_BUSY_WORK_H

#include <stdatomic.h>

// Keeps this thread's core busy, as real work would. It stops early if `cancel` is given and is
// set.
void busy_work(double milliseconds, const atomic_bool *cancel);

#endif
