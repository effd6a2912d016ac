// The second half of the manifolds stage: one thread applies the updates that the workers recorded.
#include "physics/activation/activation.h"
#include "physics/contacts/manifolds.h"
#include "physics/pairs/pairs.h"

// Much of what an update needs is in another worker's cache, so it is fetched early.
static void prefetch_update(const BodySet *bodies, const PairSet *pairs, const ContactSet *contacts,
                            const ManifoldWorker *worker, ContactUpdate update) {
  const ActivePair *active = &pairs->active.items[update.active];
  prefetch_pair(bodies, pairs, contacts, active);
  prefetch(&pairs->items[active->pair], 1);
  prefetch(&bodies->items[active->a].colors, 1);
  prefetch(&bodies->items[active->b].colors, 1);
  if (update.count > 0) prefetch(worker->contacts.items + update.first, sizeof(Contact));
}

// The updates are applied backwards, because the last active pair takes the place of one that
// leaves the list.
void apply_contact_updates(const StepContext *context, const ContactUpdates *updates,
                           BodySet *bodies, BoundsSet *bounds, PairSet *pairs,
                           ConstraintGraph *graph, ContactEvents *events) {
  for (int k = updates->ranges.count - 1; k >= 0; k--) {
    UpdateRange range = updates->ranges.items[k];
    const ManifoldWorker *worker = &updates->workers.items[range.worker];
    for (int i = range.end - 1; i >= range.first; i--) {
      if (i - PREFETCH_DISTANCE >= range.first)
        prefetch_update(bodies, pairs, &graph->contacts, worker,
                        worker->updates.items[i - PREFETCH_DISTANCE]);
      ContactUpdate update = worker->updates.items[i];
      ActivePair active = pairs->active.items[update.active];
      if (update.first == NONE) {
        remove_pair(context, bodies, pairs, graph, events, active.pair);
        continue;
      }
      const Body *a = &bodies->items[active.a], *b = &bodies->items[active.b];
      if (update.count > 0 && !is_awake(a))
        wake_body(context, bodies, bounds, pairs, graph, active.a);
      if (update.count > 0 && !is_awake(b))
        wake_body(context, bodies, bounds, pairs, graph, active.b);
      replace_contacts(context, bodies, pairs, graph, events, active.pair,
                       worker->contacts.items + update.first, update.count);
      if (!is_awake(a) && !is_awake(b)) deactivate_pair(pairs, active.pair);
    }
  }
}

void contact_updates_free(ContactUpdates *updates) {
  for (int i = 0; i < updates->workers.count; i++) {
    ManifoldWorker *worker = &updates->workers.items[i];
    narrow_scratch_free(&worker->found.narrow);
    FREE_ARRAY(worker->found.manifolds);
    FREE_ARRAY(worker->found.offsets);
    FREE_ARRAY(worker->found.struck_parts);
    FREE_ARRAY(worker->contacts);
    FREE_ARRAY(worker->updates);
  }
  FREE_ARRAY(updates->workers);
  FREE_ARRAY(updates->ranges);
}
