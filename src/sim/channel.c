#include "sim/channel.h"

#include <stdlib.h>

// These are the capacities of the rings. With 8192 steps, the render thread can stall for two
// minutes at 60 Hz before a graph loses a step. Notices are rare, so 32 are enough.
enum { STEP_RING_CAPACITY = 8192, NOTICE_RING_CAPACITY = 32 };

bool channel_init(Channel *channel) {
  if (!queue_init(&channel->commands)) return false;
  if (ring_init(&channel->samples, sizeof(StepSample), STEP_RING_CAPACITY) &&
      ring_init(&channel->plot_samples, sizeof(PlotSample), STEP_RING_CAPACITY) &&
      ring_init(&channel->notices, sizeof(Notice), NOTICE_RING_CAPACITY))
    return true;
  channel_free(channel);
  return false;
}

void free_command(Command *command) {
  if (command->kind == COMMAND_PLAY) {
    free_scene(command->play.scene);
    run_destroy(command->play.run);
  }
  if (command->kind == COMMAND_EDIT) free_edit(&command->edit);
  if (command->kind == COMMAND_COMPARE) free_text_list(&command->differences);
  free(command);
}

void channel_free(Channel *channel) {
  for (QueueNode *node = queue_take_all(&channel->commands), *next; node; node = next) {
    next = node->next;
    free_command((Command *)node);
  }
  queue_free(&channel->commands);
  for (int i = 0; i < 2; i++) {
    snapshot_free(&channel->buffers[i].main);
    snapshot_free(&channel->buffers[i].comparison);
  }
  ring_free(&channel->samples);
  ring_free(&channel->plot_samples);
  ring_free(&channel->notices);
}
