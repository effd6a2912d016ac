// Generates the triangles that shaders/model.vert draws, for everything that is not a box or a
// sphere.
#ifndef RENDER_MESH_GENERATION_H
#define RENDER_MESH_GENERATION_H

#include "physics/topple.h"

enum {
  CREASE_OPPOSITE = 1, // shifted left by a corner's number: the edge across from it is a crease
  SHOWS_SPIN = 8 // the triangle is shaded with pale quarters, so that its rotation can be seen
};

typedef struct ModelVertex {
  vec3s position;
  float stretch; // how far it moves along y when the model is made longer, from -1 to 1
  vec3s normal;
  float flags; // the same at a triangle's three corners
} ModelVertex;

// Each appends three vertices for each triangle to an stb_ds array. Round models have a radius of 1
// and no length until they are stretched.
void add_cylinder_mesh(ModelVertex **vertices, int sides);
void add_capsule_mesh(ModelVertex **vertices, int sides);
void add_spring_mesh(ModelVertex **vertices);
void add_square_mesh(ModelVertex **vertices); // from -1 to 1, facing +y
// Normals are smooth across edges that bend by less than `crease_angle` radians. Other edges are
// creases.
void add_triangle_mesh(ModelVertex **vertices, tp_triangles triangles, float crease_angle);

#endif
