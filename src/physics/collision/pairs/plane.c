// A shape on a plane. There is nothing to clip against, so every corner that is low enough is a
// contact point.
#include "physics/collision/pairs/pairs.h"
#include "physics/collision/tolerances.h"

typedef struct Ground {
  const Convex *shape;
  vec3s normal, up; // the plane's normal, and the same in the shape's frame
  float height;     // of the shape's origin, less its radius
  float margin;
  Patch patch;
} Ground;

static inline void try_corner(Ground *ground, vec3s local) {
  float separation = ground->height + dot(ground->up, local);
  if (separation > ground->margin) return;
  Patch *patch = &ground->patch;
  if (patch->count == PATCH_POINTS) {
    tp_manifold few;
    corners_manifold(patch, ground->normal, ground->shape, &few);
    for (patch->count = 0; patch->count < few.point_count; patch->count++)
      patch->points[patch->count] = few.points[patch->count];
  }
  vec3s position = add_scaled(point_out(ground->shape, local), ground->normal,
                              -ground->shape->radius - separation / 2);
  patch->points[patch->count++] = (tp_manifold_point){position, separation};
}

// A cylinder on its side gives the lowest point of each rim. One on its cap gives four points of
// that rim.
static void try_cylinder(Ground *ground, vec3s half) {
  vec3s up = ground->up;
  float tilt = sqrtf(up.x * up.x + up.z * up.z), y = copysignf(half.y, -up.y);
  vec3s rim = tilt > CAP_LEVEL_ANGLE ? scale(up, -half.x / tilt) : vec(half.x, 0, 0);
  try_corner(ground, vec(rim.x, y, rim.z));
  if (tilt > fabsf(up.y)) {
    try_corner(ground, vec(rim.x, -y, rim.z));
    return;
  }
  try_corner(ground, vec(-rim.z, y, rim.x));
  try_corner(ground, vec(-rim.x, y, -rim.z));
  try_corner(ground, vec(rim.z, y, -rim.x));
}

bool plane_manifold(const Convex *plane, const Convex *b, float margin, tp_manifold *manifold) {
  Ground ground;
  ground.shape = b;
  ground.normal = plane->axes.col[1];
  ground.up = direction_in(b, ground.normal);
  ground.height = dot(ground.normal, sub(b->origin, plane->origin)) - b->radius;
  ground.margin = margin;
  ground.patch.count = 0;
  if (b->core == CORE_HULL) {
    const Hull *hull = &b->geometry->hull;
    for (int i = 0; i < hull->vertex_count; i++) try_corner(&ground, hull->vertices[i]);
  } else if (b->core == CORE_CYLINDER) {
    try_cylinder(&ground, b->half);
  } else if (b->core == CORE_GENERAL) {
    Face face;
    convex_face(b, negate(ground.normal), &face);
    for (int i = 0; i < face.count; i++) try_corner(&ground, point_in(b, face.corners[i]));
  } else {
    int corners = b->core == CORE_BOX ? 8 : b->core == CORE_SEGMENT ? 2 : 1;
    vec3s h = b->half;
    for (int i = 0; i < corners; i++)
      try_corner(&ground, vec(i & 2 ? h.x : -h.x, i & 1 ? h.y : -h.y, i & 4 ? h.z : -h.z));
  }
  return corners_manifold(&ground.patch, ground.normal, b, manifold);
}
