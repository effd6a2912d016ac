// The box, with edges x, y and z, centred on the origin.
//
//   volume   x y z
//   inertia  m (y^2 + z^2) / 12 about the x axis, and likewise about the others
//   bounds   half size = |R| h       R: the rotation, each entry made positive; h: the half edges
//
// Arvo, "Transforming Axis-Aligned Bounding Boxes", Graphics Gems, 1990.
#include "physics/shapes/kind.h"

tp_shape tp_box(float x, float y, float z) {
  return (tp_shape){.type = TP_BOX, .size = vec(x, y, z)};
}

static vec3s half_edges(const tp_shape *box) { return scale(box->size, 0.5f); }

static inline vec3s rotated_half_size(versors rotation, vec3s half) {
  mat3s axes = rotation_axes(rotation);
  vec3s sum = scale(absolute(axes.col[0]), half.x);
  sum = add_scaled(sum, absolute(axes.col[1]), half.y);
  return add_scaled(sum, absolute(axes.col[2]), half.z);
}

tp_aabb aabb_to_world(tp_pose pose, tp_aabb local) {
  vec3s center = scale(add(local.lower, local.upper), 0.5f);
  vec3s half = scale(sub(local.upper, local.lower), 0.5f);
  return aabb_around(to_world(pose, center), rotated_half_size(pose.rotation, half));
}

static tp_status check_box(const tp_shape *box) { return check_lengths(box->size); }

static tp_aabb box_bounds(const tp_shape *box, tp_pose pose) {
  return aabb_around(pose.position, rotated_half_size(pose.rotation, half_edges(box)));
}

static tp_mass box_mass(const tp_shape *box) {
  vec3s size = box->size, s = glms_vec3_mul(size, size);
  vec3s moments = glms_vec3_divs(vec(s.y + s.z, s.x + s.z, s.x + s.y), 12);
  return centered_mass(size.x * size.y * size.z, moments);
}

static ShapeExtent box_extent(const tp_shape *box, vec3s center) {
  vec3s half = half_edges(box);
  return (ShapeExtent){glms_vec3_min(half), length(add(absolute(center), half))};
}

static vec3s box_support(const tp_shape *box, vec3s direction) {
  vec3s half = half_edges(box);
  return vec(copysignf(half.x, direction.x), copysignf(half.y, direction.y),
             copysignf(half.z, direction.z));
}

static bool box_contains(const tp_shape *box, vec3s point) {
  return glms_vec3_max(sub(absolute(point), half_edges(box))) <= 0;
}

static bool box_ray(const tp_shape *box, tp_ray ray, tp_hit *hit) {
  vec3s half = half_edges(box);
  RaySpan span = WHOLE_LINE;
  clip_to_slab(&span, ray, vec(1, 0, 0), half.x);
  clip_to_slab(&span, ray, vec(0, 1, 0), half.y);
  clip_to_slab(&span, ray, vec(0, 0, 1), half.z);
  return span_hit(span, ray, hit);
}

static tp_status scale_box(const tp_shape *box, vec3s factors, tp_shape *scaled) {
  vec3s size = glms_vec3_mul(box->size, factors);
  *scaled = tp_box(size.x, size.y, size.z);
  return TP_OK;
}

static void box_face(const Convex *box, vec3s towards, Face *face) {
  vec3s direction = direction_in(box, towards);
  vec3s size = absolute(direction);
  int axis = size.z > glm_max(size.x, size.y) ? 2 : size.y > size.x;
  int next = (axis + 1) % 3, last = (axis + 2) % 3;
  float side = copysignf(1, direction.raw[axis]);
  face->normal = scale(box->axes.col[axis], side);
  vec3s center = add_scaled(box->origin, face->normal, box->half.raw[axis]);
  vec3s u = scale(box->axes.col[next], box->half.raw[next]);
  vec3s v = scale(box->axes.col[last], box->half.raw[last] * side);
  face->count = 4;
  face->corners[0] = add(center, add(u, v));
  face->corners[1] = sub(center, sub(u, v));
  face->corners[2] = sub(center, add(u, v));
  face->corners[3] = add(center, sub(u, v));
}

static void make_box_core(const tp_shape *box, Convex *convex) {
  vec3s half = half_edges(box);
  convex->core = CORE_BOX;
  convex->half = half;
  convex->min_extent = glm_min(half.x, glm_min(half.y, half.z));
  convex->max_extent = length(half);
}

// Bits 0, 1 and 2 of a corner's index put it on the +x, +y and +z side.
static Portion box_portion(const tp_shape *box, Cut cut) {
  static const int indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                  2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
  vec3s corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] = box_support(box, vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
  return polyhedron_portion((tp_triangles){corners, indices, 8, 12}, cut);
}

static const tp_shape_parameter parameters[] = {SIZE_PARAMETER("The box's full edges.")};

const ShapeKind box_kind = {
    .info = {.name = "box",
             .help = "A rectangular block.",
             .flags = TP_SHAPE_CONVEX | TP_SHAPE_HAS_VOLUME,
             PARAMETERS(parameters)},
    .check = check_box,
    .bounds = box_bounds,
    .unit_mass = box_mass,
    .extent = box_extent,
    .support = box_support,
    .contains = box_contains,
    .ray = box_ray,
    .scale = scale_box,
    .support_face = box_face,
    .make_core = make_box_core,
    .portion = box_portion,
    .drag_coefficient = 1.05f,
};
