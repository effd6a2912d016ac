// The material of a contact in which a shape has a material for each of its parts.
#ifndef CONTACTS_PART_MATERIALS_H
#define CONTACTS_PART_MATERIALS_H

#include "physics/graph/contact.h"
#include "physics/shapes/geometry.h"

static inline bool has_part_materials(const Body *body) {
  return has_pieces(&body->def.shape) && body->def.shape.geometry->materials;
}

// Returns the part or triangle that touches at a contact point. `arm` leads from the body's centre
// of mass to that point, which is midway between the two surfaces.
int piece_at(const Body *body, vec3s arm, vec3s outwards, float separation);

// Combines the two materials at each point of the contact, and returns the mean over the points.
tp_material mean_part_material(const Contact *contact, const Body *a, const Body *b);

#endif
