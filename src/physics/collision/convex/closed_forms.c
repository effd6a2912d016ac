// Pairs whose axis has a formula.
//
// A sphere touches a shape at the shape's nearest point to its centre, so each test against a
// sphere is a closest-point query. Two capsules need the closest points of two segments.
//
// Ericson, "Real-Time Collision Detection", 2005, chapter 5.
#include "physics/collision/convex/point_distance.h"

static inline float excess(float value, float limit) {
  return value - glm_clamp(value, -limit, limit);
}

// In the plane through the axis and the point, a cylinder is a rectangle.
static PointDistance cylinder_distance(vec3s half, vec3s p) {
  PointDistance radial = distance_along(vec(p.x, 0, p.z), vec(1, 0, 0));
  PointDistance flat = box_distance(vec(half.x, half.y, INFINITY), vec(radial.distance, p.y, 0));
  flat.normal = add_scaled(vec(0, flat.normal.y, 0), radial.normal, flat.normal.x);
  return flat;
}

// Each SIMD lane handles one edge.
bool is_beside_triangle(const vec3s corners[3], vec3s normal, vec3s point, vec3s *gap) {
  vec3s a = sub(point, corners[0]), b = sub(point, corners[1]), c = sub(point, corners[2]);
  VectorQuad from = {{a.x, b.x, c.x, a.x}, {a.y, b.y, c.y, a.y}, {a.z, b.z, c.z, a.z}};
  VectorQuad to = {{b.x, c.x, a.x, b.x}, {b.y, c.y, a.y, b.y}, {b.z, c.z, a.z, b.z}};
  VectorQuad edge = {from.x - to.x, from.y - to.y, from.z - to.z};
  VectorQuad turn = {edge.y * from.z - edge.z * from.y, edge.z * from.x - edge.x * from.z,
                     edge.x * from.y - edge.y * from.x};
  if (!simd_sign_bits(quad_dot(&turn, normal) < 0)) return false;
  Float4 fraction =
      quad_dot_quad(&from, &edge) / simd_max(quad_dot_quad(&edge, &edge), simd_splat(FLT_MIN));
  fraction = simd_max(simd_min(fraction, simd_splat(1)), simd_splat(0));
  VectorQuad off = {from.x - fraction * edge.x, from.y - fraction * edge.y,
                    from.z - fraction * edge.z};
  Float4 squared = quad_dot_quad(&off, &off);
  *gap = quad_lane(&off, simd_find_lane(squared, simd_reduce_min(squared)));
  return true;
}

static PointDistance triangle_distance(const vec3s corners[3], vec3s p) {
  vec3s area = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  vec3s normal = direction_or(area, vec(0, 1, 0)), gap = ZERO;
  if (is_beside_triangle(corners, normal, p, &gap)) return distance_along(gap, normal);
  float height = dot(normal, sub(p, corners[0]));
  return (PointDistance){height < 0 ? negate(normal) : normal, fabsf(height)};
}

static PointDistance core_distance(const Convex *a, vec3s p) {
  switch (a->core) {
  case CORE_BOX:
    return box_distance(a->half, p);
  case CORE_CYLINDER:
    return cylinder_distance(a->half, p);
  case CORE_TRIANGLE:
    return triangle_distance(a->corners, p);
  case CORE_PLANE:
    return (PointDistance){vec(0, 1, 0), p.y};
  case CORE_POINT:
  case CORE_SEGMENT:
    return distance_along(vec(p.x, excess(p.y, a->half.y), p.z), vec(1, 0, 0));
  case CORE_HULL:
  case CORE_GENERAL:
    break;
  }
  return (PointDistance){ZERO,
                         INFINITY}; // These have no formula, and axis_formulas sends neither here.
}

Axis convex_sphere_axis(const Convex *a, vec3s center, float radius) {
  PointDistance nearest = core_distance(a, point_in(a, center));
  return sphere_axis(direction_out(a, nearest.normal), nearest.distance - a->radius - radius,
                     center, radius);
}

// Solves for the infinite lines, then clamps each parameter in turn. The cross products avoid the
// cancellation that the textbook's uu vv - uv uv suffers when the segments are nearly parallel.
void nearest_on_segments(vec3s a, vec3s u, vec3s b, vec3s v, float *s, float *t) {
  vec3s offset = sub(b, a), across = cross(u, v);
  float uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), skew = dot(across, across);
  bool parallel = skew <= glm_pow2(PARALLEL_AXES_SINE) * uu * vv;
  *s = parallel ? 0 : glm_clamp(dot(cross(offset, v), across) / skew, -1, 1);
  *t = vv > 0 ? glm_clamp((*s * uv - dot(offset, v)) / vv, -1, 1) : 0;
  *s = uu > 0 ? glm_clamp((*t * uv + dot(offset, u)) / uu, -1, 1) : 0;
}

Axis capsule_capsule_axis(const Convex *a, const Convex *b) {
  vec3s along_a = a->axes.col[1], along_b = b->axes.col[1];
  vec3s u = scale(along_a, a->half.y), v = scale(along_b, b->half.y);
  float s, t, radius_a = a->radius + a->half.x, radius_b = b->radius + b->half.x;
  nearest_on_segments(a->origin, u, b->origin, v, &s, &t);
  vec3s on_b = add_scaled(b->origin, v, t), gap = sub(on_b, add_scaled(a->origin, u, s));
  // Away from the ends, the gap is perpendicular to the segment. Projecting it removes rounding
  // error.
  if (fabsf(s) < 1)
    gap = add_scaled(gap, along_a, -dot(gap, along_a));
  else if (fabsf(t) < 1)
    gap = add_scaled(gap, along_b, -dot(gap, along_b));
  PointDistance nearest = distance_along(gap, a->axes.col[0]);
  if (nearest.distance <= CONTACT_ROUNDING * (a->max_extent + b->max_extent))
    nearest.normal = direction_or(cross(along_a, along_b), a->axes.col[0]);
  return sphere_axis(nearest.normal, nearest.distance - radius_a - radius_b, on_b, radius_b);
}

Axis plane_axis(const Convex *plane, const Convex *b) {
  vec3s normal = plane->axes.col[1];
  vec3s arm = direction_out(b, core_support(b, direction_in(b, negate(normal))));
  float height = dot(normal, sub(b->origin, plane->origin)) + dot(normal, arm);
  return sphere_axis(normal, height - b->radius, add(b->origin, arm), b->radius);
}

static Axis sphere_formula(const Convex *a, const Convex *sphere) {
  return convex_sphere_axis(a, sphere->origin, sphere->radius);
}

// The special pairs. An entry serves both orders of its pair, and every entry is optional: a pair
// without one uses GJK and EPA, or its support point if the other shape is a plane.
typedef Axis AxisFormula(const Convex *a, const Convex *b);
static AxisFormula *const axis_formulas[CORE_COUNT][CORE_COUNT] = {
    [CORE_POINT][CORE_POINT] = sphere_formula,
    [CORE_SEGMENT][CORE_POINT] = sphere_formula,
    [CORE_BOX][CORE_POINT] = sphere_formula,
    [CORE_CYLINDER][CORE_POINT] = sphere_formula,
    [CORE_PLANE][CORE_POINT] = sphere_formula,
    [CORE_TRIANGLE][CORE_POINT] = sphere_formula,
    [CORE_SEGMENT][CORE_SEGMENT] = capsule_capsule_axis,
};

bool has_formula(const Convex *a, const Convex *b) {
  return axis_formulas[a->core][b->core] || axis_formulas[b->core][a->core] ||
         a->core == CORE_PLANE || b->core == CORE_PLANE;
}

Axis best_axis(const Convex *a, const Convex *b, float limit) {
  if (axis_formulas[a->core][b->core]) return axis_formulas[a->core][b->core](a, b);
  if (axis_formulas[b->core][a->core]) return reversed(axis_formulas[b->core][a->core](b, a));
  if (a->core == CORE_PLANE) return plane_axis(a, b);
  if (b->core == CORE_PLANE) return reversed(plane_axis(b, a));
  return gjk_axis(a, b, sub(convex_center(b), convex_center(a)), limit, NULL);
}
