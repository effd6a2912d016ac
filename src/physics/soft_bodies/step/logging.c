// What soft bodies add to the free-body diagram of a rigid one (bodies/force_log.h).
//
// Their own impulses are those of pins and contacts. The defect correction of proxies.c then
// changes the body's velocity once more. That change is the difference that the timing of those
// impulses makes to its links and its damping, and so it is logged under those.
#include "physics/bodies/force_log.h"
#include "physics/soft_bodies/step/island.h"

// Many contacts act as one force. Its arm is the nearest point on its line of action.
static void log_soft_impulses(const SoftIsland *island, int index) {
  const StepContext *context = island->world->context;
  const Proxy *proxy = &island->proxies.items[index];
  Impulse touching = {add(proxy->total.linear, proxy->jolt.linear),
                      add(proxy->total.angular, proxy->jolt.angular)};
  for (int i = 0; i < island->pins.count; i++) {
    const HeldPin *pin = &island->pins.items[i];
    if (pin->proxy != index) continue;
    log_impulse(context, proxy->body, TP_FROM_PIN, NONE, negate(pin->total), pin->first_arm);
    add_impulse(&touching, pin->total, pin->first_arm);
  }
  float size = length(touching.linear);
  if (size == 0) return;
  vec3s arm = scale(cross(direction_or(touching.linear, ZERO), touching.angular), 1 / size);
  float most = body_of_proxy(island, proxy)->extent.max_extent; // A couple has no such line.
  if (length(arm) > most) arm = scale(direction_or(arm, ZERO), most);
  log_impulse(context, proxy->body, TP_FROM_SOFT_BODY, NONE, touching.linear, arm);
}

static void log_correction(const SoftIsland *island, int index) {
  const StepContext *context = island->world->context;
  const Proxy *proxies = island->proxies.items, *proxy = &proxies[index];
  const Body *body = body_of_proxy(island, proxy);
  vec3s damped = scale(sub(proxy->now.velocity, proxy->steady.velocity), body->mass);
  for (int i = 0; i < island->links.count; i++) {
    const Link *link = &island->links.items[i];
    if (link->a != index && link->b != index) continue;
    bool is_a = link->a == index;
    vec3s impulse = scale(is_a ? link->row.linear_a : link->row.linear_b, -link->excess);
    int source = link->joint != NONE ? link->joint : proxies[is_a ? link->b : link->a].body;
    tp_force_origin origin = link->joint != NONE    ? TP_FROM_JOINT
                             : link->normal == NONE ? TP_FROM_NORMAL
                                                    : TP_FROM_FRICTION;
    if (link->joint != NONE && link->joint == island->world->graph->joints.mouse)
      origin = TP_FROM_GRAB, source = NONE;
    log_impulse(context, proxy->body, origin, source, impulse, link->arms[!is_a]);
    damped = sub(damped, impulse);
  }
  for (int axis = 0; axis < 3; axis++)
    if (proxy->inverse_mass.raw[axis] == 0) damped.raw[axis] = 0;
  if (body->def.damping > 0) log_impulse(context, proxy->body, TP_FROM_DAMPING, NONE, damped, ZERO);
}

void log_proxy(const SoftIsland *island, int index) {
  if (!is_logged(island->world->context, island->proxies.items[index].body)) return;
  log_soft_impulses(island, index);
  log_correction(island, index);
}
