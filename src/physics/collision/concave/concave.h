// Meshes and compounds: many convex tests, whose patches are merged into a few manifolds.
// Each function is false when memory runs out.
#ifndef NARROWPHASE_CONCAVE_H
#define NARROWPHASE_CONCAVE_H

#include "physics/collision/pairs/pairs.h"

// Adds a patch to scratch->manifolds for each triangle that the convex shape touches. Their normals
// point away from the mesh.
bool add_mesh_patches(Collider mesh, Collider convex, float margin, tp_narrowphase method,
                      NarrowScratch *scratch);

#endif
