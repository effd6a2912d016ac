// An island falls asleep when it is in equilibrium. Being slow is not enough, since a balance with
// a small weight on one arm is slow too. So all its bodies must have been slow for a while, and the
// island must also be slowing down. activation/activation.c then takes it out of the step's lists.
#include "physics/islands/sleep.h"
#include "physics/activation/activation.h"

// These speeds are fractions of a body's largest extent in each second.
#define SLOW_SPEED 0.01f
// A joint has no friction to stop a slow swing, which slows down near each of its ends.
#define SLOW_JOINTED_SPEED 0.001f
// Below this, a body's motion may be only rounding error, which does not die away.
#define STILL_SPEED 2e-4f

// An island is slowing down if its kinetic energy is below this fraction of its recent average,
// which has this time constant in seconds.
#define SLOWING_FRACTION 0.8f
#define AVERAGING_TIME 0.25f

// The speed of its fastest point. Its displacement also counts, since relaxing removes the
// velocity with which an overlap is pushed apart.
static float speed_of(const StepContext *context, const Body *body) {
  return glm_max(length(body->velocity), length(body->delta_position) * context->settings.rate) +
         length(body->angular_velocity) * body->extent.max_extent;
}

bool update_rest_time(const StepContext *context, Body *body) {
  if (!context->settings.sleep || !body->def.can_sleep) return false;
  float speed = speed_of(context, body);
  // Nothing would stop a body that drifts freely or falls, however slowly.
  bool undamped = body->def.damping == 0 && body->def.angular_damping == 0;
  bool drifts = body->unconstrained && (undamped || length_squared(body->acceleration) > 0);
  float slow = body->extent.max_extent * (body->joint_count > 0 ? SLOW_JOINTED_SPEED : SLOW_SPEED);
  if (speed > (drifts ? 0 : slow)) {
    body->rest_time = 0;
    return false;
  }
  float weight = body->rest_time == 0 ? 1 : context->dt / (AVERAGING_TIME + context->dt);
  body->recent_speed += weight * (speed - body->recent_speed);
  body->rest_time += context->dt;
  return body->rest_time >=
         (body->def.sleep_time == TP_AUTO ? context->settings.sleep_time : body->def.sleep_time);
}

// Sums, for each island that is slow, how far its kinetic energy is above what slowing down allows.
static void find_excess_energies(const StepContext *context, const BodySet *bodies,
                                 IslandSet *islands) {
  for (int i = 0; i < bodies->awake.count; i++) {
    int index = bodies->awake.items[i], number = islands->island_of.items[index];
    if (number == NONE || islands->items[number].cannot_sleep) continue;
    const Body *body = &bodies->items[index];
    double speed = speed_of(context, body), recent = body->recent_speed;
    if (speed > STILL_SPEED * body->extent.max_extent)
      islands->items[number].excess_energy +=
          body->mass * (speed * speed - SLOWING_FRACTION * recent * recent) / 2;
  }
}

void sleep_resting_islands(const StepContext *context, IslandSet *islands, BodySet *bodies,
                           BoundsSet *bounds, PairSet *pairs, ConstraintGraph *graph) {
  bool any = false;
  for (int i = 0; i < islands->count; i++) any |= !islands->items[i].cannot_sleep;
  if (!any) return;
  find_excess_energies(context, bodies, islands);
  for (int i = bodies->awake.count - 1; i >= 0; i--) {
    int index = bodies->awake.items[i], number = islands->island_of.items[index];
    Island *island = number == NONE ? NULL : &islands->items[number];
    if (!island || island->cannot_sleep || island->excess_energy > 0) continue;
    put_to_sleep(context, bodies, bounds, pairs, graph, index, island->sleeper);
    island->sleeper = index;
  }
}
