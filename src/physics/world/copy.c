// An exact copy of a world. Each module copies its own arrays, and the shapes' geometry is shared.
#include "physics/bodies/force_log.h"
#include "physics/world/world.h"

// All the memory is reserved before anything is copied, so that a failure leaves `to` consistent.
static bool reserve_copy(tp_world *to, const tp_world *from) {
  return body_set_reserve_copy(&to->bodies, &from->bodies) &&
         force_set_reserve_copy(&to->forces, &from->forces) &&
         bounds_set_reserve_copy(&to->bounds, &from->bounds) &&
         pair_set_reserve_copy(&to->pairs, &from->pairs) &&
         graph_reserve_copy(&to->graph, &from->graph) &&
         island_set_reserve_copy(&to->islands, &from->islands) &&
         events_reserve_copy(&to->events, &from->events) &&
         roles_reserve_copy(&to->roles, &from->roles) &&
         move_set_reserve_copy(&to->moves, &from->moves) &&
         RESERVE(to->broken_joints, from->broken_joints.count) &&
         soft_set_reserve_copy(&to->softs, &from->softs) &&
         RESERVE(to->overrides, from->overrides.count) &&
         RESERVE(to->suspended_joints, from->suspended_joints.count);
}

tp_status tp_copy_world(tp_world *to, const tp_world *from) {
  tp_status status = from ? check_unlocked(to) : TP_NULL_ARGUMENT;
  if (status) return status;
  if (mid_step(&from->context)) return TP_MID_STEP;
  if (from->out_of_memory) return TP_OUT_OF_MEMORY;
  if (to == from) return TP_OK;
  if (!reserve_copy(to, from) || !prepare_restore(to, from)) return TP_OUT_OF_MEMORY;
  to->out_of_memory = !broadphase_copy(to->broad, from->broad);
  if (to->out_of_memory) return TP_OUT_OF_MEMORY;

  body_set_copy(&to->bodies, &from->bodies);
  force_set_copy(&to->forces, &from->forces);
  bounds_set_copy(&to->bounds, &from->bounds);
  pair_set_copy(&to->pairs, &from->pairs);
  graph_copy(&to->graph, &from->graph);
  island_set_copy(&to->islands, &from->islands);
  events_copy(&to->events, &from->events);
  roles_copy(&to->roles, &from->roles);
  move_set_copy(&to->moves, &from->moves);
  soft_set_copy(&to->softs, &from->softs);
  (void)COPY_ARRAY(to->overrides, from->overrides);
  (void)COPY_ARRAY(to->suspended_joints, from->suspended_joints);
  (void)COPY_ARRAY(to->broken_joints, from->broken_joints);
  to->pair_filter = from->pair_filter;
  to->has_unread_failure = from->has_unread_failure;
  to->plugins = from->plugins;
  to->times = from->times;
  use_settings(&to->context, &from->context.settings);
  to->context.substep_budget = from->context.substep_budget;
  to->context.steps = from->context.steps;
  to->context.stage = TP_STAGE_FORCES;
  solver_reset(&to->solver);
  discard_force_log(&to->context);
  return TP_OK;
}

size_t tp_world_bytes(const tp_world *world) {
  if (!world) return 0;
  return sizeof *world + body_set_bytes(&world->bodies) + bounds_set_bytes(&world->bounds) +
         broadphase_bytes(world->broad) + pair_set_bytes(&world->pairs) +
         graph_bytes(&world->graph) + island_set_bytes(&world->islands) +
         events_bytes(&world->events) + move_set_bytes(&world->moves) +
         soft_set_bytes(&world->softs) + force_set_bytes(&world->forces) +
         roles_bytes(&world->roles) + ARRAY_BYTES(world->overrides) +
         ARRAY_BYTES(world->suspended_joints);
}
