// Rays against convex solids, by clipping.
#ifndef SHAPES_RAY_H
#define SHAPES_RAY_H

#include "physics/base/vector.h"

// The interval of a ray's line that is inside every region so far. It is empty if enter > leave.
typedef struct RaySpan {
  float enter, leave; // m along the ray
  vec3s normal;       // of the surface at `enter`
} RaySpan;

#define WHOLE_LINE ((RaySpan){-INFINITY, INFINITY, ZERO})

static inline vec3s ray_point(tp_ray ray, float distance) {
  return add_scaled(ray.origin, ray.direction, distance);
}

// Normalises the ray's direction. Returns false if that is zero, or if a value is invalid.
bool normalize_ray(tp_ray *ray);

void clip_to_half_space(RaySpan *span, tp_ray ray, vec3s normal,
                        float offset);                                      // normal . p <= offset
void clip_to_slab(RaySpan *span, tp_ray ray, vec3s axis, float half_width); // about the origin
void clip_to_sphere(RaySpan *span, tp_ray ray, vec3s center, float radius);
void clip_to_cylinder(RaySpan *span, tp_ray ray, float radius); // infinite, about the y axis

// If a ray that starts outside reaches the span, sets the hit's distance and normal.
bool span_hit(RaySpan span, tp_ray ray, tp_hit *hit);

#endif
