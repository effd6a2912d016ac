// The manifolds stage: where does each pair touch, and with what forces did it touch before?
//
// Last step's forces are an excellent first guess at this step's ("warm starting"). Points come and
// go as bodies rock and slide, so each old point hands its force to the new point nearest to it.
#include "physics/contacts/tolerances.h"
#include "physics/world/world.h"

#include <string.h>

enum { GRAIN = 128 };

static float static_friction_of(const tp_body_def *def) {
  return def->static_friction == TP_AUTO ? def->friction : def->static_friction;
}

// A body rolls on the radius from its centre to the contact; of two, the smaller decides.
static float rolling_radius(const Contact *contact, const Body *a, const Body *b) {
  vec3s arm = contact->points[0].arm;
  float radius_a = fabsf(dot(add(arm, contact->offset), contact->normal));
  float radius_b = fabsf(dot(arm, contact->normal));
  return !is_dynamic(a) ? radius_b : !is_dynamic(b) ? radius_a : glm_min(radius_a, radius_b);
}

static inline void set_geometry(Contact *contact, const tp_manifold *patch, vec3s offset) {
  contact->normal = patch->normal;
  contact->offset = offset;
  contact->point_count = patch->point_count;
  for (int i = 0; i < patch->point_count; i++)
    contact->points[i] = (ContactPoint){patch->points[i].position, patch->points[i].separation};
}

static void set_material(Contact *contact, const Body *a, const Body *b) {
  contact->friction = sqrtf(a->def.friction * b->def.friction);
  contact->static_friction = sqrtf(static_friction_of(&a->def) * static_friction_of(&b->def));
  contact->restitution = glm_max(a->def.restitution, b->def.restitution);
  contact->plain = is_isotropic(a) && is_isotropic(b) && !(a->def.lock | b->def.lock);
  float rolling = glm_max(a->def.rolling_friction, b->def.rolling_friction);
  contact->rolling_reach = rolling > 0 ? rolling * rolling_radius(contact, a, b) : 0;
}

// Adds each old point's force to that of the patch's nearest point.
static inline void share_forces(const Contact *old, const tp_manifold *patch, float forces[]) {
  if (patch->point_count == 1) {
    forces[0] += total_normal_force(old);
    return;
  }
  for (int i = 0; i < old->point_count; i++) {
    int nearest = 0;
    float least = INFINITY;
    for (int k = 0; k < patch->point_count; k++) {
      float squared = length_squared(sub(patch->points[k].position, old->points[i].arm));
      nearest = squared < least ? k : nearest;
      least = glm_min(squared, least);
    }
    forces[nearest] += old->normal_force[i];
  }
}

static void inherit_forces(Contact *contact, const tp_manifold *patch, const Contact *old) {
  contact->friction_force = old->friction_force;
  contact->twist_torque = old->twist_torque;
  contact->rolling_torque = old->rolling_torque;
  contact->impulse = old->impulse;
  contact->touching = old->touching;
  share_forces(old, patch, contact->normal_force);
}

// The usual case: a pair's one contact carries on, a little changed.
static bool carry_on(tp_world *world, const ActivePair *active, const Scratch *scratch) {
  if (active->stale || active->first_contact == NONE || scratch->patches.count != 1) return false;
  Contact *contact = &world->contacts.items[active->first_contact];
  const tp_manifold *patch = scratch->patches.items;
  if (contact->next != NONE || contact->link == NONE ||
      dot(contact->normal, patch->normal) <= SAME_NORMAL)
    return false;

  if (patch->point_count > 1 || contact->point_count > 1) {
    float forces[TP_MANIFOLD_POINTS] = {0};
    share_forces(contact, patch, forces);
    memcpy(contact->normal_force, forces, sizeof forces);
    if (patch->point_count != contact->point_count)
      world->links.items[contact->link].points = (uint8_t)patch->point_count;
  }
  set_geometry(contact, patch, scratch->offsets.items[0]);
  if (contact->rolling_reach > 0)
    set_material(contact, &world->bodies.items[active->a], &world->bodies.items[active->b]);
  return true;
}

// Each old contact goes to the one patch that is most like it, so that no force is handed on twice.
static void hand_on_forces(const tp_world *world, int first_old, const tp_manifold *patches,
                           Contact *fresh, int count) {
  for (int i = first_old; i != NONE; i = world->contacts.items[i].next) {
    const Contact *old = &world->contacts.items[i];
    int heir = NONE;
    float best = SAME_NORMAL;
    for (int k = 0; k < count; k++) {
      float cosine = dot(old->normal, fresh[k].normal);
      if (cosine <= best || total_normal_force(&fresh[k]) > 0) continue;
      best = cosine;
      heir = k;
    }
    if (heir != NONE) inherit_forces(&fresh[heir], &patches[heir], old);
  }
}

static int contact_count(const tp_world *world, int first) {
  int count = 0;
  for (int i = first; i != NONE; i = world->contacts.items[i].next) count++;
  return count;
}

static void note_verdict(Scratch *scratch, Verdict verdict) {
  if (!PUSH(scratch->verdicts, verdict)) scratch->out_of_memory = true;
}

// A worker may rewrite a pair's contacts, but adding or removing one must wait for the verdicts.
static void make_contacts(tp_world *world, int index, Scratch *scratch) {
  const ActivePair *active = &world->active_pairs.items[index];
  int count = scratch->patches.count, first = scratch->contacts.count;
  if (!RESERVE(scratch->contacts, first + count + 1)) {
    scratch->out_of_memory = true;
    return;
  }
  const Body *a = &world->bodies.items[active->a], *b = &world->bodies.items[active->b];
  Contact *fresh = scratch->contacts.items + first;
  for (int i = 0; i < count; i++) {
    fresh[i] = (Contact){0};
    set_geometry(&fresh[i], &scratch->patches.items[i], scratch->offsets.items[i]);
    set_material(&fresh[i], a, b);
  }
  hand_on_forces(world, active->first_contact, scratch->patches.items, fresh, count);

  if (count != contact_count(world, active->first_contact) || is_asleep(a) || is_asleep(b)) {
    scratch->contacts.count += count;
    note_verdict(scratch, (Verdict){index, first, count});
    return;
  }
  for (int i = active->first_contact; i != NONE; i = world->contacts.items[i].next)
    overwrite_contact(world, i, fresh++);
}

// Only the soft step brings separations up to date, so only its manifolds can be used again.
static bool recycles(const tp_world *world) { return world->settings.solver == TP_SOFT_STEP; }

static void update_pair(tp_world *world, int index, Scratch *scratch) {
  ActivePair *active = &world->active_pairs.items[index];
  const Bounds *a = &world->bounds.items[active->a], *b = &world->bounds.items[active->b];
  if (!aabbs_overlap(a->fat, b->fat)) {
    note_verdict(scratch, (Verdict){.active = index, .first = NONE});
    return;
  }
  if (recycles(world) && !active->stale && active->first_contact != NONE &&
      move_as_one(world, active))
    return;
  scratch->patches.count = 0;
  if (aabbs_overlap(a->swept, b->swept) && !find_patches(world, active, scratch))
    scratch->out_of_memory = true;
  bool nothing = scratch->patches.count == 0 && active->first_contact == NONE && !active->stale;
  if (nothing || carry_on(world, active, scratch)) return;
  make_contacts(world, index, scratch);
  if (active->stale) active->stale = false;
}

// Most pairs need no more than a look at their boxes. Returns how many need more.
static int sift(tp_world *world, int first, int end, int chosen[]) {
  bool always = !recycles(world);
  int count = 0;
  for (int i = first; i < end; i++) {
    const ActivePair *active = &world->active_pairs.items[i];
    const Bounds *a = &world->bounds.items[active->a], *b = &world->bounds.items[active->b];
    if (!(always | active->stale | a->restless | b->restless)) continue;
    chosen[count] = i;
    bool near = aabbs_overlap(a->swept, b->swept), parted = !aabbs_overlap(a->fat, b->fat);
    count += near | parted | active->stale | (active->first_contact != NONE);
  }
  return count;
}

static void prefetch_pair(const tp_world *world, const ActivePair *active) {
  for (int side = 0; side < 2; side++) {
    const Body *body = &world->bodies.items[side ? active->b : active->a];
    prefetch(body, offsetof(Body, extent));
    prefetch(&body->def, 1);
  }
  prefetch(&world->pairs.items[active->pair].cache, 1);
  prefetch(&world->contacts.items[active->first_contact == NONE ? 0 : active->first_contact],
           sizeof(Contact));
}

static void update_some(void *context, int first, int end, int worker) {
  enum { CHUNK = 512 };
  tp_world *world = context;
  Scratch *scratch = &world->scratch.items[worker];
  Docket *docket = &world->dockets.items[first / GRAIN]; // no other piece starts so near
  int first_verdict = scratch->verdicts.count;
  for (; first < end; first += CHUNK) {
    int chosen[CHUNK] = {0},
        count = sift(world, first, end - first < CHUNK ? end : first + CHUNK, chosen);
    for (int i = 0; i < count; i++) {
      if (i + AHEAD < count) prefetch_pair(world, &world->active_pairs.items[chosen[i + AHEAD]]);
      update_pair(world, chosen[i], scratch);
    }
  }
  *docket = (Docket){worker, first_verdict, scratch->verdicts.count};
}

static void carry_out(tp_world *world, const Scratch *scratch, Verdict verdict) {
  ActivePair active = world->active_pairs.items[verdict.active];
  if (verdict.first == NONE) {
    remove_pair(world, active.pair);
    return;
  }
  const Body *a = &world->bodies.items[active.a], *b = &world->bodies.items[active.b];
  if (verdict.count > 0 && !is_awake(a)) wake_body(world, active.a);
  if (verdict.count > 0 && !is_awake(b)) wake_body(world, active.b);
  replace_contacts(world, active.pair, scratch->contacts.items + verdict.first, verdict.count);
  if (!is_awake(a) && !is_awake(b)) deactivate_pair(world, active.pair);
}

// One thread does this, and much of what it needs is in the workers' caches.
static void prefetch_change(const tp_world *world, const Scratch *scratch, Verdict verdict) {
  const ActivePair *active = &world->active_pairs.items[verdict.active];
  prefetch_pair(world, active);
  prefetch(&world->pairs.items[active->pair], 1);
  prefetch(&world->bodies.items[active->a].colors, 1);
  prefetch(&world->bodies.items[active->b].colors, 1);
  if (verdict.count > 0) prefetch(scratch->contacts.items + verdict.first, sizeof(Contact));
}

// Backwards, because the last pair takes the place of one that leaves the list.
static void carry_out_verdicts(tp_world *world) {
  for (int run = world->dockets.count - 1; run >= 0; run--) {
    Docket docket = world->dockets.items[run];
    const Scratch *scratch = &world->scratch.items[docket.worker];
    for (int i = docket.end - 1; i >= docket.first; i--) {
      if (i - AHEAD >= docket.first)
        prefetch_change(world, scratch, scratch->verdicts.items[i - AHEAD]);
      carry_out(world, scratch, scratch->verdicts.items[i]);
    }
  }
}

void update_manifolds(tp_world *world) {
  int count = world->active_pairs.count;
  if (!grew(world, RESIZE(world->dockets, count / GRAIN + 1) && RESERVE(world->contacts, 1)))
    return;
  memset(world->dockets.items, 0, ARRAY_BYTES(world->dockets));
  for (int i = 0; i < world->scratch.count; i++)
    world->scratch.items[i].contacts.count = world->scratch.items[i].verdicts.count = 0;
  bool plugin = world->settings.narrowphase == TP_PLUGIN_NARROWPHASE; // which keeps to one thread
  pool_for(plugin ? NULL : world->pool, count, GRAIN, update_some, world);
  for (int i = 0; i < world->scratch.count; i++) {
    grew(world, !world->scratch.items[i].out_of_memory);
    world->scratch.items[i].out_of_memory = false;
  }
  carry_out_verdicts(world);
}
