// Sweeps: moving a shape through a world in a straight line until it first touches something.
//
// This is also called a shape cast. The tree is searched as for a ray, but with the shape's
// bounding box in place of a point, and the narrow phase then finds when the exact shapes meet.
#include "physics/query/query.h"

#define QUERY_MARGIN 0.001f // m: a sweep may stop this short of a body, so its box is this larger

typedef struct SweepSearch {
  const tp_world *world;
  const tp_filter *filter;
  Collider moving;
  vec3s travel;
  float resting_depth; // m: as for sweep_collider()
  BoxCast cast;
  ResultHeap hits;
} SweepSearch;

static bool try_body(void *context, int index) {
  SweepSearch *search = context;
  const Body *body = accepted_body(search->world, search->filter, index);
  tp_hit hit;
  if (body &&
      sweep_collider(search->moving, search->travel, (Collider){&body->def.shape, body->pose},
                     search->resting_depth, &hit)) {
    hit.body = body_handle(&search->world->bodies, index);
    result_heap_add(&search->hits, &hit);
    search->cast.limit = fminf(search->cast.limit, hit.distance);
  }
  return true;
}

static bool measure_resting_depth(void *context, int index) {
  SweepSearch *search = context;
  const Body *body = accepted_body(search->world, search->filter, index);
  if (body)
    search->resting_depth =
        glm_max(search->resting_depth,
                resting_depth(search->moving, (Collider){&body->def.shape, body->pose}));
  return true;
}

static bool find_first_hit(SweepSearch search, tp_hit *hit) {
  search.hits = hit_heap(hit, 1);
  broadphase_cast(search.world->broad, &search.cast, try_body, &search);
  return result_heap_finish(&search.hits) > 0;
}

bool tp_sweep_shape(const tp_world *world, const tp_shape *shape, tp_pose pose, tp_vec3 travel,
                    const tp_filter *filter, tp_hit *hit) {
  tp_status status = isfinite(length_squared(travel)) ? prepare_shape(shape, &pose) : TP_NOT_FINITE;
  if (!begin_query(world, filter, status)) return false;
  tp_aabb box = aabb_grown(tp_shape_bounds(shape, pose), QUERY_MARGIN);
  BoxCast cast = {scale(add(box.lower, box.upper), 0.5f), direction_or(travel, ZERO),
                  scale(sub(box.upper, box.lower), 0.5f), length(travel)};
  SweepSearch search = {world, filter, {shape, pose}, travel, NOT_RESTING, .cast = cast};
  tp_hit first;
  bool found = find_first_hit(search, &first);
  // A floor may be made of many bodies, so the depth is measured against all of them at once.
  if (found && first.distance == 0 && cast.limit > 0) {
    broadphase_query(world->broad, box, measure_resting_depth, &search);
    found = find_first_hit(search, &first);
  }
  if (found && hit) *hit = first;
  return found;
}

bool tp_sweep_sphere(const tp_world *world, tp_vec3 center, float radius, tp_vec3 travel,
                     const tp_filter *filter, tp_hit *hit) {
  tp_shape sphere = tp_sphere(radius);
  return tp_sweep_shape(world, &sphere, (tp_pose){center, NO_ROTATION}, travel, filter, hit);
}
