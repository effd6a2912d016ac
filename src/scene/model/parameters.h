// A parameter is a named number that the scene's expressions can use.
#ifndef SCENE_MODEL_PARAMETERS_H
#define SCENE_MODEL_PARAMETERS_H

#include "base/diagnostics.h"
#include "base/hash_map.h"

typedef struct Parameter {
  char *name;
  char *expression; // without its '='; NULL if the value is written as a number
  double value;
  float min, max, step; // of its slider; NaN where they are left out
  char *label, *unit;   // These are only displayed. Either may be NULL.
  // True if something outside `expect` depends on it, directly or through other parameters.
  bool shapes_scene;
} Parameter;

typedef struct Parameters {
  Parameter *items;
  int count;
  HashMap names; // from a name to its index; letter case matters
} Parameters;

Parameter *add_parameter(Parameters *parameters, const char *name); // NULL if the name is taken
Parameter *find_parameter(const Parameters *parameters, const char *name); // or NULL
Parameters copy_parameters(const Parameters *parameters);
void free_parameters(Parameters *parameters);
bool has_slider(const Parameter *parameter);

// Returns advice for free() on a name that is not that of a parameter.
char *suggest_parameter(const Parameters *parameters, const char *name);

// Computes every parameter that has an expression. Returns NULL, or a message for free() about the
// parameter whose index it stores in `*culprit`.
char *compute_parameters(Parameters *parameters, int *culprit);

// Evaluates an expression outside `expect`, as evaluate_expression() does, and sets `shapes_scene`
// for the parameters that it depends on.
char *evaluate_with_parameters(Parameters *parameters, const char *expression, double *value);

#endif
