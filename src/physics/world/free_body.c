// Choosing the bodies whose forces are logged, and reading their free-body diagrams.
#include "physics/bodies/force_log.h"
#include "physics/topple_forces.h"
#include "physics/world/world.h"

static bool logs_exactly(const ForceLog *log, const tp_body *bodies, int count) {
  if ((log ? log->count : 0) != count) return false;
  for (int i = 0; log && i < count; i++)
    if (memcmp(&log->bodies[i].diagram.body, &bodies[i], sizeof *bodies) != 0) return false;
  return true;
}

tp_status tp_log_forces(tp_world *world, const tp_body *bodies, int count) {
  tp_status status = count > 0 && !bodies ? TP_NULL_ARGUMENT : check_unlocked(world);
  if (status) return status;
  if (count < 0 || count > TP_MAX_LOGGED_BODIES) return TP_BAD_CHOICE;
  for (int i = 0; i < count; i++)
    if (!body_of(world, bodies[i])) return TP_NO_SUCH_BODY;
  if (logs_exactly(world->context.force_log, bodies, count)) return TP_OK;

  ForceLog *log = count > 0 ? calloc(1, sizeof *log) : NULL;
  if (count > 0 && !log) return TP_OUT_OF_MEMORY;
  for (int i = 0; i < count; i++)
    log->bodies[log->count++] = (BodyLog){.diagram.body = bodies[i], .slot = NONE};
  free_force_log(world->context.force_log);
  world->context.force_log = log;
  return TP_OK;
}

// The lasting forces keep their own means over a step, which are copied into the log.
void log_lasting_forces(const tp_world *world) {
  static const tp_force_origin origins[] = {[TP_EFFECT_ATTRACTION] = TP_FROM_ATTRACTION,
                                            [TP_EFFECT_BUOYANCY] = TP_FROM_BUOYANCY,
                                            [TP_EFFECT_DRAG] = TP_FROM_DRAG,
                                            [TP_EFFECT_LIFT] = TP_FROM_LIFT,
                                            [TP_EFFECT_PUSH] = TP_FROM_PUSH,
                                            [TP_EFFECT_USER] = TP_FROM_CALLBACK};
  const StepContext *context = &world->context;
  ForceLog *log = context->force_log;
  for (int i = 0; log && i < log->count; i++) {
    tp_body body = log->bodies[i].diagram.body;
    int slot = log->bodies[i].slot, count = slot == NONE ? 0 : tp_body_forces(world, body, NULL, 0);
    if (count == 0 || !check_alloc(context, RESERVE(log->lasting, count))) continue;
    tp_body_forces(world, body, log->lasting.items, count);
    for (const tp_body_force *own = log->lasting.items; own < log->lasting.items + count; own++)
      log_impulse(context, slot, origins[own->effect], (int)own->source.index,
                  scale(own->force, context->dt),
                  sub(own->point, world->bodies.items[slot].center));
  }
}

bool tp_get_free_body(const tp_world *world, tp_body body, tp_free_body *diagram) {
  const ForceLog *log = diagram && body_of(world, body) ? world->context.force_log : NULL;
  for (int i = 0; log && i < log->count; i++) {
    const BodyLog *own = &log->bodies[i];
    if (!own->is_complete || memcmp(&own->diagram.body, &body, sizeof body) != 0) continue;
    *diagram = own->diagram;
    return true;
  }
  return false;
}
