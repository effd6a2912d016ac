// The manifolds stage: where does each pair touch, and with what forces did it touch before?
//
// Last step's forces are an excellent first guess at this step's ("warm starting"). Points come and
// go as bodies rock and slide, so each old point hands its force to the new point nearest to it.
#include "physics/tolerances.h"
#include "physics/world.h"

#include <string.h>

enum { GRAIN = 128, MOST_CONTACTS = UINT16_MAX };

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

// A worker may rewrite a pair's contacts, but adding or removing one must wait for the verdicts.
static Verdict make_contacts(tp_world *world, const ActivePair *active, int worker) {
  Scratch *scratch = &world->scratch.items[worker];
  int count = scratch->patches.count < MOST_CONTACTS ? scratch->patches.count : MOST_CONTACTS;
  int first = scratch->contacts.count;
  if (!RESERVE(scratch->contacts, first + count + 1)) {
    scratch->out_of_memory = true;
    return (Verdict){0};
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
    return (Verdict){CHANGED, (unsigned)worker, (unsigned)count, first};
  }
  for (int i = active->first_contact; i != NONE; i = world->contacts.items[i].next)
    overwrite_contact(world, i, fresh++);
  return (Verdict){0};
}

static void update_pair(tp_world *world, int index, int worker) {
  ActivePair *active = &world->active_pairs.items[index];
  Scratch *scratch = &world->scratch.items[worker];
  scratch->patches.count = 0;
  if (aabbs_overlap(world->bounds.items[active->a].swept, world->bounds.items[active->b].swept) &&
      !find_patches(world, active, scratch))
    scratch->out_of_memory = true;
  bool nothing = scratch->patches.count == 0 && active->first_contact == NONE && !active->stale;
  if (nothing || carry_on(world, active, scratch)) return;
  Verdict verdict = make_contacts(world, active, worker);
  if (verdict.kind != UNCHANGED) world->verdicts.items[index] = verdict;
  if (active->stale) active->stale = false;
}

// Most pairs need no more than a look at their boxes. Returns how many need the narrow phase.
static int sift(tp_world *world, int first, int end, int chosen[]) {
  // Only the soft step brings separations up to date, so only its manifolds can be used again.
  bool always = world->settings.solver != TP_SOFT_STEP;
  int count = 0;
  for (int i = first; i < end; i++) {
    const ActivePair *active = &world->active_pairs.items[i];
    const Bounds *a = &world->bounds.items[active->a], *b = &world->bounds.items[active->b];
    if (!(always | active->stale | a->restless | b->restless)) continue;
    if (!aabbs_overlap(a->fat, b->fat)) {
      world->verdicts.items[i].kind = PARTED;
      continue;
    }
    chosen[count] = i;
    count += aabbs_overlap(a->swept, b->swept) | (active->first_contact != NONE) | active->stale;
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
  for (; first < end; first += CHUNK) {
    int chosen[CHUNK] = {0},
        count = sift(world, first, end - first < CHUNK ? end : first + CHUNK, chosen);
    for (int i = 0; i < count; i++) {
      if (i + AHEAD < count) prefetch_pair(world, &world->active_pairs.items[chosen[i + AHEAD]]);
      update_pair(world, chosen[i], worker);
    }
  }
}

static void carry_out(tp_world *world, ActivePair active, Verdict verdict) {
  if (verdict.kind == PARTED) {
    remove_pair(world, active.pair);
    return;
  }
  const Body *a = &world->bodies.items[active.a], *b = &world->bodies.items[active.b];
  if (verdict.count > 0 && !is_awake(a)) wake_body(world, active.a);
  if (verdict.count > 0 && !is_awake(b)) wake_body(world, active.b);
  const Contact *contacts = world->scratch.items[verdict.worker].contacts.items + verdict.first;
  replace_contacts(world, active.pair, contacts, verdict.count);
  if (!is_awake(a) && !is_awake(b)) deactivate_pair(world, active.pair);
}

// One thread does this, and much of what it needs is in the workers' caches.
static void prefetch_change(const tp_world *world, int index) {
  const ActivePair *active = &world->active_pairs.items[index];
  Verdict verdict = world->verdicts.items[index];
  prefetch_pair(world, active);
  prefetch(&world->pairs.items[active->pair], 1);
  prefetch(&world->bodies.items[active->a].colors, 1);
  prefetch(&world->bodies.items[active->b].colors, 1);
  if (verdict.count > 0)
    prefetch(world->scratch.items[verdict.worker].contacts.items + verdict.first, sizeof(Contact));
}

// Backwards, because the last pair takes the place of one that leaves the list.
static void carry_out_verdicts(tp_world *world, int pairs) {
  world->changed.count = 0;
  for (int i = pairs - 1; i >= 0; i--)
    if (world->verdicts.items[i].kind != UNCHANGED) grew(world, PUSH(world->changed, i));
  for (int i = 0; i < world->changed.count; i++) {
    if (i + AHEAD < world->changed.count) prefetch_change(world, world->changed.items[i + AHEAD]);
    int index = world->changed.items[i];
    carry_out(world, world->active_pairs.items[index], world->verdicts.items[index]);
    world->verdicts.items[index] = (Verdict){0};
  }
}

void update_manifolds(tp_world *world) {
  int count = world->active_pairs.count;
  // Verdicts are left blank between steps, so that only a pair which changes need write one.
  while (world->verdicts.count < count)
    if (!grew(world, PUSH(world->verdicts, (Verdict){0}))) return;
  if (!grew(world, RESERVE(world->contacts, 1))) return;
  for (int i = 0; i < world->scratch.count; i++) world->scratch.items[i].contacts.count = 0;
  bool plugin = world->settings.narrowphase == TP_PLUGIN_NARROWPHASE; // which keeps to one thread
  pool_for(plugin ? NULL : world->pool, count, GRAIN, update_some, world);
  for (int i = 0; i < world->scratch.count; i++) {
    grew(world, !world->scratch.items[i].out_of_memory);
    world->scratch.items[i].out_of_memory = false;
  }
  carry_out_verdicts(world, count);
}
