// Reading the contacts of a world, and its contact events.
#include "physics/contacts/part_materials.h"
#include "physics/world/world.h"

const tp_contact_event *tp_contact_events(const tp_world *world, int *count) {
  if (count) *count = !world || mid_step(&world->context) ? 0 : world->events.of_step.count;
  return world ? world->events.of_step.items : NULL;
}

vec3s contact_point(const tp_world *world, const Contact *contact, vec3s arm) {
  const EdgeNode *ends = world->pairs.items[contact->pair].ends;
  return arm_to_world(&world->bodies.items[ends[0].body], &world->bodies.items[ends[1].body],
                      contact, arm);
}

bool contact_slips(const tp_world *world, const Contact *contact) {
  const EdgeNode *ends = world->pairs.items[contact->pair].ends;
  const Body *a = &world->bodies.items[ends[0].body], *b = &world->bodies.items[ends[1].body];
  vec3s arm = contact_center(contact);
  vec3s relative = sub(point_velocity(b, arm), point_velocity(a, add(arm, contact->offset)));
  relative = add(relative, surface_slip(a, b, contact));
  return length(cross(relative, contact->normal)) > contact->slip_speed;
}

static tp_contact describe(const tp_world *world, const Contact *contact) {
  const EdgeNode *ends = world->pairs.items[contact->pair].ends;
  const Body *a = &world->bodies.items[ends[0].body], *b = &world->bodies.items[ends[1].body];
  bool slipping = contact_slips(world, contact);
  tp_contact result = {.a = body_handle(&world->bodies, ends[0].body),
                       .b = body_handle(&world->bodies, ends[1].body),
                       .manifold = {.normal = contact->normal, .point_count = contact->point_count},
                       .friction_force = contact->friction_force,
                       .friction_point = arm_to_world(a, b, contact, contact_center(contact)),
                       .friction = slipping ? contact->friction : contact->static_friction,
                       .rolling_friction =
                           glm_max(a->def.rolling_friction, b->def.rolling_friction),
                       .restitution = contact->restitution,
                       .slipping = slipping,
                       .asleep = contact->edge == NONE,
                       .color = contact->color};
  if (has_part_materials(a) || has_part_materials(b))
    result.rolling_friction = mean_part_material(contact, a, b).rolling_friction;
  for (int i = 0; i < contact->point_count; i++) {
    ContactPoint point = contact->points[i];
    result.manifold.points[i] =
        (tp_manifold_point){arm_to_world(a, b, contact, point.arm), point.separation};
    result.normal_force[i] = contact->normal_force[i];
  }
  return result;
}

static int list_contacts(const tp_world *world, const Pair *pair, tp_contact *contacts,
                         int capacity, int count) {
  for (int i = pair->first_contact; i != NONE; i = world->graph.contacts.items[i].next, count++)
    if (count < capacity) contacts[count] = describe(world, &world->graph.contacts.items[i]);
  return count;
}

int tp_get_contacts(const tp_world *world, tp_body body_id, tp_contact *contacts, int capacity) {
  if (!world) return 0;
  if (!contacts) capacity = 0;
  int count = 0;
  for (int i = 0; body_id.generation == 0 && i < world->pairs.count; i++)
    count = list_contacts(world, &world->pairs.items[i], contacts, capacity, count);
  const Body *body = find_body(&world->bodies, body_id);
  for (int entry = body ? body->first_pair : NONE; entry != NONE;) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    count = list_contacts(world, pair, contacts, capacity, count);
    entry = pair->ends[entry_side(entry)].next;
  }
  return count;
}
