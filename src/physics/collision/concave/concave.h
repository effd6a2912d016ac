// The entry point for collisions with a triangle mesh.
#ifndef NARROWPHASE_CONCAVE_H
#define NARROWPHASE_CONCAVE_H

#include "physics/collision/pairs/pairs.h"

// Adds a manifold to scratch->manifolds for each triangle that the convex shape touches. The
// normals point away from the mesh. Returns false when memory runs out.
bool add_mesh_manifolds(Collider mesh, Collider convex, float margin, tp_narrowphase method,
                        NarrowScratch *scratch);

#endif
