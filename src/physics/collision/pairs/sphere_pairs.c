// Two spheres, and a box and a sphere. These pairs are common and their formulas are short, so they
// work on the shapes directly and skip the cost of making a Convex.
#include "physics/collision/convex/point_distance.h"
#include "physics/collision/pairs/pairs.h"

bool sphere_sphere_manifold(const Collider *a, const Collider *b, float margin,
                            tp_manifold *manifold) {
  vec3s offset = sub(b->pose.position, a->pose.position);
  float distance = length(offset), radius = b->shape->radius;
  vec3s normal = distance > MIN_DISTANCE ? scale(offset, 1 / distance) : vec(0, 1, 0);
  float separation = distance - a->shape->radius - radius;
  return point_manifold(sphere_axis(normal, separation, b->pose.position, radius), margin,
                        manifold);
}

bool box_sphere_manifold(const Collider *box, const Collider *sphere, float sign, float margin,
                         tp_manifold *manifold) {
  vec3s center = sphere->pose.position;
  float radius = sphere->shape->radius;
  PointDistance nearest = box_distance(scale(box->shape->size, 0.5f), to_local(box->pose, center));
  if (nearest.distance - radius > margin) return false;
  Axis axis = sphere_axis(rotate(box->pose.rotation, nearest.normal), nearest.distance - radius,
                          center, radius);
  axis.normal = scale(axis.normal, sign);
  return point_manifold(axis, margin, manifold);
}
