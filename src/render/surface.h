// The triangles that shaders/model.vert draws, for everything that is not a box or a sphere.
#ifndef RENDER_SURFACE_H
#define RENDER_SURFACE_H

#include "physics/topple.h"

enum {
  CREASE_OPPOSITE = 1, // shifted left by a corner's number: the edge across from it is a crease
  SHOWS_SPIN = 8
};

typedef struct ModelVertex {
  vec3s position;
  float stretch; // how far it moves along y when the model is made longer, from -1 to 1
  vec3s normal;
  float flags; // the same at a triangle's three corners
} ModelVertex;

// Each appends three vertices a triangle to an stb_ds array. Round models have a radius of 1 and no
// length until they are stretched.
void add_cylinder_surface(ModelVertex **vertices, int sides);
void add_capsule_surface(ModelVertex **vertices, int sides);
void add_spring_surface(ModelVertex **vertices);
void add_square_surface(ModelVertex **vertices); // from -1 to 1, facing +y
// Smooth across edges that bend by less than `crease_angle`, and creased at the others.
void add_triangle_surface(ModelVertex **vertices, tp_triangles triangles, float crease_angle);

#endif
