// A convex shape on a triangle mesh: what the files that test it share.
#ifndef NARROWPHASE_MESH_H
#define NARROWPHASE_MESH_H

#include "physics/collision/concave/concave.h"

// All in the mesh's axes, but with the origin at the shape, where floats are finest.
typedef struct MeshPair {
  const Mesh *mesh;
  Convex shape;
  vec3s center; // of the shape
  vec3s shift;  // from the mesh's frame to this one
  float margin, slack;
  bool gjk_only;
  NarrowScratch *scratch; // its `triangles` are those that the mid-phase found
} MeshPair;

static inline vec3s pair_corner(const MeshPair *pair, int triangle, int corner) {
  return add(mesh_corner(pair->mesh, triangle, corner), pair->shift);
}

// Each of these adds patches to scratch->manifolds. The first is right for anything. The others are
// much quicker, and give up if the pair is not of their kind, or overlaps deeply.
typedef enum Outcome { DONE, GAVE_UP, NO_MEMORY } Outcome;

Outcome touch_triangles(const MeshPair *pair);
Outcome roll_on_mesh(const MeshPair *pair);    // a ball or a capsule
Outcome rest_on_terrain(const MeshPair *pair); // a box or a small hull, where the mesh bends gently

static inline bool add_axis_patch(const MeshPair *pair, Axis axis) {
  ManifoldArray *patches = &pair->scratch->manifolds;
  if (!RESERVE(*patches, patches->count + 1)) return false;
  patches->count += point_manifold(axis, pair->margin, &patches->items[patches->count]);
  return true;
}

// Is the unit vector, in the mesh's frame, a normal of the whole surface at the triangle's furthest
// edge or corner along it? An edge counts if it tilts by less than `level`, a sine.
bool is_surface_normal(const Mesh *mesh, int triangle, vec3s normal, float level);
// Does no edge from this corner rise along the normal by more than `level`, a sine?
bool corner_is_summit(const Mesh *mesh, int triangle, int corner, vec3s normal, float level);

#endif
