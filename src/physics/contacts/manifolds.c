// The manifolds stage: where does each pair touch, and with what forces did it touch before?
//
// Last step's forces are an excellent first guess at this step's ("warm starting"). Points come and
// go as bodies rock and slide, so each old point hands its force to the new point nearest to it.
#include "physics/tolerances.h"
#include "physics/world.h"

enum { GRAIN = 64, MOST_CONTACTS = UINT16_MAX };

const Contact *matching_contact(const tp_world *world, const Pair *pair, vec3s normal) {
  const Contact *best = NULL;
  float best_cosine = SAME_NORMAL;
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next) {
    float cosine = dot(world->contacts.items[i].normal, normal);
    if (cosine > best_cosine) {
      best_cosine = cosine;
      best = &world->contacts.items[i];
    }
  }
  return best;
}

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

static void make_contact(Contact *contact, const Patch *patch, const Body *a, const Body *b) {
  const tp_manifold *manifold = &patch->manifold;
  *contact =
      (Contact){.normal = manifold->normal,
                .offset = patch->offset,
                .friction = sqrtf(a->def.friction * b->def.friction),
                .static_friction = sqrtf(static_friction_of(&a->def) * static_friction_of(&b->def)),
                .restitution = glm_max(a->def.restitution, b->def.restitution),
                .point_count = manifold->point_count};
  for (int i = 0; i < manifold->point_count; i++)
    contact->points[i] =
        (ContactPoint){manifold->points[i].position, manifold->points[i].separation};
  float rolling = glm_max(a->def.rolling_friction, b->def.rolling_friction);
  if (rolling > 0) contact->rolling_reach = rolling * rolling_radius(contact, a, b);
}

static void inherit_forces(Contact *contact, const Contact *old) {
  contact->friction_force = old->friction_force;
  contact->twist_torque = old->twist_torque;
  contact->rolling_torque = old->rolling_torque;
  contact->impulse = old->impulse;
  contact->touching = old->touching;
  for (int i = 0; i < old->point_count; i++) {
    if (old->normal_force[i] == 0) continue;
    int nearest = 0;
    float least = INFINITY;
    for (int k = 0; k < contact->point_count && contact->point_count > 1; k++) {
      float squared = length_squared(sub(contact->points[k].arm, old->points[i].arm));
      nearest = squared < least ? k : nearest;
      least = glm_min(squared, least);
    }
    contact->normal_force[nearest] += old->normal_force[i];
  }
}

// Each old contact goes to the one patch that is most like it, so that no force is handed on twice.
static void hand_on_forces(const tp_world *world, const Pair *pair, Contact *fresh, int count) {
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next) {
    const Contact *old = &world->contacts.items[i];
    Contact *heir = NULL;
    float best = -INFINITY;
    for (int k = 0; k < count; k++) {
      float cosine = dot(old->normal, fresh[k].normal);
      if (cosine <= SAME_NORMAL || total_normal_force(&fresh[k]) > 0 || cosine <= best) continue;
      best = cosine;
      heir = &fresh[k];
    }
    if (heir) inherit_forces(heir, old);
  }
}

static int contact_count(const tp_world *world, const Pair *pair) {
  int count = 0;
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next) count++;
  return count;
}

// A worker may rewrite a pair's contacts, but adding or removing one must wait for the verdicts.
static Verdict update_pair(tp_world *world, ActivePair active, int worker) {
  const Bounds *bounds_a = &world->bounds.items[active.a],
               *bounds_b = &world->bounds.items[active.b];
  if (!aabbs_overlap(bounds_a->fat, bounds_b->fat)) return (Verdict){.kind = PARTED};

  Pair *pair = &world->pairs.items[active.pair];
  Scratch *scratch = &world->scratch.items[worker];
  scratch->patches.count = 0;
  if (aabbs_overlap(bounds_a->swept, bounds_b->swept) && !find_patches(world, pair, scratch))
    scratch->out_of_memory = true;
  int count = scratch->patches.count < MOST_CONTACTS ? scratch->patches.count : MOST_CONTACTS;
  if (count == 0 && pair->first_contact == NONE && !active.stale) return (Verdict){0};

  int first = scratch->contacts.count;
  if (!RESERVE(scratch->contacts, first + count + 1)) {
    scratch->out_of_memory = true;
    return (Verdict){0};
  }
  const Body *a = &world->bodies.items[active.a], *b = &world->bodies.items[active.b];
  Contact *fresh = scratch->contacts.items + first;
  for (int i = 0; i < count; i++) make_contact(&fresh[i], &scratch->patches.items[i], a, b);
  hand_on_forces(world, pair, fresh, count);

  if (count != contact_count(world, pair) || is_asleep(a) || is_asleep(b)) {
    scratch->contacts.count += count;
    return (Verdict){CHANGED, (unsigned)worker, (unsigned)count, first};
  }
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next)
    overwrite_contact(world, i, fresh++);
  return (Verdict){0};
}

static void update_some(void *context, int first, int end, int worker) {
  tp_world *world = context;
  const Bounds *bounds = world->bounds.items;
  // Only the soft step brings separations up to date, so only its manifolds can be used again.
  bool recycle = world->settings.solver == TP_SOFT_STEP;
  for (int i = first; i < end; i++) {
    ActivePair *active = &world->active_pairs.items[i];
    world->verdicts.items[i] = (Verdict){0};
    if (recycle && !active->stale && !bounds[active->a].restless && !bounds[active->b].restless)
      continue;
    world->verdicts.items[i] = update_pair(world, *active, worker);
    active->stale = false;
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

void update_manifolds(tp_world *world) {
  int count = world->active_pairs.count;
  if (!grew(world, RESIZE(world->verdicts, count))) return;
  for (int i = 0; i < world->scratch.count; i++) world->scratch.items[i].contacts.count = 0;
  bool plugin = world->settings.narrowphase == TP_PLUGIN_NARROWPHASE; // which keeps to one thread
  pool_for(plugin ? NULL : world->pool, count, GRAIN, update_some, world);
  for (int i = 0; i < world->scratch.count; i++) {
    grew(world, !world->scratch.items[i].out_of_memory);
    world->scratch.items[i].out_of_memory = false;
  }

  // Backwards, because the last pair takes the place of one that leaves the list.
  for (int i = count - 1; i >= 0; i--)
    if (world->verdicts.items[i].kind != UNCHANGED)
      carry_out(world, world->active_pairs.items[i], world->verdicts.items[i]);
}
