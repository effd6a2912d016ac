// Rays against convex solids, by clipping.
//
// A line is inside a convex region over one interval. A solid that is the intersection of regions
// (a box is three slabs, a cylinder a slab and an infinite cylinder) is therefore entered at the
// latest entry and left at the earliest exit:
//
//   slab x    ------[==========]---------
//   slab y    ----------[==========]-----
//   box       ----------[======]---------
//
// Cyrus and Beck, "Generalized two- and three-dimensional clipping", 1978.
#include "physics/shapes/ray.h"

#include "physics/shapes/shape.h"

bool normalize_ray(tp_ray *ray) {
  if (!is_finite(ray->origin) || !is_finite(ray->direction) || !(ray->length >= 0)) return false;
  // Dividing first keeps the squared length from overflowing or underflowing.
  float largest = glms_vec3_max(absolute(ray->direction));
  if (largest == 0) return false;
  ray->direction = direction_or(glms_vec3_divs(ray->direction, largest), ZERO);
  return true;
}

static void clip(RaySpan *span, float enter, float leave, vec3s normal) {
  if (enter > span->enter) {
    span->enter = enter;
    span->normal = normal;
  }
  if (leave < span->leave) span->leave = leave;
}

static void clip_away(RaySpan *span) { clip(span, INFINITY, -INFINITY, ZERO); }

void clip_to_half_space(RaySpan *span, tp_ray ray, vec3s normal, float offset) {
  float height = dot(normal, ray.origin) - offset, rate = dot(normal, ray.direction);
  if (rate < 0)
    clip(span, -height / rate, INFINITY, normal);
  else if (rate > 0)
    clip(span, -INFINITY, -height / rate, normal);
  else if (height > 0)
    clip_away(span);
}

void clip_to_slab(RaySpan *span, tp_ray ray, vec3s axis, float half_width) {
  clip_to_half_space(span, ray, axis, half_width);
  clip_to_half_space(span, ray, sub(ZERO, axis), half_width);
}

// Solves for the t at which the ray is `radius` from the origin. Starting from the line's nearest
// point avoids the cancellation that the usual quadratic formula suffers when the ray starts far
// away.
static void clip_to_radius(RaySpan *span, vec3s origin, vec3s direction, float radius) {
  float speed_squared = length_squared(direction);
  bool parallel = speed_squared < FLT_EPSILON * FLT_EPSILON;
  float middle = parallel ? 0 : -dot(origin, direction) / speed_squared;
  vec3s nearest = add_scaled(origin, direction, middle);
  float room = radius * radius - length_squared(nearest);
  if (!(room >= 0)) {
    clip_away(span);
  } else if (!parallel) {
    float half = sqrtf(room / speed_squared);
    vec3s normal = direction_or(add_scaled(nearest, direction, -half), negate(direction));
    clip(span, middle - half, middle + half, normal);
  }
}

void clip_to_sphere(RaySpan *span, tp_ray ray, vec3s center, float radius) {
  clip_to_radius(span, sub(ray.origin, center), ray.direction, radius);
}

// Seen along its axis, an infinite cylinder is a circle.
void clip_to_cylinder(RaySpan *span, tp_ray ray, float radius) {
  clip_to_radius(span, vec(ray.origin.x, 0, ray.origin.z), vec(ray.direction.x, 0, ray.direction.z),
                 radius);
}

bool span_hit(RaySpan span, tp_ray ray, tp_hit *hit) {
  if (span.enter > span.leave || span.leave <= 0 || span.enter > ray.length || isinf(span.enter))
    return false;
  hit->distance = fmaxf(span.enter, 0); // rounding can put an origin just outside behind the entry
  hit->normal = span.normal;
  return true;
}
