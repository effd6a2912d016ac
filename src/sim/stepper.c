#include "sim/stepper.h"

#include "base/os/clock.h"
#include "sim/busy_work.h"

#include <math.h>

static bool is_running(const Stepper *stepper) {
  return stepper->run && stepper->started && !stepper->options.pacing.paused;
}

double stepper_deadline(const Stepper *stepper) {
  return is_running(stepper) ? stepper->scheduler.deadline : INFINITY;
}

void stepper_free(Stepper *stepper) {
  run_destroy(stepper->run);
  free_text_list(&stepper->differences);
}

// ---- Telling the render thread ------------------------------------------------------------------

static void wake_window(const Stepper *stepper) {
  if (stepper->options.wake) stepper->options.wake(stepper->options.context);
}

static void send_notice(Stepper *stepper, const char *text) {
  Notice notice;
  snprintf(notice.text, sizeof notice.text, "%s", text);
  ring_push(&stepper->channel->notices, &notice);
  wake_window(stepper);
}

static void send_plot_sample(Stepper *stepper) {
  if (!stepper->subscription.totals) return;
  PlotSample plot_sample = run_plot_sample(stepper->run);
  ring_push(&stepper->channel->plot_samples, &plot_sample);
}

// Returns whether the buffers flipped at once.
static bool publish(Stepper *stepper) {
  Channel *channel = stepper->channel;
  Subscription subscription = stepper->subscription;
  // While paused, there is time to compute the totals.
  subscription.totals |= !is_running(stepper);
  run_set_subscription(stepper->run, &subscription);

  Buffer *back = &channel->buffers[double_buffer_begin(&channel->double_buffer)];
  run_capture(stepper->run, &back->main);
  run_capture_comparison(stepper->run, &back->comparison);
  SimInfo *info = &back->main.info;
  info->timing = scheduler_timing(&stepper->scheduler, os_now());
  info->timing.paused = !is_running(stepper);
  info->commands = stepper->commands;
  bool flipped = double_buffer_publish(&channel->double_buffer);

  TextList notices = run_take_notices(stepper->run);
  for (int i = 0; i < notices.count; i++) send_notice(stepper, notices.items[i]);
  free_text_list(&notices);
  stepper->has_changes = false;
  return flipped;
}

// ---- Stepping -----------------------------------------------------------------------------------

// The rate can change with an edit, a replayed edit or a rewind, so we read it again each time.
static void follow_rate(Stepper *stepper, double now) {
  double rate = tp_get_settings(run_world(stepper->run)).rate;
  scheduler_set_rate(&stepper->scheduler, 1 / rate, stepper->options.pacing.speed, now);
  stepper->scheduler.catch_up = stepper->options.pacing.catch_up;
}

static void move_mouse_joint(Stepper *stepper) {
  if (!stepper->has_target) return;
  run_edit(stepper->run, (Edit){.kind = EDIT_MOVE_GRAB, .target = stepper->target});
  stepper->has_target = false;
}

static void advance(Stepper *stepper, WorldAdvance *function) {
  tp_status status = run_advance(stepper->run, function);
  if (status == TP_OK) return;
  send_notice(stepper, tp_status_text(status));
  stepper->options.pacing.paused = true;
}

bool stepper_step(Stepper *stepper, double now) {
  if (!is_running(stepper) || !scheduler_due(&stepper->scheduler, now)) return false;
  StepSample sample = {.number = ++stepper->steps,
                       .deadline = stepper->scheduler.deadline,
                       .started = os_now(),
                       .coupled = stepper->options.pacing.coupled,
                       .resumed = stepper->resumed};
  stepper->resumed = false;
  move_mouse_joint(stepper);
  advance(stepper, tp_step);
  sample.solved = sample.loaded = os_now();
  if (stepper->options.pacing.load_ms > 0) {
    busy_work(stepper->options.pacing.load_ms, &stepper->channel->quitting);
    sample.loaded = os_now();
  }

  scheduler_stepped(&stepper->scheduler, sample.started, sample.loaded);
  send_plot_sample(stepper);
  sample.flipped = publish(stepper);
  sample.published = os_now();
  follow_rate(stepper, sample.published);

  run_describe_step(stepper->run, &sample);
  ring_push(&stepper->channel->samples, &sample);
  return true;
}

// ---- Commands -----------------------------------------------------------------------------------

static void compare(Stepper *stepper) {
  if (stepper->run)
    run_compare(stepper->run, stepper->differences.given ? &stepper->differences : NULL);
}

static void play(Stepper *stepper, Command *command) {
  Diagnostics diagnostics = {0};
  Run *run = command->play.run;
  if (!run) run = run_create(command->play.scene, &stepper->options, &diagnostics);
  command->play.scene = NULL;
  command->play.run = NULL;
  if (run) {
    run_destroy(stepper->run);
    stepper->run = run;
    run_set_subscription(run, &stepper->subscription);
    compare(stepper);
    stepper->scheduler = (Scheduler){.dropped = stepper->scheduler.dropped};
  } else if (diagnostics.count > 0) {
    send_notice(stepper, diagnostics.items[0].text);
  }
  free_diagnostics(&diagnostics);
}

static void seek(Stepper *stepper) {
  if (!stepper->has_destination) return;
  run_seek(stepper->run, stepper->destination, &stepper->channel->quitting);
  stepper->has_destination = false;
}

static void plan_seek(Stepper *stepper, const Command *command) {
  // In the middle of a step, stepping back goes to the start of that step.
  uint64_t from = run_steps(stepper->run) + tp_get_progress(run_world(stepper->run)).mid_step;
  if (stepper->has_destination) from = stepper->destination;
  uint64_t to = command->kind == COMMAND_SEEK ? command->step : from > 0 ? from - 1 : 0;
  HistoryRange range = run_history_range(stepper->run);
  stepper->destination = to < range.first ? range.first : to > range.last ? range.last : to;
  stepper->has_destination = true;
}

static void execute_on_run(Stepper *stepper, Command *command) {
  if (command->kind == COMMAND_EDIT && command->edit.kind == EDIT_MOVE_GRAB) {
    stepper->target = command->edit.target;
    stepper->has_target = true;
    return;
  }
  move_mouse_joint(stepper);
  if (command->kind == COMMAND_EDIT) {
    run_edit(stepper->run, command->edit);
    command->edit = (Edit){0};
  } else if (command->kind == COMMAND_ADVANCE) {
    advance(stepper, command->advance);
    send_plot_sample(stepper);
  } else {
    plan_seek(stepper, command);
  }
}

static void execute(Stepper *stepper, Command *command) {
  if (command->kind != COMMAND_SEEK && command->kind != COMMAND_STEP_BACK) seek(stepper);
  switch (command->kind) {
  case COMMAND_START:
    stepper->started = true;
    break;
  case COMMAND_PLAY:
    stepper->has_target = false;
    play(stepper, command);
    break;
  case COMMAND_PACING:
    stepper->options.pacing = command->pacing;
    break;
  case COMMAND_SUBSCRIPTION:
    stepper->subscription = command->subscription;
    if (stepper->run) run_set_subscription(stepper->run, &stepper->subscription);
    break;
  case COMMAND_COMPARE:
    free_text_list(&stepper->differences);
    stepper->differences = command->differences;
    command->differences = (TextList){0};
    compare(stepper);
    break;
  default:
    if (stepper->run) execute_on_run(stepper, command);
  }
}

void stepper_execute_commands(Stepper *stepper) {
  bool was_running = is_running(stepper);
  for (QueueNode *node = queue_take_all(&stepper->channel->commands), *next; node; node = next) {
    next = node->next;
    Command *command = (Command *)node;
    bool is_drag = command->kind == COMMAND_EDIT && command->edit.kind == EDIT_MOVE_GRAB;
    if (!atomic_load(&stepper->channel->quitting)) execute(stepper, command);
    // While running, a new mouse target needs no snapshot of its own, because the next step
    // publishes one.
    stepper->has_changes |= !is_drag || !is_running(stepper);
    was_running &= is_running(stepper);
    stepper->commands++;
    free_command(command);
  }
  if (!stepper->has_changes || !stepper->run) return;

  seek(stepper);
  send_plot_sample(stepper);
  bool is_new = stepper->scheduler.period == 0;
  double now = os_now();
  follow_rate(stepper, now);
  if (is_new || !was_running) {
    scheduler_start(&stepper->scheduler, now);
    stepper->resumed = true;
  }
  publish(stepper);
  wake_window(stepper);
}
