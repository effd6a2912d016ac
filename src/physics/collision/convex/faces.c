// The flat part of a shape that faces a given direction. Two of them, clipped against each other,
// make a contact patch.
#include "physics/collision/convex/convex.h"
#include "physics/shapes/hull_search.h"

#define FACE_CORNER_COSINE 0.979f // of the turn, 1/31 of a circle, between a thinned face's sides
#define OFF_FACE_PENALTY 100.0f   // of cosine, for a face that misses a vertex by the hull's reach

static void segment_face(const Convex *convex, vec3s middle, Face *face) {
  face->normal = ZERO;
  face->count = convex->half.y > 0 ? 2 : 1;
  face->corners[0] = add_scaled(middle, convex->axes.col[1], -convex->half.y);
  face->corners[1] = add_scaled(middle, convex->axes.col[1], convex->half.y);
}

static void box_face(const Convex *box, vec3s direction, Face *face) {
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

// A cap stands in as a polygon of twelve corners on its rim. While it is tilted, one corner follows
// the lowest point, so that it rolls on its rim. When it is level that point is only noise, so the
// corners keep to the body, and it stands still.
static void cylinder_face(const Convex *cylinder, vec3s direction, Face *face) {
  static const float cosines[12] = {1,  0.8660254f,  0.5f,  0, -0.5f, -0.8660254f,
                                    -1, -0.8660254f, -0.5f, 0, 0.5f,  0.8660254f};
  float radius = cylinder->half.x, tilt = sqrtf(glm_pow2(direction.x) + glm_pow2(direction.z));
  vec3s outwards = tilt > CAP_LEVEL_ANGLE
                       ? direction_out(cylinder, vec(direction.x / tilt, 0, direction.z / tilt))
                       : cylinder->axes.col[0];
  vec3s u = scale(outwards, radius);
  if (tilt > fabsf(direction.y)) {
    segment_face(cylinder, add(cylinder->origin, u), face);
    return;
  }
  face->normal = scale(cylinder->axes.col[1], copysignf(1, direction.y));
  vec3s center = add_scaled(cylinder->origin, face->normal, cylinder->half.y);
  vec3s v = cross(face->normal, u);
  face->count = 12;
  for (int i = 0; i < 12; i++)
    face->corners[i] = add_scaled(add_scaled(center, u, cosines[i]), v, cosines[(i + 9) % 12]);
}

static void triangle_face(const Convex *triangle, vec3s direction, Face *face) {
  vec3s normal = triangle_normal(triangle);
  bool front = dot(normal, direction) >= 0;
  face->normal = front ? normal : negate(normal);
  face->count = 3;
  for (int i = 0; i < 3; i++)
    face->corners[i] = point_out(triangle, triangle->corners[front ? i : 2 - i]);
}

// A face with too many corners keeps one each time that its outline has turned far enough.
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

// The face with the nearest normal need not touch the furthest vertex. So each face also loses,
// with a heavy weight, the distance from that vertex to its plane.
static void leading_hull_face(const Convex *convex, vec3s direction, Face *face) {
  const Hull *hull = &convex->geometry->hull;
  vec3s vertex = hull->vertices[furthest_vertex(hull, direction)];
  float weight = OFF_FACE_PENALTY / convex->outer;
  hull_face(convex, highest_face(hull, add_scaled(direction, vertex, weight), weight).index, face);
}

void convex_face(const Convex *convex, vec3s direction, Face *face) {
  switch (convex->core) {
  case CORE_BOX:
    box_face(convex, direction_in(convex, direction), face);
    break;
  case CORE_CYLINDER:
    cylinder_face(convex, direction_in(convex, direction), face);
    break;
  case CORE_HULL:
    leading_hull_face(convex, direction_in(convex, direction), face);
    break;
  case CORE_TRIANGLE:
    triangle_face(convex, direction, face);
    break;
  default:
    segment_face(convex, convex->origin, face);
  }
}
