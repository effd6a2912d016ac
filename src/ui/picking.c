// Nearly every body is far from the ray, so a cheap test comes before the exact one:
//
//   along  = (centre - origin) . direction
//   miss   = |centre - (origin + along direction)|      no hit is possible if miss > radius
#include "ui/picking.h"

#include "physics/topple_shapes.h"
#include "ui/space.h"

bool is_unbounded(const tp_shape *shape) {
  return tp_describe_shape(shape->type)->flags & TP_SHAPE_UNBOUNDED;
}

float bounding_radius(const tp_shape *shape) {
  // Picking calls this for every body, so common shapes have a short cut. Any other uses its
  // bounds.
  if (shape->type == TP_BOX) return glms_vec3_norm(shape->size) / 2;
  if (shape->type == TP_SPHERE) return shape->radius;
  if (shape->type == TP_CAPSULE || shape->type == TP_CYLINDER)
    return shape->radius + shape->length / 2;
  if (is_unbounded(shape)) return INFINITY;
  tp_aabb box = tp_shape_bounds(shape, (tp_pose){.rotation = glms_quat_identity()});
  return glms_vec3_norm(glms_vec3_maxv(glms_vec3_negate(box.lower), box.upper));
}

vec3s local_center_of(const SnapshotBody *body) {
  const tp_body_def *def = &body->description->def;
  return def->has_center_of_mass ? def->center_of_mass : tp_shape_mass(&body->shape, 1).center;
}

float extent_along(const tp_shape *shape, versors rotation, vec3s direction) {
  if (is_unbounded(shape)) return 0;
  tp_pose upright = {.rotation = turned(rotation, glms_quat_from_vecs(direction, UP))};
  return tp_shape_bounds(shape, upright).upper.y;
}

static bool passes_near(tp_ray ray, vec3s center, float radius) {
  float along = glms_vec3_dot(glms_vec3_sub(center, ray.origin), ray.direction);
  return along - radius <= ray.length &&
         glms_vec3_distance2(center, ray_point(ray, along)) <= radius * radius;
}

static int nearest_slot(const View *view, const Renderer *renderer, tp_ray ray, bool with_sensors,
                        tp_hit *hit) {
  int nearest = -1;
  for (int slot = 0; slot < view->snapshot.body_slots; slot++) {
    const SnapshotBody *body = &view->snapshot.bodies[slot];
    tp_hit found;
    if (!snapshot_has_slot(&view->snapshot, slot) || (body->is_sensor && !with_sensors) ||
        !passes_near(ray, view->poses[slot].position, bounding_radius(&body->shape)) ||
        !tp_shape_ray(&body->shape, view->poses[slot], ray, &found) ||
        (renderer && renderer_sees_through(renderer, body->handle)))
      continue;
    nearest = slot;
    *hit = found;
    hit->body = body->handle;
    ray.length = found.distance;
  }
  return nearest;
}

// A sensor is see-through, so a moving body that is seen through it is picked instead.
int pick_slot(const View *view, const Renderer *renderer, tp_ray ray, tp_hit *hit) {
  int slot = nearest_slot(view, renderer, ray, true, hit);
  if (slot < 0 || !view->snapshot.bodies[slot].is_sensor) return slot;
  tp_hit further;
  int behind = nearest_slot(view, renderer, ray, false, &further);
  if (behind < 0 || view->snapshot.bodies[behind].type == TP_STATIC) return slot;
  *hit = further;
  return behind;
}
