// Where a step calls a plugin. Each function lends it plain arrays and checks what comes back.
// They return false if the built-in algorithm is to do the work after all.
#ifndef PLUGINS_PLUGINS_H
#define PLUGINS_PLUGINS_H

#include "physics/solver/reference/reference_step.h"

bool plugin_integrates(tp_world *world, PlainSolver *solver); // as begin_motion() and a step
bool plugin_finds_pairs(tp_world *world);                     // into world->new_pairs
// As collide(). Poses may be relative to any common origin.
bool plugin_collides(tp_world *world, BodyPair bodies, Collider a, Collider b, float margin,
                     NarrowScratch *scratch);
bool plugin_solves(tp_world *world, System *system, System *lent); // one pass

// ---- plugin.c

// NULL if there is none, which counts as a fault.
const tp_plugin *find_plugin(tp_world *world, tp_algorithm_kind kind);
// Warns with what the plugin did, and goes back to the built-in algorithm. Returns false.
bool reject_plugin(tp_world *world, tp_algorithm_kind kind, int body, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#endif
