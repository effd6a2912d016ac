// Which triangle of a mesh, or part of a compound, a hit or a contact lies on.
#include "physics/collision/concave/pieces.h"
#include "physics/query/query.h"
#include "physics/topple_parts.h"

int tp_part_at(const tp_world *world, tp_body body_id, tp_vec3 point, tp_vec3 normal) {
  const Body *body = body_of(world, body_id);
  if (!body || !is_usable(point) || !is_usable(normal)) return NONE;
  return nearest_piece(&body->def.shape, to_local(body->pose, point),
                       unrotate(body->pose.rotation, direction_or(normal, ZERO)));
}

int tp_hit_part(const tp_world *world, const tp_hit *hit) {
  return hit ? tp_part_at(world, hit->body, hit->point, hit->normal) : NONE;
}

int tp_contact_part(const tp_world *world, const tp_contact *contact, int point, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  if (!body || !contact || point < 0 || point >= contact->manifold.point_count ||
      point >= TP_MANIFOLD_POINTS)
    return NONE;
  bool is_a = body == body_of(world, contact->a);
  if (!is_a && body != body_of(world, contact->b)) return NONE;
  // A manifold's point is midway between the two surfaces.
  vec3s outwards = scale(contact->manifold.normal, is_a ? 1 : -1);
  tp_manifold_point middle = contact->manifold.points[point];
  return tp_part_at(world, body_id, add_scaled(middle.position, outwards, -middle.separation / 2),
                    outwards);
}
