// Overlap queries find the bodies that touch a point or a region.
#include "physics/query/query.h"

typedef struct OverlapSearch {
  const tp_world *world;
  const tp_filter *filter;
  Collider region; // a point has no shape
  ResultHeap bodies;
} OverlapSearch;

static bool touches(Collider region, const Body *body) {
  if (!region.shape)
    return shape_contains(&body->def.shape, to_local(body->pose, region.pose.position));
  // Positions are taken relative to the body, to keep precision far from the origin.
  region.pose.position = sub(region.pose.position, body->pose.position);
  return shapes_overlap(region, (Collider){&body->def.shape, {ZERO, body->pose.rotation}});
}

static bool try_body(void *context, int index) {
  OverlapSearch *search = context;
  const Body *body = accepted_body(search->world, search->filter, index);
  if (body && touches(search->region, body)) {
    tp_body handle = body_handle(&search->world->bodies, index);
    result_heap_add(&search->bodies, &handle);
  }
  return true;
}

static int find_overlaps(OverlapSearch search, tp_aabb bounds) {
  broadphase_query(search.world->broad, bounds, try_body, &search);
  return result_heap_finish(&search.bodies);
}

int tp_overlap_point(const tp_world *world, tp_vec3 point, const tp_filter *filter, tp_body *bodies,
                     int capacity) {
  if (!begin_query(world, filter, is_finite(point) ? TP_OK : TP_NOT_FINITE)) return 0;
  Collider region = {NULL, {point, NO_ROTATION}};
  return find_overlaps((OverlapSearch){world, filter, region, body_heap(bodies, capacity)},
                       (tp_aabb){point, point});
}

int tp_overlap_shape(const tp_world *world, const tp_shape *shape, tp_pose pose,
                     const tp_filter *filter, tp_body *bodies, int capacity) {
  if (!begin_query(world, filter, prepare_shape(shape, &pose))) return 0;
  Collider region = {shape, pose};
  return find_overlaps((OverlapSearch){world, filter, region, body_heap(bodies, capacity)},
                       tp_shape_bounds(shape, pose));
}

int tp_overlap_sphere(const tp_world *world, tp_vec3 center, float radius, const tp_filter *filter,
                      tp_body *bodies, int capacity) {
  tp_shape sphere = tp_sphere(radius);
  return tp_overlap_shape(world, &sphere, (tp_pose){center, NO_ROTATION}, filter, bodies, capacity);
}

int tp_overlap_box(const tp_world *world, tp_pose pose, tp_vec3 size, const tp_filter *filter,
                   tp_body *bodies, int capacity) {
  tp_shape box = tp_box(size.x, size.y, size.z);
  return tp_overlap_shape(world, &box, pose, filter, bodies, capacity);
}

typedef struct AabbSearch {
  OverlapSearch overlap;
  tp_aabb box;
} AabbSearch;

// Only the part of the box that is near the body can touch it. Clipping away the rest lets a box
// reach to FLT_MAX, as in "everything above the floor", without its other sides losing precision.
static bool try_body_in_aabb(void *context, int index) {
  AabbSearch *search = context;
  tp_aabb fat = search->overlap.world->bounds.items[index].fat;
  if (!aabbs_overlap(fat, search->box)) return true;
  vec3s lower = glms_vec3_maxv(search->box.lower, fat.lower);
  vec3s size = sub(glms_vec3_minv(search->box.upper, fat.upper), lower);
  tp_shape part = tp_box(size.x, size.y, size.z);
  search->overlap.region = (Collider){&part, {add_scaled(lower, size, 0.5f), NO_ROTATION}};
  try_body(&search->overlap, index);
  search->overlap.region.shape = NULL;
  return true;
}

int tp_overlap_aabb(const tp_world *world, tp_aabb box, const tp_filter *filter, tp_body *bodies,
                    int capacity) {
  tp_status status = !is_finite(box.lower) || !is_finite(box.upper) ? TP_NOT_FINITE
                     : aabbs_overlap(box, box)                      ? TP_OK
                                                                    : TP_BAD_LIMITS;
  if (!begin_query(world, filter, status)) return 0;
  AabbSearch search = {{world, filter, .bodies = body_heap(bodies, capacity)}, box};
  broadphase_query(world->broad, box, try_body_in_aabb, &search);
  return result_heap_finish(&search.overlap.bodies);
}
