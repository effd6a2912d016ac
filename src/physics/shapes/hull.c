// The convex hull: the intersection of the half spaces under its faces.
//
// Its support point is always a vertex. Trying them all, four at a time and without a branch, is
// quicker for the hulls that games use than walking from neighbour to neighbour.
#include "physics/shapes/hull.h"

#include "physics/shapes/hull_search.h"
#include "physics/shapes/kind.h"

// Returns the index of the vector with the greatest dot product. A tie goes to the lowest index.
static int furthest_along(const VectorQuad *quads, int count, vec3s direction) {
  Int4 index = {0, 1, 2, 3}, best_index = index;
  Float4 best = quad_dot(quads, direction);
  for (int i = 1; i < quad_count(count); i++) {
    Float4 projection = quad_dot(&quads[i], direction);
    index += 4;
    best_index = simd_select_int(projection > best, index, best_index);
    best = simd_max(projection, best);
  }
  Int4 is_best = best == simd_reduce_max(best);
  Float4 indices = __builtin_convertvector(best_index & is_best, Float4);
  Float4 losers = (Float4)(~is_best & (Int4)simd_splat((float)(count - 1)));
  return (int)simd_reduce_min(indices + losers);
}

int hull_support_vertex(const Hull *hull, vec3s direction) {
  return furthest_along(hull->vertex_quads, hull->vertex_count, direction);
}

int hull_support_face(const Hull *hull, vec3s direction) {
  return furthest_along(hull->normal_quads, hull->face_count, direction);
}

static vec3s hull_support(const tp_shape *shape, vec3s direction) {
  const Hull *hull = &shape->geometry->hull;
  return hull->vertices[hull_support_vertex(hull, direction)];
}

tp_aabb hull_bounds(const Hull *hull, tp_pose pose) {
  mat3s world_axes = rotation_axes(conjugate(pose.rotation)); // in the hull's frame
  tp_aabb box = {pose.position, pose.position};
  for (int axis = 0; axis < 3; axis++) {
    Float4 lower = simd_splat(INFINITY), upper = -lower;
    for (int i = 0; i < quad_count(hull->vertex_count); i++) {
      Float4 projection = quad_dot(&hull->vertex_quads[i], world_axes.col[axis]);
      lower = simd_min(lower, projection);
      upper = simd_max(upper, projection);
    }
    box.lower.raw[axis] += simd_reduce_min(lower);
    box.upper.raw[axis] += simd_reduce_max(upper);
  }
  return box;
}

static tp_aabb hull_shape_bounds(const tp_shape *shape, tp_pose pose) {
  return hull_bounds(&shape->geometry->hull, pose);
}

float hull_max_extent(const Hull *hull, vec3s center) {
  float squared = 0;
  for (int i = 0; i < hull->vertex_count; i++)
    squared = glm_max(squared, length_squared(sub(hull->vertices[i], center)));
  return sqrtf(squared);
}

static ShapeExtent hull_extent(const tp_shape *shape, vec3s center) {
  const Geometry *geometry = shape->geometry;
  bool known = glms_vec3_eqv(center, geometry->unit_mass.center);
  return (ShapeExtent){geometry->min_extent,
                       known ? geometry->max_extent : hull_max_extent(&geometry->hull, center)};
}

static bool hull_contains(const tp_shape *shape, vec3s point) {
  const Hull *hull = &shape->geometry->hull;
  for (int i = 0; i < hull->face_count; i++)
    if (dot(hull->faces[i].normal, point) > hull->faces[i].offset) return false;
  return true;
}

static bool hull_ray(const tp_shape *shape, tp_ray ray, tp_hit *hit) {
  const Hull *hull = &shape->geometry->hull;
  RaySpan span = WHOLE_LINE;
  for (int i = 0; i < hull->face_count && span.enter <= span.leave; i++)
    clip_to_half_space(&span, ray, hull->faces[i].normal, hull->faces[i].offset);
  return span_hit(span, ray, hit);
}

tp_status stretched_hull(const vec3s *points, int count, mat3s stretch, tp_shape *shape) {
  vec3s *stretched = stretched_points(points, count, stretch);
  tp_status status = stretched ? tp_hull(stretched, count, shape) : TP_OUT_OF_MEMORY;
  free(stretched);
  return status;
}

static tp_status scale_hull(const tp_shape *shape, vec3s factors, tp_shape *scaled) {
  const Hull *hull = &shape->geometry->hull;
  return stretched_hull(hull->vertices, hull->vertex_count, diagonal_matrix(factors), scaled);
}

// The cosine of 1/31 of a turn. With that turn between its sides, a polygon fits in FACE_CORNERS.
#define FACE_CORNER_COSINE 0.979f
// The score, in units of cosine, that a face loses if its plane misses the support vertex by the
// hull's whole radius. It is large so that a face through that vertex nearly always wins.
#define OFF_FACE_PENALTY 100.0f

// A face with more than FACE_CORNERS corners is simplified: it keeps a corner each time that its
// boundary has turned far enough.
void hull_face(const Convex *convex, int index, Face *face) {
  const Hull *hull = &convex->geometry->hull;
  const HullFace *whole = &hull->faces[index];
  const int *corners = &hull->corners[whole->first];
  vec3s heading = ZERO;
  int count = 0;
  for (int i = 0; i < whole->count && count < FACE_CORNERS; i++) {
    vec3s corner = hull->vertices[corners[i]];
    if (whole->count > FACE_CORNERS) {
      vec3s next = direction_or(sub(hull->vertices[corners[(i + 1) % whole->count]], corner), ZERO);
      if (dot(next, heading) > FACE_CORNER_COSINE) continue;
      heading = next;
    }
    face->corners[count++] = point_out(convex, corner);
  }
  face->count = count;
  face->normal = direction_out(convex, whole->normal);
}

// The face whose normal is nearest to the direction need not contain the support vertex. So each
// face's score is reduced in proportion to the distance from that vertex to its plane.
static void hull_face_towards(const Convex *convex, vec3s towards, Face *face) {
  vec3s direction = direction_in(convex, towards);
  const Hull *hull = &convex->geometry->hull;
  vec3s vertex = hull->vertices[furthest_vertex(hull, direction)];
  float weight = OFF_FACE_PENALTY / convex->max_extent;
  hull_face(convex, highest_face(hull, add_scaled(direction, vertex, weight), weight).index, face);
}

static void make_hull_core(const tp_shape *hull, Convex *convex) {
  convex->core = CORE_HULL;
  convex->geometry = hull->geometry;
  convex->min_extent = hull->geometry->min_extent;
  convex->max_extent = hull->geometry->max_extent;
}

static tp_triangles hull_triangles(const Geometry *geometry) {
  const Hull *hull = &geometry->hull;
  return (tp_triangles){hull->vertices, hull->indices, hull->vertex_count, hull->triangle_count};
}

static void free_hull(Geometry *geometry) {
  const Hull *hull = &geometry->hull;
  free(hull->vertices);
  free(hull->faces);
  free(hull->edges);
  free(hull->corners);
  free(hull->vertex_quads);
  free(hull->normal_quads);
  free(hull->offset_quads);
  free(hull->indices);
}

static Portion hull_portion(const tp_shape *shape, Cut cut) {
  return polyhedron_portion(hull_triangles(shape->geometry), cut);
}

const ShapeKind hull_kind = {
    .info = {.name = "hull",
             .help = "The smallest convex solid around a set of points.",
             .flags = TP_SHAPE_CONVEX | TP_SHAPE_HAS_GEOMETRY | TP_SHAPE_HAS_VOLUME},
    .check = check_geometry,
    .bounds = hull_shape_bounds,
    .unit_mass = geometry_mass,
    .extent = hull_extent,
    .support = hull_support,
    .contains = hull_contains,
    .ray = hull_ray,
    .scale = scale_hull,
    .support_face = hull_face_towards,
    .make_core = make_hull_core,
    .portion = hull_portion,
    .drag_coefficient = 0.8f,
    .triangles = hull_triangles,
    .free_geometry = free_hull,
};
