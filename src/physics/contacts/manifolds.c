// The first half of the manifolds stage: workers find where each active pair touches.
//
// The forces of the last step are an excellent first guess at those of this step (warm starting).
// Points come and go as bodies rock and slide, so contact matching passes the force of each old
// point to the new point that is nearest to it.
#include "physics/contacts/manifolds.h"
#include "physics/base/simd.h"
#include "physics/contacts/material.h"
#include "physics/contacts/part_materials.h"

enum { GRAIN = 32 }; // pairs: a smaller task costs more to hand to a worker than to do

typedef struct ManifoldTask {
  SpeculativeInput input;
  const IntArray *chosen;
  PairSet *pairs;
  ConstraintGraph *graph;
  ContactUpdates *updates;
  bool recycles; // manifolds may be used again in later steps
} ManifoldTask;

// ---- From a manifold to a contact

static inline void set_geometry(Contact *contact, const tp_manifold *manifold, vec3s offset) {
  contact->normal = manifold->normal;
  contact->offset = offset;
  contact->point_count = manifold->point_count;
  for (int i = 0; i < manifold->point_count; i++)
    contact->points[i] =
        (ContactPoint){manifold->points[i].position, manifold->points[i].separation};
}

// ---- Contact matching

// Adds the force of each old point to that of the manifold's nearest point.
static inline void match_points(const Contact *old, const tp_manifold *manifold, float forces[]) {
  if (manifold->point_count == 1) {
    forces[0] += total_normal_force(old);
    return;
  }
  for (int i = 0; i < old->point_count; i++) {
    int nearest = 0;
    float least = INFINITY;
    for (int k = 0; k < manifold->point_count; k++) {
      float squared = length_squared(sub(manifold->points[k].position, old->points[i].arm));
      nearest = squared < least ? k : nearest;
      least = glm_min(squared, least);
    }
    forces[nearest] += old->normal_force[i];
  }
}

static void inherit_forces(Contact *contact, const tp_manifold *manifold, const Contact *old) {
  contact->friction_force = old->friction_force;
  contact->twist_torque = old->twist_torque;
  contact->rolling_torque = old->rolling_torque;
  contact->impulse = old->impulse;
  contact->touching = old->touching;
  match_points(old, manifold, contact->normal_force);
}

// Each old contact is matched with the one manifold whose normal is nearest to its own, so that no
// force is inherited twice.
static void match_contacts(const ContactSet *contacts, int first_old, const tp_manifold *manifolds,
                           Contact *fresh, int count) {
  for (int i = first_old; i != NONE; i = contacts->items[i].next) {
    const Contact *old = &contacts->items[i];
    int match = NONE;
    float best = SAME_NORMAL;
    for (int k = 0; k < count; k++) {
      float cosine = dot(old->normal, fresh[k].normal);
      if (cosine <= best || total_normal_force(&fresh[k]) > 0) continue;
      best = cosine;
      match = k;
    }
    if (match != NONE) inherit_forces(&fresh[match], &manifolds[match], old);
  }
}

// ---- One pair

// This is aabbs_overlap() in two SIMD comparisons. It loads a box's first four floats and its last
// four, so the lower corner is in lanes 0 to 2 of one and the upper in lanes 1 to 3 of the other.
static inline bool boxes_overlap(const tp_aabb *a, const tp_aabb *b) {
  Float4 lower[2], upper[2];
  for (int side = 0; side < 2; side++) {
    const char *box = (const char *)(side ? b : a);
    memcpy(&lower[side], box, sizeof(Float4));
    memcpy(&upper[side], box + sizeof(tp_aabb) - sizeof(Float4), sizeof(Float4));
  }
  Float4 start = simd_max(lower[0], lower[1]), end = simd_min(upper[0], upper[1]);
  return simd_sign_bits((Float4){start[0], start[0], start[1], start[2]} <= end) >> 1 == 7;
}

// This handles the usual case, in which a pair's one contact has changed only a little. It returns
// false in any other case.
static bool update_single_contact(const BodySet *bodies, ConstraintGraph *graph,
                                  const ActivePair *active, const PairManifolds *found) {
  if (active->stale || active->first_contact == NONE || found->manifolds.count != 1) return false;
  if (has_part_materials(&bodies->items[active->a]) ||
      has_part_materials(&bodies->items[active->b]))
    return false; // The contact may have moved onto another material.
  Contact *contact = &graph->contacts.items[active->first_contact];
  const tp_manifold *manifold = found->manifolds.items;
  if (contact->next != NONE || contact->edge == NONE ||
      dot(contact->normal, manifold->normal) <= SAME_NORMAL)
    return false;

  if (manifold->point_count > 1 || contact->point_count > 1) {
    float forces[TP_MANIFOLD_POINTS] = {0};
    match_points(contact, manifold, forces);
    memcpy(contact->normal_force, forces, sizeof forces);
  }
  bool same_count = manifold->point_count == contact->point_count;
  unsigned traits = contact->traits;
  set_geometry(contact, manifold, found->offsets.items[0]);
  const Body *a = &bodies->items[active->a], *b = &bodies->items[active->b];
  if (contact->traits & (CONTACT_RESISTS_ROLLING | CONTACT_SURFACE_MOVES))
    set_material(contact, a, b);
  if (!same_count || a->rounding == MIXED_SURFACE || b->rounding == MIXED_SURFACE)
    set_surface(contact, a, b);
  // The edge is elsewhere in memory, so it is left alone unless it has to change.
  if (!same_count || traits != contact->traits || contact->is_open != is_open(contact))
    summarize_contact(&graph->edges.items[contact->edge], contact);
  return true;
}

static int contact_count(const ContactSet *contacts, int first) {
  int count = 0;
  for (int i = first; i != NONE; i = contacts->items[i].next) count++;
  return count;
}

static void record_update(ManifoldWorker *worker, ContactUpdate update) {
  if (!PUSH(worker->updates, update)) worker->out_of_memory = true;
}

static void make_contacts(const ManifoldTask *task, int index, ManifoldWorker *worker) {
  const ActivePair *active = &task->pairs->active.items[index];
  const ContactSet *contacts = &task->graph->contacts;
  const PairManifolds *found = &worker->found;
  int count = found->manifolds.count, first = worker->contacts.count;
  if (!RESERVE(worker->contacts, first + count + 1)) {
    worker->out_of_memory = true;
    return;
  }
  const Body *a = &task->input.bodies->items[active->a], *b = &task->input.bodies->items[active->b];
  Contact *fresh = worker->contacts.items + first;
  for (int i = 0; i < count; i++) {
    fresh[i] = (Contact){0};
    set_geometry(&fresh[i], &found->manifolds.items[i], found->offsets.items[i]);
    set_material(&fresh[i], a, b);
    set_surface(&fresh[i], a, b);
  }
  match_contacts(contacts, active->first_contact, found->manifolds.items, fresh, count);

  if (count != contact_count(contacts, active->first_contact) || is_asleep(a) || is_asleep(b)) {
    worker->contacts.count += count;
    record_update(worker, (ContactUpdate){index, first, count});
    return;
  }
  for (int i = active->first_contact; i != NONE; i = contacts->items[i].next)
    overwrite_contact(task->graph, i, fresh++);
}

static void update_pair(const ManifoldTask *task, int index, ManifoldWorker *worker) {
  const SpeculativeInput *input = &task->input;
  ActivePair *active = &task->pairs->active.items[index];
  const Bounds *a = &input->bounds->items[active->a], *b = &input->bounds->items[active->b];
  if (!boxes_overlap(&a->fat, &b->fat)) {
    record_update(worker, (ContactUpdate){.active = index, .first = NONE});
    return;
  }
  if (task->recycles && !active->stale && active->first_contact != NONE &&
      can_recycle_manifold(input->bodies, input->bounds, active->a, active->b,
                           &input->contacts->items[active->first_contact].offset))
    return;

  PairManifolds *found = &worker->found;
  found->manifolds.count = 0;
  if (boxes_overlap(&a->swept, &b->swept) &&
      !find_manifolds(input, active, &task->pairs->items[active->pair].cache, found))
    worker->out_of_memory = true;
  bool still_apart = found->manifolds.count == 0 && active->first_contact == NONE && !active->stale;
  if (still_apart || update_single_contact(input->bodies, task->graph, active, found)) return;
  make_contacts(task, index, worker);
  if (active->stale) active->stale = false;
}

// ---- All the pairs

// Most pairs can be culled by their boxes alone. This lists the others and returns their number.
static int cull_pairs(const ManifoldTask *task, int first, int end, int kept[]) {
  const ActivePair *pairs = task->pairs->active.items;
  const Bounds *bounds = task->input.bounds->items;
  bool always = !task->recycles;
  int count = 0;
  for (int k = first; k < end; k++) {
    int i = task->chosen ? task->chosen->items[k] : k;
    const Bounds *a = &bounds[pairs[i].a], *b = &bounds[pairs[i].b];
    if (i + 2 * PREFETCH_DISTANCE < task->pairs->active.count) {
      prefetch(&bounds[pairs[i + 2 * PREFETCH_DISTANCE].a], 1);
      prefetch(&bounds[pairs[i + 2 * PREFETCH_DISTANCE].b], 1);
    }
    if (!(always | pairs[i].stale | a->needs_narrow_phase | b->needs_narrow_phase)) continue;
    kept[count] = i;
    bool is_near = boxes_overlap(&a->swept, &b->swept),
         separated = !boxes_overlap(&a->fat, &b->fat);
    count += is_near | separated | pairs[i].stale | (pairs[i].first_contact != NONE);
  }
  return count;
}

static void update_range(void *argument, int first, int end, int worker_index) {
  enum { CHUNK = 512 }; // pairs that are culled at a time, which bounds an array on the stack
  const ManifoldTask *task = argument;
  ManifoldWorker *worker = &task->updates->workers.items[worker_index];
  // Every task has at least GRAIN pairs, so no two tasks get the same range.
  UpdateRange *range = &task->updates->ranges.items[first / GRAIN];
  int first_update = worker->updates.count;
  for (; first < end; first += CHUNK) {
    int kept[CHUNK] = {0};
    int count = cull_pairs(task, first, end - first < CHUNK ? end : first + CHUNK, kept);
    for (int i = 0; i < count; i++) {
      if (i + PREFETCH_DISTANCE < count)
        prefetch_pair(task->input.bodies, task->pairs, task->input.contacts,
                      &task->pairs->active.items[kept[i + PREFETCH_DISTANCE]]);
      update_pair(task, kept[i], worker);
    }
  }
  *range = (UpdateRange){worker_index, first_update, worker->updates.count};
}

void update_manifolds(const StepContext *context, const BodySet *bodies, const BoundsSet *bounds,
                      const IntArray *chosen, PluginSet *plugins, PairSet *pairs,
                      ConstraintGraph *graph, ContactUpdates *updates) {
  int count = chosen ? chosen->count : pairs->active.count;
  updates->ranges.count = 0;
  if (!check_alloc(context, EXTEND_ZEROED(updates->workers, pool_workers(context->pool)) &&
                                RESERVE(graph->contacts, 1) &&
                                EXTEND_ZEROED(updates->ranges, count / GRAIN + 1)))
    return;
  for (int i = 0; i < updates->workers.count; i++) {
    ManifoldWorker *worker = &updates->workers.items[i];
    worker->contacts.count = worker->updates.count = 0;
    worker->out_of_memory = false;
  }

  // Only the soft step keeps separations up to date, so only it can use a manifold again.
  ManifoldTask task = {
      {context, bodies, bounds, &graph->contacts, plugins}, chosen, pairs, graph, updates,
      .recycles = context->settings.solver == TP_SOFT_STEP};
  // A plugin is promised that it runs only on the stepping thread.
  bool uses_plugin = context->settings.narrowphase == TP_PLUGIN_NARROWPHASE;
  pool_for(uses_plugin ? NULL : context->pool, count, GRAIN, update_range, &task);
  for (int i = 0; i < updates->workers.count; i++)
    check_alloc(context, !updates->workers.items[i].out_of_memory);
}
