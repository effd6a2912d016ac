// The channel holds everything that the two threads share. Nothing in it is guarded by a lock.
//
//                 commands (queue.h) ------------------>
//   render        <------ two buffers (exchange.h)          physics
//   thread        <------ step and plot samples, notices    thread
//                         (ring.h)
#ifndef SIM_CHANNEL_H
#define SIM_CHANNEL_H

#include "sim/double_buffer.h"
#include "sim/queue.h"
#include "sim/ring.h"
#include "sim/run.h"

typedef enum CommandKind {
  COMMAND_START, // the first frame has been drawn
  COMMAND_PLAY,
  COMMAND_PACING,
  COMMAND_ADVANCE,
  COMMAND_SEEK,
  COMMAND_STEP_BACK,
  COMMAND_EDIT,
  COMMAND_SUBSCRIPTION,
  COMMAND_COMPARE,
} CommandKind;

// A command owns whatever it points to, until the physics thread takes ownership.
typedef struct Command {
  QueueNode node;
  CommandKind kind;
  union {
    struct {
      Scene *scene; // a scene whose world is still to be built, or NULL
      Run *run;     // a run that is already built, or NULL
    } play;
    Pacing pacing;
    WorldAdvance *advance;
    uint64_t step;
    Edit edit;
    Subscription subscription;
    TextList differences; // If the list is not `given`, the command ends the comparison.
  };
} Command;

typedef struct Buffer {
  Snapshot main, comparison;
} Buffer;

typedef struct Channel {
  Queue commands;
  DoubleBuffer double_buffer;
  Buffer buffers[2];
  Ring samples, plot_samples, notices;
  atomic_bool quitting;
} Channel;

bool channel_init(Channel *channel); // false if the system is out of resources
void channel_free(Channel *channel);
void free_command(Command *command);

#endif
