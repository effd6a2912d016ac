#include "sim/stepper.h"

#include "sim/clock.h"

#include <math.h>

static bool is_running(const Stepper *stepper) {
  return stepper->run && stepper->started && !stepper->options.pacing.paused;
}

double stepper_deadline(const Stepper *stepper) {
  return is_running(stepper) ? stepper->pacer.deadline : INFINITY;
}

void stepper_free(Stepper *stepper) {
  run_destroy(stepper->run);
  free_text_list(&stepper->differences);
}

// ---- Telling the render thread ------------------------------------------------------------------

static void wake_window(const Stepper *stepper) {
  if (stepper->options.wake) stepper->options.wake(stepper->options.context);
}

static void tell(Stepper *stepper, const char *text) {
  Notice notice;
  snprintf(notice.text, sizeof notice.text, "%s", text);
  ring_push(&stepper->channel->notices, &notice);
  wake_window(stepper);
}

static void send_reading(Stepper *stepper) {
  if (!stepper->interest.totals) return;
  Reading reading = run_reading(stepper->run);
  ring_push(&stepper->channel->readings, &reading);
}

// Returns whether the buffers flipped at once.
static bool publish(Stepper *stepper) {
  Channel *channel = stepper->channel;
  Interest interest = stepper->interest;
  // While paused, there is time to compute the totals.
  interest.totals |= !is_running(stepper);
  run_set_interest(stepper->run, &interest);

  Buffer *back = &channel->buffers[exchange_begin(&channel->exchange)];
  run_capture(stepper->run, &back->main);
  run_capture_twin(stepper->run, &back->twin);
  Figures *figures = &back->main.figures;
  figures->timing = pacer_timing(&stepper->pacer, clock_now());
  figures->timing.paused = !is_running(stepper);
  figures->commands = stepper->commands;
  bool flipped = exchange_publish(&channel->exchange);

  TextList notices = run_take_notices(stepper->run);
  for (int i = 0; i < notices.count; i++) tell(stepper, notices.items[i]);
  free_text_list(&notices);
  stepper->news = false;
  return flipped;
}

// ---- Stepping -----------------------------------------------------------------------------------

// The rate can change with an edit, a replayed edit or a rewind, so we read it again each time.
static void follow_rate(Stepper *stepper, double now) {
  double rate = tp_get_settings(run_world(stepper->run)).rate;
  pacer_set_rate(&stepper->pacer, 1 / rate, stepper->options.pacing.speed, now);
  stepper->pacer.catch_up = stepper->options.pacing.catch_up;
}

static void move_hand(Stepper *stepper) {
  if (!stepper->has_target) return;
  run_edit(stepper->run, (Edit){.kind = EDIT_MOVE_GRAB, .target = stepper->target});
  stepper->has_target = false;
}

static void advance(Stepper *stepper, WorldAdvance *function) {
  tp_status status = run_advance(stepper->run, function);
  if (status == TP_OK) return;
  tell(stepper, tp_status_text(status));
  stepper->options.pacing.paused = true;
}

bool stepper_step(Stepper *stepper, double now) {
  if (!is_running(stepper) || !pacer_due(&stepper->pacer, now)) return false;
  StepSample sample = {.number = ++stepper->steps,
                       .deadline = stepper->pacer.deadline,
                       .started = clock_now(),
                       .coupled = stepper->options.pacing.coupled,
                       .resumed = stepper->resumed};
  stepper->resumed = false;
  move_hand(stepper);
  advance(stepper, tp_step);
  sample.solved = sample.loaded = clock_now();
  if (stepper->options.pacing.load_ms > 0) {
    busy_work(stepper->options.pacing.load_ms, &stepper->channel->quitting);
    sample.loaded = clock_now();
  }

  pacer_stepped(&stepper->pacer, sample.started, sample.loaded);
  send_reading(stepper);
  sample.flipped = publish(stepper);
  sample.published = clock_now();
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
  Problems problems = {0};
  Run *run = command->play.run;
  if (!run) run = run_create(command->play.scene, &stepper->options, &problems);
  command->play.scene = NULL;
  command->play.run = NULL;
  if (run) {
    run_destroy(stepper->run);
    stepper->run = run;
    run_set_interest(run, &stepper->interest);
    compare(stepper);
    stepper->pacer = (Pacer){.dropped = stepper->pacer.dropped};
  } else if (problems.count > 0) {
    tell(stepper, problems.items[0].text);
  }
  free_problems(&problems);
}

static void travel(Stepper *stepper) {
  if (!stepper->has_destination) return;
  run_seek(stepper->run, stepper->destination, &stepper->channel->quitting);
  stepper->has_destination = false;
}

static void plan_travel(Stepper *stepper, const Command *command) {
  // In the middle of a step, stepping back goes to the start of that step.
  uint64_t from = run_steps(stepper->run) + tp_get_progress(run_world(stepper->run)).mid_step;
  if (stepper->has_destination) from = stepper->destination;
  uint64_t to = command->kind == COMMAND_SEEK ? command->step : from > 0 ? from - 1 : 0;
  Span span = run_span(stepper->run);
  stepper->destination = to < span.first ? span.first : to > span.last ? span.last : to;
  stepper->has_destination = true;
}

static void obey_for_run(Stepper *stepper, Command *command) {
  if (command->kind == COMMAND_EDIT && command->edit.kind == EDIT_MOVE_GRAB) {
    stepper->target = command->edit.target;
    stepper->has_target = true;
    return;
  }
  move_hand(stepper);
  if (command->kind == COMMAND_EDIT) {
    run_edit(stepper->run, command->edit);
    command->edit = (Edit){0};
  } else if (command->kind == COMMAND_ADVANCE) {
    advance(stepper, command->advance);
    send_reading(stepper);
  } else {
    plan_travel(stepper, command);
  }
}

static void obey(Stepper *stepper, Command *command) {
  if (command->kind != COMMAND_SEEK && command->kind != COMMAND_STEP_BACK) travel(stepper);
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
  case COMMAND_INTEREST:
    stepper->interest = command->interest;
    if (stepper->run) run_set_interest(stepper->run, &stepper->interest);
    break;
  case COMMAND_COMPARE:
    free_text_list(&stepper->differences);
    stepper->differences = command->differences;
    command->differences = (TextList){0};
    compare(stepper);
    break;
  default:
    if (stepper->run) obey_for_run(stepper, command);
  }
}

void stepper_obey(Stepper *stepper) {
  bool was_running = is_running(stepper);
  for (Link *link = queue_take_all(&stepper->channel->commands), *next; link; link = next) {
    next = link->next;
    Command *command = (Command *)link;
    bool is_drag = command->kind == COMMAND_EDIT && command->edit.kind == EDIT_MOVE_GRAB;
    if (!atomic_load(&stepper->channel->quitting)) obey(stepper, command);
    // While running, a new mouse target needs no snapshot of its own, because the next step
    // publishes one.
    stepper->news |= !is_drag || !is_running(stepper);
    was_running &= is_running(stepper);
    stepper->commands++;
    free_command(command);
  }
  if (!stepper->news || !stepper->run) return;

  travel(stepper);
  send_reading(stepper);
  bool is_new = stepper->pacer.period == 0;
  double now = clock_now();
  follow_rate(stepper, now);
  if (is_new || !was_running) {
    pacer_start(&stepper->pacer, now);
    stepper->resumed = true;
  }
  publish(stepper);
  wake_window(stepper);
}
