// The pairs stage, and the operations that change a pair.
#ifndef PAIRS_PAIRS_H
#define PAIRS_PAIRS_H

#include "physics/bodies/bounds.h"
#include "physics/pairs/events.h"
#include "physics/plugins/plugins.h"

// ---- find_pairs.c

// Adds a pair for every two bodies whose fat boxes have begun to overlap, if they may collide.
void find_pairs(const StepContext *context, const JointSet *joints, PluginSet *plugins,
                BroadPhase *broad, BodySet *bodies, BoundsSet *bounds, PairSet *pairs);
// Makes the next search report a body's pairs again, so that the filter can change its answer.
void refilter_pairs(const StepContext *context, BroadPhase *broad, BoundsSet *bounds,
                    PairSet *pairs, int body);

// ---- plugin_search.c

// Fills pairs->found by calling the plugin. Returns false if the built-in search must do it.
bool plugin_finds_pairs(const StepContext *context, const BodySet *bodies, const JointSet *joints,
                        PluginSet *plugins, BroadPhase *broad, BoundsSet *bounds, PairSet *pairs);

// ---- pairs.c

void add_pair(const StepContext *context, BodySet *bodies, PairSet *pairs, int a, int b);
void remove_pair(const StepContext *context, BodySet *bodies, PairSet *pairs,
                 ConstraintGraph *graph, ContactEvents *events, int index);
// Puts a pair on the active list, if it is not there, and marks it as stale.
void activate_pair(const StepContext *context, PairSet *pairs, int index);
void deactivate_pair(PairSet *pairs, int index);
// Gives a pair copies of `count` contacts in place of those that it has.
void replace_contacts(const StepContext *context, BodySet *bodies, PairSet *pairs,
                      ConstraintGraph *graph, ContactEvents *events, int index,
                      const Contact *contacts, int count);

#endif
