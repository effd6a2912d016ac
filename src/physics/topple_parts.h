// The parts of a shape: which one was hit or touched, and a material for each.
//
// The parts of a compound are numbered as in tp_shape_parts(). The parts of a mesh are its
// triangles, numbered as in tp_shape_triangles(): that is the order that tp_mesh() was given, less
// any triangles without area. Any other shape has the one part 0.
#ifndef TOPPLE_PARTS_H
#define TOPPLE_PARTS_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

int tp_part_count(const tp_shape *shape); // 0 for a shape that is not valid

// Each of these returns -1 if the body does not exist or an argument makes no sense. They use the
// body's current pose, so call them before it moves again.

// The part whose surface is nearest to a point in the world. Of the triangles that meet there, it
// takes the one that faces most nearly along `normal`, which may be zero.
int tp_part_at(const tp_world *world, tp_body body, tp_vec3 point, tp_vec3 normal);
int tp_hit_part(const tp_world *world, const tp_hit *hit);
// The part of `body`, which is the contact's a or b, at one point of the contact's manifold.
int tp_contact_part(const tp_world *world, const tp_contact *contact, int point, tp_body body);

// The members mean the same as those of tp_body_def.
typedef struct tp_material {
  float friction, static_friction, rolling_friction, restitution;
} tp_material;

tp_material tp_default_material(void);

// Makes a shape that shares the geometry of a mesh or a compound, and has a material for each part.
// These replace the material of any body that has the shape. `count` must be tp_part_count(). A
// manifold that lies on several parts uses the mean over its points. The caller gets a reference,
// to be returned with tp_release_shape().
tp_status tp_shape_with_materials(const tp_shape *shape, const tp_material *materials, int count,
                                  tp_shape *result);
// One for each part, or NULL if the shape has none. They last as long as the shape does.
const tp_material *tp_shape_materials(const tp_shape *shape);

#ifdef __cplusplus
}
#endif
#endif
