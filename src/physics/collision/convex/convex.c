// Placing a convex shape, and its support function: the furthest point in a given direction.
// That one function is all that GJK, EPA and the sweeps need to know of a shape.
#include "physics/collision/convex/convex.h"

#include "physics/collision/convex/vertices.h"
#include "physics/shapes/kind.h"

static void make_general_core(const tp_shape *shape, Convex *convex) {
  vec3s centroid = convex->kind->unit_mass(shape).center;
  ShapeExtent extent = shape_extent(shape, centroid);
  convex->core = CORE_GENERAL;
  convex->general.shape = shape;
  convex->general.centroid = centroid;
  convex->min_extent = extent.min_extent;
  convex->max_extent = extent.max_extent;
}

void make_convex(Convex *convex, const tp_shape *shape, const tp_pose *pose) {
  convex->kind = shape_kind(shape);
  convex->axes = rotation_axes(pose->rotation);
  convex->origin = pose->position;
  convex->radius = 0;
  if (convex->kind->make_core)
    convex->kind->make_core(shape, convex);
  else
    make_general_core(shape, convex);
}

// A triangle has no inside, so both of its extents are set to its length, as the scale for
// tolerances.
void make_triangle(Convex *convex, const Mesh *mesh, int triangle, vec3s shift) {
  convex->kind = &mesh_kind;
  convex->core = CORE_TRIANGLE;
  convex->axes = diagonal_matrix(vec(1, 1, 1));
  convex->origin = ZERO;
  convex->radius = 0;
  vec3s *corners = convex->corners;
  for (int i = 0; i < 3; i++) corners[i] = add(mesh_corner(mesh, triangle, i), shift);
  convex->max_extent = sqrtf(glm_max(length_squared(sub(corners[1], corners[0])),
                                     length_squared(sub(corners[2], corners[0]))));
  convex->min_extent = convex->max_extent;
}

void move_convex(Convex *moved, const Convex *convex, const tp_pose *frame) {
  Convex turn = {.axes = rotation_axes(frame->rotation), .origin = frame->position};
  *moved = *convex;
  for (int i = 0; i < 3; i++) moved->axes.col[i] = direction_out(&turn, convex->axes.col[i]);
  moved->origin = point_out(&turn, convex->origin);
}

vec3s core_support(const Convex *convex, vec3s direction) {
  if (convex->core == CORE_GENERAL) return convex->kind->support(convex->general.shape, direction);
  if (convex->core != CORE_CYLINDER) return core_vertex(convex, support_vertex(convex, direction));
  vec3s outwards = scale(direction_or(vec(direction.x, 0, direction.z), ZERO), convex->half.x);
  return vec(outwards.x, copysignf(convex->half.y, direction.y), outwards.z);
}

void convex_face(const Convex *convex, vec3s direction, Face *face) {
  if (convex->kind->support_face) {
    convex->kind->support_face(convex, direction, face);
    return;
  }
  face->normal = ZERO;
  face->count = 1;
  face->corners[0] = point_out(convex, core_support(convex, direction_in(convex, direction)));
}
