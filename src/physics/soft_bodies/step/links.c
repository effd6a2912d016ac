// The contacts and joints of the proxies. Without them a soft body would press a plate through the
// table that it lies on. Each is a set of rows (joints/rows.h), and each row gets a sequential
// impulse in every sub-step. Their lever arms turn with the proxies, as those of pins do. If only
// one end of a rod under tension followed it, the two forces would make a couple, and add energy.
#include "physics/soft_bodies/step/island.h"

static int proxy_for(const IntArray *proxy_of, int body) {
  return body == NONE ? 0 : proxy_of->items[body];
}

// Each constraint is listed by the first of its movable proxies.
static bool lists_it(const SoftIsland *island, int proxy, int other) {
  return other > proxy || !island->proxies.items[other].movable;
}

static bool add_joint_links(SoftIsland *island, const IntArray *proxy_of, int slot) {
  const Joint *joint = &island->world->graph->joints.items[slot];
  for (int i = 0; i < joint_row_count(&joint->spec); i++)
    if (!PUSH(island->links, (Link){.a = proxy_for(proxy_of, joint->ends[0].body),
                                    .b = proxy_for(proxy_of, joint->ends[1].body),
                                    .normal = NONE,
                                    .first_force = joint->forces[i],
                                    .joint = slot}))
      return false;
  return true;
}

// Each point has a row along the normal, and two of friction.
static bool add_contact_links(SoftIsland *island, int a, int b, const Contact *contact) {
  vec3s tangent = perpendicular(contact->normal);
  vec3s axes[3] = {contact->normal, tangent, cross(contact->normal, tangent)};
  float load = total_normal_force(contact);
  vec3s slip = surface_slip(body_of_proxy(island, &island->proxies.items[a]),
                            body_of_proxy(island, &island->proxies.items[b]), contact);
  for (int i = 0; i < contact->point_count; i++) {
    float force = contact->normal_force[i];
    int normal = island->links.count;
    for (int k = 0; k < 3; k++) {
      Row row = {.kind = k == 0 ? ROW_LIMIT : ROW_EQUAL,
                 .linear_a = negate(axes[k]),
                 .linear_b = axes[k],
                 .speed = -dot(slip, axes[k])};
      float sideways = load > 0 ? dot(contact->friction_force, axes[k]) * (force / load) : 0;
      if (!PUSH(island->links, (Link){.row = row,
                                      .a = a,
                                      .b = b,
                                      .normal = k == 0 ? NONE : normal,
                                      .first_force = k == 0 ? force : sideways,
                                      .joint = NONE,
                                      .contact = contact,
                                      .point = i}))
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
          !add_joint_links(island, proxy_of, entry_index(entry)))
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

// ---- Following the proxies

// The change in a row's error since the step began, if it had always had its present Jacobian.
static float linear_change(const Row *row, const ProxyMotion *a, const ProxyMotion *b) {
  return dot(row->linear_a, a->displacement) + dot(row->angular_a, a->turn) +
         dot(row->linear_b, b->displacement) + dot(row->angular_b, b->turn);
}

static void move_frame(const ProxyMotion *motion, tp_pose *frame, vec3s *arm) {
  vec3s turned = rotate(motion->rotation, *arm);
  frame->position = add(frame->position, add(motion->displacement, sub(turned, *arm)));
  frame->rotation = compose(motion->rotation, frame->rotation);
  *arm = turned;
}

// The change in one row's rate that a unit impulse along another makes.
static float coupling(const Proxy *a, const Proxy *b, const Row *p, const Row *q) {
  return dot(p->linear_a, glms_vec3_mul(a->inverse_mass, q->linear_a)) +
         dot(p->angular_a, symmetric_times(a->inverse_inertia, q->angular_a)) +
         dot(p->linear_b, glms_vec3_mul(b->inverse_mass, q->linear_b)) +
         dot(p->angular_b, symmetric_times(b->inverse_inertia, q->angular_b));
}

// The rows of a joint on a thin body disturb each other so much that sequential impulses would take
// hundreds of passes. So its equalities are made independent, by the Gram-Schmidt process. They
// allow the same motion as before, and one pass then meets them all.
static void decouple_equalities(const SoftIsland *island, Link *links, int count) {
  const Proxy *a = &island->proxies.items[links->a], *b = &island->proxies.items[links->b];
  for (Link *done = links; done < links + count; done++) {
    const Row *basis = &done->row;
    if (basis->kind != ROW_EQUAL) continue;
    float own = proxy_inverse_mass(a, basis->linear_a, basis->angular_a) +
                proxy_inverse_mass(b, basis->linear_b, basis->angular_b);
    for (Link *later = done + 1; later < links + count && own >= FLT_MIN; later++) {
      Row *row = &later->row;
      if (row->kind != ROW_EQUAL) continue;
      float share = coupling(a, b, row, basis) / own;
      row->linear_a = add_scaled(row->linear_a, basis->linear_a, -share);
      row->angular_a = add_scaled(row->angular_a, basis->angular_a, -share);
      row->linear_b = add_scaled(row->linear_b, basis->linear_b, -share);
      row->angular_b = add_scaled(row->angular_b, basis->angular_b, -share);
      if (island->time == 0) done->impulse += share * later->impulse; // the same warm start
    }
  }
}

// These two return the number of links that they have set, from the first that they are given.
static int aim_joint_links(const SoftIsland *island, Link *links) {
  const ProxyMotion *a = &island->proxies.items[links->a].now;
  const ProxyMotion *b = &island->proxies.items[links->b].now;
  const Joint *joint = &island->world->graph->joints.items[links->joint];
  JointFrames frames = joint_frames(island->world->bodies, joint);
  move_frame(a, &frames.a, &frames.arm_a);
  move_frame(b, &frames.b, &frames.arm_b);
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &frames, rows);
  int count = joint_row_count(&joint->spec);
  for (int i = 0; i < count; i++) {
    links[i].row = rows[i];
    links[i].row.error -= linear_change(&rows[i], a, b);
    links[i].arms[0] = frames.arm_a;
    links[i].arms[1] = frames.arm_b;
  }
  decouple_equalities(island, links, count);
  return count;
}

// A point stays with a corner of its holder, or under the centre of a rounded part.
static int aim_contact_links(const SoftIsland *island, Link *links) {
  const ProxyMotion *a = &island->proxies.items[links->a].now;
  const ProxyMotion *b = &island->proxies.items[links->b].now;
  const Contact *contact = links->contact;
  const ContactPoint *point = &contact->points[links->point];
  vec3s arms[2] = {add(point->arm, contact->offset), point->arm};
  if (contact->holder != HELD_BY_NEITHER && contact->rounding >= 0) {
    int held = contact->holder == HELD_BY_B;
    const ProxyMotion *holder = held ? b : a, *other = held ? a : b;
    vec3s core =
        add_scaled(arms[held], contact->normal, held ? contact->rounding : -contact->rounding);
    vec3s shift = sub(rotate(holder->rotation, core), core);
    arms[held] = add(arms[held], shift);
    arms[!held] = add(arms[!held], add(shift, sub(holder->displacement, other->displacement)));
  }
  float gap =
      island->time == 0 ? point->separation : links->row.error + linear_change(&links->row, a, b);
  for (Link *link = links; link < links + 3; link++) {
    link->row.angular_a = cross(arms[0], link->row.linear_a);
    link->row.angular_b = cross(arms[1], link->row.linear_b);
    memcpy(link->arms, arms, sizeof arms);
  }
  links->row.error = gap - linear_change(&links->row, a, b);
  return 3;
}

static void turn_inertia(const SoftIsland *island, Proxy *proxy) {
  const Body *body = body_of_proxy(island, proxy);
  if (!has_changing_inertia(body)) return;
  vec3s columns[3];
  for (int i = 0; i < 3; i++) {
    vec3s axis = unrotate(proxy->now.rotation, vec(i == 0, i == 1, i == 2));
    columns[i] = rotate(proxy->now.rotation, symmetric_times(body->inverse_inertia, axis));
  }
  proxy->inverse_inertia =
      (SymMat3){columns[0].x, columns[1].y, columns[2].z, columns[0].y, columns[0].z, columns[1].z};
}

void aim_links(SoftIsland *island) {
  Proxy *proxies = island->proxies.items;
  Link *links = island->links.items;
  for (int i = 1; i < island->proxies.count; i++)
    if (proxies[i].movable && proxies[i].has_links) turn_inertia(island, &proxies[i]);
  for (int i = 0; i < island->links.count;)
    i += (links[i].joint == NONE ? aim_contact_links : aim_joint_links)(island, &links[i]);
  for (int i = 0; i < island->links.count; i++) {
    const Row *row = &links[i].row;
    links[i].inverse_mass =
        proxy_inverse_mass(&proxies[links[i].a], row->linear_a, row->angular_a) +
        proxy_inverse_mass(&proxies[links[i].b], row->linear_b, row->angular_b);
  }
}

// ---- Impulses

static void apply_link(Proxy *proxies, Link *link, float impulse) {
  const Row *row = &link->row;
  if (impulse == 0) return;
  link->excess += impulse;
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
    most = link->contact->friction * island->links.items[link->normal].impulse;
    return glm_clamp(stopping + row->speed / w, -most, most);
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
    float impulse = wanted_impulse(island, link, row->error + linear_change(row, a, b), rate);
    apply_link(proxies, link, impulse - link->impulse);
    link->impulse = impulse;
  }
}

// Take a body of mass m between its links and nodes of mass M. Each pass removes only the fraction
// m / (M + m) of their error, so it needs about M / m passes, and would chatter with far fewer.
int count_proxy_passes(SoftIsland *island) {
  const float max_passes = 64;
  Proxy *proxies = island->proxies.items;
  for (int i = 0; i < island->proxies.count; i++) proxies[i].borne_mass = 0;
  for (int i = 0; i < island->pins.count; i++)
    proxies[island->pins.items[i].proxy].borne_mass += island->pins.items[i].mass;
  for (int i = 0; i < island->singles.count; i++) {
    const SoftContact *contact = island->singles.items[i].contact;
    if (contact->proxy != NONE)
      proxies[contact->proxy].borne_mass += 1 / nodes_inverse_mass(contact);
  }
  float ratio = 0;
  for (int i = 1; i < island->proxies.count; i++)
    if (proxies[i].has_links)
      ratio = glm_max(ratio, proxies[i].borne_mass * glms_vec3_max(proxies[i].inverse_mass));
  return (int)glm_min(1 + ratio, max_passes);
}
