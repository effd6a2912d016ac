#include "sim/queue.h"

#include "sim/clock.h"

#include <fcntl.h>
#include <math.h>
#include <sys/select.h>
#include <unistd.h>

bool queue_init(Queue *queue) {
  atomic_init(&queue->newest, NULL);
  if (pipe(queue->bell) != 0) return false;
  for (int i = 0; i < 2; i++) fcntl(queue->bell[i], F_SETFL, O_NONBLOCK);
  return true;
}

void queue_free(Queue *queue) {
  for (int i = 0; i < 2; i++) close(queue->bell[i]);
}

void queue_wake(Queue *queue) {
  // This fails only if the pipe is full, and then the bell is ringing already.
  if (write(queue->bell[1], "", 1) < 0) return;
}

void queue_send(Queue *queue, Link *link) {
  Link *newest = atomic_load_explicit(&queue->newest, memory_order_relaxed);
  do link->next = newest;
  while (!atomic_compare_exchange_weak_explicit(&queue->newest, &newest, link, memory_order_release,
                                                memory_order_relaxed));
  if (!newest) queue_wake(queue);
}

Link *queue_take_all(Queue *queue) {
  Link *link = atomic_exchange_explicit(&queue->newest, NULL, memory_order_acquire), *oldest = NULL;
  while (link) {
    Link *older = link->next;
    link->next = oldest;
    oldest = link;
    link = older;
  }
  return oldest;
}

void queue_wait(Queue *queue, double deadline) {
  double seconds = deadline - clock_now();
  if (seconds <= 0) return;
  struct timespec timeout = {0};
  if (isfinite(seconds))
    timeout =
        (struct timespec){.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9)};

  fd_set bell;
  FD_ZERO(&bell);
  FD_SET(queue->bell[0], &bell);
  if (pselect(queue->bell[0] + 1, &bell, NULL, NULL, isfinite(seconds) ? &timeout : NULL, NULL) <=
      0)
    return;
  char rings[64];
  while (read(queue->bell[0], rings, sizeof rings) == sizeof rings) continue;
}
