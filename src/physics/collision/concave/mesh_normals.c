// Telling real contact normals from ghost contacts on a mesh's internal edges.
//
// A lone triangle pushes sideways at its edges. A triangle in a floor must not, or a sliding body
// would catch on each internal edge. A normal is real only if the contact point is a local maximum
// of the surface along it, so that no neighbouring vertex is higher.
//
//          ^   real, on a ridge          ^   a ghost: the triangle on the left is higher along it
//          |                              \   than the seam is
//         / \                      --------+--------
#include "physics/collision/concave/mesh.h"

// This bounds the walk round a vertex, which might never close on a mesh that is not a manifold.
enum { MAX_TRIANGLES_AT_CORNER = 32 };

static bool rises(vec3s step, vec3s normal, float level) {
  float rise = dot(step, normal);
  return rise > 0 && rise * rise > level * level * length_squared(step);
}

static int corner_at(const Mesh *mesh, int triangle, int vertex) {
  const int *indices = &mesh->indices[3 * triangle];
  return indices[0] == vertex ? 0 : indices[1] == vertex ? 1 : 2;
}

static bool edge_is_local_maximum(const Mesh *mesh, int triangle, int edge, vec3s normal) {
  const MeshTriangle *own = &mesh->triangles[triangle];
  if (!(own->sharp_edges >> edge & 1)) return false;
  if (own->neighbors[edge] < 0) return true;
  vec3s along = sub(mesh_corner(mesh, triangle, (edge + 1) % 3), mesh_corner(mesh, triangle, edge));
  return !rises(cross(along, mesh->triangles[own->neighbors[edge]].normal), normal,
                MESH_SHARP_ANGLE);
}

// Walks round the vertex from triangle to triangle. If it meets a border, it walks the other way
// too.
bool corner_is_local_maximum(const Mesh *mesh, int triangle, int corner, vec3s normal,
                             float level) {
  if (!(mesh->triangles[triangle].sharp_corners >> corner & 1)) return false;
  int vertex = mesh->indices[3 * triangle + corner];
  for (int backwards = 0; backwards < 2; backwards++) {
    int at = triangle, place = corner;
    for (int i = 0; i < MAX_TRIANGLES_AT_CORNER; i++) {
      at = mesh->triangles[at].neighbors[(place + 2 * backwards) % 3];
      if (at == triangle) return true;
      if (at < 0) break;
      place = corner_at(mesh, at, vertex);
      vec3s next = mesh_corner(mesh, at, (place + 1 + backwards) % 3);
      if (rises(sub(next, mesh->vertices[vertex]), normal, level)) return false;
    }
  }
  return true;
}

bool is_surface_normal(const Mesh *mesh, int triangle, vec3s normal, float level) {
  vec3s corners[3];
  int top = 0;
  for (int i = 0; i < 3; i++) {
    corners[i] = mesh_corner(mesh, triangle, i);
    if (dot(sub(corners[i], corners[top]), normal) > 0) top = i;
  }
  for (int backwards = 0; backwards < 2; backwards++) {
    vec3s step = sub(corners[(top + 1 + backwards) % 3], corners[top]);
    if (glm_pow2(dot(step, normal)) <= level * level * length_squared(step) &&
        edge_is_local_maximum(mesh, triangle, (top + 2 * backwards) % 3, normal))
      return true;
  }
  return corner_is_local_maximum(mesh, triangle, top, normal, MESH_SHARP_ANGLE);
}
