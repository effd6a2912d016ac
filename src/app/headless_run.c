#include "app/headless_run.h"

#include "base/lists.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/process.h"

#include <stdlib.h>

#define PROGRESS_DELAY 0.5  // s before progress is shown, so that short runs print none
#define PROGRESS_PERIOD 0.1 // s between progress lines, so that they can be read
// This terminal code returns to the start of the line and erases it.
#define CLEAR_LINE "\r\x1b[K"

static void start_checks(HeadlessRun *run, const TextList *set) {
  const Scene *scene = run->scene;
  run->checks = allocate(scene->expectation_count, sizeof(ExpectationCheck));
  if (scene->expectation_count == 0) return;
  SceneIndex index = index_scene(scene);
  for (int i = 0; i < scene->expectation_count; i++) {
    if (!same_texts(&scene->expectations[i].set, set)) continue;
    ExpectationCheck *check = &run->checks[run->check_count++];
    check->expectation = scene->expectations[i];
    check->problem = start_measuring(&index, run->world, &check->expectation, &check->subject);
  }
  free_scene_index(&index);
}

static void read_checks(HeadlessRun *run) {
  for (ExpectationCheck *check = run->checks; check < run->checks + run->check_count; check++)
    accumulate_sample(&check->accumulator, &check->expectation, run->world, check->subject);
}

static void print_warning(void *context, tp_body body, const char *message) {
  const HeadlessRun *run = context;
  bool known = body.index < (uint32_t)run->body_count;
  warn_of_body(body, known ? run->bodies[body.index].name : NULL, message);
}

HeadlessRun *start_headless_run(const Options *options, const Scene *scene, const TextList *set) {
  SceneHandles handles;
  tp_world *world = build_chosen_world(options, scene, &handles);
  if (!world) return NULL;
  HeadlessRun *run = allocate(1, sizeof *run);
  run->scene = scene;
  run->world = world;
  run->handles = handles;
  run->body_count = scene->body_count;
  run->bodies = allocate(scene->body_count, sizeof(HeadlessBody));
  for (int i = 0; i < scene->body_count; i++)
    run->bodies[i] =
        (HeadlessBody){copy_text(scene->bodies[i].name), scene->bodies[i].def.type == TP_STATIC};
  tp_set_callbacks(world, &(tp_callbacks){.context = run, .warn = print_warning});
  run->started = os_now();
  run->on_terminal = os_is_terminal(stderr);
  start_checks(run, set);
  read_checks(run);
  return run;
}

static uint64_t steps_to_measure_all(const HeadlessRun *run) {
  uint64_t most = 0;
  for (int i = 0; i < run->check_count; i++) {
    uint64_t steps = expectation_steps(&run->checks[i].expectation, run->scene->settings.rate);
    if (steps > most && !run->checks[i].subject.missing) most = steps;
  }
  return most;
}

static bool has_measured_all(const HeadlessRun *run) {
  for (int i = 0; i < run->check_count; i++)
    if (!run->checks[i].accumulator.done) return false;
  return true;
}

bool measure_all(HeadlessRun *run) {
  run->goal = steps_to_measure_all(run);
  bool stepped = true;
  while (stepped && run->steps < run->goal && !has_measured_all(run))
    stepped = step_headless_run(run);
  if (run->steps < run->goal) clear_progress(run);
  return stepped;
}

void clear_progress(const HeadlessRun *run) {
  if (run->on_terminal) fputs(CLEAR_LINE, stderr);
}

static void show_progress(HeadlessRun *run, double now) {
  double spent = now - run->started, done = (double)run->steps / (double)run->goal;
  if (!run->on_terminal || spent < PROGRESS_DELAY) return;
  if (run->steps >= run->goal) {
    clear_progress(run);
  } else if (now - run->shown > PROGRESS_PERIOD) {
    fprintf(stderr, CLEAR_LINE "step %llu of %llu (%.0f%%), about %.0f s to go\r",
            (unsigned long long)run->steps, (unsigned long long)run->goal, 100 * done,
            spent / done - spent);
    run->shown = now;
  }
}

static void warn_of_budget(HeadlessRun *run) {
  tp_budget_report budget = tp_get_budget_report(run->world);
  if (budget.limited_islands == 0 || run->has_met_budget) return;
  run->has_met_budget = true;
  clear_progress(run);
  print_message("step %llu: an island needs %d sub-steps, which --budget does not allow, so its "
                "contacts are too soft from here on",
                (unsigned long long)run->steps, budget.needed_substeps);
}

static void keep_sensor_events(HeadlessRun *run) {
  int count;
  const tp_sensor_event *events = tp_sensor_events(run->world, &count);
  for (int i = 0; i < count; i++)
    if (run->sensor_event_count++ < MAX_SENSOR_EVENTS) arrput(run->sensor_events, events[i]);
}

bool step_headless_run(HeadlessRun *run) {
  double before = os_now();
  tp_status status = tp_step(run->world);
  double now = os_now();
  run->steps++;
  if (status) {
    print_message("step %llu: %s", (unsigned long long)run->steps, tp_status_text(status));
    return false;
  }
  histogram_add(&run->step_ms, 1000 * (now - before));
  tp_stats stats = tp_get_stats(run->world);
  for (int stage = 0; stage < TP_STAGES; stage++) run->stage_ms[stage] += stats.stage_ms[stage];
  warn_of_budget(run);
  read_checks(run);
  keep_sensor_events(run);
  show_progress(run, now);
  return true;
}

void end_headless_run(HeadlessRun *run) {
  if (!run) return;
  tp_destroy_world(run->world);
  free_scene_handles(&run->handles);
  for (int i = 0; i < run->body_count; i++) free(run->bodies[i].name);
  free(run->bodies);
  for (int i = 0; i < run->check_count; i++) free(run->checks[i].problem);
  free(run->checks);
  arrfree(run->sensor_events);
  free(run);
}
