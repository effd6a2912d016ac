// Picking finds the body that a ray hits. It tests the poses on screen, so a click hits what the
// user sees.
#ifndef UI_PICKING_H
#define UI_PICKING_H

#include "render/renderer.h"
#include "sim/view.h"

// Returns the slot of the nearest body that the ray enters, or -1. The ray's direction must be a
// unit vector. If `renderer` is given, the ray passes through walls that are drawn see-through.
int pick_slot(const View *view, const Renderer *renderer, tp_ray ray, tp_hit *hit);

typedef struct SoftHit {
  uint32_t id;
  int node;            // the one nearest to the point
  vec3s point, normal; // The normal faces the ray.
  float distance;      // m along the ray
} SoftHit;

// Finds the nearest soft body on a ray, whose direction must be a unit vector (soft_picking.c).
bool pick_soft(const View *view, const Camera *camera, tp_ray ray, SoftHit *hit);

// Returns whether a shape has no end, as a plane has none.
bool is_unbounded(const tp_shape *shape);

// Returns the radius of a sphere about the body's origin that holds the shape. It is infinite if
// the shape is unbounded.
float bounding_radius(const tp_shape *shape);
// Returns a body's centre of mass in its own frame. It is the origin for a shape without volume.
vec3s local_center_of(const SnapshotBody *body);

// Returns how far the shape extends from its origin in a unit direction.
float extent_along(const tp_shape *shape, versors rotation, vec3s direction);

#endif
