// An event is a pipe: signalling writes a byte, and waiting sleeps until there is one to read.
#include "base/os/event.h"

#include "base/memory.h"
#include "base/os/posix/duration.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/select.h>
#include <unistd.h>

struct OsEvent {
  int read_end, write_end;
};

OsEvent *os_create_event(void) {
  int ends[2];
  if (pipe(ends) != 0) return NULL;
  for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFL, O_NONBLOCK);
  return duplicate(&(OsEvent){ends[0], ends[1]}, 1, sizeof(OsEvent));
}

void os_destroy_event(OsEvent *event) {
  if (!event) return;
  close(event->read_end);
  close(event->write_end);
  free(event);
}

void os_signal_event(OsEvent *event) {
  // This fails only if the pipe is full, and then the event is signalled already.
  if (write(event->write_end, "", 1) < 0) return;
}

bool os_wait_for_event(OsEvent *event, double seconds) {
  struct timespec timeout = duration_of(seconds);
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(event->read_end, &readable);
  if (pselect(event->read_end + 1, &readable, NULL, NULL, &timeout, NULL) <= 0) return false;
  char signals[64];
  while (read(event->read_end, signals, sizeof signals) == sizeof signals) continue;
  return true;
}
