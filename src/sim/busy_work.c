#include "sim/busy_work.h"

#include "base/os/clock.h"

void busy_work(double milliseconds, const atomic_bool *cancel) {
  double end = os_now() + milliseconds / 1000;
  while (os_now() < end)
    if (cancel && atomic_load_explicit(cancel, memory_order_relaxed)) return;
}
