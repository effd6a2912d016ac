// A convex shape on a triangle mesh: what the files that test it share.
#ifndef NARROWPHASE_MESH_H
#define NARROWPHASE_MESH_H

#include "physics/collision/concave/concave.h"

// Everything here uses the mesh's axes, but has its origin at the shape, where floats are most
// precise.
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

// The planes that stand on a triangle's edges, one in each lane. The last lane repeats the first.
typedef struct TriangleSides {
  VectorQuad outwards; // of unit length
  Float4 offsets;
} TriangleSides;

static inline TriangleSides triangle_sides(const vec3s corners[3], vec3s n) {
  vec3s a = corners[0], b = corners[1], c = corners[2];
  VectorQuad from = {{a.x, b.x, c.x, a.x}, {a.y, b.y, c.y, a.y}, {a.z, b.z, c.z, a.z}};
  Float4 x = (Float4){b.x, c.x, a.x, b.x} - from.x, y = (Float4){b.y, c.y, a.y, b.y} - from.y;
  Float4 z = (Float4){b.z, c.z, a.z, b.z} - from.z;
  VectorQuad out = {y * n.z - z * n.y, z * n.x - x * n.z, x * n.y - y * n.x};
  Float4 per_length = 1 / simd_sqrt(simd_max(quad_dot_quad(&out, &out), simd_splat(FLT_MIN)));
  out = (VectorQuad){out.x * per_length, out.y * per_length, out.z * per_length};
  return (TriangleSides){out, quad_dot_quad(&out, &from)};
}

static inline Float4 distances_outside(const TriangleSides *sides, vec3s point) {
  return quad_dot(&sides->outwards, point) - sides->offsets;
}

// Each collider below adds manifolds to scratch->manifolds. An optimisation returns NOT_APPLICABLE
// if the pair is not of its kind or overlaps deeply, and the general method then starts afresh.
typedef enum Outcome { DONE, NOT_APPLICABLE, NO_MEMORY } Outcome;

// The general method, which is right for any convex shape on any mesh (mesh_triangles.c).
Outcome collide_mesh_general(const MeshPair *pair);
// An optimisation for a sphere or a capsule (mesh_round.c).
Outcome collide_mesh_round(const MeshPair *pair);
// An optimisation for a box or a small hull on a nearly flat mesh (mesh_terrain.c).
Outcome collide_mesh_terrain(const MeshPair *pair);

static inline bool add_axis_manifold(const MeshPair *pair, Axis axis) {
  ManifoldArray *patches = &pair->scratch->manifolds;
  if (!RESERVE(*patches, patches->count + 1)) return false;
  patches->count += point_manifold(axis, pair->margin, &patches->items[patches->count]);
  return true;
}

// Is the unit vector, in the mesh's frame, a normal of the whole surface at the triangle's support
// edge or vertex? An edge counts as the support if the sine of its tilt is below `level`.
bool is_surface_normal(const Mesh *mesh, int triangle, vec3s normal, float level);
// Is this vertex a local maximum of the surface along the normal? It is if no edge rises from it at
// an angle whose sine is above `level`.
bool corner_is_local_maximum(const Mesh *mesh, int triangle, int corner, vec3s normal, float level);

#endif
