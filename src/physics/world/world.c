// Creating and destroying a world, and its settings and workers.
#include "physics/world/world.h"

#include "physics/bodies/force_log.h"

#include "physics/solver/soft_step/soft_step.h"

tp_settings tp_default_settings(void) {
  return (tp_settings){.gravity = vec(0, -9.81f, 0),
                       .rate = 60,
                       .substeps = TP_AUTO,
                       .iterations = 10,
                       .sleep = true,
                       .ccd = true,
                       .warm_start = true,
                       .gyroscopic = true,
                       .position_correction = true,
                       .sleep_time = 0.5f,
                       .bounce_threshold = 0.2f};
}

void use_settings(StepContext *context, const tp_settings *settings) {
  context->settings = *settings;
  context->dt = 1 / settings->rate;
}

tp_world *tp_create_world(void) {
  tp_world *world = calloc(1, sizeof *world);
  if (!world) return NULL;
  tp_settings settings = tp_default_settings();
  use_settings(&world->context, &settings);
  world->context.out_of_memory = &world->out_of_memory;
  world->bodies.first_free = world->pairs.first_free = world->graph.contacts.first_free = NONE;
  world->graph.joints.first_free = world->graph.joints.mouse = NONE;
  world->solver.lanes = widest_lanes();
  world->broad = broadphase_create();
  if (world->broad) return world;
  tp_destroy_world(world);
  return NULL;
}

void tp_destroy_world(tp_world *world) {
  if (!world) return;
  world->last_error = check_unlocked(world);
  if (world->last_error) return;
  FREE_ARRAY(world->overrides);
  FREE_ARRAY(world->suspended_joints);
  FREE_ARRAY(world->broken_joints);
  FREE_ARRAY(world->body_generations);
  FREE_ARRAY(world->joint_generations);
  FREE_ARRAY(world->displaced);
  free_force_log(world->context.force_log);
  pool_destroy(world->context.pool);
  body_set_free(&world->bodies);
  force_set_free(&world->forces);
  bounds_set_free(&world->bounds);
  broadphase_destroy(world->broad);
  pair_set_free(&world->pairs);
  graph_free(&world->graph);
  island_set_free(&world->islands);
  events_free(&world->events);
  move_set_free(&world->moves);
  roles_free(&world->roles);
  soft_set_free(&world->softs);
  sort_scratch_free(&world->sort_scratch);
  contact_updates_free(&world->contact_updates);
  solver_free(&world->solver);
  collision_steps_free(&world->collision_steps);
  free(world);
}

static tp_status check_settings(const tp_settings *s) {
  if (!s) return TP_NULL_ARGUMENT;
  if (!is_usable(s->gravity) || !isfinite(s->rate) || !isfinite(s->sleep_time) ||
      !isfinite(s->bounce_threshold))
    return TP_NOT_FINITE;
  if ((unsigned)s->solver > TP_PLUGIN_SOLVER || (unsigned)s->integrator > TP_PLUGIN_INTEGRATOR ||
      (unsigned)s->broadphase > TP_PLUGIN_BROADPHASE ||
      (unsigned)s->narrowphase > TP_PLUGIN_NARROWPHASE)
    return TP_BAD_CHOICE;
  if (s->substeps != TP_AUTO && (s->substeps < 1 || s->substeps > TP_MAX_SUBSTEPS))
    return TP_BAD_CHOICE;
  if (s->iterations < 1 || s->iterations > 10000) return TP_BAD_CHOICE;
  if (s->rate < 1 || s->rate > 10000 || s->sleep_time < 0 || s->bounce_threshold < 0)
    return TP_BAD_SETTING;
  return TP_OK;
}

tp_settings tp_get_settings(const tp_world *world) {
  return world ? world->context.settings : tp_default_settings();
}

// A body that is on its way to a target counts the time left in steps.
static void retime_targets(tp_world *world, float rate) {
  for (int i = 0; i < world->bodies.awake.count; i++) {
    Body *body = &world->bodies.items[world->bodies.awake.items[i]];
    if (body->target_steps != NONE)
      body->target_steps = steps_for((float)body->target_steps * world->context.dt, rate);
  }
}

tp_status tp_set_settings(tp_world *world, const tp_settings *settings) {
  tp_status status = check_editable(world);
  if (!status) status = check_settings(settings);
  if (status) return status;

  // A sleeping body came to rest under the old settings, and may not be at rest under the new ones.
  const tp_settings *old = &world->context.settings;
  if (!glms_vec3_eqv(settings->gravity, old->gravity) || settings->sleep != old->sleep ||
      settings->solver != old->solver || settings->rate != old->rate ||
      settings->substeps != old->substeps || settings->iterations != old->iterations ||
      settings->warm_start != old->warm_start ||
      settings->position_correction != old->position_correction)
    wake_everything(world);
  if (settings->narrowphase != old->narrowphase || settings->solver != old->solver)
    for (int i = 0; i < world->pairs.active.count; i++) world->pairs.active.items[i].stale = true;
  if (settings->rate != old->rate) retime_targets(world, settings->rate);
  use_settings(&world->context, settings);
  return edit_status(world);
}

tp_status tp_set_workers(tp_world *world, int workers) {
  if (workers < 1 || workers > TP_MAX_WORKERS) return TP_BAD_CHOICE;
  tp_status status = check_editable(world);
  if (status || workers == tp_get_workers(world)) return status;

  Pool *pool = workers > 1 ? pool_create(workers) : NULL;
  if (workers > 1 && !pool) return TP_NO_THREADS;
  pool_destroy(world->context.pool);
  world->context.pool = pool;
  return TP_OK;
}

tp_status tp_set_substep_budget(tp_world *world, int budget) {
  if (budget < 0) return TP_BAD_CHOICE;
  tp_status status = check_editable(world);
  if (!status) world->context.substep_budget = budget;
  return status;
}

int tp_get_substep_budget(const tp_world *world) {
  return world ? world->context.substep_budget : 0;
}

tp_budget_report tp_get_budget_report(const tp_world *world) {
  if (!world) return (tp_budget_report){0};
  return (tp_budget_report){world->islands.limited_count, world->islands.max_needed_substeps};
}

tp_status tp_set_lanes(tp_world *world, int lanes) {
  if (lanes != 4 && lanes != 8 && lanes != 16) return TP_BAD_CHOICE;
  tp_status status = check_editable(world);
  if (!status) world->solver.lanes = lanes;
  return status;
}

int tp_get_workers(const tp_world *world) { return world ? pool_workers(world->context.pool) : 0; }
int tp_get_lanes(const tp_world *world) { return world ? world->solver.lanes : 0; }

tp_status tp_last_error(const tp_world *world) {
  if (!world) return TP_NULL_ARGUMENT;
  if (world->has_unread_failure) ((tp_world *)world)->has_unread_failure = false;
  return world->last_error;
}

tp_status edit_status(const tp_world *world) {
  return world->out_of_memory ? TP_OUT_OF_MEMORY : TP_OK;
}
