#include "app/trial.h"

#include "base/memory.h"
#include "sim/clock.h"

#include <stdlib.h>
#include <unistd.h>

#define PROGRESS_DELAY 0.5 // s before progress is shown, so that short runs print none
#define PROGRESS_PERIOD 0.1 // s between progress lines, so that they can be read
#define CLEAR_LINE "\r\x1b[K"

static Gauge make_gauge(const Trial *trial, const Lookup *names, const Expectation *expectation) {
  Gauge gauge = {.expectation = expectation};
  int body = expectation->body ? look_up_body(trial->scene, names, expectation->body) : -1;
  int joint = expectation->joint ? find_scene_joint(trial->scene, expectation->joint) : -1;
  if (body >= 0) gauge.subject.body = trial->handles.bodies[body];
  if (joint >= 0) gauge.subject.joint = trial->handles.joints[joint];
  gauge.lost = (expectation->body && body < 0) || (expectation->joint && joint < 0);
  return gauge;
}

static void read_gauges(Trial *trial) {
  for (Gauge *gauge = trial->gauges; gauge < trial->gauges + trial->gauge_count; gauge++)
    if (!gauge->lost) read_meter(&gauge->meter, gauge->expectation, trial->world, gauge->subject);
}

static void print_warning(void *context, tp_body body, const char *message) {
  const Trial *trial = context;
  bool known = body.index < (uint32_t)trial->body_count;
  warn_of_body(body, known ? trial->bodies[body.index].name : NULL, message);
}

Trial *start_trial(const Options *options, const Scene *scene, const TextList *set) {
  SceneHandles handles;
  tp_world *world = build_chosen_world(options, scene, &handles);
  if (!world) return NULL;
  Trial *trial = allocate(1, sizeof *trial);
  trial->scene = scene;
  trial->world = world;
  trial->handles = handles;
  trial->body_count = scene->body_count;
  trial->bodies = allocate(scene->body_count, sizeof(TrialBody));
  for (int i = 0; i < scene->body_count; i++)
    trial->bodies[i] =
        (TrialBody){copy_text(scene->bodies[i].name), scene->bodies[i].def.type == TP_STATIC};
  tp_set_callbacks(world, &(tp_callbacks){.context = trial, .warn = print_warning});
  trial->started = clock_now();
  trial->on_terminal = isatty(STDERR_FILENO);
  trial->gauges = allocate(scene->expectation_count, sizeof(Gauge));
  Lookup names = scene->expectation_count ? index_body_names(scene) : (Lookup){0};
  for (int i = 0; i < scene->expectation_count; i++)
    if (same_texts(&scene->expectations[i].set, set))
      trial->gauges[trial->gauge_count++] = make_gauge(trial, &names, &scene->expectations[i]);
  free_lookup(&names);
  read_gauges(trial);
  return trial;
}

uint64_t steps_to_decide(const Trial *trial) {
  uint64_t most = 0;
  for (int i = 0; i < trial->gauge_count; i++) {
    uint64_t steps = expectation_steps(trial->gauges[i].expectation, trial->scene->settings.rate);
    if (steps > most && !trial->gauges[i].lost) most = steps;
  }
  return most;
}

static void show_progress(Trial *trial, double now) {
  double spent = now - trial->started, done = (double)trial->steps / (double)trial->goal;
  if (!trial->on_terminal || spent < PROGRESS_DELAY) return;
  if (trial->steps >= trial->goal) {
    fputs(CLEAR_LINE, stderr);
  } else if (now - trial->shown > PROGRESS_PERIOD) {
    fprintf(stderr, CLEAR_LINE "step %llu of %llu (%.0f%%), about %.0f s to go\r",
            (unsigned long long)trial->steps, (unsigned long long)trial->goal, 100 * done,
            spent / done - spent);
    trial->shown = now;
  }
}

bool step_trial(Trial *trial) {
  double before = clock_now();
  tp_status status = tp_step(trial->world);
  double now = clock_now();
  trial->steps++;
  if (status) {
    complain("step %llu: %s", (unsigned long long)trial->steps, tp_status_text(status));
    return false;
  }
  spread_add(&trial->step_ms, 1000 * (now - before));
  tp_stats stats = tp_get_stats(trial->world);
  for (int stage = 0; stage < TP_STAGES; stage++) trial->stage_ms[stage] += stats.stage_ms[stage];
  read_gauges(trial);
  show_progress(trial, now);
  return true;
}

void end_trial(Trial *trial) {
  if (!trial) return;
  tp_destroy_world(trial->world);
  free_scene_handles(&trial->handles);
  for (int i = 0; i < trial->body_count; i++) free(trial->bodies[i].name);
  free(trial->bodies);
  free(trial->gauges);
  free(trial);
}
