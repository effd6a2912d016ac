#include "sim/run.h"

#include "base/memory.h"
#include "sim/history.h"
#include "sim/measures.h"
#include "sim/shared.h"

#include <stdlib.h>
#include <unistd.h>

// A long replay leaves a temporary keyframe this many steps before its end, because the user often
// goes one step further back next.
enum { FOOTHOLD = 10 };

struct Run {
  SimOptions options;
  LiveScene main, twin;
  bool comparing;
  TextList differences; // the comparison world's overrides of the settings
  History history;
  Interest interest;
  Metering metering;
  tp_worker_times worker_times;
  // The latest step is unfinished (mid_step), or was taken by stages or iterations (staged).
  bool mid_step, in_parts;
  bool hand_is_live; // The user holds the mouse joint, rather than a replay.
};

tp_world *run_world(Run *run) { return run->main.world; }
uint64_t run_steps(const Run *run) { return run->main.snapshot.figures.stats.steps; }
Span run_span(const Run *run) {
  return history_span(&run->history, &run->main.snapshot.figures.stats);
}

// ---- Life cycle ---------------------------------------------------------------------------------

static void pass_on_warning(void *context, tp_body body, const char *message) {
  LiveScene *live = context;
  int slot = snapshot_slot_of(&live->snapshot, body);
  if (slot < 0) {
    add_notice(live, "%s", message);
    return;
  }
  const SceneBody *description = live->snapshot.bodies[slot].description;
  char label[BODY_LABEL_SIZE];
  add_notice(live, "%s: %s", body_label(description, (int)description->id - 1, label), message);
}

static int all_cores_but_one(void) {
  long spare = sysconf(_SC_NPROCESSORS_ONLN) - 1;
  return spare < 1 ? 1 : spare > TP_MAX_WORKERS ? TP_MAX_WORKERS : (int)spare;
}

static tp_status equip_world(const SimOptions *options, LiveScene *live) {
  tp_set_callbacks(live->world, &(tp_callbacks){.context = live, .warn = pass_on_warning});
  tp_status status =
      tp_set_workers(live->world, options->workers > 0 ? options->workers : all_cores_but_one());
  if (status == TP_OK && options->lanes > 0) status = tp_set_lanes(live->world, options->lanes);
  if (options->prepare_world) options->prepare_world(options->context, live->world);
  return status;
}

Run *run_create(Scene *scene, const SimOptions *options, Problems *problems) {
  tp_world *world = build_world(scene, NULL, problems);
  if (!world) {
    free_scene(scene);
    return NULL;
  }
  Run *run = allocate(1, sizeof *run);
  run->options = *options;
  run->history.budget = options->history_bytes;
  set_up_meters(&run->metering, scene, world);
  live_scene_start(&run->main, world, scene);
  free_scene(scene);

  tp_status status = equip_world(options, &run->main);
  if (status != TP_OK) {
    add_error(problems, (Place){0}, "%s", tp_status_text(status));
    run_destroy(run);
    return NULL;
  }
  read_meters(&run->metering, world, run->main.snapshot.figures.meters);
  history_keep(&run->history, &run->main, &run->twin);
  return run;
}

void run_destroy(Run *run) {
  if (!run) return;
  history_free(&run->history);
  live_scene_free(&run->main);
  live_scene_free(&run->twin);
  free_text_list(&run->differences);
  free(run);
}

// ---- The twin -----------------------------------------------------------------------------------

static void set_twin_apart(Run *run) {
  tp_settings settings = tp_get_settings(run->main.world);
  for (int i = 0; i < run->differences.count; i++)
    set_world_key(&settings, run->differences.items[i], NULL);
  tp_status status = tp_set_settings(run->twin.world, &settings);
  if (status != TP_OK) add_notice(&run->main, "Cannot compare: %s", tp_status_text(status));
}

static bool copy_to_twin(Run *run, const LiveScene *from) {
  bool had_world = run->twin.world != NULL;
  if (!live_scene_copy(&run->twin, from)) return false;
  return had_world || equip_world(&run->options, &run->twin) == TP_OK;
}

// Starts the comparison world as a copy of the main one, and discards the history of earlier
// comparisons.
static void fork_twin(Run *run) {
  history_forget_twins(&run->history);
  if (!run->comparing || !copy_to_twin(run, &run->main)) {
    live_scene_free(&run->twin);
    return;
  }
  set_twin_apart(run);
  history_keep(&run->history, &run->main, &run->twin);
}

// The comparison world may have another step rate, so it steps until it reaches or just passes the
// main world's time.
static void step_twin(Run *run) {
  const Figures *twin = &run->twin.snapshot.figures, *main = &run->main.snapshot.figures;
  while (run->twin.world && twin->stats.time < main->stats.time - main->step / 1000) {
    tp_status status = tp_step(run->twin.world);
    for (int i = 0; status == TP_BAD_PLUGIN && i < run->twin.notices.count; i++)
      add_notice(&run->main, "In the comparison: %s", run->twin.notices.items[i]);
    free_text_list(&run->twin.notices);
    if (status == TP_OUT_OF_MEMORY) return;
    note_step(&run->twin);
  }
}

// ---- Steps and edits ----------------------------------------------------------------------------

static void make_edit(Run *run, const Edit *edit) {
  apply_edit(&run->main, edit);
  if (!run->twin.world) return;
  if (edit->kind == EDIT_SETTINGS)
    set_twin_apart(run);
  else
    apply_edit(&run->twin, edit);
}

static void replay_edits(Run *run) {
  for (const Edit *edit; (edit = history_replay(&run->history, run_steps(run)));)
    make_edit(run, edit);
}

static void make_new_edit(Run *run, Edit edit) {
  edit.step = run_steps(run);
  history_drop_future(&run->history, &run->main.snapshot.figures.stats);
  make_edit(run, &edit);
  history_record(&run->history, edit);
}

// A replay can end with a body still held by the mouse joint, which the user cannot release.
static void release_replayed_grab(Run *run) {
  if (!run->hand_is_live && tp_grabbed_body(run->main.world).generation)
    make_new_edit(run, (Edit){.kind = EDIT_RELEASE_GRAB});
}

tp_status run_advance(Run *run, WorldAdvance *advance) {
  if (!run->mid_step && run_steps(run) == run->history.last) release_replayed_grab(run);
  tp_status status = advance(run->main.world);
  // The built-in algorithm has taken over, and a warning has been given.
  if (status == TP_BAD_PLUGIN) status = TP_OK;
  run->in_parts = advance != tp_step;
  run->mid_step = tp_get_stats(run->main.world).steps == run_steps(run);
  if (run->mid_step) return status;

  note_step(&run->main);
  read_meters(&run->metering, run->main.world, run->main.snapshot.figures.meters);
  step_twin(run);
  replay_edits(run);
  history_note_step(&run->history, &run->main, &run->twin);
  return status;
}

tp_status run_step(Run *run) { return run_advance(run, tp_step); }

static void finish_step(Run *run) {
  if (run->mid_step) run_step(run);
}

void run_edit(Run *run, Edit edit) {
  bool moves_hand = edit.kind == EDIT_MOVE_GRAB || edit.kind == EDIT_RELEASE_GRAB;
  // A stray mouse movement must not count as an edit, which would erase the recorded future.
  if (moves_hand && !run->hand_is_live) return;
  finish_step(run);
  release_replayed_grab(run);
  make_new_edit(run, edit);
  if (edit.kind == EDIT_GRAB) run->hand_is_live = true;
  if (edit.kind == EDIT_RELEASE_GRAB) run->hand_is_live = false;
}

void run_compare(Run *run, const TextList *differences) {
  if (!differences && !run->comparing) return;
  finish_step(run);
  free_text_list(&run->differences);
  if (differences) run->differences = copy_text_list(differences);
  run->comparing = differences != NULL;
  fork_twin(run);
}

// ---- Rewinding ----------------------------------------------------------------------------------

static void restore(Run *run, const Keyframe *keyframe) {
  if (!live_scene_copy(&run->main, &keyframe->main)) return;
  if (!keyframe->twin.world || !copy_to_twin(run, &keyframe->twin)) live_scene_free(&run->twin);
  run->history.made = keyframe->edits;
  run->history.work = 0;
  replay_edits(run);
}

void run_seek(Run *run, uint64_t step, const atomic_bool *cancel) {
  finish_step(run);
  Span span = run_span(run);
  step = step < span.first ? span.first : step > span.last ? span.last : step;
  if (step == run_steps(run)) return;
  run->hand_is_live = run->in_parts = false;

  // When going forward, a keyframe saves replaying, but we skip one that lacks the comparison
  // world.
  const Keyframe *keyframe = history_keyframe_before(&run->history, step);
  if (keyframe && (step < run_steps(run) ||
                   (keyframe->step > run_steps(run) && (keyframe->twin.world || !run->comparing))))
    restore(run, keyframe);

  bool far = step > run_steps(run) + FOOTHOLD;
  while (run_steps(run) < step && !(cancel && atomic_load(cancel)) && run_step(run) == TP_OK) {
    if (far && run_steps(run) + FOOTHOLD == step)
      history_keep_foothold(&run->history, &run->main, &run->twin);
  }
  if (run->comparing && !run->twin.world) fork_twin(run);
  // Time has jumped, so both snapshots need a new epoch.
  run->main.snapshot.epoch = run->twin.snapshot.epoch = 0;
  free_text_list(&run->main.notices); // The user saw these notices before the rewind.
}

// ---- Looking ------------------------------------------------------------------------------------

void run_set_interest(Run *run, const Interest *interest) {
  run->interest = *interest;
  tp_record_residuals(run->main.world, interest->inquiry.residuals);
  tp_time_workers(run->main.world, interest->workers ? &run->worker_times : NULL);
}

void run_describe_step(const Run *run, StepSample *sample) {
  const tp_stats *stats = &run->main.snapshot.figures.stats;
  int workers = run->interest.workers ? tp_get_workers(run->main.world) : 0;
  sample->step = stats->steps;
  sample->time = stats->time;
  sample->workers = workers < TIMED_WORKERS ? workers : TIMED_WORKERS;
  for (int stage = 0; stage < TP_STAGES; stage++) {
    sample->stage_ms[stage] = (float)stats->stage_ms[stage];
    for (int worker = 0; worker < sample->workers; worker++)
      sample->worker_ms[worker][stage] = run->worker_times.ms[stage][worker];
  }
}

Reading run_reading(const Run *run) {
  uint32_t body = run->interest.body_id, joint = run->interest.joint_id;
  Reading reading = {.run = run->main.snapshot.run,
                     .step = run_steps(run),
                     .last_step = run->history.last,

                     .body_id = body,
                     .joint_id = joint,
                     .main = take_measures(&run->main, body, joint),
                     .has_twin = run->twin.world != NULL};
  if (reading.has_twin) reading.twin = take_measures(&run->twin, body, joint);
  return reading;
}

TextList run_take_notices(Run *run) {
  TextList notices = run->main.notices;
  run->main.notices = (TextList){0};
  return notices;
}

static void capture(const Interest *interest, LiveScene *live, Snapshot *snapshot) {
  Figures *figures = &live->snapshot.figures;
  figures->totals = interest->totals ? tp_get_totals(live->world) : (tp_totals){0};
  watch_closely(live, interest->body_id, interest->joint_id, &figures->watched);
  live_scene_publish(live, snapshot);
}

void run_capture(Run *run, Snapshot *snapshot) {
  Snapshot *original = &run->main.snapshot;
  original->figures.history = run_span(run);
  original->figures.mid_step = run->mid_step;
  shared_release(original->findings);
  original->findings = make_findings(&run->main, &run->interest.inquiry, run->in_parts);
  capture(&run->interest, &run->main, snapshot);
}

void run_capture_twin(Run *run, Snapshot *snapshot) {
  if (run->twin.world)
    capture(&run->interest, &run->twin, snapshot);
  else if (snapshot->serial)
    snapshot_free(snapshot);
}

void run_view(Run *run, View *view) {
  Snapshot snapshot = {0};
  run_capture(run, &snapshot);
  snapshot.figures.timing = (Timing){.pace = 1, .paused = true};
  view_take(view, &snapshot, 0);
  view_sample(view, SMOOTH_NONE, 0);
  snapshot_free(&snapshot);
}
