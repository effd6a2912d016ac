// How soft bodies push rigid ones, whose solver takes other sub-steps.
//
// Each rigid body near a soft one has a proxy, which moves with the nodes through their sub-steps.
// A proxy has the body's mass, and a simple version of its contacts and joints (links.c). The rigid
// solver is then given the mean force that the proxy felt, so momentum is kept exactly.
//
// A mean force leaves out when in the step it acted, and a stiff cable would feel that error in the
// body's position. So the proxies take the step a second time, under the mean force alone. The
// difference between their two results is added to the rigid solver's. Whatever the proxies model
// badly is in both, and cancels. This is known as defect correction.
#include "physics/bodies/forces.h"
#include "physics/soft_bodies/step/island.h"

// Proxies are also made for this many bodies that the neighbours touch or are joined to. Bodies
// beyond those are taken to be too heavy to push.
enum { MAX_FURTHER_PROXIES = 64 };
enum { MAX_AIMS = 64 }; // times in a step that the links are brought up to date

static bool add_proxy(SoftIsland *island, IntArray *proxy_of, int index, bool may_move) {
  if (index == NONE || proxy_of->items[index] > 0) return true;
  bool movable = may_move && is_dynamic(&island->world->bodies->items[index]);
  if (!PUSH(island->proxies, (Proxy){.body = index, .movable = movable})) return false;
  proxy_of->items[index] = island->proxies.count - 1;
  return true;
}

// This is a breadth-first search, with the list of proxies as its queue.
static bool add_further_proxies(SoftIsland *island, IntArray *proxy_of) {
  const PairSet *pairs = island->world->pairs;
  const JointSet *joints = &island->world->graph->joints;
  int limit = island->proxies.count + MAX_FURTHER_PROXIES;
  for (int i = 1; i < island->proxies.count; i++) {
    if (!island->proxies.items[i].movable) continue;
    const Body *body = body_of_proxy(island, &island->proxies.items[i]);
    for (int entry = body->first_joint; entry != NONE; entry = next_joint_entry(joints, entry))
      if (!add_proxy(island, proxy_of, joined_body(joints, entry), island->proxies.count < limit))
        return false;
    for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(pairs, entry)) {
      int other = paired_body(pairs, entry);
      bool may_move = island->proxies.count < limit &&
                      island->world->bodies->items[other].island == body->island;
      if (pairs->items[entry_index(entry)].first_contact != NONE &&
          !add_proxy(island, proxy_of, other, may_move))
        return false;
    }
  }
  return true;
}

static bool add_neighbors(SoftIsland *island, IntArray *proxy_of, Member *member) {
  if (!RESIZE(member->proxies, member->neighbors.count)) return false;
  for (int i = 0; i < member->neighbors.count; i++) {
    if (!add_proxy(island, proxy_of, member->neighbors.items[i], true)) return false;
    member->proxies.items[i] = proxy_of->items[member->neighbors.items[i]];
  }
  return true;
}

bool make_proxies(SoftIsland *island, IntArray *proxy_of) {
  island->proxies.count = 0;
  bool made = EXTEND_ZEROED(*proxy_of, island->world->bodies->count) &&
              PUSH(island->proxies, (Proxy){.body = NONE});
  for (int i = 0; made && i < island->members.count; i++)
    made = add_neighbors(island, proxy_of, island->members.items[i]);
  made = made && add_further_proxies(island, proxy_of) && make_links(island, proxy_of);
  for (int i = 1; i < island->proxies.count; i++)
    proxy_of->items[island->proxies.items[i].body] = 0;
  return made;
}

// ---- Their motion

// A row that lies nearly along a locked axis would need a huge impulse. So its inverse mass is kept
// above a small fraction of what it would be in the body's freest direction.
float proxy_inverse_mass(const Proxy *proxy, vec3s linear, vec3s angular) {
  const float min_fraction = 1e-3f;
  const SymMat3 *turning = &proxy->inverse_inertia;
  float freest = glms_vec3_max(proxy->inverse_mass) * length_squared(linear) +
                 (turning->xx + turning->yy + turning->zz) * length_squared(angular);
  return glm_max(dot(linear, glms_vec3_mul(proxy->inverse_mass, linear)) +
                     dot(angular, symmetric_times(*turning, angular)),
                 min_fraction * freest);
}

static void begin_proxy(const SoftIsland *island, Proxy *proxy) {
  proxy->now = (ProxyMotion){.rotation = NO_ROTATION};
  if (proxy->body == NONE) return;
  const Body *body = body_of_proxy(island, proxy);
  proxy->center = body->center;
  proxy->now.velocity = body->velocity;
  proxy->now.angular_velocity = body->angular_velocity;
  if (!proxy->movable) return;
  float h = island->h, linear = h * body->def.damping, angular = h * body->def.angular_damping;
  proxy->inverse_mass = body->inverse_mass;
  proxy->inverse_inertia = body->inverse_inertia;
  proxy->linear_gain = scale(body->acceleration, h * damped_share(linear));
  proxy->angular_gain = scale(body->angular_acceleration, h * damped_share(angular));
  proxy->linear_loss = linear * damped_share(linear);
  proxy->angular_loss = angular * damped_share(angular);
}

// Joints that contradict each other have huge forces, which cancel. In floats they would not, so
// the links start from zero if the rounding error of any impulse is a noticeable speed.
static void drop_unusable_warm_start(SoftIsland *island) {
  const float noticeable = 0.1f; // m/s
  Link *links = island->links.items;
  float largest = 0;
  for (int i = 0; i < island->links.count; i++)
    largest = glm_max(largest, fabsf(links[i].impulse) * links[i].inverse_mass);
  for (int i = 0; i < island->links.count && largest * FLT_EPSILON > noticeable; i++)
    links[i].impulse = 0;
}

void begin_proxies(SoftIsland *island) {
  Proxy *proxies = island->proxies.items;
  for (int i = 0; i < island->proxies.count; i++) begin_proxy(island, &proxies[i]);
  for (int i = 0; i < island->links.count; i++) {
    Link *link = &island->links.items[i];
    proxies[link->a].has_links = proxies[link->b].has_links = true;
    link->impulse = link->first_force * island->h;
  }
  island->time = 0;
  aim_links(island);
  drop_unusable_warm_start(island);
}

void kick_proxies(SoftIsland *island) {
  for (int i = 1; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    ProxyMotion *now = &proxy->now;
    if (!proxy->movable) continue;
    now->velocity =
        add(now->velocity, add_scaled(proxy->linear_gain, now->velocity, -proxy->linear_loss));
    now->angular_velocity =
        add(now->angular_velocity,
            add_scaled(proxy->angular_gain, now->angular_velocity, -proxy->angular_loss));
    accelerate_proxy(proxy, proxy->carried);
  }
  if (island->substep % (island->substeps / MAX_AIMS + 1) == 0) aim_links(island);
  warm_start_links(island);
}

static void drift_proxy(Proxy *proxy, float seconds) {
  ProxyMotion *now = &proxy->now;
  vec3s turn = scale(now->angular_velocity, seconds);
  now->displacement = add_scaled(now->displacement, now->velocity, seconds);
  if (length_squared(turn) == 0) return;
  now->turn = add(now->turn, turn);
  now->rotation = compose(rotation_by(turn), now->rotation);
}

void drift_proxies(SoftIsland *island, float seconds) {
  for (int i = 1; i < island->proxies.count; i++) drift_proxy(&island->proxies.items[i], seconds);
}

// The rigid solver applies the forces on a jointed body at the start of each of its sub-steps, and
// not in the middle. The second pass must do likewise, or the difference would add energy.
static void stagger_proxies(SoftIsland *island, float sign) {
  const SoftSurroundings *world = island->world;
  if (world->context->settings.solver != TP_SOFT_STEP) return;
  for (int i = 1; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    const Body *body = body_of_proxy(island, proxy);
    if (!proxy->movable || body->joint_count == 0) continue;
    float substep = world->context->dt / (float)world->islands->items[body->island].substeps;
    drift_proxy(proxy, sign * substep / 2);
  }
}

void add_up_impulses(SoftIsland *island) {
  for (int i = 0; i < island->pins.count; i++) {
    HeldPin *pin = &island->pins.items[i];
    pin->total = add(pin->total, pin->impulse);
  }
  for (int i = 1; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    proxy->total.linear = add(proxy->total.linear, proxy->carried.linear);
    proxy->total.angular = add(proxy->total.angular, proxy->carried.angular);
  }
}

// Afterwards `now` is the result of the real forces again, and `steady` is that of the mean ones.
void finish_proxies(SoftIsland *island) {
  bool any_pushed = false;
  for (int i = 1; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    float share = 1 / (float)island->substeps;
    proxy->pushed = proxy->movable && (length_squared(proxy->total.linear) > 0 ||
                                       length_squared(proxy->total.angular) > 0);
    any_pushed |= proxy->pushed;
    proxy->steady = proxy->now;
    proxy->carried =
        (Impulse){scale(proxy->total.linear, share), scale(proxy->total.angular, share)};
  }
  for (int i = 0; i < island->links.count; i++)
    island->links.items[i].excess *= any_pushed ? -1 : 0;
  if (!any_pushed) return;

  begin_proxies(island);
  for (int i = 1; i < island->proxies.count; i++)
    island->proxies.items[i].now = island->proxies.items[i].first;
  stagger_proxies(island, -1);
  drift_proxies(island, island->h / 2);
  for (int left = island->substeps; left > 0; left--) {
    island->substep = island->substeps - left;
    island->time = ((float)island->substep + 0.5f) * island->h;
    kick_proxies(island);
    for (int i = 0; i < island->passes; i++) solve_links(island);
    drift_proxies(island, left > 1 ? island->h : island->h / 2);
  }
  stagger_proxies(island, 1);
  for (int i = 1; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    ProxyMotion real = proxy->steady;
    proxy->steady = proxy->now;
    proxy->now = real;
  }
}

// ---- The real bodies

void add_force_to(const SoftSurroundings *world, Body *body, vec3s force, vec3s torque) {
  BodyInput *input = input_of(world->bodies, body);
  if (!body->has_force) input->force = input->torque = ZERO;
  body->has_force = true;
  input->force = add(input->force, force);
  input->torque = add(input->torque, torque);
  // Its contacts were found for the old prediction, which continuous collision compares with.
  vec3s predicted = body->predicted_displacement;
  predict_motion(world->context, world->bodies, body);
  body->predicted_displacement = predicted;
}

void apply_mean_forces(const SoftIsland *island) {
  const SoftSurroundings *world = island->world;
  float rate = world->context->settings.rate;
  for (int i = 1; i < island->proxies.count; i++) {
    const Proxy *proxy = &island->proxies.items[i];
    Body *body = &world->bodies->items[proxy->body];
    if (proxy->movable && proxy->has_pins) {
      body->velocity = proxy->first.velocity;
      body->angular_velocity = proxy->first.angular_velocity;
    }
    if (proxy->pushed)
      add_force_to(world, body, scale(proxy->total.linear, rate),
                   scale(proxy->total.angular, rate));
  }
}

static void correct_body(const StepContext *context, const Proxy *proxy, Body *body) {
  const ProxyMotion *real = &proxy->now, *steady = &proxy->steady;
  if (proxy->pushed) body->unconstrained = false;
  if (!proxy->pushed && glms_vec3_eqv(real->displacement, steady->displacement) &&
      glms_vec3_eqv(real->turn, steady->turn))
    return;
  body->velocity = add(body->velocity, sub(real->velocity, steady->velocity));
  body->angular_velocity =
      add(body->angular_velocity, sub(real->angular_velocity, steady->angular_velocity));
  // The reference solvers take one large step, which is far from exact even for a constant force.
  bool is_exact = context->settings.solver == TP_SOFT_STEP;
  versors left_over = compose(conjugate(steady->rotation), body->delta_rotation);
  body->delta_position =
      is_exact ? add(body->delta_position, sub(real->displacement, steady->displacement))
               : real->displacement;
  body->delta_rotation = is_exact ? compose(real->rotation, left_over) : real->rotation;
}

void correct_pushed_bodies(const SoftSurroundings *world, SoftSet *softs) {
  for (int i = 0; i < softs->scratch->island_count; i++) {
    const SoftIsland *island = &softs->scratch->islands.items[i];
    for (int k = 1; k < island->proxies.count; k++) {
      const Proxy *proxy = &island->proxies.items[k];
      if (!proxy->movable) continue;
      correct_body(world->context, proxy, &world->bodies->items[proxy->body]);
      log_proxy(island, k);
    }
  }
}
