// From a ray to a body. Picking tests the poses on screen, so a click lands on what it seems to.
#ifndef UI_PICKING_H
#define UI_PICKING_H

#include "render/renderer.h"
#include "sim/view.h"

// The slot of the nearest body that the ray enters, or -1. The ray's direction is unit. With a
// `renderer`, it passes through the walls that are drawn see-through.
int pick_slot(const View *view, const Renderer *renderer, tp_ray ray, tp_hit *hit);

// The radius of a sphere about the body's origin that holds the shape; infinite for a plane.
float shape_reach(const tp_shape *shape);
// How far the shape extends from its origin in a unit direction.
float extent_along(const tp_shape *shape, versors rotation, vec3s direction);

#endif
