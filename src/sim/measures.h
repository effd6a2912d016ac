// Figures that cost something to work out, and so are taken only for whoever is looking.
#ifndef SIM_MEASURES_H
#define SIM_MEASURES_H

#include "sim/live_scene.h"
#include "sim/sample.h"

void watch_closely(const LiveScene *live, uint32_t body_id, uint32_t joint_id, Watched *watched);
Measures take_measures(const LiveScene *live, uint32_t body_id, uint32_t joint_id);

// What Figures.meters measure: the first FIGURE_METERS expectations of a scene.
typedef struct Metering {
  int count;
  Expectation expectations[FIGURE_METERS]; // without their texts
  Subject subjects[FIGURE_METERS];
} Metering;

// `world` has just been built from `scene`.
void set_up_meters(Metering *metering, const Scene *scene, const tp_world *world);
void read_meters(const Metering *metering, const tp_world *world, Meter *meters);

#endif
