// The choice of how many sub-steps the soft step gives an island.
#ifndef ISLANDS_SUBSTEPS_H
#define ISLANDS_SUBSTEPS_H

#include "physics/islands/islands.h"

#define CONTACT_FREQUENCY 0.125f // cycles a sub-step: a contact's spring, which sets its overlap
#define MIN_SUBSTEPS 4           // with fewer, contacts are too soft to hold an ordinary stack
#define MAX_DIRECT_ROWS 128      // the cost of a direct solve grows as the cube of its rows

IslandBodyStats island_body_stats(const StepContext *context, const Body *body, vec3s up);
void choose_substeps(const StepContext *context, Island *island);

#endif
