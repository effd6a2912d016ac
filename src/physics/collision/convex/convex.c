// Placing a convex shape, and its support function: the furthest point in a given direction.
// That one function is all that GJK, EPA and the sweeps need to know of a shape.
#include "physics/collision/convex/convex.h"

#include "physics/collision/convex/vertices.h"

void make_convex(Convex *convex, const tp_shape *shape, const tp_pose *pose) {
  float radius = shape->radius, half_length = shape->length / 2;
  convex->axes = rotation_axes(pose->rotation);
  convex->origin = pose->position;
  convex->radius = 0;
  switch (shape->type) {
  case TP_SPHERE:
    convex->core = CORE_POINT;
    convex->half = ZERO;
    convex->radius = convex->inner = convex->outer = radius;
    break;
  case TP_CAPSULE:
    convex->core = CORE_SEGMENT;
    convex->half = vec(0, half_length, 0);
    convex->radius = convex->inner = radius;
    convex->outer = radius + half_length;
    break;
  case TP_BOX: {
    vec3s half = scale(shape->size, 0.5f);
    convex->core = CORE_BOX;
    convex->half = half;
    convex->inner = glm_min(half.x, glm_min(half.y, half.z));
    convex->outer = length(half);
    break;
  }
  case TP_CYLINDER:
    convex->core = CORE_CYLINDER;
    convex->half = vec(radius, half_length, radius);
    convex->inner = glm_min(radius, half_length);
    convex->outer = sqrtf(radius * radius + half_length * half_length);
    break;
  case TP_HULL:
    convex->core = CORE_HULL;
    convex->geometry = shape->geometry;
    convex->inner = shape->geometry->inner;
    convex->outer = shape->geometry->outer;
    break;
  default:
    convex->core = CORE_PLANE;
    convex->half = ZERO;
    convex->inner = convex->outer = TP_MAX_COORDINATE;
  }
}

// A triangle has no inside, so `inner` gives its breadth, as the scale for tolerances.
void make_triangle(Convex *convex, const Mesh *mesh, int triangle, vec3s shift) {
  convex->core = CORE_TRIANGLE;
  convex->axes = diagonal_matrix(vec(1, 1, 1));
  convex->origin = ZERO;
  convex->radius = 0;
  vec3s *corners = convex->corners;
  for (int i = 0; i < 3; i++) corners[i] = add(mesh_corner(mesh, triangle, i), shift);
  convex->outer = sqrtf(glm_max(length_squared(sub(corners[1], corners[0])),
                                length_squared(sub(corners[2], corners[0]))));
  convex->inner = convex->outer;
}

void move_convex(Convex *moved, const Convex *convex, const tp_pose *frame) {
  Convex turn = {.axes = rotation_axes(frame->rotation), .origin = frame->position};
  *moved = *convex;
  for (int i = 0; i < 3; i++) moved->axes.col[i] = direction_out(&turn, convex->axes.col[i]);
  moved->origin = point_out(&turn, convex->origin);
}

vec3s core_support(const Convex *convex, vec3s direction) {
  if (convex->core != CORE_CYLINDER) return core_vertex(convex, support_vertex(convex, direction));
  vec3s outwards = scale(direction_or(vec(direction.x, 0, direction.z), ZERO), convex->half.x);
  return vec(outwards.x, copysignf(convex->half.y, direction.y), outwards.z);
}

float convex_reach(const Convex *convex, vec3s direction) {
  vec3s local = direction_in(convex, direction);
  switch (convex->core) {
  case CORE_HULL:
    return hull_furthest(&convex->geometry->hull, local);
  case CORE_TRIANGLE:
    return glm_max(dot(convex->corners[0], local),
                   glm_max(dot(convex->corners[1], local), dot(convex->corners[2], local)));
  case CORE_CYLINDER:
    return convex->half.y * fabsf(local.y) +
           convex->half.x * sqrtf(local.x * local.x + local.z * local.z);
  default:
    return dot(convex->half, absolute(local)) + convex->radius;
  }
}
