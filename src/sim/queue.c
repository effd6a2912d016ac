#include "sim/queue.h"

#include "base/os/clock.h"

#include <stddef.h>

bool queue_init(Queue *queue) {
  atomic_init(&queue->newest, NULL);
  queue->wake_up = os_create_event();
  return queue->wake_up != NULL;
}

void queue_free(Queue *queue) { os_destroy_event(queue->wake_up); }

void queue_wake(Queue *queue) { os_signal_event(queue->wake_up); }

void queue_send(Queue *queue, QueueNode *node) {
  QueueNode *newest = atomic_load_explicit(&queue->newest, memory_order_relaxed);
  do node->next = newest;
  while (!atomic_compare_exchange_weak_explicit(&queue->newest, &newest, node, memory_order_release,
                                                memory_order_relaxed));
  if (!newest) queue_wake(queue);
}

QueueNode *queue_take_all(Queue *queue) {
  QueueNode *node = atomic_exchange_explicit(&queue->newest, NULL, memory_order_acquire),
            *oldest = NULL;
  while (node) {
    QueueNode *older = node->next;
    node->next = oldest;
    oldest = node;
    node = older;
  }
  return oldest;
}

void queue_wait(Queue *queue, double deadline) {
  double seconds = deadline - os_now();
  if (seconds > 0) os_wait_for_event(queue->wake_up, seconds);
}
