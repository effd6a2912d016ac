// An event is one of Windows' own, which resets itself when it wakes a thread.
#include "base/os/event.h"

#include "base/os/windows/win32.h"

OsEvent *os_create_event(void) { return CreateEventA(NULL, FALSE, FALSE, NULL); }

void os_destroy_event(OsEvent *event) {
  if (event) CloseHandle(event);
}

void os_signal_event(OsEvent *event) { SetEvent(event); }

bool os_wait_for_event(OsEvent *event, double seconds) {
  return WaitForSingleObject(event, milliseconds_of(seconds)) == WAIT_OBJECT_0;
}
