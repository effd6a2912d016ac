// The arrows of a free-body diagram, with the names and colours that a textbook would give them.
// They are still vectors in the world; free_body.c puts them on the screen.
#ifndef RENDER_FORCE_ARROWS_H
#define RENDER_FORCE_ARROWS_H

#include "sim/debug_data.h"

// m/s^2: a constraint that gives less than this carries only rounding error, and counts as
// unloaded.
#define ROUNDING_ACCELERATION 1e-8f

typedef struct NamedArrow {
  char name[56];
  const char *unit;
  uint32_t color;
  vec3s vector;
  vec3s arm; // from the centre of mass to where it acts
  // A component is drawn dashed, and this is the vector that it is a part of.
  bool is_component;
  vec3s whole;
} NamedArrow;

typedef enum ComponentAxes {
  NO_COMPONENTS,
  SLOPE_COMPONENTS, // along and across the surface or rope that pushes or pulls hardest
  WORLD_COMPONENTS
} ComponentAxes;

// Returns an stb_ds array: the forces that are large enough to be seen, and then their components.
NamedArrow *name_forces(const Snapshot *snapshot, const tp_free_body *body, ComponentAxes axes);
float largest_force(const tp_free_body *body); // N
vec3s net_force(const tp_free_body *body);

#endif
