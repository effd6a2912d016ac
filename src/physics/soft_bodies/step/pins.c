// Pins, and the grab.
//
// A pinned node must have the velocity of its anchor. All the pins on one body are solved together
// and exactly, so any ratio of masses will do. With J_i the matrix that gives the velocity of
// anchor i from the body's six velocities, W the body's inverse mass and e_i the velocity that node
// i lacks:
//
//   (I + W sum of m_i J_i^T J_i) change = -W sum of m_i J_i^T e_i
//
// That is a perfectly inelastic collision between the body and its nodes.
#include "physics/soft_bodies/step/island.h"

// 1/s: a grabbed node closes on its target at this rate, which is about as fast as a hand moves.
#define GRAB_RATE 20.0f

static int proxy_of_pin(const Member *member, const Pin *pin) {
  for (int i = 0; pin->body.generation && i < member->neighbors.count; i++)
    if (member->neighbors.items[i] == (int)pin->body.index) return member->proxies.items[i];
  return 0;
}

bool begin_pins(SoftIsland *island) {
  island->pins.count = 0;
  island->grab_impulse = ZERO;
  for (int i = 0; i < island->members.count; i++) {
    Member *member = island->members.items[i];
    SoftBody *soft = member->soft;
    for (Pin *pin = soft->pins.items; pin && pin < soft->pins.items + soft->pins.count; pin++) {
      HeldPin held = {.pin = pin,
                      .node = member->first + pin->node,
                      .proxy = proxy_of_pin(member, pin),
                      .mass = soft->masses.items[pin->node],
                      .arm = pin->anchor,
                      .start = soft->remainders.items[pin->node],
                      .impulse = scale(pin->latest, island->h)};
      Proxy *proxy = &island->proxies.items[held.proxy];
      if (proxy->body != NONE) {
        const Body *body = body_of_proxy(island, proxy);
        held.arm = rotate(body->pose.rotation, sub(pin->anchor, body->local_center));
        held.error =
            add(sub(sub(soft->positions.items[pin->node], proxy->center), held.arm), held.start);
      }
      held.first_arm = held.arm;
      proxy->has_pins = member->pinned.items[pin->node] = true;
      if (!PUSH(island->pins, held)) return false;
    }
  }
  return true;
}

void carry_pins(SoftIsland *island) {
  for (int i = 0; i < island->pins.count; i++) {
    const HeldPin *pin = &island->pins.items[i];
    island->nodes.push[pin->node] += float4_from_vec3(pin->impulse) / pin->mass;
    add_impulse(&island->proxies.items[pin->proxy].carried, negate(pin->impulse), pin->arm);
  }
  if (!island->grabbed) return;
  int node = island->grab->node;
  island->grabbed->nodes.push[node] +=
      float4_from_vec3(island->grab_impulse) / island->grabbed->soft->masses.items[node];
}

void solve_grab(SoftIsland *island) {
  const Member *member = island->grabbed;
  if (!member || member->pinned.items[island->grab->node]) return;
  int node = island->grab->node;
  float mass = member->soft->masses.items[node];
  vec3s point = add_scaled(vec3_of(member->nodes.start[node] + member->nodes.displacement[node]),
                           island->frame_velocity, island->time);
  vec3s lacking = sub(scale(sub(island->grab->target, point), GRAB_RATE),
                      add(vec3_of(member->nodes.velocity[node]), island->frame_velocity));
  vec3s impulse = add_scaled(island->grab_impulse, lacking, mass);
  float most = island->grab->max_acceleration * member->soft->mass * island->h;
  if (length(impulse) > most) impulse = scale(impulse, most / length(impulse));
  member->nodes.velocity[node] += float4_from_vec3(sub(impulse, island->grab_impulse)) / mass;
  island->grab_impulse = impulse;
}

// ---- The exact solution

static vec3s lacking_velocity(const SoftIsland *island, const HeldPin *pin) {
  vec3s anchor = proxy_velocity(&island->proxies.items[pin->proxy], pin->arm);
  return sub(sub(anchor, island->frame_velocity), vec3_of(island->nodes.velocity[pin->node]));
}

static void add_to_sums(PinSums *sums, const HeldPin *pin, vec3s lacking) {
  vec3s r = pin->arm, moment = scale(r, pin->mass);
  sums->mass += pin->mass;
  sums->moment = add(sums->moment, moment);
  for (int i = 0; i < 3; i++) {
    sums->inertia.col[i] = add_scaled(sums->inertia.col[i], moment, -r.raw[i]);
    sums->inertia.col[i].raw[i] += dot(moment, r);
  }
  add_impulse(&sums->lacking, scale(lacking, pin->mass), r);
}

// Writes the change of a proxy's velocities that an impulse would make, as a column.
static void set_response(double matrix[6][7], int column, const Proxy *proxy, Impulse impulse) {
  vec3s turning = symmetric_times(proxy->inverse_inertia, impulse.angular);
  for (int i = 0; i < 3; i++) {
    matrix[i][column] = (double)proxy->inverse_mass.raw[i] * impulse.linear.raw[i] + (i == column);
    matrix[3 + i][column] = (double)turning.raw[i] + (3 + i == column);
  }
}

// Gauss-Jordan elimination with partial pivoting. The solution replaces the last column.
static void solve_six(double matrix[6][7]) {
  for (int k = 0; k < 6; k++) {
    int best = k;
    for (int i = k + 1; i < 6; i++)
      if (fabs(matrix[i][k]) > fabs(matrix[best][k])) best = i;
    double inverse = matrix[best][k] != 0 ? 1 / matrix[best][k] : 0;
    for (int j = k; j < 7; j++) {
      double scaled = matrix[best][j] * inverse;
      matrix[best][j] = matrix[k][j];
      matrix[k][j] = scaled;
    }
    for (int i = 0; i < 6; i++)
      for (int j = 6; j >= k && i != k; j--) matrix[i][j] -= matrix[i][k] * matrix[k][j];
  }
}

static void share_momentum(Proxy *proxy) {
  const PinSums *sums = &proxy->pins;
  double matrix[6][7];
  for (int i = 0; i < 3; i++) {
    vec3s axis = vec(i == 0, i == 1, i == 2);
    set_response(matrix, i, proxy, (Impulse){scale(axis, sums->mass), cross(sums->moment, axis)});
    set_response(matrix, 3 + i, proxy, (Impulse){cross(axis, sums->moment), sums->inertia.col[i]});
  }
  set_response(matrix, 6, proxy, sums->lacking);
  solve_six(matrix);
  for (int i = 0; i < 3; i++) {
    proxy->now.velocity.raw[i] -= (float)matrix[i][6];
    proxy->now.angular_velocity.raw[i] -= (float)matrix[3 + i][6];
  }
}

void solve_pins(SoftIsland *island) {
  Proxy *proxies = island->proxies.items;
  for (int i = 0; i < island->pins.count; i++) {
    const HeldPin *pin = &island->pins.items[i];
    if (proxies[pin->proxy].movable)
      add_to_sums(&proxies[pin->proxy].pins, pin, lacking_velocity(island, pin));
  }
  for (int i = 1; i < island->proxies.count; i++) {
    if (!proxies[i].movable || !proxies[i].has_pins) continue;
    share_momentum(&proxies[i]);
    proxies[i].pins = (PinSums){0};
  }
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    vec3s lacking = lacking_velocity(island, pin), impulse = scale(lacking, pin->mass);
    island->nodes.velocity[pin->node] += float4_from_vec3(lacking);
    pin->impulse = add(pin->impulse, impulse);

    if (proxies[pin->proxy].movable)
      add_impulse(&proxies[pin->proxy].carried, negate(impulse), pin->arm);
  }
}

// The rigid solver may have left an anchor a little away from its node. That gap closes evenly
// during the step, so that the material feels no jerk.
void move_pins(SoftIsland *island) {
  float closed = island->time * island->world->context->settings.rate;
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    Proxy *proxy = &island->proxies.items[pin->proxy];
    vec3s moved = add_scaled(pin->start, island->frame_velocity, -island->time);
    if (proxy->body != NONE) {
      vec3s arm = rotate(proxy->now.rotation, pin->first_arm);
      proxy->carried.angular = add(proxy->carried.angular, cross(sub(pin->arm, arm), pin->impulse));
      pin->arm = arm;
      moved = add(moved, add(proxy->now.displacement, sub(arm, pin->first_arm)));
      moved = add_scaled(moved, pin->error, -closed);
    }
    island->nodes.displacement[pin->node] = float4_from_vec3(moved);
  }
}

void finish_pins(SoftIsland *island) {
  for (int i = 0; i < island->pins.count; i++) {
    const HeldPin *held = &island->pins.items[i];
    held->pin->force = scale(held->total, -island->world->context->settings.rate);
    held->pin->latest = scale(held->impulse, 1 / island->h);
  }
}
