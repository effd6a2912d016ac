// These measurements take time to compute, so they are made only when a panel needs them.
#ifndef SIM_MEASURES_H
#define SIM_MEASURES_H

#include "sim/live_scene.h"
#include "sim/sample.h"

void watch_closely(const LiveScene *live, uint32_t body_id, uint32_t joint_id, Watched *watched);
Measures take_measures(const LiveScene *live, uint32_t body_id, uint32_t joint_id);

// The first MAX_TRACKED_EXPECTATIONS expectations of a scene are measured while it runs, and
// SimInfo holds the results.
typedef struct Metering {
  int count;
  Expectation expectations[FIGURE_METERS]; // Their texts are not copied.
  Subject subjects[FIGURE_METERS];
} Metering;

// `world` must just have been built from `scene`.
void set_up_meters(Metering *metering, const Scene *scene, const tp_world *world);
void read_meters(const Metering *metering, const tp_world *world, Meter *meters);

#endif
