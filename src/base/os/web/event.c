// Emscripten's pipes cannot be waited for, so an event is a flag that a thread can sleep on.
#include "base/os/event.h"

#include "base/memory.h"

#include <emscripten/threading.h>
#include <stdatomic.h>
#include <stdlib.h>

struct OsEvent {
  atomic_uint signalled;
};

OsEvent *os_create_event(void) { return allocate(1, sizeof(OsEvent)); }

void os_destroy_event(OsEvent *event) { free(event); }

void os_signal_event(OsEvent *event) {
  atomic_store(&event->signalled, 1);
  emscripten_futex_wake(&event->signalled, 1);
}

bool os_wait_for_event(OsEvent *event, double seconds) {
  if (seconds > 0) emscripten_futex_wait(&event->signalled, 0, seconds * 1000);
  return atomic_exchange(&event->signalled, 0);
}
