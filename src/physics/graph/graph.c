// The constraint graph. Bodies are its nodes, and contacts and joints its edges.
//
// Edges are coloured so that no two of one colour meet at a dynamic body. The solver may then take
// a whole colour at once, across vector lanes and threads. An edge keeps its colour for life.
#include "physics/world/world.h"

// ---- Each body's list of pairs, and of joints

typedef End *EndOf(tp_world *world, int entry);

static End *pair_end(tp_world *world, int entry) {
  return &world->pairs.items[entry_index(entry)].ends[entry_side(entry)];
}

static End *joint_end(tp_world *world, int entry) {
  return &world->joints.items[entry_index(entry)].ends[entry_side(entry)];
}

static inline void attach(tp_world *world, EndOf *end_of, int entry, int *first) {
  end_of(world, entry)->previous = NONE;
  end_of(world, entry)->next = *first;
  if (*first != NONE) end_of(world, *first)->previous = entry;
  *first = entry;
}

static inline void detach(tp_world *world, EndOf *end_of, int entry, int *first) {
  End end = *end_of(world, entry);
  if (end.next != NONE) end_of(world, end.next)->previous = end.previous;
  *(end.previous == NONE ? first : &end_of(world, end.previous)->next) = end.next;
}

void attach_pair(tp_world *world, int index) {
  for (int entry = 2 * index; entry < 2 * index + 2; entry++)
    attach(world, pair_end, entry, &world->bodies.items[pair_end(world, entry)->body].first_pair);
}

void detach_pair(tp_world *world, int index) {
  for (int entry = 2 * index; entry < 2 * index + 2; entry++)
    detach(world, pair_end, entry, &world->bodies.items[pair_end(world, entry)->body].first_pair);
}

void attach_joint(tp_world *world, int index) {
  for (int entry = 2 * index; entry < 2 * index + 2; entry++) {
    if (joint_end(world, entry)->body == NONE) continue;
    Body *body = &world->bodies.items[joint_end(world, entry)->body];
    attach(world, joint_end, entry, &body->first_joint);
    body->joint_count++;
  }
}

void detach_joint(tp_world *world, int index) {
  for (int entry = 2 * index; entry < 2 * index + 2; entry++) {
    if (joint_end(world, entry)->body == NONE) continue;
    Body *body = &world->bodies.items[joint_end(world, entry)->body];
    detach(world, joint_end, entry, &body->first_joint);
    body->joint_count--;
  }
}

// ---- Colours

static Body *dynamic_body(tp_world *world, int index) {
  return index != NONE && is_dynamic(&world->bodies.items[index]) ? &world->bodies.items[index]
                                                                  : NULL;
}

// Colours are solved in order and the last has the final word. So an edge to something that cannot
// move takes the highest free colour: better that two crates overlap than that one enters a wall.
int take_color(tp_world *world, int a, int b) {
  Body *first = dynamic_body(world, a), *second = dynamic_body(world, b);
  uint64_t free = ~((first ? first->colors : 0) | (second ? second->colors : 0));
  if (!free) return NO_COLOR;
  int color = first && second ? __builtin_ctzll(free) : COLORS - 1 - __builtin_clzll(free);
  if (first) first->colors |= (uint64_t)1 << color;
  if (second) second->colors |= (uint64_t)1 << color;
  return color;
}

void return_color(tp_world *world, int a, int b, int color) {
  if (color == NO_COLOR) return;
  Body *first = dynamic_body(world, a), *second = dynamic_body(world, b);
  if (first) first->colors &= ~((uint64_t)1 << color);
  if (second) second->colors &= ~((uint64_t)1 << color);
}

// ---- Links: the edges that are awake

static int add_link(tp_world *world, const End *ends, Link link) {
  link.a = ends[0].body;
  link.b = ends[1].body;
  link.size = INFINITY;
  const Body *bodies[2] = {dynamic_body(world, link.a), dynamic_body(world, link.b)};
  link.a_is_dynamic = bodies[0];
  link.b_is_dynamic = bodies[1];
  // A contact's overlap shows against a body's thickness, a joint's stretch against its length.
  for (int side = 0; side < 2; side++)
    if (bodies[side]) {
      ShapeExtent extent = bodies[side]->extent;
      link.size = glm_min(link.size, 2 * (is_joint(&link) ? extent.outer : extent.inner));
    }
  return grew(world, PUSH(world->links, link)) ? world->links.count - 1 : NONE;
}

void link_contact(tp_world *world, int index) {
  Contact *contact = &world->contacts.items[index];
  if (contact->link != NONE) return;
  Link link = {.id = index, .color = contact->color};
  describe_contact(&link, contact);
  contact->link = add_link(world, world->pairs.items[contact->pair].ends, link);
  if (contact->link != NONE) contact->size = world->links.items[contact->link].size;
}

static float response_at(tp_world *world, int index, vec3s anchor) {
  const Body *body = dynamic_body(world, index);
  if (!body) return 0;
  vec3s r = unrotate(body->principal, sub(anchor, body->local_center)),
        squares = glms_vec3_mul(r, r);
  vec3s levers = vec(squares.y + squares.z, squares.z + squares.x, squares.x + squares.y);
  return 1 / body->mass + glms_vec3_max(glms_vec3_div(levers, body->moments));
}

void link_joint(tp_world *world, int index) {
  Joint *joint = &world->joints.items[index];
  if (joint->link != NONE) return;
  const tp_joint_def *def = &joint->def;
  int rows = joint_row_count(def);
  bool has_motor = (def->type == TP_HINGE || def->type == TP_SLIDER) && def->motor_max_force > 0;
  joint->link =
      add_link(world, joint->ends,
               (Link){.id = index,
                      .response = response_at(world, joint->ends[0].body, def->frame_a.position) +
                                  response_at(world, joint->ends[1].body, def->frame_b.position),
                      .color = (uint8_t)joint->color,
                      .rows = (uint8_t)(rows == POINT_ROWS && joint_has_point(def) ? 0 : rows),
                      .driven = def->type == JOINT_GRAB || (has_motor && def->motor_speed != 0)});
}

int *link_index(tp_world *world, const Link *link) {
  return is_joint(link) ? &world->joints.items[link->id].link
                        : &world->contacts.items[link->id].link;
}

void remove_link(tp_world *world, int index) {
  if (index == NONE) return;
  Link removed = world->links.items[index];
  world->links.items[index] = world->links.items[--world->links.count];
  *link_index(world, &world->links.items[index]) = index;
  *link_index(world, &removed) = NONE;
}

// A joint's dynamic bodies are awake whenever it is plugged or unplugged.
void plug_joint(tp_world *world, int index) {
  Joint *joint = &world->joints.items[index];
  int a = joint->ends[0].body, b = joint->ends[1].body;
  remove_link(world, joint->link);
  joint->color = take_color(world, a, b);
  if (dynamic_body(world, a) || dynamic_body(world, b)) link_joint(world, index);
}

void unplug_joint(tp_world *world, int index) {
  const Joint *joint = &world->joints.items[index];
  remove_link(world, joint->link);
  return_color(world, joint->ends[0].body, joint->ends[1].body, joint->color);
}

void plug_joints(tp_world *world, int body) {
  int entry = world->bodies.items[body].first_joint;
  for (; entry != NONE; entry = joint_end(world, entry)->next)
    plug_joint(world, entry_index(entry));
}

void unplug_joints(tp_world *world, int body) {
  int entry = world->bodies.items[body].first_joint;
  for (; entry != NONE; entry = joint_end(world, entry)->next)
    unplug_joint(world, entry_index(entry));
}

static void scale_forces(Contact *contact, float share) {
  for (int i = 0; i < TP_MANIFOLD_POINTS; i++) contact->normal_force[i] *= share;
  contact->friction_force = scale(contact->friction_force, share);
  contact->twist_torque *= share;
  contact->rolling_torque = scale(contact->rolling_torque, share);
}

// Links note their bodies' sizes and masses, so they are made anew. Only a share of their forces is
// kept for the warm start: what held up a heavy body would fling a light one.
void reweigh_links(tp_world *world, int body, float share) {
  int entry = world->bodies.items[body].first_pair;
  for (; entry != NONE; entry = pair_end(world, entry)->next)
    for (int i = world->pairs.items[entry_index(entry)].first_contact; i != NONE;
         i = world->contacts.items[i].next) {
      scale_forces(&world->contacts.items[i], share);
      remove_link(world, world->contacts.items[i].link);
      link_contact(world, i);
    }
  entry = world->bodies.items[body].first_joint;
  for (; entry != NONE; entry = joint_end(world, entry)->next) {
    Joint *joint = &world->joints.items[entry_index(entry)];
    for (int row = 0; row < MAX_JOINT_ROWS; row++) joint->forces[row] *= share;
    remove_link(world, joint->link);
    link_joint(world, entry_index(entry));
  }
}
