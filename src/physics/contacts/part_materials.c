// Looking up the parts that touch at each point of a contact, and combining their materials.
#include "physics/contacts/part_materials.h"
#include "physics/collision/concave/pieces.h"

int piece_at(const Body *body, vec3s arm, vec3s outwards, float separation) {
  versors rotation = body->pose.rotation;
  vec3s surface = unrotate(rotation, add_scaled(arm, outwards, -separation / 2));
  return nearest_piece(&body->def.shape, add(body->local_center, surface),
                       unrotate(rotation, outwards));
}

static tp_material material_at(const Body *body, vec3s arm, vec3s outwards, float separation) {
  tp_material material = material_of_definition(&body->def);
  if (has_part_materials(body))
    material = body->def.shape.geometry->materials[piece_at(body, arm, outwards, separation)];
  if (material.static_friction == TP_AUTO) material.static_friction = material.friction;
  return material;
}

tp_material mean_part_material(const Contact *contact, const Body *a, const Body *b) {
  tp_material sum = {0};
  for (int i = 0; i < contact->point_count; i++) {
    ContactPoint point = contact->points[i];
    tp_material of_a =
        material_at(a, add(point.arm, contact->offset), contact->normal, point.separation);
    tp_material of_b = material_at(b, point.arm, negate(contact->normal), point.separation);
    sum.friction += sqrtf(of_a.friction * of_b.friction);
    sum.static_friction += sqrtf(of_a.static_friction * of_b.static_friction);
    sum.rolling_friction += glm_max(of_a.rolling_friction, of_b.rolling_friction);
    sum.restitution += glm_max(of_a.restitution, of_b.restitution);
  }
  float count = (float)contact->point_count;
  return (tp_material){sum.friction / count, sum.static_friction / count,
                       sum.rolling_friction / count, sum.restitution / count};
}
