// Solving the contacts of soft bodies: one sequential impulse for each, in every sub-step.
//
//   along the normal   v >= -gap / h     The gap may close, and no more.
//   across it          v  = 0            unless that needs more than friction x the normal impulse
//
// Each impulse starts from its value in the last sub-step. A light node between two heavy bodies
// then passes on the whole load, and friction holds without creeping. An overlap is removed by
// moving the nodes apart without changing their velocities, so that it adds no kinetic energy.
#include "physics/soft_bodies/step/island.h"

// 1/s: the rate at which an overlap shrinks.
#define SEPARATION_RATE 40.0f

static inline float dot4(Float4 a, Float4 b) {
  Float4 product = a * b;
  return product[0] + product[1] + product[2];
}

static inline Float4 weighted_sum(const SoftContact *contact, const Float4 *values) {
  Float4 sum = contact->weights[0] * values[contact->nodes[0]];
  for (int i = 1; i < contact->count; i++) sum += contact->weights[i] * values[contact->nodes[i]];
  return sum;
}

static inline void spread(const SoftContact *contact, Float4 *values, Float4 impulse) {
  values[contact->nodes[0]] += contact->responses[0] * impulse;
  for (int i = 1; i < contact->count; i++)
    values[contact->nodes[i]] += contact->responses[i] * impulse;
}

static inline Float4 relative_displacement(const SoftIsland *island, const SoftContact *contact) {
  Float4 moved =
      weighted_sum(contact, island->nodes.displacement) - island->time * contact->surface_velocity;
  if (contact->proxy == NONE) return moved;
  const ProxyMotion *now = &island->proxies.items[contact->proxy].now;
  return moved - float4_from_vec3(add(now->displacement, cross(now->turn, contact->arm)));
}

float contact_gap(const SoftIsland *island, const SoftContact *contact) {
  return contact->gap + dot4(contact->normal, relative_displacement(island, contact));
}

void carry_contacts(SoftIsland *island) {
  for (int m = 0; m < island->members.count; m++) {
    const Member *member = island->members.items[m];
    for (int i = 0; i < member->contacts.count; i++) {
      const SoftContact *contact = &member->contacts.items[i];
      Float4 impulse = impulse_of(contact);
      spread(contact, island->nodes.push, impulse);
      if (contact->proxy != NONE)
        add_impulse(&island->proxies.items[contact->proxy].carried, vec3_of(-impulse),
                    contact->arm);
    }
  }
}

// Links act only on velocities, and could not stop a shift from taking a body into the ground. So a
// proxy that has any stays where it is, and the nodes make all the room.
static void separate(SoftIsland *island, const SoftContact *contact, float overlap) {
  Proxy *proxy = contact->proxy == NONE ? NULL : &island->proxies.items[contact->proxy];
  bool is_free = proxy && !proxy->has_links;
  float mass = is_free ? contact->mass : 1 / nodes_inverse_mass(contact);
  Float4 shift = contact->normal * (mass * overlap * SEPARATION_RATE * island->h);
  spread(contact, island->nodes.displacement, shift);
  if (!is_free) return;
  proxy->now.displacement =
      sub(proxy->now.displacement, glms_vec3_mul(proxy->inverse_mass, vec3_of(shift)));
}

// Returns false, and does nothing, if the contact would act but is not yet confirmed.
static inline bool solve_contact(SoftIsland *island, SoftContact *contact, bool separates) {
  float gap = contact->gap + dot4(contact->normal, relative_displacement(island, contact));
  if (gap < -contact->slop && separates) separate(island, contact, -gap - contact->slop);

  Proxy *proxy = contact->proxy == NONE ? NULL : &island->proxies.items[contact->proxy];
  Float4 velocity = weighted_sum(contact, island->nodes.velocity) - contact->surface_velocity;
  if (proxy) velocity -= float4_from_vec3(proxy_velocity(proxy, contact->arm));
  float parting = dot4(contact->normal, velocity);
  float impulse = contact->impulse - contact->mass * (parting + glm_max(gap, 0) / island->h);
  if (impulse <= 0 && contact->impulse == 0) return true;
  if (contact->obstacle != NONE) return false;
  impulse = glm_max(impulse, 0);

  // The limit is tested on a velocity, because the square of an impulse could overflow.
  Float4 slip = contact->friction_impulse * contact->inverse_tangent_mass -
                (velocity - parting * contact->normal);
  float most = contact->friction * impulse * contact->inverse_tangent_mass,
        squared = dot4(slip, slip);
  float mass = contact->tangent_mass;
  if (squared > most * most) mass *= most / sqrtf(squared);
  Float4 friction = slip * mass;

  Float4 change =
      (impulse - contact->impulse) * contact->normal + (friction - contact->friction_impulse);
  contact->impulse = impulse;
  contact->friction_impulse = friction;
  spread(contact, island->nodes.velocity, change);
  if (!proxy) return true;
  vec3s reaction = vec3_of(-change);
  accelerate_proxy(proxy, (Impulse){reaction, cross(contact->arm, reaction)});
  add_impulse(&proxy->carried, reaction, contact->arm);
  return true;
}

static void solve_singly(SoftIsland *island, const Member *member, SoftContact *contact,
                         bool separates) {
  if (!solve_contact(island, contact, separates) && confirm_contact(island, member, contact))
    solve_contact(island, contact, false);
}

// ---- Batches

static void store_in_batch(ContactBatch *batch, int place) {
  const SoftContact *contact = batch->contacts[place];
  for (int k = 0; k < contact->count; k++) {
    batch->nodes[k][place] = offset_of_node(contact->nodes[k]);
    batch->weights[k].of[place] = contact->weights[k];
    batch->responses[k].of[place] = contact->responses[k];
  }
  set_vector(&batch->normal, place, vec3_of(contact->normal));
  set_vector(&batch->surface_velocity, place, vec3_of(contact->surface_velocity));
  set_vector(&batch->friction_impulse, place, vec3_of(contact->friction_impulse));
  batch->gap.of[place] = contact->gap;
  batch->impulse.of[place] = contact->impulse;
  batch->mass.of[place] = contact->mass;
  batch->friction.of[place] = contact->friction;
  batch->slop.of[place] = contact->slop;
  batch->unconfirmed.of[place] = contact->obstacle != NONE;
}

static bool add_batch(SoftIsland *island, int corners) {
  if (!EXTEND_ZEROED(island->batches, island->batches.count + 1)) return false;
  ContactBatch *batch = &island->batches.items[island->batches.count - 1];
  batch->corners = corners;
  for (int place = 0; place < BATCH_SIZE; place++) {
    batch->mass.of[place] = 1;
    for (int k = 0; k < 4; k++) batch->nodes[k][place] = offset_of_node(island->node_count - 1);
  }
  return true;
}

enum { CONTACT_COLORS = 32 };

// Contacts of one colour share no node. `open` is the batch that is being filled, for each colour.
static bool place_contact(SoftIsland *island, const Member *member, SoftContact *contact,
                          int open[2][CONTACT_COLORS]) {
  int most = contact->other % 2 ? 4 : 3; // nodes: a soft body adds its own, and a rigid one none
  uint32_t *colors = island->node_colors.items, taken = 0;
  for (int k = 0; k < contact->count; k++) taken |= colors[contact->nodes[k]];
  if (contact->proxy != NONE || taken == UINT32_MAX)
    return PUSH(island->singles, (SingleContact){member, contact});
  int color = __builtin_ctz(~taken), *index = &open[contact->count > 1][color];
  for (int k = 0; k < contact->count; k++) colors[contact->nodes[k]] |= 1u << color;
  if (*index == NONE || island->batches.items[*index].count == BATCH_SIZE) {
    *index = island->batches.count;
    if (!add_batch(island, contact->count == 1 ? 1 : most)) return false;
  }
  ContactBatch *batch = &island->batches.items[*index];
  batch->contacts[batch->count] = contact;
  batch->members[batch->count] = member;
  store_in_batch(batch, batch->count++);
  return true;
}

// The contacts with rigid bodies come last, and so are met best.
bool batch_contacts(SoftIsland *island) {
  island->batches.count = island->singles.count = island->node_colors.count = 0;
  if (!EXTEND_ZEROED(island->node_colors, island->node_count)) return false;
  for (int with_soft = 1; with_soft >= 0; with_soft--) {
    int open[2][CONTACT_COLORS];
    for (int i = 0; i < 2 * CONTACT_COLORS; i++) open[i % 2][i / 2] = NONE;
    for (int m = 0; m < island->members.count; m++) {
      const Member *member = island->members.items[m];
      for (int i = 0; i < member->contacts.count; i++)
        if (member->contacts.items[i].other % 2 == with_soft &&
            !place_contact(island, member, &member->contacts.items[i], open))
          return false;
    }
  }
  return true;
}

void unbatch_contacts(SoftIsland *island) {
  for (int i = 0; i < island->batches.count; i++) {
    const ContactBatch *batch = &island->batches.items[i];
    const VectorColumn *friction = &batch->friction_impulse;
    for (int k = 0; k < batch->count; k++) {
      batch->contacts[k]->impulse = batch->impulse.of[k];
      batch->contacts[k]->friction_impulse =
          (Float4){friction->x.of[k], friction->y.of[k], friction->z.of[k]};
    }
  }
  island->batches.count = 0;
}

void solve_batched_contacts(SoftIsland *island, bool is_first_pass) {
  ContactPass pass = {island->nodes, island->time, 1 / island->h,
                      is_first_pass ? SEPARATION_RATE * island->h : 0};
  for (int i = 0; i < island->batches.count; i++) {
    ContactBatch *batch = &island->batches.items[i];
    if (!island->world->kernels->solve_contacts(&pass, batch)) continue;
    for (int place = 0; place < batch->count; place++) {
      if (batch->unconfirmed.of[place] < 2) continue;
      solve_singly(island, batch->members[place], batch->contacts[place], false);
      store_in_batch(batch, place);
    }
  }
}

void solve_single_contacts(SoftIsland *island, bool is_first_pass) {
  for (int i = 0; i < island->singles.count; i++)
    solve_singly(island, island->singles.items[i].member, island->singles.items[i].contact,
                 is_first_pass);
}
