// The triangle mesh: a surface with a front and a back, but no inside.
//
// A triangle is projected along the ray, so that the ray becomes the point (0, 0). The ray hits if
// that point is on the inner side of all three edges. Two triangles compute the same number, with
// opposite signs, for the edge that they share, so no ray passes between them.
//
// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013.
#include "physics/shapes/kind.h"

typedef struct MeshRay {
  const Mesh *mesh;
  BoxCast cast;
  vec3s right, up; // across the ray
  int triangle;    // the nearest that was hit, at cast.limit; or -1
} MeshRay;

static bool try_triangle(void *context, int t) {
  MeshRay *ray = context;
  if (dot(ray->mesh->triangles[t].normal, ray->cast.direction) >= 0) return true;
  double x[3], y[3], depth[3];
  for (int i = 0; i < 3; i++) {
    vec3s corner = sub(mesh_corner(ray->mesh, t, i), ray->cast.origin);
    x[i] = dot(corner, ray->right);
    y[i] = dot(corner, ray->up);
    depth[i] = dot(corner, ray->cast.direction);
  }
  // The signed area between the ray and an edge is the barycentric weight of the opposite corner.
  double area = 0, weighted_depth = 0;
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    double weight = x[j] * y[k] - y[j] * x[k];
    if (weight < 0) return true;
    area += weight;
    weighted_depth += weight * depth[i];
  }
  if (!(area > 0 && weighted_depth > 0)) return true;
  float distance = (float)(weighted_depth / area);
  if (distance <= ray->cast.limit) {
    ray->cast.limit = distance;
    ray->triangle = t;
  }
  return true;
}

static bool mesh_ray(const tp_shape *shape, tp_ray ray, tp_hit *hit) {
  vec3s right = perpendicular(ray.direction);
  MeshRay search = {&shape->geometry->mesh,
                    {ray.origin, ray.direction, ZERO, ray.length},
                    right,
                    cross(right, ray.direction),
                    -1};
  tree_cast(&shape->geometry->tree, &search.cast, try_triangle, &search);
  if (search.triangle < 0) return false;
  hit->distance = search.cast.limit;
  hit->normal = search.mesh->triangles[search.triangle].normal;
  return true;
}

// Both come from the mesh's own box, so that neither costs more for a larger mesh.
static tp_aabb mesh_bounds(const tp_shape *shape, tp_pose pose) {
  return aabb_to_world(pose, shape->geometry->bounds);
}

static ShapeExtent mesh_extent(const tp_shape *shape, vec3s center) {
  return (ShapeExtent){INFINITY, aabb_max_extent(shape->geometry->bounds, center)};
}

static tp_status scale_mesh(const tp_shape *shape, vec3s factors, tp_shape *scaled) {
  const Mesh *mesh = &shape->geometry->mesh;
  vec3s *vertices = stretched_points(mesh->vertices, mesh->vertex_count, diagonal_matrix(factors));
  if (!vertices) return TP_OUT_OF_MEMORY;
  tp_status status =
      tp_mesh(vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count, scaled);
  free(vertices);
  return status;
}

// The narrow phase takes a mesh one triangle at a time, so its support face is that of a triangle.
static void triangle_face(const Convex *triangle, vec3s direction, Face *face) {
  vec3s normal = triangle_normal(triangle);
  bool front = dot(normal, direction) >= 0;
  face->normal = front ? normal : negate(normal);
  face->count = 3;
  for (int i = 0; i < 3; i++)
    face->corners[i] = point_out(triangle, triangle->corners[front ? i : 2 - i]);
}

static tp_triangles mesh_triangles(const Geometry *geometry) {
  const Mesh *mesh = &geometry->mesh;
  return (tp_triangles){mesh->vertices, mesh->indices, mesh->vertex_count, mesh->triangle_count};
}

static void free_mesh(Geometry *geometry) {
  const Mesh *mesh = &geometry->mesh;
  free(mesh->vertices);
  free(mesh->indices);
  free(mesh->triangles);
}

const ShapeKind mesh_kind = {
    .info = {.name = "mesh",
             .help = "A one-sided surface of triangles, which may be concave.",
             .flags = TP_SHAPE_HAS_GEOMETRY},
    .check = check_geometry,
    .bounds = mesh_bounds,
    .extent = mesh_extent,
    .ray = mesh_ray,
    .scale = scale_mesh,
    .support_face = triangle_face,
    .triangles = mesh_triangles,
    .free_geometry = free_mesh,
};
