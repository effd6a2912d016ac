// What contacts tell the user: when two bodies begin and cease to touch, and with what forces.
#include "physics/contacts/tolerances.h"
#include "physics/world/world.h"

#include <string.h>

enum { GRAIN = 512 };

// Events from edits, such as the removal of a body, are told with the next step.
void begin_events(tp_world *world) {
  for (int i = 0; i < world->scratch.count; i++) {
    world->scratch.items[i].touched.count = 0;
    world->scratch.items[i].deepest_overlap = 0;
  }
  grew(world, COPY_ARRAY(world->events, world->edit_events));
  world->edit_events.count = 0;
}

const tp_contact_event *tp_contact_events(const tp_world *world, int *count) {
  *count = mid_step(world) ? 0 : world->events.count;
  return world->events.items;
}

// The centre of pressure, or else the nearest point; from b's centre.
vec3s contact_center(const Contact *contact) {
  float total = total_normal_force(contact);
  vec3s center = ZERO;
  int nearest = 0;
  for (int i = 0; i < contact->point_count; i++) {
    if (total > 0)
      center = add_scaled(center, contact->points[i].arm, contact->normal_force[i] / total);
    if (contact->points[i].separation < contact->points[nearest].separation) nearest = i;
  }
  return total > 0 ? center : contact->points[nearest].arm;
}

// Arms are those of a moment in the step, so a point is best placed from the body that moved less.
static vec3s place_in_world(const Body *a, const Body *b, const Contact *contact, vec3s arm) {
  bool from_a = length_squared(a->velocity) < length_squared(b->velocity);
  return from_a ? add(a->center, add(arm, contact->offset)) : add(b->center, arm);
}

vec3s contact_point(const tp_world *world, const Contact *contact, vec3s arm) {
  const End *ends = world->pairs.items[contact->pair].ends;
  return place_in_world(&world->bodies.items[ends[0].body], &world->bodies.items[ends[1].body],
                        contact, arm);
}

void tell_touch(tp_world *world, int pair_index, bool touching) {
  Pair *pair = &world->pairs.items[pair_index];
  if (pair->touching == touching) return;
  pair->touching = touching;

  int a = pair->ends[0].body, b = pair->ends[1].body;
  tp_contact_event event = {
      .began = touching, .a = body_handle(world, a), .b = body_handle(world, b)};
  const Contact *hardest = &world->contacts.items[pair->first_contact];
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next) {
    event.impulse += world->contacts.items[i].impulse;
    if (world->contacts.items[i].impulse > hardest->impulse) hardest = &world->contacts.items[i];
  }
  event.normal = hardest->normal;
  event.point = place_in_world(&world->bodies.items[a], &world->bodies.items[b], hardest,
                               contact_center(hardest));
  // The user may be editing while reading the step's events, so those must stay where they are.
  EventArray *events = mid_step(world) ? &world->events : &world->edit_events;
  grew(world, PUSH(*events, event));
}

// A contact touches from its first push until it has clearly opened, so that a body which only
// shifts its weight tells no events.
void review_contact(Contact *contact, Scratch *scratch) {
  float nearest = contact->points[0].separation;
  for (int i = 1; i < contact->point_count; i++)
    nearest = glm_min(nearest, contact->points[i].separation);
  scratch->deepest_overlap = glm_max(scratch->deepest_overlap, -nearest);
  float opened = glm_min(MOST_GRAZE, GRAZE_SHARE * contact->size / 2) * (float)contact->touching;
  bool touching = (contact->impulse > 0) | (nearest < opened);
  if (touching != contact->touching && !PUSH(scratch->touched, contact->pair))
    scratch->out_of_memory = true;
  contact->touching = touching;
}

static void count_turns(const tp_world *world, Joint *joint) {
  if (!joint_counts_turns(joint)) return;
  JointFrames frames = joint_frames(world, joint);
  joint->angle = joint_position(&joint->def, &frames);
}

static void review_some(void *context, int first, int end, int worker) {
  tp_world *world = context;
  for (const Link *link = world->links.items + first; link < world->links.items + end; link++)
    if (is_joint(link))
      count_turns(world, &world->joints.items[link->id]);
    else
      review_contact(&world->contacts.items[link->id], &world->scratch.items[worker]);
}

static void tell_if_changed(tp_world *world, int pair) {
  bool touching = false;
  for (int i = world->pairs.items[pair].first_contact; i != NONE; i = world->contacts.items[i].next)
    touching |= world->contacts.items[i].touching;
  tell_touch(world, pair, touching);
}

// The workers' notes are put in the order of the pairs, which is the same whoever made them.
static void tell_touches(tp_world *world) {
  int known = world->touched.count, words = world->pairs.count / 64 + 1, first = words, last = 0;
  if (words > known) {
    if (!grew(world, RESIZE(world->touched, words))) return;
    memset(world->touched.items + known, 0, (size_t)(words - known) * sizeof(uint64_t));
  }
  for (Scratch *scratch = world->scratch.items;
       scratch < world->scratch.items + world->scratch.count; scratch++) {
    for (int i = 0; i < scratch->touched.count; i++) {
      int pair = scratch->touched.items[i];
      prefetch(&world->pairs.items[pair], sizeof(Pair));
      world->touched.items[pair / 64] |= (uint64_t)1 << pair % 64;
      if (pair / 64 < first) first = pair / 64;
      if (pair / 64 > last) last = pair / 64;
    }
    for (int i = 0; i < scratch->touched.count; i++) {
      const Pair *pair = &world->pairs.items[scratch->touched.items[i]];
      prefetch(&world->contacts.items[pair->first_contact], sizeof(Contact));
      prefetch(&world->bodies.items[pair->ends[0].body], offsetof(Body, extent));
      prefetch(&world->bodies.items[pair->ends[1].body], offsetof(Body, extent));
    }
  }
  for (int word = first; word <= last; word++)
    for (uint64_t *bits = &world->touched.items[word]; *bits; *bits &= *bits - 1)
      tell_if_changed(world, 64 * word + __builtin_ctzll(*bits));
}

void review_links(tp_world *world) {
  // The soft step reviews each as it stores it.
  if (world->settings.solver != TP_SOFT_STEP)
    pool_for(world->pool, world->links.count, GRAIN, review_some, world);
  tell_touches(world);
  float *deepest = &world->ledger.stats.deepest_overlap;
  *deepest = 0;
  for (int i = 0; i < world->scratch.count; i++) {
    *deepest = glm_max(*deepest, world->scratch.items[i].deepest_overlap);
    grew(world, !world->scratch.items[i].out_of_memory);
  }
}

// ---- Reading contacts

bool contact_slips(const tp_world *world, const Contact *contact) {
  const End *ends = world->pairs.items[contact->pair].ends;
  vec3s arm = contact_center(contact);
  vec3s relative =
      sub(point_velocity(&world->bodies.items[ends[1].body], arm),
          point_velocity(&world->bodies.items[ends[0].body], add(arm, contact->offset)));
  return length(cross(relative, contact->normal)) > SLIP_SPEED;
}

static tp_contact describe(const tp_world *world, const Contact *contact) {
  const End *ends = world->pairs.items[contact->pair].ends;
  const Body *a = &world->bodies.items[ends[0].body], *b = &world->bodies.items[ends[1].body];
  bool slipping = contact_slips(world, contact);
  tp_contact result = {.a = body_handle(world, ends[0].body),
                       .b = body_handle(world, ends[1].body),
                       .manifold = {.normal = contact->normal, .point_count = contact->point_count},
                       .friction_force = contact->friction_force,
                       .friction_point = place_in_world(a, b, contact, contact_center(contact)),
                       .friction = slipping ? contact->friction : contact->static_friction,
                       .rolling_friction =
                           glm_max(a->def.rolling_friction, b->def.rolling_friction),
                       .restitution = contact->restitution,
                       .slipping = slipping,
                       .asleep = contact->link == NONE,
                       .color = contact->color};
  for (int i = 0; i < contact->point_count; i++) {
    ContactPoint point = contact->points[i];
    result.manifold.points[i] =
        (tp_manifold_point){place_in_world(a, b, contact, point.arm), point.separation};
    result.normal_force[i] = contact->normal_force[i];
  }
  return result;
}

static int list_contacts(const tp_world *world, const Pair *pair, tp_contact *contacts,
                         int capacity, int count) {
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next, count++)
    if (count < capacity) contacts[count] = describe(world, &world->contacts.items[i]);
  return count;
}

int tp_get_contacts(const tp_world *world, tp_body body_id, tp_contact *contacts, int capacity) {
  int count = 0;
  for (int i = 0; body_id.generation == 0 && i < world->pairs.count; i++)
    count = list_contacts(world, &world->pairs.items[i], contacts, capacity, count);
  const Body *body = find_body(world, body_id);
  for (int entry = body ? body->first_pair : NONE; entry != NONE;) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    count = list_contacts(world, pair, contacts, capacity, count);
    entry = pair->ends[entry_side(entry)].next;
  }
  return count;
}
