#include "sim/run.h"

#include "base/memory.h"
#include "base/os/process.h"
#include "sim/diagrams.h"
#include "sim/flashes.h"
#include "sim/history.h"
#include "sim/measurements.h"
#include "sim/ref_count.h"

#include <stdlib.h>

// A long replay leaves a temporary keyframe this many steps before its end, because the user often
// goes one step further back next.
enum { TEMPORARY_KEYFRAME_STEPS = 10 };

struct Run {
  SimOptions options;
  SceneInstance main, comparison;
  bool comparing;
  TextList differences; // the comparison world's overrides of the settings
  History history;
  Subscription subscription;
  TrackedExpectations tracked;
  DiagramCollector diagrams;
  FlashRecord flashes;
  tp_worker_times worker_times;
  // The latest step is unfinished (mid_step), or was taken by stages or iterations (staged).
  bool mid_step, staged;
  bool user_holds_grab;          // The user holds the mouse joint, rather than a replay.
  KeySet user_keys, tapped_keys; // those that the user holds, and has pressed since the last step
};

tp_world *run_world(Run *run) { return run->main.world; }
uint64_t run_steps(const Run *run) { return run->main.snapshot.info.stats.steps; }
HistoryRange run_history_range(const Run *run) {
  return history_range(&run->history, &run->main.snapshot.info.stats);
}

// ---- Life cycle ---------------------------------------------------------------------------------

static void forward_warning(void *context, tp_body body, const char *message) {
  SceneInstance *instance = context;
  int slot = snapshot_slot_of(&instance->snapshot, body);
  if (slot < 0) {
    add_notice(instance, "%s", message);
    return;
  }
  const SceneBody *description = instance->snapshot.bodies[slot].description;
  char label[BODY_LABEL_SIZE];
  add_notice(instance, "%s: %s", body_label(description, (int)description->id - 1, label), message);
}

static int all_cores_but_one(void) {
  int spare = os_processor_count() - 1;
  return spare < 1 ? 1 : spare > TP_MAX_WORKERS ? TP_MAX_WORKERS : spare;
}

static tp_status configure_world(const SimOptions *options, SceneInstance *instance) {
  tp_set_callbacks(instance->world, &(tp_callbacks){.context = instance, .warn = forward_warning});
  int workers = options->workers > 0 ? options->workers : all_cores_but_one();
  tp_status status = tp_set_workers(instance->world, options->no_threads ? 1 : workers);
  // A browser has a fixed supply of threads. One worker gives the same results, only later.
  if (status == TP_NO_THREADS) status = TP_OK;
  if (status == TP_OK && options->lanes > 0) status = tp_set_lanes(instance->world, options->lanes);
  if (status == TP_OK) status = tp_set_substep_budget(instance->world, options->budget);
  if (options->prepare_world) options->prepare_world(options->context, instance->world);
  return status;
}

Run *run_create(Scene *scene, const SimOptions *options, Diagnostics *diagnostics) {
  tp_world *world = build_world(scene, NULL, diagnostics);
  if (!world) {
    free_scene(scene);
    return NULL;
  }
  Run *run = allocate(1, sizeof *run);
  run->options = *options;
  run->history.budget = options->history_bytes;
  track_expectations(&run->tracked, scene, world);
  scene_instance_start(&run->main, world, scene);
  free_scene(scene);

  tp_status status = configure_world(options, &run->main);
  if (status != TP_OK) {
    add_error(diagnostics, (SourceLocation){0}, "%s", tp_status_text(status));
    run_destroy(run);
    return NULL;
  }
  measure_expectations(&run->tracked, world, run->main.snapshot.info.accumulators);
  history_take_keyframe(&run->history, &run->main, &run->comparison);
  return run;
}

void run_destroy(Run *run) {
  if (!run) return;
  history_free(&run->history);
  free_diagram_collector(&run->diagrams);
  free_flashes(&run->flashes);
  scene_instance_free(&run->main);
  scene_instance_free(&run->comparison);
  free_text_list(&run->differences);
  free(run);
}

// ---- The comparison world -----------------------------------------------------------------------

static void apply_comparison_settings(Run *run) {
  tp_settings settings = tp_get_settings(run->main.world);
  for (int i = 0; i < run->differences.count; i++)
    set_world_key(&settings, run->differences.items[i], NULL);
  tp_status status = tp_set_settings(run->comparison.world, &settings);
  if (status != TP_OK) add_notice(&run->main, "Cannot compare: %s", tp_status_text(status));
}

static bool copy_to_comparison(Run *run, const SceneInstance *from) {
  bool had_world = run->comparison.world != NULL;
  if (!scene_instance_copy(&run->comparison, from)) return false;
  return had_world || configure_world(&run->options, &run->comparison) == TP_OK;
}

// Starts the comparison world as a copy of the main one, and discards the history of earlier
// comparisons.
static void start_comparison(Run *run) {
  history_drop_comparisons(&run->history);
  if (!run->comparing || !copy_to_comparison(run, &run->main)) {
    scene_instance_free(&run->comparison);
    return;
  }
  apply_comparison_settings(run);
  history_take_keyframe(&run->history, &run->main, &run->comparison);
}

// The comparison world may have another step rate, so it steps until it reaches or just passes the
// main world's time.
static void step_comparison(Run *run) {
  const SimInfo *comparison = &run->comparison.snapshot.info, *main = &run->main.snapshot.info;
  while (run->comparison.world && comparison->stats.time < main->stats.time - main->step / 1000) {
    tp_status status = tp_step(run->comparison.world);
    for (int i = 0; status == TP_BAD_PLUGIN && i < run->comparison.notices.count; i++)
      add_notice(&run->main, "In the comparison: %s", run->comparison.notices.items[i]);
    free_text_list(&run->comparison.notices);
    if (status == TP_OUT_OF_MEMORY) return;
    note_step(&run->comparison);
  }
}

// ---- Steps and edits ----------------------------------------------------------------------------

static void make_edit(Run *run, const Edit *edit) {
  apply_edit(&run->main, edit);
  // The mouse joint moves before nearly every step, and that step's own diagram includes it.
  if (edit->kind != EDIT_MOVE_GRAB) run->diagrams.is_edited = true;
  forget_diagrams(&run->diagrams);
  if (!run->comparison.world) return;
  if (edit->kind == EDIT_SETTINGS)
    apply_comparison_settings(run);
  else
    apply_edit(&run->comparison, edit);
}

static void replay_edits(Run *run) {
  for (const Edit *edit; (edit = history_replay(&run->history, run_steps(run)));)
    make_edit(run, edit);
}

static void make_new_edit(Run *run, Edit edit) {
  edit.step = run_steps(run);
  history_drop_future(&run->history, &run->main.snapshot.info.stats);
  make_edit(run, &edit);
  history_record(&run->history, edit);
}

// A replay can end with a body still held by the mouse joint, which the user cannot release.
static void release_replayed_grab(Run *run) {
  const tp_world *world = run->main.world;
  if (!run->user_holds_grab &&
      (tp_grabbed_body(world).generation || tp_grabbed_soft(world).generation))
    make_new_edit(run, (Edit){.kind = EDIT_RELEASE_GRAB});
}

// Keys take effect as a step begins, so even a short tap lasts for one step.
// A replay keeps its own keys until it ends or the user takes over.
static void follow_user_keys(Run *run) {
  KeySet keys = run->user_keys | run->tapped_keys;
  run->tapped_keys = 0;
  bool is_replaying = run_steps(run) < run->history.last && !keys;
  if (!is_replaying && keys != run->main.keys)
    make_new_edit(run, (Edit){.kind = EDIT_KEYS, .keys = keys});
}

tp_status run_advance(Run *run, WorldAdvance *advance) {
  if (!run->mid_step) follow_user_keys(run);
  if (!run->mid_step && run_steps(run) == run->history.last) release_replayed_grab(run);
  log_requested_forces(&run->main, &run->subscription.request);
  record_flashes(&run->flashes, &run->main.snapshot, run->subscription.request.strobe);
  tp_status status = advance(run->main.world);
  // The built-in algorithm has taken over, and a warning has been given.
  if (status == TP_BAD_PLUGIN) status = TP_OK;
  run->staged = advance != tp_step;
  run->mid_step = tp_get_stats(run->main.world).steps == run_steps(run);
  if (run->mid_step) return status;

  note_step(&run->main);
  run->diagrams.is_edited = false;
  measure_expectations(&run->tracked, run->main.world, run->main.snapshot.info.accumulators);
  step_comparison(run);
  replay_edits(run);
  history_note_step(&run->history, &run->main, &run->comparison);
  return status;
}

tp_status run_step(Run *run) { return run_advance(run, tp_step); }

static void finish_step(Run *run) {
  if (run->mid_step) run_step(run);
}

void run_edit(Run *run, Edit edit) {
  if (edit.kind == EDIT_KEYS) {
    run->user_keys = edit.keys;
    run->tapped_keys |= edit.keys;
    return;
  }
  bool needs_grab = edit.kind == EDIT_MOVE_GRAB || edit.kind == EDIT_RELEASE_GRAB;
  // A stray mouse movement must not count as an edit, which would erase the recorded future.
  if (needs_grab && !run->user_holds_grab) return;
  finish_step(run);
  release_replayed_grab(run);
  make_new_edit(run, edit);
  if (edit.kind == EDIT_GRAB) run->user_holds_grab = true;
  if (edit.kind == EDIT_RELEASE_GRAB) run->user_holds_grab = false;
}

void run_compare(Run *run, const TextList *differences) {
  if (!differences && !run->comparing) return;
  finish_step(run);
  free_text_list(&run->differences);
  if (differences) run->differences = copy_text_list(differences);
  run->comparing = differences != NULL;
  start_comparison(run);
}

// ---- Rewinding ----------------------------------------------------------------------------------

static void restore(Run *run, const Keyframe *keyframe) {
  if (!scene_instance_copy(&run->main, &keyframe->main)) return;
  if (!keyframe->comparison.world || !copy_to_comparison(run, &keyframe->comparison))
    scene_instance_free(&run->comparison);
  forget_diagrams(&run->diagrams);
  run->history.made = keyframe->edits;
  run->history.work = 0;
  replay_edits(run);
}

void run_seek(Run *run, uint64_t step, const atomic_bool *cancel) {
  finish_step(run);
  HistoryRange range = run_history_range(run);
  step = step < range.first ? range.first : step > range.last ? range.last : step;
  if (step == run_steps(run)) return;
  run->user_holds_grab = run->staged = false;
  run->user_keys = run->tapped_keys = 0;

  // When going forward, a keyframe saves replaying, but we skip one that lacks the comparison
  // world.
  const Keyframe *keyframe = history_keyframe_before(&run->history, step);
  if (keyframe && (step < run_steps(run) || (keyframe->step > run_steps(run) &&
                                             (keyframe->comparison.world || !run->comparing))))
    restore(run, keyframe);

  bool far = step > run_steps(run) + TEMPORARY_KEYFRAME_STEPS;
  while (run_steps(run) < step && !(cancel && atomic_load(cancel)) && run_step(run) == TP_OK) {
    if (far && run_steps(run) + TEMPORARY_KEYFRAME_STEPS == step)
      history_take_temporary_keyframe(&run->history, &run->main, &run->comparison);
  }
  if (run->comparing && !run->comparison.world) start_comparison(run);
  // Time has jumped, so both snapshots need a new epoch.
  run->main.snapshot.epoch = run->comparison.snapshot.epoch = 0;
  free_text_list(&run->main.notices); // The user saw these notices before the rewind.
}

// ---- Looking ------------------------------------------------------------------------------------

void run_set_subscription(Run *run, const Subscription *subscription) {
  run->subscription = *subscription;
  tp_record_residuals(run->main.world, subscription->request.residuals);
  tp_time_workers(run->main.world, subscription->workers ? &run->worker_times : NULL);
}

void run_describe_step(const Run *run, StepSample *sample) {
  const tp_stats *stats = &run->main.snapshot.info.stats;
  int workers = run->subscription.workers ? tp_get_workers(run->main.world) : 0;
  sample->step = stats->steps;
  sample->time = stats->time;
  sample->workers = workers < TIMED_WORKERS ? workers : TIMED_WORKERS;
  for (int stage = 0; stage < TP_STAGES; stage++) {
    sample->stage_ms[stage] = (float)stats->stage_ms[stage];
    for (int worker = 0; worker < sample->workers; worker++)
      sample->worker_ms[worker][stage] = run->worker_times.ms[stage][worker];
  }
}

PlotSample run_plot_sample(const Run *run) {
  uint32_t body = run->subscription.body_id, joint = run->subscription.joint_id;
  PlotSample plot_sample = {.run = run->main.snapshot.run,
                            .step = run_steps(run),
                            .last_step = run->history.last,

                            .body_id = body,
                            .joint_id = joint,
                            .main = measure_quantities(&run->main, body, joint),
                            .has_comparison = run->comparison.world != NULL};
  if (plot_sample.has_comparison)
    plot_sample.comparison = measure_quantities(&run->comparison, body, joint);
  return plot_sample;
}

TextList run_take_notices(Run *run) {
  TextList notices = run->main.notices;
  run->main.notices = (TextList){0};
  return notices;
}

static void capture(const Subscription *subscription, SceneInstance *instance, Snapshot *snapshot) {
  SimInfo *info = &instance->snapshot.info;
  info->totals = subscription->totals ? tp_get_totals(instance->world) : (tp_totals){0};
  measure_watched(instance, subscription->body_id, subscription->joint_id, &info->watched);
  collect_soft_bodies(instance, subscription->request.strains);
  scene_instance_publish(instance, snapshot);
}

void run_capture(Run *run, Snapshot *snapshot) {
  Snapshot *original = &run->main.snapshot;
  original->info.history = run_history_range(run);
  original->info.mid_step = run->mid_step;
  ref_release(original->debug);
  const DebugRequest *request = &run->subscription.request;
  record_flashes(&run->flashes, original, request->strobe);
  original->debug = make_debug_result(&run->main, request, run->staged,
                                      collect_diagrams(&run->diagrams, &run->main, request),
                                      copy_flashes(&run->flashes));
  capture(&run->subscription, &run->main, snapshot);
}

void run_capture_comparison(Run *run, Snapshot *snapshot) {
  if (run->comparison.world)
    capture(&run->subscription, &run->comparison, snapshot);
  else if (snapshot->serial)
    snapshot_free(snapshot);
}

void run_view(Run *run, View *view) {
  Snapshot snapshot = {0};
  run_capture(run, &snapshot);
  snapshot.info.timing = (Timing){.pace = 1, .paused = true};
  view_take(view, &snapshot, 0);
  view_sample(view, SMOOTH_NONE, 0);
  snapshot_free(&snapshot);
}
