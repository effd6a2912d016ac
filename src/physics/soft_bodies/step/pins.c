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

static bool list_pins(SoftIsland *island) {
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
                      .start = soft->remainders.items[pin->node]};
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
  double m = pin->mass, r[3] = {pin->arm.x, pin->arm.y, pin->arm.z};
  sums->mass += m;
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    sums->moment[i] += m * r[i];
    sums->inertia[i] += m * (r[j] * r[j] + r[k] * r[k]);
    sums->products[i] += m * r[j] * r[k];
    sums->lacking[i] += m * lacking.raw[i];
    sums->lacking[3 + i] += m * (r[j] * lacking.raw[k] - r[k] * lacking.raw[j]);
  }
}

// Writes the change of a proxy's velocities that an impulse would make, as a column.
static void set_response(double matrix[6][7], int column, const Proxy *proxy,
                         const double impulse[6]) {
  for (int i = 0; i < 3; i++) {
    vec3s row = symmetric_times(proxy->inverse_inertia, vec(i == 0, i == 1, i == 2));
    matrix[i][column] = proxy->inverse_mass.raw[i] * impulse[i] + (i == column);
    matrix[3 + i][column] =
        row.x * impulse[3] + row.y * impulse[4] + row.z * impulse[5] + (3 + i == column);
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

// Takes the change from the two vectors, and empties the sums.
static void share_momentum(Proxy *proxy, vec3s *linear, vec3s *angular) {
  const PinSums *sums = &proxy->pins;
  double matrix[6][7];
  const double m = sums->mass, *s = sums->moment, *d = sums->inertia, *p = sums->products;
  // clang-format off
  const double nodes[6][6] = {{    m,     0,     0,     0,  s[2], -s[1]},
                              {    0,     m,     0, -s[2],     0,  s[0]},
                              {    0,     0,     m,  s[1], -s[0],     0},
                              {    0, -s[2],  s[1],  d[0], -p[2], -p[1]},
                              { s[2],     0, -s[0], -p[2],  d[1], -p[0]},
                              {-s[1],  s[0],     0, -p[1], -p[0],  d[2]}};
  // clang-format on
  for (int i = 0; i < 6; i++) set_response(matrix, i, proxy, nodes[i]);
  set_response(matrix, 6, proxy, sums->lacking);
  solve_six(matrix);
  for (int i = 0; i < 3; i++) {
    linear->raw[i] -= (float)matrix[i][6];
    angular->raw[i] -= (float)matrix[3 + i][6];
  }
  proxy->pins = (PinSums){0};
}

void solve_pins(SoftIsland *island) {
  Proxy *proxies = island->proxies.items;
  for (int i = 0; i < island->pins.count; i++) {
    const HeldPin *pin = &island->pins.items[i];
    if (proxies[pin->proxy].movable)
      add_to_sums(&proxies[pin->proxy].pins, pin, lacking_velocity(island, pin));
  }
  for (int i = 1; i < island->proxies.count; i++)
    if (proxies[i].movable && proxies[i].has_pins)
      share_momentum(&proxies[i], &proxies[i].now.velocity, &proxies[i].now.angular_velocity);
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    vec3s lacking = lacking_velocity(island, pin), impulse = scale(lacking, pin->mass);
    island->nodes.velocity[pin->node] += float4_from_vec3(lacking);
    pin->impulse = add(pin->impulse, impulse);

    if (proxies[pin->proxy].movable)
      add_impulse(&proxies[pin->proxy].carried, negate(impulse), pin->arm);
  }
}

// The rigid solver knows nothing of the nodes, so it leaves each anchor with a slightly different
// velocity from its node. They are made equal at once, in the real body too.
bool begin_pins(SoftIsland *island) {
  if (!list_pins(island)) return false;
  solve_pins(island);
  for (int i = 0; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    proxy->first = proxy->now;
    proxy->jolt = proxy->carried;
  }
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    pin->total = pin->impulse;
    pin->impulse = scale(pin->pin->latest, island->h);
  }
  return true;
}

// ---- Positions

// Returns the displacement that the node should have. The rigid solver may have left the anchor a
// little away from it. That gap closes evenly during the step, so that the material feels no jerk.
static vec3s follow_anchor(SoftIsland *island, HeldPin *pin) {
  Proxy *proxy = &island->proxies.items[pin->proxy];
  vec3s moved = add_scaled(pin->start, island->frame_velocity, -island->time);
  if (proxy->body == NONE) return moved;
  vec3s arm = rotate(proxy->now.rotation, pin->first_arm);
  proxy->carried.angular = add(proxy->carried.angular, cross(sub(pin->arm, arm), pin->impulse));
  pin->arm = arm;
  moved = add(moved, add(proxy->now.displacement, sub(arm, pin->first_arm)));
  return add_scaled(moved, pin->error, -island->time * island->world->context->settings.rate);
}

// A node drifts in a line and its anchor in an arc. The gap between them is shared by mass, with
// the same equations as for velocities. If the nodes closed it alone, a light body would strain
// heavy material at no cost to itself, and the energy would grow.
void move_pins(SoftIsland *island) {
  Proxy *proxies = island->proxies.items;
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    if (!proxies[pin->proxy].movable) continue;
    vec3s lacking = sub(follow_anchor(island, pin), vec3_of(island->nodes.displacement[pin->node]));
    add_to_sums(&proxies[pin->proxy].pins, pin, lacking);
  }
  for (int i = 1; i < island->proxies.count; i++) {
    if (!proxies[i].movable || !proxies[i].has_pins) continue;
    ProxyMotion *now = &proxies[i].now;
    vec3s turn = ZERO;
    share_momentum(&proxies[i], &now->displacement, &turn);
    now->turn = add(now->turn, turn);
    now->rotation = compose(rotation_by(turn), now->rotation);
  }
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    island->nodes.displacement[pin->node] = float4_from_vec3(follow_anchor(island, pin));
  }
}

void finish_pins(SoftIsland *island) {
  for (int i = 0; i < island->pins.count; i++) {
    const HeldPin *held = &island->pins.items[i];
    held->pin->force = scale(held->total, -island->world->context->settings.rate);
    held->pin->latest = scale(held->impulse, 1 / island->h);
  }
}
