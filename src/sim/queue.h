// An unbounded queue from any thread to one reader, in which sending never waits.
//
// Senders push onto a linked stack with compare-and-swap. The reader takes the whole stack at once
// and reverses it into the order of sending; as it never takes single links, there is no ABA
// problem. A byte in a pipe wakes a sleeping reader. A condition variable would need a mutex, which
// a frame could find held by a thread that has lost its core.
//
// Treiber, "Systems Programming: Coping with Parallelism", 1986.
#ifndef SIM_QUEUE_H
#define SIM_QUEUE_H

#include <stdatomic.h>
#include <stdbool.h>

// The first member of whatever is sent.
typedef struct Link {
  struct Link *next;
} Link;

typedef struct Queue {
  _Atomic(Link *) newest;
  int bell[2]; // a pipe
} Queue;

bool queue_init(Queue *queue);
void queue_free(Queue *queue); // whatever is left in it is the caller's to take first
void queue_send(Queue *queue, Link *link);
Link *queue_take_all(Queue *queue); // oldest first, or NULL

// Sleeps until something is sent, queue_wake() is called or clock_now() reaches the deadline, which
// may be infinite. It may also return early.
void queue_wait(Queue *queue, double deadline);
void queue_wake(Queue *queue);

#endif
