// A validator sits between a world and one stage of a plugin. It gives the plugin and the built-in
// stage the same inputs, compares their outputs, and passes the plugin's output to the world.
#ifndef APP_VALIDATOR_H
#define APP_VALIDATOR_H

#include "physics/topple_plugin.h"
#include "scene/scene.h"

typedef struct Validator {
  const tp_plugin *plugin;
  const Scene *scene; // It supplies the bodies' names, and the integrator to compare with.
  long compared;      // bodies, pairs or rows compared so far
  char *difference;   // It describes the first difference, or is NULL. The caller frees it.
} Validator;

// Returns a plugin that validates only that kind of stage. The validator must outlive it.
tp_plugin validating_plugin(Validator *validator, tp_algorithm_kind kind);

#endif
