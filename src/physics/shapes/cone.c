// The cone, of length l along y, with radius R at its base and r at its top. With r > 0 it is a
// frustum. It is a stack of discs, whose radius at the fraction t of the way up is
//
//   p(t) = R + (r - R) t
//
// Its mass comes from integrals over t from 0 to 1:
//
//   volume   pi l A                                   A = integral of p^2
//   centre   c = (integral of p^2 t) / A              as a fraction of the way up
//   inertia  m Q / (2 A) about y                      Q = integral of p^4
//            m Q / (4 A) + m l^2 ((integral of p^2 t^2) / A - c^2) about x and z
#include "physics/shapes/kind.h"

tp_shape tp_cone(float radius, float length, float top_radius) {
  return (tp_shape){.type = TP_CONE, .size.x = top_radius, .radius = radius, .length = length};
}

static float top_radius(const tp_shape *cone) { return cone->size.x; }

// The change of radius for each metre along y.
static float taper(const tp_shape *cone) {
  return cone->length > 0 ? (top_radius(cone) - cone->radius) / cone->length : 0;
}

static float radius_at(const tp_shape *cone, float y) {
  return (cone->radius + top_radius(cone)) / 2 + taper(cone) * y;
}

// The outward normal of the side, as its radial part in x and its part along the axis in y.
static vec3s side_normal(const tp_shape *cone) {
  return direction_or(vec(1, -taper(cone), 0), ZERO);
}

static tp_status check_cone(const tp_shape *cone) {
  if (!isfinite(top_radius(cone))) return TP_NOT_FINITE;
  if (top_radius(cone) < 0 || top_radius(cone) > TP_MAX_LENGTH) return TP_BAD_LENGTH;
  return check_radius_and_length(cone);
}

static tp_status scale_cone(const tp_shape *cone, vec3s factors, tp_shape *scaled) {
  scale_radius_and_length(cone, factors, scaled);
  scaled->size.x *= fmaxf(factors.x, factors.z);
  return TP_OK;
}

// A cone is the convex hull of its two ends, so its bounds are those of two discs.
static tp_aabb cone_bounds(const tp_shape *cone, tp_pose pose) {
  vec3s axis = rotation_axes(pose.rotation).col[1], s = glms_vec3_mul(axis, axis);
  vec3s sines = vec(sqrtf(s.y + s.z), sqrtf(s.x + s.z), sqrtf(s.x + s.y));
  vec3s to_top = scale(axis, cone->length / 2);
  return aabb_union(aabb_around(sub(pose.position, to_top), scale(sines, cone->radius)),
                    aabb_around(add(pose.position, to_top), scale(sines, top_radius(cone))));
}

static tp_mass cone_mass(const tp_shape *cone) {
  float base = cone->radius, top = top_radius(cone), l = cone->length;
  float bb = base * base, bt = base * top, tt = top * top;
  float squares = (bb + bt + tt) / 3,
        fourths = (bb * bb + bb * bt + bt * bt + bt * tt + tt * tt) / 5;
  if (squares == 0) return (tp_mass){0}; // A query may use a cone with no width.
  float center = (bb + 2 * bt + 3 * tt) / 12 / squares;
  float spread = (bb + 3 * bt + 6 * tt) / 30 / squares - center * center;
  float along = fourths / (2 * squares), across = along / 2 + l * l * spread;
  tp_mass mass = centered_mass(GLM_PIf * l * squares, vec(across, along, across));
  mass.center.y = (center - 0.5f) * l;
  return mass;
}

static ShapeExtent cone_extent(const tp_shape *cone, vec3s center) {
  float half = cone->length / 2, centroid = cone_mass(cone).center.y;
  float off_axis = portable_hypotf(center.x, center.z);
  float to_base = portable_hypotf(off_axis + cone->radius, center.y + half);
  float to_top = portable_hypotf(off_axis + top_radius(cone), center.y - half);
  return (ShapeExtent){
      fminf(half - fabsf(centroid), radius_at(cone, centroid) * side_normal(cone).x),
      fmaxf(to_base, to_top)};
}

// The furthest point is on the rim of one end.
static vec3s cone_support(const tp_shape *cone, vec3s direction) {
  vec3s outwards = direction_or(vec(direction.x, 0, direction.z), ZERO);
  float top_lead =
      cone->length * direction.y + (top_radius(cone) - cone->radius) * dot(outwards, direction);
  return top_lead > 0 ? add_scaled(vec(0, cone->length / 2, 0), outwards, top_radius(cone))
                      : add_scaled(vec(0, -cone->length / 2, 0), outwards, cone->radius);
}

static bool cone_contains(const tp_shape *cone, vec3s point) {
  return fabsf(point.y) <= cone->length / 2 &&
         point.x * point.x + point.z * point.z <= glm_pow2(radius_at(cone, point.y));
}

// At the distance t along a ray, x^2 + z^2 - p(y)^2 = a t^2 + 2 b t + c, which is negative inside.
// Doubles keep the roots exact for a ray that starts far away.
static bool cone_ray(const tp_shape *cone, tp_ray ray, tp_hit *hit) {
  double x = ray.origin.x, z = ray.origin.z, dx = ray.direction.x, dz = ray.direction.z;
  double radius = radius_at(cone, 0) + (double)taper(cone) * ray.origin.y;
  double widening = (double)taper(cone) * ray.direction.y;
  double a = dx * dx + dz * dz - widening * widening, b = x * dx + z * dz - radius * widening;
  double c = x * x + z * z - radius * radius, discriminant = b * b - a * c;
  if (a >= 0 && (discriminant < 0 || (b == 0 && c > 0))) return false;

  // Each root is written in the form in which nothing cancels.
  double root = sqrt(fmax(discriminant, 0)), q = b < 0 ? root - b : -root - b;
  double first = q == 0 ? 0 : c / q, second = a == 0 ? (b < 0 ? HUGE_VAL : -HUGE_VAL) : q / a;
  RaySpan span = {(float)(b < 0 ? first : second), (float)(b < 0 ? second : first), ZERO};
  // A ray steeper than the side also passes through the cone's mirror image beyond the apex.
  if (a < 0 && widening < 0) span.enter = -INFINITY;
  if (a < 0 ? widening > 0 : a == 0 && b == 0) span.leave = INFINITY;
  if (isfinite(span.enter)) {
    vec3s point = ray_point(ray, span.enter);
    vec3s outwards = direction_or(vec(point.x, 0, point.z), ZERO);
    span.normal = direction_or(vec(outwards.x, -taper(cone), outwards.z), vec(0, 1, 0));
  }
  clip_to_slab(&span, ray, vec(0, 1, 0), cone->length / 2);
  return span_hit(span, ray, hit);
}

// The support face is the end, or the line along the side, whose normal is nearest to the
// direction.
static void cone_face(const Convex *convex, vec3s direction, Face *face) {
  const tp_shape *cone = convex->general.shape;
  vec3s local = direction_in(convex, direction), axis = convex->axes.col[1];
  vec3s outwards = radial_direction(convex, direction);
  vec3s base = add_scaled(convex->origin, axis, -cone->length / 2);
  vec3s top = add_scaled(convex->origin, axis, cone->length / 2);
  float facing_side = dot(side_normal(cone), vec(portable_hypotf(local.x, local.z), local.y, 0));
  if (-local.y > facing_side) {
    disc_face(base, negate(axis), scale(outwards, cone->radius), face);
  } else if (local.y > facing_side && top_radius(cone) > 0) {
    disc_face(top, axis, scale(outwards, top_radius(cone)), face);
  } else {
    face->normal = ZERO;
    face->count = 2;
    face->corners[0] = add_scaled(base, outwards, cone->radius);
    face->corners[1] = add_scaled(top, outwards, top_radius(cone));
  }
}

static Portion cone_portion(const tp_shape *cone, Cut cut) {
  Band side = conical_band(-cone->length / 2, cone->length / 2, cone->radius, top_radius(cone));
  return revolution_portion(&side, 1, cut);
}

static const tp_shape_parameter parameters[] = {
    RADIUS_PARAMETER("Half the width."),
    LENGTH_PARAMETER("Of the straight part, along y."),
    {"top_radius", offsetof(tp_shape, size.x), 1, "m", 0,
     "Half the width of the top; 0 is a point."},
};

const ShapeKind cone_kind = {
    .info = {.name = "cone",
             .help = "A cone along y that stands on its base. Its top may be cut off flat.",
             .flags = TP_SHAPE_CONVEX | TP_SHAPE_CURVED | TP_SHAPE_HAS_VOLUME,
             PARAMETERS(parameters)},
    .check = check_cone,
    .bounds = cone_bounds,
    .unit_mass = cone_mass,
    .extent = cone_extent,
    .support = cone_support,
    .contains = cone_contains,
    .ray = cone_ray,
    .scale = scale_cone,
    .support_face = cone_face,
    .portion = cone_portion,
    .drag_coefficient = 0.5f,
};
