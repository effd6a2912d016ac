// Meshes and compounds: many convex tests, whose patches are merged into a few manifolds.
// Each function is false when memory runs out.
#ifndef NARROWPHASE_CONCAVE_H
#define NARROWPHASE_CONCAVE_H

#include "physics/narrowphase/manifold.h"

// Adds a patch to scratch->manifolds for each triangle that the convex shape touches. Their normals
// point away from the mesh.
bool add_mesh_patches(Collider mesh, Collider convex, float margin, tp_narrowphase method,
                      NarrowScratch *scratch);

// Is the unit vector, in the mesh's frame, a normal of the whole surface at the triangle's furthest
// edge or corner along it? An edge counts if it tilts by less than `level`, a sine.
bool is_surface_normal(const Mesh *mesh, int triangle, vec3s normal, float level);

// Merges the patches in scratch->manifolds that have nearly the same normal.
bool merge_patches(NarrowScratch *scratch, bool of_a_ball);

#endif
