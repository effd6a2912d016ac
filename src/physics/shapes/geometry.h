// The shared, unchanging data behind a hull, a mesh or a compound. All of it is in the shape's
// frame.
#ifndef SHAPES_GEOMETRY_H
#define SHAPES_GEOMETRY_H

#include "physics/bvh/tree.h"
#include "physics/topple_parts.h"

#include <stdatomic.h>

// radians: a convex edge that bends less counts as flat, so that rounding in the vertices of a flat
// floor makes no sharp edges.
#define MESH_SHARP_ANGLE 0.005f
// The cosine of 20 degrees. A mesh is nearly flat where neighbouring normals differ by less.
#define NEARLY_FLAT_COSINE 0.94f

// A convex polygon in the plane normal . p = offset. No two faces are coplanar.
typedef struct HullFace {
  vec3s normal; // unit, outwards
  float offset;
  int first, count; // in Hull.corners, counter-clockwise from outside
} HullFace;

// Each edge appears once. Face `left` runs from tail to head, and face `right` runs back.
typedef struct HullEdge {
  int tail, head, left, right;
} HullEdge;

typedef struct Hull {
  vec3s *vertices;
  HullFace *faces;
  HullEdge *edges;
  int *corners; // indices of vertices
  // The vertices and the faces' normals again, in groups of four for SIMD. The last group is padded
  // with copies of the last entry.
  VectorQuad *vertex_quads, *normal_quads;
  Float4 *offset_quads; // of the faces, likewise
  int *indices;         // the faces cut into triangles
  int vertex_count, face_count, edge_count, triangle_count;
} Hull;

// Edge i of a triangle runs from its corner i to its corner (i + 1) % 3.
//
// An edge is sharp (an active edge) if the surface is convex there or ends there. A flat or concave
// edge is not sharp: nothing can touch it without touching a face, so it must not give a contact
// normal of its own.
typedef struct MeshTriangle {
  vec3s normal;          // unit
  float cone_sine;       // of the most that a normal at one of its edges or corners tilts from that
  int neighbors[3];      // the triangle across each edge, or -1
  uint8_t sharp_edges;   // bit i for edge i
  uint8_t sharp_corners; // bit i if a sharp edge of any triangle ends at corner i
  bool is_nearly_flat;   // it has three neighbours, which are all within NEARLY_FLAT_COSINE of it
} MeshTriangle;

// Equal vertices are welded into one, and triangles without area are left out.
typedef struct Mesh {
  vec3s *vertices;
  int *indices; // three a triangle
  MeshTriangle *triangles;
  int vertex_count, triangle_count;
} Mesh;

typedef struct BoundingSphere {
  vec3s center; // a point inside the part
  float radius;
} BoundingSphere;

typedef struct Compound {
  tp_part *parts;
  BoundingSphere *part_spheres;
  tp_aabb *part_bounds;
  int part_count;
} Compound;

typedef struct tp_geometry {
  atomic_int references;
  tp_shape_type type;
  tp_material *materials;       // one for each piece, or NULL: see materials.c
  struct tp_geometry *original; // with materials, the geometry that owns the other arrays
  tp_aabb bounds;
  tp_mass unit_mass; // at a density of 1 kg/m^3; its centre is inside a hull
  float min_extent;  // m: see ShapeExtent
  float max_extent;  // m: from unit_mass.center to the furthest point
  // The mid-phase. tree_query() on it gives the triangles of a mesh, or the parts of a compound,
  // whose bounds overlap a box. That of a hull is empty.
  Tree tree;
  union {
    Hull hull;
    Mesh mesh;
    Compound compound;
  };
} Geometry;

// The pieces of a shape are a compound's parts, a mesh's triangles, or just the shape itself.
static inline bool has_pieces(const tp_shape *shape) {
  return shape->type == TP_MESH || shape->type == TP_COMPOUND;
}

static inline int piece_count(const tp_shape *shape) {
  if (shape->type == TP_MESH) return shape->geometry->mesh.triangle_count;
  return shape->type == TP_COMPOUND ? shape->geometry->compound.part_count : 1;
}

// The index of the vertex that lies furthest along `direction`.
int hull_support_vertex(const Hull *hull, vec3s direction);
// The index of the face whose normal is nearest to `direction`.
int hull_support_face(const Hull *hull, vec3s direction);

static inline vec3s mesh_corner(const Mesh *mesh, int triangle, int corner) {
  return mesh->vertices[mesh->indices[3 * triangle + corner]];
}

#endif
