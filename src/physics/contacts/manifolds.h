// The manifolds stage, which runs the narrow phase and keeps each pair's contacts up to date.
//
// Workers may rewrite a contact in place. Adding or removing one changes lists that they share, so
// they only record such an update, and one thread then applies the updates in a fixed order.
#ifndef CONTACTS_MANIFOLDS_H
#define CONTACTS_MANIFOLDS_H

#include "physics/ccd/ccd.h"
#include "physics/pairs/events.h"

typedef struct ContactUpdate {
  int active;       // the pair's index in PairSet.active
  int first, count; // its new contacts, in the worker's array. `first` is NONE to remove the pair
} ContactUpdate;

typedef struct ManifoldWorker {
  _Alignas(64) PairManifolds found;
  ARRAY(Contact) contacts;
  ARRAY(ContactUpdate) updates;
  bool out_of_memory;
} ManifoldWorker;

// Where the updates for one run of active pairs are.
typedef struct UpdateRange {
  int worker, first, end;
} UpdateRange;

// This holds nothing from one step to the next, so it is not part of a copy of the world.
typedef struct ContactUpdates {
  ARRAY(ManifoldWorker) workers;
  ARRAY(UpdateRange) ranges; // in the order of the active pairs
} ContactUpdates;

// ---- manifolds.c

// `chosen` lists the active pairs to update, in rising order. If it is NULL, all are updated.
void update_manifolds(const StepContext *context, const BodySet *bodies, const BoundsSet *bounds,
                      const IntArray *chosen, PluginSet *plugins, PairSet *pairs,
                      ConstraintGraph *graph, ContactUpdates *updates);

// ---- updates.c

// Adds and removes contacts and pairs, and wakes each sleeping body that has gained a contact.
void apply_contact_updates(const StepContext *context, const ContactUpdates *updates,
                           BodySet *bodies, BoundsSet *bounds, PairSet *pairs,
                           ConstraintGraph *graph, ContactEvents *events);
void contact_updates_free(ContactUpdates *updates);

static inline void prefetch_pair(const BodySet *bodies, const PairSet *pairs,
                                 const ContactSet *contacts, const ActivePair *active) {
  for (int side = 0; side < 2; side++) {
    const Body *body = &bodies->items[side ? active->b : active->a];
    prefetch(body, offsetof(Body, extent));
    prefetch(&body->def, 1);
  }
  prefetch(&pairs->items[active->pair].cache, 1);
  prefetch(&contacts->items[active->first_contact == NONE ? 0 : active->first_contact],
           sizeof(Contact));
}

#endif
