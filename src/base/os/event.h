// An event lets any thread wake one thread that sleeps.
//
// Signalling never waits. A condition variable would need a mutex, which a frame could find held by
// a thread that has lost its core.
#ifndef BASE_OS_EVENT_H
#define BASE_OS_EVENT_H

#include <stdbool.h>

typedef struct OsEvent OsEvent;

OsEvent *os_create_event(void); // NULL if the system has none left
void os_destroy_event(OsEvent *event);

// If no thread is waiting, the next wait returns at once. Several signals count as one.
void os_signal_event(OsEvent *event);

// Sleeps until the event is signalled or `seconds` have passed, which may be infinite. Returns
// whether it was signalled. It may also return false early.
bool os_wait_for_event(OsEvent *event, double seconds);

#endif
