// When, within the latest step, a body entered and left a sensor.
#ifndef WORLD_SENSOR_PATHS_H
#define WORLD_SENSOR_PATHS_H

#include "physics/bodies/body.h"

// A path has at most two legs, and a body may enter and leave on each. An edit before the step may
// add one more crossing.
enum { MAX_CROSSINGS = 5 };

// Entries and exits alternate, and the first is an exit if the body was inside.
typedef struct Crossings {
  int count;
  float fractions[MAX_CROSSINGS]; // of the step, in order
} Crossings;

// m: how far any point of the body has been, in the latest step, from where it is now.
float reach_of_path(const Body *body);

// `edited` says that `was_inside` may no longer have been true when the step began.
Crossings find_crossings(const Body *sensor, const Body *body, float dt, bool was_inside,
                         bool edited);

#endif
