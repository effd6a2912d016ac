// The numbers of an expectation may be expressions, which name parameters and keys. They are
// computed from the scene as it is when a run starts, so they follow every edit.
#ifndef SCENE_MEASURE_FORMULAS_H
#define SCENE_MEASURE_FORMULAS_H

#include "scene/keys/lookup.h"
#include "scene/measure/expectation.h"

// Computes the expectation's numbers. Returns NULL, or a message for free() that says which one has
// no value, and why. Outside the formula's range, nothing but `valid_if` needs a value.
char *compute_expectation(const SceneIndex *index, Expectation *expectation);

// Computes the numbers, and finds the subject in a world that has just been built from the scene.
// It returns what compute_expectation() does. If that is a message, or if the scene lacks a name,
// the subject is marked as missing.
char *start_measuring(const SceneIndex *index, const tp_world *world, Expectation *expectation,
                      Subject *subject);

// Makes the expressions, impacts and locked keys follow a body or joint that has a new name.
void rename_in_formulas(Scene *scene, const char *from, const char *to);

#endif
