// The bodies that a camera sees.
//
// A frustum is the inside of six planes. Anything wholly outside one of them cannot be seen, and
// that is the only test that the tree applies to its boxes. But a body can be partly inside every
// plane and still miss the frustum near a corner:
//
//          \        /  +--+       the box crosses the far plane and the right one,
//     ------\------/---|--|--     but not the frustum
//            \    /    +--+
//
// A body whose origin is not inside is therefore tested against the frustum as a convex hull.
#include "physics/query/query.h"
#include "physics/shapes/hull.h"

enum { FRUSTUM_FACES = 6, FRUSTUM_CORNERS = 8 };

typedef struct FrustumSearch {
  const tp_world *world;
  const tp_filter *filter;
  tp_frustum frustum;
  float slope_x, slope_y; // half the width and height, for each metre of depth
  ResultHeap bodies;
} FrustumSearch;

// The planes are in the camera's frame, in the order -x, +x, -y, +y, far, near.
static void find_planes(const FrustumSearch *search, float near_depth, float far_depth,
                        HalfSpace planes[FRUSTUM_FACES]) {
  planes[0] = (HalfSpace){direction_or(vec(-1, 0, search->slope_x), ZERO), 0};
  planes[1] = (HalfSpace){direction_or(vec(1, 0, search->slope_x), ZERO), 0};
  planes[2] = (HalfSpace){direction_or(vec(0, -1, search->slope_y), ZERO), 0};
  planes[3] = (HalfSpace){direction_or(vec(0, 1, search->slope_y), ZERO), 0};
  planes[4] = (HalfSpace){vec(0, 0, -1), far_depth};
  planes[5] = (HalfSpace){vec(0, 0, 1), -near_depth};
}

static bool holds_point(const FrustumSearch *search, vec3s point) {
  float depth = -point.z;
  return depth >= search->frustum.near_distance && depth <= search->frustum.far_distance &&
         fabsf(point.x) <= depth * search->slope_x && fabsf(point.y) <= depth * search->slope_y;
}

// Tests the slice of the frustum between two depths against a body in the camera's frame.
static bool slice_touches(const FrustumSearch *search, float near_depth, float far_depth,
                          Collider body) {
  vec3s corners[FRUSTUM_CORNERS];
  for (int i = 0; i < FRUSTUM_CORNERS; i++) {
    vec3s edge = vec(i & 1 ? search->slope_x : -search->slope_x,
                     i & 2 ? search->slope_y : -search->slope_y, -1);
    corners[i] = scale(edge, i & 4 ? near_depth : far_depth);
  }
  HalfSpace planes[FRUSTUM_FACES];
  find_planes(search, near_depth, far_depth, planes);
  Hexahedron storage;
  tp_shape slice = make_hexahedron(&storage, corners, planes);
  return shapes_overlap((Collider){&slice, IDENTITY_POSE}, body);
}

static bool is_seen(const FrustumSearch *search, const Body *body) {
  const tp_shape *shape = &body->def.shape;
  tp_pose pose = pose_to_local(search->frustum.pose, body->pose);
  if (shape_contains(shape, ZERO) && holds_point(search, pose.position)) return true;
  // Only the depths that the body spans matter, and a distant far plane would lose precision.
  tp_aabb bounds = aabb_grown(tp_shape_bounds(shape, pose), TP_MIN_LENGTH);
  float near_depth = fmaxf(search->frustum.near_distance, -bounds.upper.z);
  float far_depth = fminf(search->frustum.far_distance, -bounds.lower.z);
  return near_depth <= far_depth &&
         slice_touches(search, near_depth, far_depth, (Collider){shape, pose});
}

static bool try_body(void *context, int index) {
  FrustumSearch *search = context;
  const Body *body = accepted_body(search->world, search->filter, index);
  if (body && is_seen(search, body)) {
    tp_body handle = body_handle(&search->world->bodies, index);
    result_heap_add(&search->bodies, &handle);
  }
  return true;
}

static bool is_valid(tp_frustum frustum) {
  return frustum.field_of_view > 0 && frustum.field_of_view < GLM_PIf && frustum.aspect > 0 &&
         isfinite(frustum.aspect) && frustum.near_distance >= 0 &&
         frustum.far_distance >= frustum.near_distance && isfinite(frustum.far_distance);
}

int tp_overlap_frustum(const tp_world *world, tp_frustum frustum, const tp_filter *filter,
                       tp_body *bodies, int capacity) {
  if (!begin_query(world, filter, is_valid(frustum) ? prepare_pose(&frustum.pose) : TP_BAD_CHOICE))
    return 0;
  float slope = portable_tanf(frustum.field_of_view / 2);
  FrustumSearch search = {
      world, filter, frustum, slope * frustum.aspect, slope, body_heap(bodies, capacity)};
  HalfSpace planes[FRUSTUM_FACES];
  find_planes(&search, frustum.near_distance, frustum.far_distance, planes);
  for (int i = 0; i < FRUSTUM_FACES; i++) {
    planes[i].normal = rotate(frustum.pose.rotation, planes[i].normal);
    planes[i].offset += dot(planes[i].normal, frustum.pose.position);
  }
  broadphase_cull(world->broad, planes, FRUSTUM_FACES, try_body, &search);
  return result_heap_finish(&search.bodies);
}
