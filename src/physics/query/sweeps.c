// Sweeps: moving a shape through a world in a straight line until it first touches something.
//
// This is also called a shape cast. The tree is searched as for a ray, but with the shape's
// bounding box in place of a point, and the narrow phase then finds when the exact shapes meet.
#include "physics/query/query.h"

#define QUERY_MARGIN 0.001f // m: a sweep may stop this short of a body, so its box is this larger

typedef struct SweepSearch {
  const tp_world *world;
  const tp_filter *filter;
  const tp_shape *shape;
  tp_pose pose;
  vec3s travel;
  BoxCast cast;
  ResultHeap hits;
} SweepSearch;

static bool try_body(void *context, int index) {
  SweepSearch *search = context;
  const Body *body = accepted_body(search->world, search->filter, index);
  tp_hit hit;
  if (body && tp_shape_sweep(search->shape, search->pose, search->travel, &body->def.shape,
                             body->pose, &hit)) {
    hit.body = body_handle(&search->world->bodies, index);
    result_heap_add(&search->hits, &hit);
    search->cast.limit = fminf(search->cast.limit, hit.distance);
  }
  return true;
}

bool tp_sweep_shape(const tp_world *world, const tp_shape *shape, tp_pose pose, tp_vec3 travel,
                    const tp_filter *filter, tp_hit *hit) {
  if (!world || !shape_is_usable(shape) || !normalize_pose(&pose) || !is_finite(travel))
    return false;
  tp_aabb box = aabb_grown(tp_shape_bounds(shape, pose), QUERY_MARGIN);
  BoxCast cast = {scale(add(box.lower, box.upper), 0.5f), direction_or(travel, ZERO),
                  scale(sub(box.upper, box.lower), 0.5f), length(travel)};
  SweepSearch search = {world, filter, shape, pose, travel, cast, hit_heap(hit, 1)};
  broadphase_cast(world->broad, &search.cast, try_body, &search);
  return result_heap_finish(&search.hits) > 0;
}

bool tp_sweep_sphere(const tp_world *world, tp_vec3 center, float radius, tp_vec3 travel,
                     const tp_filter *filter, tp_hit *hit) {
  tp_shape sphere = tp_sphere(radius);
  return tp_sweep_shape(world, &sphere, (tp_pose){center, NO_ROTATION}, travel, filter, hit);
}
