// An unbounded lock-free queue with many senders and one reader. Sending never waits.
//
// Senders push onto a linked stack with compare-and-swap. The reader takes the whole stack at once
// and reverses it into the order of sending. It never pops single nodes, so there is no ABA
// problem. A wake-up event wakes a sleeping reader.
//
// Treiber, "Systems Programming: Coping with Parallelism", 1986.
#ifndef SIM_QUEUE_H
#define SIM_QUEUE_H

#include "base/os/event.h"

#include <stdatomic.h>
#include <stdbool.h>

// A node must be the first member of whatever is sent.
typedef struct QueueNode {
  struct QueueNode *next;
} QueueNode;

typedef struct Queue {
  _Atomic(QueueNode *) newest;
  OsEvent *wake_up;
} Queue;

bool queue_init(Queue *queue);
void queue_free(Queue *queue); // The caller must first take whatever is still in the queue.
void queue_send(Queue *queue, QueueNode *node);
QueueNode *queue_take_all(Queue *queue); // Returns a list with the oldest first, or NULL.

// Sleeps until something is sent, queue_wake() is called or os_now() reaches the deadline, which
// may be infinite. It may also return early.
void queue_wait(Queue *queue, double deadline);
void queue_wake(Queue *queue);

#endif
