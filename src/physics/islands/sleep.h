// The rule for when bodies fall asleep.
#ifndef ISLANDS_SLEEP_H
#define ISLANDS_SLEEP_H

#include "physics/bodies/bounds.h"
#include "physics/islands/islands.h"
#include "physics/pairs/pair_set.h"

// Updates the rest time of a body that a step has moved, and returns whether it is ready to sleep.
bool update_rest_time(const StepContext *context, Body *body);
// Puts to sleep every island that does not have `cannot_sleep` set.
void sleep_resting_islands(const StepContext *context, IslandSet *islands, BodySet *bodies,
                           BoundsSet *bounds, PairSet *pairs, ConstraintGraph *graph);

#endif
