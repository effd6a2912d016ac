// Picks a soft body where it is on screen, from either side.
//
// A ray meets the triangle a, b, c where origin + t direction = a + u (b - a) + v (c - a). Cramer's
// rule gives t, u and v (Moller and Trumbore, "Fast, minimum storage ray/triangle intersection",
// 1997). It meets a cable where it passes a segment within the cable's radius.
#include "base/lists.h"
#include "ui/picking.h"
#include "ui/space.h"

// A cable counts as at least this many pixels in radius, so that a thread can be picked. A pinned
// node that is this near the point is picked in place of a nearer one, so that it is easy to free.
#define PICK_RADIUS 5.0f

static void try_triangle(const vec3s *positions, const int *corners, tp_ray *ray, SoftHit *hit) {
  vec3s a = positions[corners[0]], from_a = glms_vec3_sub(ray->origin, a);
  vec3s ab = glms_vec3_sub(positions[corners[1]], a), ac = glms_vec3_sub(positions[corners[2]], a);
  vec3s normal = glms_vec3_cross(ab, ac), sweep = glms_vec3_cross(from_a, ray->direction);
  float determinant = -glms_vec3_dot(ray->direction, normal);
  float t = glms_vec3_dot(from_a, normal) / determinant;
  float u = glms_vec3_dot(ac, sweep) / determinant, v = -glms_vec3_dot(ab, sweep) / determinant;
  if (!(u >= 0 && v >= 0 && u + v <= 1 && t > 0 && t < ray->length)) return;
  ray->length = t;
  hit->normal = glms_vec3_divs(normal, copysignf(glms_vec3_norm(normal), determinant));
  hit->node = corners[1 - u - v >= fmaxf(u, v) ? 0 : u >= v ? 1 : 2];
}

static vec3s across_ray(vec3s vector, tp_ray ray) {
  return moved_along(vector, ray.direction, -glms_vec3_dot(vector, ray.direction));
}

// Seen along the ray, the ray is a point, and the nearest point of the segment is a projection.
static void try_segment(const ShownSoft *soft, const int *ends, const Camera *camera, tp_ray *ray,
                        SoftHit *hit) {
  vec3s a = soft->positions[ends[0]], b = soft->positions[ends[1]];
  vec3s start = across_ray(glms_vec3_sub(a, ray->origin), *ray);
  vec3s span = across_ray(glms_vec3_sub(b, a), *ray);
  float fraction = fminf(fmaxf(-glms_vec3_dot(start, span) / glms_vec3_norm2(span), 0), 1);
  vec3s nearest = glms_vec3_lerp(a, b, fraction);
  float miss = glms_vec3_norm(moved_along(start, span, fraction));
  float radius =
      fmaxf(soft->body.surface->radius, PICK_RADIUS * camera_pixel_size(camera, nearest));
  if (miss > radius) return;
  float t = glms_vec3_dot(glms_vec3_sub(nearest, ray->origin), ray->direction) -
            sqrtf(radius * radius - miss * miss);
  if (!(t > 0 && t < ray->length)) return;
  ray->length = t;
  hit->normal = glms_vec3_normalize(glms_vec3_sub(ray_point(*ray, t), nearest));
  hit->node = ends[fraction > 0.5f];
}

static void prefer_pinned_node(const ShownSoft *soft, const Camera *camera, SoftHit *hit) {
  const int *pinned = soft->body.nodes->pinned;
  float least = 2 * PICK_RADIUS * camera_pixel_size(camera, hit->point);
  for (int i = 0; i < arrlen(pinned); i++) {
    float distance = glms_vec3_distance(soft->positions[pinned[i]], hit->point);
    if (distance >= least) continue;
    least = distance;
    hit->node = pinned[i];
  }
}

bool pick_soft(const View *view, const Camera *camera, tp_ray ray, SoftHit *hit) {
  const ShownSoft *nearest = NULL;
  for (int i = 0; i < arrlen(view->soft); i++) {
    const ShownSoft *soft = &view->soft[i];
    const SoftSurface *surface = soft->body.surface;
    vec3s middle = box_middle(soft->bounds);
    float reach = glms_vec3_distance(middle, soft->bounds.upper) + surface->radius +
                  2 * PICK_RADIUS * camera_pixel_size(camera, middle);
    if (glms_vec3_norm(across_ray(glms_vec3_sub(middle, ray.origin), ray)) > reach) continue;
    float before = ray.length;
    for (int k = 0; k < arrlen(surface->triangles); k += 3)
      try_triangle(soft->positions, &surface->triangles[k], &ray, hit);
    for (int k = 0; k < arrlen(surface->segments); k += 2)
      try_segment(soft, &surface->segments[k], camera, &ray, hit);
    if (ray.length < before) nearest = soft;
  }
  if (!nearest) return false;
  hit->id = nearest->body.description->id;
  hit->distance = ray.length;
  hit->point = ray_point(ray, ray.length);
  prefer_pinned_node(nearest, camera, hit);
  return true;
}
