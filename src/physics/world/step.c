// One step of a world. Each stage is given only the data that it needs: first what it only reads,
// and then what it changes. docs/architecture.md has a diagram.
#include "physics/bodies/force_log.h"
#include "physics/islands/sleep.h"
#include "physics/topple_stages.h"
#include "physics/world/world.h"

static void apply_departures(tp_world *world);

// Runs one of the soft bodies' four parts of a step, if the world has any.
static void for_softs(tp_world *world, void (*part)(const SoftSurroundings *, SoftSet *)) {
  if (world->softs.live_count == 0 || world->out_of_memory) return;
  SoftSurroundings surroundings = soft_surroundings(world);
  part(&surroundings, &world->softs);
}

static void run_stage(tp_world *world, StepMode mode) {
  const StepContext *context = &world->context;
  BodySet *bodies = &world->bodies;
  BoundsSet *bounds = &world->bounds;
  PairSet *pairs = &world->pairs;
  ConstraintGraph *graph = &world->graph;
  IslandSet *islands = &world->islands;
  ContactEvents *events = &world->events;
  ContactUpdates *updates = &world->contact_updates;
  PluginSet *plugins = &world->plugins;

  switch (context->stage) {
  case TP_STAGE_FORCES: // Gravity and the other forces become accelerations.
    begin_events(context, events);
    prepare_joints(world);
    drive_characters(world);
    sort_by_position(context, bodies, pairs, graph, &world->sort_scratch);
    prepare_forces(world);
    apply_forces(context, bodies);
    break;
  case TP_STAGE_BOUNDS: // Each body gets a box around its predicted motion.
    update_bounds(context, bodies, bounds, world->broad);
    break;
  case TP_STAGE_PAIRS: // The broad phase finds the boxes that overlap.
    find_pairs(context, &graph->joints, plugins, world->broad, bodies, bounds, pairs);
    break;
  case TP_STAGE_MANIFOLDS: // The narrow phase finds where each pair touches.
    update_manifolds(context, bodies, bounds, NULL, plugins, pairs, graph, updates);
    apply_contact_updates(context, updates, bodies, bounds, pairs, graph, events);
    weld_near_bodies(world);
    break;
  case TP_STAGE_ISLANDS: // Bodies that depend on each other are grouped.
    for_softs(world, find_soft_neighbors);
    build_islands(context, graph, bodies, islands);
    break;
  case TP_STAGE_IMPULSES: // The solver finds velocities that satisfy the contacts and joints.
    if (world->solver.round == 0) begin_force_log(context, bodies);
    if (world->solver.round == 0) for_softs(world, step_soft_bodies);
    if (world->solver.round == 0) take_collision_steps(world); // for the islands that move fast
    if (world->out_of_memory) break;
    solve_constraints(
        &world->solver, mode,
        (SolverData){context, islands, plugins, bodies, graph, events, NULL, &world->forces});
    break;
  case TP_STAGE_POSES: // The bodies move, and those that have come to rest fall asleep.
    for_softs(world, correct_pushed_bodies);
    update_poses(context, pairs, &graph->joints, bodies, bounds, world->broad, islands,
                 &world->moves);
    if (world->out_of_memory) break;
    log_lasting_forces(world);
    end_force_log(context, bodies);
    count_joint_turns(context, bodies, graph);
    report_events(context, bodies, &graph->contacts, pairs, events);
    place_struck_bodies(world);
    update_sensors(world);
    for_softs(world, sleep_soft_islands);
    sleep_resting_islands(context, islands, bodies, bounds, pairs, graph);
    weld_struck_bodies(world);
    apply_departures(world);
    break_overloaded_joints(world);
    list_displaced_bodies(world);
    break;
  case TP_STAGES:
    break;
  }
}

static void apply_departures(tp_world *world) {
  remove_departed_softs(world);
  for (int i = 0; i < world->moves.departures.count; i++) {
    Departure departure = world->moves.departures.items[i];
    if (departure.out_of_bounds) {
      warn(&world->context, body_handle(&world->bodies, departure.body),
           "left the world, which ends 100 km from the origin, and was removed");
      remove_body(world, departure.body);
    } else {
      put_to_sleep(&world->context, &world->bodies, &world->bounds, &world->pairs, &world->graph,
                   departure.body, NONE);
    }
  }
}

static void time_stage(tp_world *world, StepMode mode) {
  StepTimes *times = &world->times;
  tp_stage stage = world->context.stage;
  if (stage == TP_STAGE_FORCES) {
    times->step_ms = 0;
    if (world->worker_ms) memset(world->worker_ms, 0, sizeof *world->worker_ms);
  }
  if (world->solver.round == 0) times->stage_ms[stage] = 0;
  pool_time_workers(world->context.pool, world->worker_ms ? world->worker_ms->ms[stage] : NULL);

  double start = clock_ms();
  run_stage(world, mode);
  double took = clock_ms() - start;
  times->stage_ms[stage] += took;
  times->step_ms += took;
}

static void go_to_next_stage(tp_world *world) {
  StepContext *context = &world->context;
  context->stage = (context->stage + 1) % TP_STAGES;
  if (mid_step(context)) return;
  context->steps++;
  world->times.simulated += 1.0 / context->settings.rate;
}

static tp_status advance(tp_world *world, StepMode mode) {
  tp_status status = check_unlocked(world);
  if (status) return status;
  lock_world(world);
  world->has_unread_failure = false;
  if (!mid_step(&world->context) && !world->out_of_memory) apply_changed_filter(world);

  bool plugin_failed = false;
  while (!world->out_of_memory) {
    time_stage(world, mode);
    plugin_failed |= replace_rejected_plugins(&world->plugins, &world->context.settings);
    if (world->solver.round == 0) go_to_next_stage(world);
    if (!mid_step(&world->context) || mode != WHOLE_STEPS) break;
  }
  pool_rest(world->context.pool);
  unlock_world(world);
  return world->out_of_memory ? TP_OUT_OF_MEMORY : plugin_failed ? TP_BAD_PLUGIN : TP_OK;
}

tp_status tp_step(tp_world *world) { return advance(world, WHOLE_STEPS); }
tp_status tp_step_stage(tp_world *world) { return advance(world, BY_STAGES); }
tp_status tp_step_round(tp_world *world) { return advance(world, BY_ROUNDS); }

void tp_time_workers(tp_world *world, tp_worker_times *times) {
  if (world) world->worker_ms = times;
}

tp_progress tp_get_progress(const tp_world *world) {
  if (!world) return (tp_progress){.latest = TP_STAGE_POSES};
  tp_stage next = world->context.stage;
  int rounds = world->solver.round;
  tp_stage latest = rounds > 0 ? next : (next + TP_STAGES - 1) % TP_STAGES;
  return (tp_progress){mid_step(&world->context), latest, next, rounds};
}

const char *tp_stage_name(tp_stage stage) {
  static const char *const names[TP_STAGES] = {"forces",  "bounds",   "pairs", "manifolds",
                                               "islands", "impulses", "poses"};
  return (unsigned)stage < TP_STAGES ? names[stage] : "";
}
