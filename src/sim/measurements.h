// These measurements take time to compute, so they are made only when a panel needs them.
#ifndef SIM_MEASUREMENTS_H
#define SIM_MEASUREMENTS_H

#include "sim/sample.h"
#include "sim/scene_instance.h"

void measure_watched(const SceneInstance *instance, uint32_t body_id, uint32_t joint_id,
                     Watched *watched);
QuantityValues measure_quantities(const SceneInstance *instance, uint32_t body_id,
                                  uint32_t joint_id);

// The first MAX_TRACKED_EXPECTATIONS expectations of a scene are measured while it runs, and
// SimInfo holds the results.
typedef struct TrackedExpectations {
  int count;
  Expectation expectations[MAX_TRACKED_EXPECTATIONS]; // Their texts are not copied.
  Subject subjects[MAX_TRACKED_EXPECTATIONS];
} TrackedExpectations;

// `world` must just have been built from `scene`.
void track_expectations(TrackedExpectations *tracked, const Scene *scene, const tp_world *world);
void measure_expectations(const TrackedExpectations *tracked, const tp_world *world,
                          SampleAccumulator *accumulators);

#endif
