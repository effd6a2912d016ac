// The buffers, the queue and the ring: by hand, and then with real threads. The stress tests use
// plain memory for their data, so under ThreadSanitizer any missing ordering is reported as a race.
#include "base/os/clock.h"
#include "sim/double_buffer.h"
#include "sim/queue.h"
#include "sim/ring.h"
#include "support/check.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

TEST(nothing_can_be_read_twice_or_before_it_is_published) {
  DoubleBuffer double_buffer = {0};
  int back = double_buffer_begin(&double_buffer);
  assert_int_equal(double_buffer_acquire(&double_buffer), -1);
  assert_true(double_buffer_publish(&double_buffer));
  assert_int_equal(double_buffer_acquire(&double_buffer), back);
  assert_false(double_buffer_release(&double_buffer));
  assert_int_equal(double_buffer_acquire(&double_buffer), -1);
}

TEST(a_stalled_reader_never_holds_up_the_writer) {
  DoubleBuffer double_buffer = {0};
  double_buffer_begin(&double_buffer);
  double_buffer_publish(&double_buffer);
  int front = double_buffer_acquire(&double_buffer);
  for (int i = 0; i < 100; i++) {
    assert_int_equal(double_buffer_begin(&double_buffer), 1 - front);
    assert_false(double_buffer_publish(&double_buffer));
  }
  assert_true(double_buffer_release(&double_buffer));
  assert_int_equal(double_buffer_acquire(&double_buffer), 1 - front);
}

// Every order of 14 moves, each by the writer or the reader, who each alternate two operations.
TEST(no_interleaving_tears_repeats_or_hides_a_snapshot) {
  enum { MOVES = 14 };
  for (int order = 0; order < 1 << MOVES; order++) {
    DoubleBuffer double_buffer = {0};
    int contents[2] = {0}, writing = -1, plot_sample = -1, published = 0, seen = 0;
    for (int move = 0; move < MOVES; move++) {
      if (order >> move & 1 && writing < 0) {
        writing = double_buffer_begin(&double_buffer);
      } else if (order >> move & 1) {
        contents[writing] = ++published;
        double_buffer_publish(&double_buffer);
        writing = -1;
      } else if (plot_sample >= 0) {
        double_buffer_release(&double_buffer);
        plot_sample = -1;
      } else if ((plot_sample = double_buffer_acquire(&double_buffer)) >= 0) {
        assert_true(contents[plot_sample] > seen);
        seen = contents[plot_sample];
      } else if (writing < 0) {
        assert_int_equal(seen, published); // with both at rest, nothing newer may be out of reach
      }
      assert_true(writing < 0 || writing != plot_sample);
    }
  }
}

// ---- With threads -------------------------------------------------------------------------------

enum { WORDS = 64, READS = 2000, SENDERS = 3, LETTERS = 5000, ITEMS = 20000 };
static const long MAX_WRITES = 50000000; // a reader that needs more than these is starving

typedef struct Buffers {
  DoubleBuffer double_buffer;
  long words[2][WORDS];
  atomic_bool enough, gave_up;
  long writes;
} Buffers;

static void *write_buffers(void *argument) {
  Buffers *buffers = argument;
  while (!atomic_load_explicit(&buffers->enough, memory_order_relaxed) &&
         buffers->writes < MAX_WRITES) {
    long *back = buffers->words[double_buffer_begin(&buffers->double_buffer)];
    buffers->writes++;
    for (int i = 0; i < WORDS; i++) back[i] = buffers->writes;
    double_buffer_publish(&buffers->double_buffer);
    if (buffers->writes % 7 == 0) sched_yield(); // so that a single core interleaves them too
  }
  atomic_store_explicit(&buffers->gave_up, true, memory_order_relaxed);
  return NULL;
}

TEST(a_racing_reader_sees_whole_snapshots_in_order_and_is_not_starved) {
  static Buffers buffers;
  pthread_t writer;
  assert_int_equal(pthread_create(&writer, NULL, write_buffers, &buffers), 0);
  long seen = 0, reads = 0, faults = 0;
  while (reads < READS && !atomic_load_explicit(&buffers.gave_up, memory_order_relaxed)) {
    int front = double_buffer_acquire(&buffers.double_buffer);
    if (front < 0) {
      sched_yield();
      continue;
    }
    const long *words = buffers.words[front];
    faults += words[0] <= seen;
    seen = words[0];
    if (++reads % 5 == 0) sched_yield(); // stalls in the middle of a copy
    for (int i = 0; i < WORDS; i++) faults += words[i] != seen;
    double_buffer_release(&buffers.double_buffer);
  }
  atomic_store_explicit(&buffers.enough, true, memory_order_relaxed);
  pthread_join(writer, NULL);
  assert_int_equal(faults, 0);
  assert_int_equal(reads, READS);

  int front = double_buffer_acquire(&buffers.double_buffer);
  assert_int_equal(front < 0 ? seen : buffers.words[front][0], buffers.writes);
}

typedef struct Letter {
  QueueNode link;
  int sender, number;
} Letter;

typedef struct Sender {
  Queue *queue;
  Letter letters[LETTERS];
  int index;
} Sender;

static void *send_letters(void *argument) {
  Sender *sender = argument;
  for (int i = 0; i < LETTERS; i++) {
    sender->letters[i] = (Letter){.sender = sender->index, .number = i};
    queue_send(sender->queue, &sender->letters[i].link);
    if (i % 50 == 0) sched_yield();
  }
  return NULL;
}

TEST(no_command_is_lost_or_reordered_and_a_sleeping_reader_is_woken) {
  static Queue queue;
  static Sender senders[SENDERS];
  pthread_t threads[SENDERS];
  assert_true(queue_init(&queue));
  for (int i = 0; i < SENDERS; i++) {
    senders[i].queue = &queue;
    senders[i].index = i;
    assert_int_equal(pthread_create(&threads[i], NULL, send_letters, &senders[i]), 0);
  }
  // A lost wake-up would leave this asleep until the deadline, with letters unread.
  int next[SENDERS] = {0}, received = 0, faults = 0;
  for (double deadline = os_now() + 60; received < SENDERS * LETTERS && os_now() < deadline;) {
    for (QueueNode *link = queue_take_all(&queue); link; link = link->next, received++) {
      const Letter *letter = (Letter *)link;
      faults += letter->number != next[letter->sender]++;
    }
    if (received < SENDERS * LETTERS) queue_wait(&queue, deadline);
  }
  for (int i = 0; i < SENDERS; i++) pthread_join(threads[i], NULL);
  assert_int_equal(received, SENDERS * LETTERS);
  assert_int_equal(faults, 0);
  queue_free(&queue);
}

typedef struct Stream {
  Ring ring;
  atomic_bool ended;
} Stream;

static void *push_items(void *argument) {
  Stream *stream = argument;
  for (long i = 1; i <= ITEMS; i++) {
    ring_push(&stream->ring, (long[]){i, -i});
    if (i % 20 == 0) sched_yield();
  }
  atomic_store(&stream->ended, true);
  return NULL;
}

TEST(a_ring_delivers_in_order_and_counts_what_did_not_fit) {
  static Stream stream;
  assert_true(ring_init(&stream.ring, sizeof(long[2]), 16));
  pthread_t writer;
  assert_int_equal(pthread_create(&writer, NULL, push_items, &stream), 0);
  long item[2], latest = 0, received = 0, faults = 0;
  for (bool ended = false; !ended; sched_yield()) {
    ended = atomic_load(&stream.ended);
    for (; ring_pop(&stream.ring, item); received++) {
      faults += item[0] <= latest || item[1] != -item[0];
      latest = item[0];
    }
  }
  pthread_join(writer, NULL);
  assert_int_equal(faults, 0);
  assert_true(received >= 16);
  assert_int_equal(received + atomic_load(&stream.ring.lost), ITEMS);
  ring_free(&stream.ring);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nothing_can_be_read_twice_or_before_it_is_published),
      cmocka_unit_test(a_stalled_reader_never_holds_up_the_writer),
      cmocka_unit_test(no_interleaving_tears_repeats_or_hides_a_snapshot),
      cmocka_unit_test(a_racing_reader_sees_whole_snapshots_in_order_and_is_not_starved),
      cmocka_unit_test(no_command_is_lost_or_reordered_and_a_sleeping_reader_is_woken),
      cmocka_unit_test(a_ring_delivers_in_order_and_counts_what_did_not_fit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
