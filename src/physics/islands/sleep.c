// An island falls asleep when all its bodies have been slow for a while. activation/activation.c
// then takes them out of the step's lists.
#include "physics/islands/sleep.h"
#include "physics/activation/activation.h"

#define MOST_SLEEP_SPEED 0.02f // m/s
#define SLEEP_SPEED_SHARE 0.2f // of inner, a second

bool update_rest_time(const StepContext *context, Body *body) {
  if (!context->settings.sleep || !body->def.can_sleep) return false;
  float speed =
      glm_max(length(body->velocity), length(body->delta_position) * context->settings.rate) +
      length(body->angular_velocity) * body->extent.max_extent;
  // Nothing would stop a body that drifts freely or falls, however slowly.
  bool drifts =
      body->unconstrained && ((body->def.damping == 0 && body->def.angular_damping == 0) ||
                              length_squared(body->acceleration) > 0);
  float slow = drifts ? 0 : glm_min(MOST_SLEEP_SPEED, SLEEP_SPEED_SHARE * body->extent.min_extent);
  body->rest_time = speed <= slow ? body->rest_time + context->dt : 0;
  float needed =
      body->def.sleep_time == TP_AUTO ? context->settings.sleep_time : body->def.sleep_time;
  return body->rest_time > 0 && body->rest_time >= needed;
}

void sleep_resting_islands(const StepContext *context, IslandSet *islands, BodySet *bodies,
                           BoundsSet *bounds, PairSet *pairs, ConstraintGraph *graph) {
  bool any = false;
  for (int i = 0; i < islands->count; i++) any |= !islands->items[i].cannot_sleep;
  for (int i = bodies->awake.count - 1; i >= 0 && any; i--) {
    int index = bodies->awake.items[i], number = islands->island_of.items[index];
    if (number == NONE || islands->items[number].cannot_sleep) continue;
    put_to_sleep(context, bodies, bounds, pairs, graph, index, islands->items[number].sleeper);
    islands->items[number].sleeper = index;
  }
}
