// Impulse is the integral of force over time. So the mean force of a source over a step is
//
//   F = (sum of its impulses) / dt
//
// however the solver divides the step, and Newton's second law reads sum of F = m (v' - v) / dt.
#include "physics/bodies/force_log.h"

#include "physics/bodies/forces.h"

BodyLog *body_log(const StepContext *context, int body) {
  ForceLog *log = context->force_log;
  for (int i = 0; log && body != NONE && i < log->count; i++)
    if (log->bodies[i].slot == body) return &log->bodies[i];
  return NULL;
}

// The last entries are kept for sharing, one for each origin, so no impulse is ever left out.
static int entry_for(BodyLog *log, tp_force_origin origin, int index) {
  tp_free_body *diagram = &log->diagram;
  for (int i = 0; i < diagram->force_count; i++)
    if (diagram->forces[i].origin == origin && diagram->forces[i].index == index) return i;
  if (index != NONE && diagram->force_count >= TP_MAX_LOGGED_FORCES - TP_FORCE_ORIGINS)
    return entry_for(log, origin, NONE);
  diagram->forces[diagram->force_count] = (tp_logged_force){.origin = origin, .index = index};
  log->weights[diagram->force_count] = 0;
  return diagram->force_count++;
}

void log_impulse(const StepContext *context, int body, tp_force_origin origin, int index,
                 vec3s impulse, vec3s arm) {
  BodyLog *log = body_log(context, body);
  float size = length(impulse);
  if (!log || size == 0) return;
  int entry = entry_for(log, origin, index);
  tp_logged_force *logged = &log->diagram.forces[entry];
  logged->force = add(logged->force, impulse);
  logged->arm = add_scaled(logged->arm, arm, size);
  log->weights[entry] += size;
}

// Gravity and the applied force are constant during a step, so they are logged at once.
void begin_force_log(const StepContext *context, const BodySet *bodies) {
  for (int i = 0; context->force_log && i < context->force_log->count; i++) {
    BodyLog *log = &context->force_log->bodies[i];
    const Body *body = find_body(bodies, log->diagram.body);
    log->is_complete = false;
    log->slot = body && is_dynamic(body) && is_awake(body) ? index_of(bodies, body) : NONE;
    if (!body || log->slot == NONE) continue;
    log->diagram.force_count = 0;
    log->start_velocity = body->velocity;
    log_impulse(context, log->slot, TP_FROM_GRAVITY, NONE,
                scale(gravity_on(context, body), body->mass * context->dt), ZERO);
    if (body->has_force)
      log_impulse(context, log->slot, TP_FROM_APPLIED, NONE,
                  scale(input_of(bodies, body)->force, context->dt), ZERO);
  }
}

// A lock is a constraint that the solver meets by giving the body infinite mass along its axis. Its
// reaction is therefore equal and opposite to whatever else acts along that axis.
static void log_locks(const StepContext *context, const BodyLog *log, const Body *body) {
  vec3s reaction = ZERO;
  for (int i = 0; i < log->diagram.force_count; i++)
    for (int axis = 0; axis < 3; axis++)
      if (body->def.lock & TP_LOCK_X << axis)
        reaction.raw[axis] -= log->diagram.forces[i].force.raw[axis];
  log_impulse(context, log->slot, TP_FROM_LOCK, NONE, reaction, ZERO);
}

void end_force_log(const StepContext *context, const BodySet *bodies) {
  for (int i = 0; context->force_log && i < context->force_log->count; i++) {
    BodyLog *log = &context->force_log->bodies[i];
    if (log->slot == NONE) continue;
    const Body *body = &bodies->items[log->slot];
    log_locks(context, log, body);
    tp_free_body *diagram = &log->diagram;
    for (int k = 0; k < diagram->force_count; k++) {
      diagram->forces[k].force = scale(diagram->forces[k].force, 1 / context->dt);
      diagram->forces[k].arm = glms_vec3_divs(diagram->forces[k].arm, log->weights[k]);
    }
    diagram->mass = body->mass;
    diagram->acceleration = scale(sub(body->velocity, log->start_velocity), 1 / context->dt);
    log->slot = NONE;
    log->is_complete = true;
  }
}

void discard_force_log(const StepContext *context) {
  for (int i = 0; context->force_log && i < context->force_log->count; i++) {
    context->force_log->bodies[i].slot = NONE;
    context->force_log->bodies[i].is_complete = false;
  }
}

void free_force_log(ForceLog *log) {
  if (log) FREE_ARRAY(log->lasting);
  free(log);
}
