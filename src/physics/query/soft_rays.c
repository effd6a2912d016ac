// Casting a ray at the surfaces of soft bodies.
//
// Moeller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection", 1997.
#include "physics/world/world.h"

typedef struct SoftCast {
  const SoftBody *soft;
  BoxCast cast; // Its direction is of unit length, and its half size is a cable's radius.
  tp_soft_hit hit;
} SoftCast;

// Each of these returns the distance to the facet and sets the normal, or returns -1.

static float hit_triangle(const BoxCast *cast, vec3s a, vec3s b, vec3s c, vec3s *normal) {
  const float overlap = 1e-5f; // of a weight, so that no ray slips between two triangles
  vec3s u = sub(b, a), v = sub(c, a), from = sub(cast->origin, a), across = cross(u, v);
  float facing = -dot(cast->direction, across);
  if (facing == 0) return -1;
  vec3s turn = cross(from, cast->direction);
  float s = dot(v, turn) / facing, t = -dot(u, turn) / facing;
  *normal = direction_or(scale(across, facing > 0 ? 1 : -1), negate(cast->direction));
  return s >= -overlap && t >= -overlap && s + t <= 1 + overlap ? dot(from, across) / facing : -1;
}

static float hit_segment(const BoxCast *cast, vec3s a, vec3s b, vec3s *normal) {
  tp_shape capsule = tp_capsule(cast->half_size.x, length(sub(b, a)));
  tp_pose pose = {scale(add(a, b), 0.5f),
                  rotation_between(vec(0, 1, 0), direction_or(sub(b, a), vec(0, 1, 0)))};
  tp_hit hit;
  if (!shape_ray(&capsule, pose, (tp_ray){cast->origin, cast->direction, cast->limit}, &hit))
    return -1;
  *normal = hit.normal;
  return hit.distance;
}

static bool visit_facet(void *context, int index) {
  SoftCast *search = context;
  const Facet *facet = &search->soft->facets.items[index];
  const vec3s *points = search->soft->positions.items;
  const int *nodes = facet->nodes;
  if (facet->corners == 1) return true;
  vec3s a = points[nodes[0]], b = points[nodes[1]], normal;
  float distance = facet->corners == 2
                       ? hit_segment(&search->cast, a, b, &normal)
                       : hit_triangle(&search->cast, a, b, points[nodes[2]], &normal);
  if (!(distance >= 0 && distance <= search->cast.limit)) return true;
  vec3s point = add_scaled(search->cast.origin, search->cast.direction, distance);
  int nearest = nodes[0];
  for (int i = 1; i < 3; i++)
    if (length_squared(sub(points[nodes[i]], point)) < length_squared(sub(points[nearest], point)))
      nearest = nodes[i];
  search->cast.limit = distance;
  search->hit = (tp_soft_hit){{0, search->soft->generation}, nearest, point, normal, distance};
  return true;
}

bool tp_cast_soft_ray(const tp_world *world, tp_ray ray, uint32_t mask, float min_radius,
                      tp_soft_hit *hit) {
  vec3s direction = direction_or(ray.direction, ZERO);
  if (!world || !is_usable(ray.origin) || !is_usable(ray.direction) || !(ray.length >= 0) ||
      length_squared(direction) == 0 || !(min_radius <= TP_MAX_LENGTH))
    return false;
  SoftCast search = {.cast = {.origin = ray.origin, .direction = direction, .limit = ray.length}};
  for (int i = 0; i < world->softs.count; i++) {
    const SoftBody *soft = search.soft = &world->softs.items[i];
    if (!soft->generation || !(soft->def.group & mask)) continue;
    float radius = soft->def.type == TP_CABLE ? glm_max(soft->def.radius, min_radius) : 0;
    search.cast.half_size = glms_vec3_fill(radius);
    tree_cast(&soft->tree, &search.cast, visit_facet, &search);
    if (search.hit.soft.generation == soft->generation) search.hit.soft.index = (uint32_t)i;
  }
  if (hit && search.hit.soft.generation) *hit = search.hit;
  return search.hit.soft.generation;
}
