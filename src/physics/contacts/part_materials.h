// The material of a contact in which a shape has a material for each of its parts.
#ifndef CONTACTS_PART_MATERIALS_H
#define CONTACTS_PART_MATERIALS_H

#include "physics/graph/contact.h"
#include "physics/shapes/geometry.h"

static inline bool has_part_materials(const Body *body) {
  return has_pieces(&body->def.shape) && body->def.shape.geometry->materials;
}

// Combines the two materials at each point of the contact, and returns the mean over the points.
tp_material mean_part_material(const Contact *contact, const Body *a, const Body *b);

#endif
