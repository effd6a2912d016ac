// The contacts and joints of the proxies. Without them a soft body would press a plate through the
// table that it lies on. Each is a set of rows (joints/rows.h) whose Jacobians stay as they were
// when the step began, and each row gets one sequential impulse in every sub-step.
#include "physics/soft_bodies/step/island.h"

static int proxy_for(const IntArray *proxy_of, int body) {
  return body == NONE ? 0 : proxy_of->items[body];
}

// Each constraint is listed by the first of its movable proxies.
static bool lists_it(const SoftIsland *island, int proxy, int other) {
  return other > proxy || !island->proxies.items[other].movable;
}

static bool add_joint_links(SoftIsland *island, const IntArray *proxy_of, const Joint *joint) {
  JointFrames frames = joint_frames(island->world->bodies, joint);
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &frames, rows);
  for (int i = 0; i < joint_row_count(&joint->spec); i++)
    if (!PUSH(island->links, (Link){.row = rows[i],
                                    .a = proxy_for(proxy_of, joint->ends[0].body),
                                    .b = proxy_for(proxy_of, joint->ends[1].body),
                                    .normal = NONE,
                                    .first_force = joint->forces[i]}))
      return false;
  return true;
}

static bool add_contact_links(SoftIsland *island, int a, int b, const Contact *contact) {
  vec3s tangent = perpendicular(contact->normal);
  vec3s axes[3] = {contact->normal, tangent, cross(contact->normal, tangent)};
  float load = total_normal_force(contact);
  for (int i = 0; i < contact->point_count; i++) {
    vec3s arm_b = contact->points[i].arm, arm_a = add(arm_b, contact->offset);
    float force = contact->normal_force[i];
    int normal = island->links.count;
    for (int k = 0; k < 3; k++) {
      Row row = {.kind = k == 0 ? ROW_LIMIT : ROW_EQUAL,
                 .linear_a = negate(axes[k]),
                 .angular_a = cross(axes[k], arm_a),
                 .linear_b = axes[k],
                 .angular_b = cross(arm_b, axes[k]),
                 .error = contact->points[i].separation};
      float sideways = load > 0 ? dot(contact->friction_force, axes[k]) * (force / load) : 0;
      if (!PUSH(island->links, (Link){.row = row,
                                      .a = a,
                                      .b = b,
                                      .normal = k == 0 ? NONE : normal,
                                      .friction = contact->friction,
                                      .first_force = k == 0 ? force : sideways}))
        return false;
    }
  }
  return true;
}

bool make_links(SoftIsland *island, const IntArray *proxy_of) {
  const PairSet *pairs = island->world->pairs;
  const JointSet *joints = &island->world->graph->joints;
  const Contact *contacts = island->world->graph->contacts.items;
  island->links.count = 0;
  for (int i = 1; i < island->proxies.count; i++) {
    if (!island->proxies.items[i].movable) continue;
    const Body *body = body_of_proxy(island, &island->proxies.items[i]);
    for (int entry = body->first_joint; entry != NONE; entry = next_joint_entry(joints, entry))
      if (lists_it(island, i, proxy_for(proxy_of, joined_body(joints, entry))) &&
          !add_joint_links(island, proxy_of, &joints->items[entry_index(entry)]))
        return false;
    for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(pairs, entry)) {
      const Pair *pair = &pairs->items[entry_index(entry)];
      int a = proxy_for(proxy_of, pair->ends[0].body), b = proxy_for(proxy_of, pair->ends[1].body);
      for (int k = pair->first_contact; k != NONE; k = contacts[k].next)
        if (lists_it(island, i, a + b - i) && !add_contact_links(island, a, b, &contacts[k]))
          return false;
    }
  }
  return true;
}

static void apply_link(Proxy *proxies, const Link *link, float impulse) {
  const Row *row = &link->row;
  if (impulse == 0) return;
  if (proxies[link->a].movable)
    accelerate_proxy(&proxies[link->a],
                     (Impulse){scale(row->linear_a, impulse), scale(row->angular_a, impulse)});
  if (proxies[link->b].movable)
    accelerate_proxy(&proxies[link->b],
                     (Impulse){scale(row->linear_b, impulse), scale(row->angular_b, impulse)});
}

void warm_start_links(SoftIsland *island) {
  for (int i = 0; i < island->links.count; i++)
    apply_link(island->proxies.items, &island->links.items[i], island->links.items[i].impulse);
}

// Returns the impulse that the link should have, given its error C and its rate C'.
static float wanted_impulse(const SoftIsland *island, const Link *link, float error, float rate) {
  const Row *row = &link->row;
  float h = island->h, w = link->inverse_mass, most = h * row->max_force;
  float stopping = link->impulse - rate / w;
  if (link->normal != NONE) {
    most = link->friction * island->links.items[link->normal].impulse;
    return glm_clamp(stopping, -most, most);
  }
  if (row->kind == ROW_EQUAL) return stopping;
  if (row->kind == ROW_LIMIT) return glm_max(stopping - glm_max(error, 0) / (h * w), 0);
  if (row->kind == ROW_MOTOR) return glm_clamp(stopping + row->speed / w, -most, most);
  float damping = h * (row->damping + h * row->stiffness); // A spring is integrated implicitly.
  return glm_clamp((damping * w * stopping - h * row->stiffness * error) / (1 + damping * w), -most,
                   most);
}

void solve_links(SoftIsland *island) {
  Proxy *proxies = island->proxies.items;
  for (int i = 0; i < island->links.count; i++) {
    Link *link = &island->links.items[i];
    const Row *row = &link->row;
    const ProxyMotion *a = &proxies[link->a].now, *b = &proxies[link->b].now;
    if (link->inverse_mass < FLT_MIN) continue; // Nothing can move along it.
    if (link->normal != NONE && link->impulse == 0 &&
        island->links.items[link->normal].impulse == 0)
      continue;
    float rate = dot(row->linear_a, a->velocity) + dot(row->angular_a, a->angular_velocity) +
                 dot(row->linear_b, b->velocity) + dot(row->angular_b, b->angular_velocity);
    float error = row->error + dot(row->linear_a, a->displacement) + dot(row->angular_a, a->turn) +
                  dot(row->linear_b, b->displacement) + dot(row->angular_b, b->turn);
    float impulse = wanted_impulse(island, link, error, rate);
    apply_link(proxies, link, impulse - link->impulse);
    link->impulse = impulse;
  }
}
