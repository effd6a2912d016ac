// Rays through a world.
//
// The tree reports bodies roughly from near to far. When only the closest hit is wanted, each hit
// shortens the ray, so that the branches beyond it are skipped.
#include "physics/query/query.h"
#include "physics/shapes/ray.h"

typedef struct RaySearch {
  const tp_world *world;
  const tp_filter *filter;
  tp_ray ray;
  BoxCast cast;
  ResultHeap hits;
  bool closest_only;
} RaySearch;

static bool try_body(void *context, int index) {
  RaySearch *search = context;
  const Body *body = accepted_body(search->world, search->filter, index);
  tp_hit hit;
  if (body && shape_ray(&body->def.shape, body->pose, search->ray, &hit)) {
    hit.body = body_handle(&search->world->bodies, index);
    result_heap_add(&search->hits, &hit);
    if (search->closest_only) search->cast.limit = search->ray.length = hit.distance;
  }
  return true;
}

static tp_status prepare_ray(tp_ray *ray) {
  if (!is_finite(ray->origin) || !is_finite(ray->direction) || isnan(ray->length))
    return TP_NOT_FINITE;
  return normalize_ray(ray) ? TP_OK : ray->length < 0 ? TP_BAD_LENGTH : TP_ZERO_AXIS;
}

static int cast_ray(const tp_world *world, tp_ray ray, const tp_filter *filter, ResultHeap hits,
                    bool closest_only) {
  if (!begin_query(world, filter, prepare_ray(&ray))) return 0;
  BoxCast cast = {ray.origin, ray.direction, ZERO, ray.length};
  RaySearch search = {world, filter, ray, cast, hits, closest_only};
  broadphase_cast(world->broad, &search.cast, try_body, &search);
  return result_heap_finish(&search.hits);
}

bool tp_cast_ray(const tp_world *world, tp_ray ray, const tp_filter *filter, tp_hit *hit) {
  return cast_ray(world, ray, filter, hit_heap(hit, 1), true) > 0;
}

int tp_cast_ray_all(const tp_world *world, tp_ray ray, const tp_filter *filter, tp_hit *hits,
                    int capacity) {
  return cast_ray(world, ray, filter, hit_heap(hits, capacity), false);
}
