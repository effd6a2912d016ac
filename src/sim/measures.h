// Figures that cost something to work out, and so are taken only for whoever is looking.
#ifndef SIM_MEASURES_H
#define SIM_MEASURES_H

#include "sim/live_scene.h"
#include "sim/sample.h"

void watch_closely(const LiveScene *live, uint32_t body_id, uint32_t joint_id, Watched *watched);
Measures take_measures(const LiveScene *live, uint32_t body_id);

#endif
