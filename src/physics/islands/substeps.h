// The choice of how finely the soft step divides a step for an island.
#ifndef ISLANDS_SUBSTEPS_H
#define ISLANDS_SUBSTEPS_H

#include "physics/islands/islands.h"

enum { MIN_SUBSTEPS = 4 }; // With fewer, an impact would not get through a few bodies in one step.

// The public interface promises no more than this, although an island of tiny bodies may take more.
static inline int reported_substeps(int substeps) {
  return substeps < TP_MAX_SUBSTEPS ? substeps : TP_MAX_SUBSTEPS;
}

void find_body_stats(const StepContext *context, const Body *body, vec3s up,
                     IslandBodyStats *stats);
void choose_substeps(const StepContext *context, Island *island);

#endif
