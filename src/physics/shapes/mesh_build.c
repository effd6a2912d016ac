// Building a mesh: welding its vertices, finding each triangle's neighbours and classifying its
// edges.
//
// A body that slides over a flat floor of triangles would catch on their internal edges (ghost
// contacts). So each edge is classified once, here, by how the surface bends across it:
//
//       sharp: a ridge        flat              a valley          sharp: a border
//            /\            ----+----             \  /               ----+
//           /  \                                  \/
#include "physics/base/double_vector.h"
#include "physics/shapes/half_edges.h"
#include "physics/shapes/kind.h"

#include <limits.h>

// An edge that more triangles share is taken as sharp, because comparing them costs quadratic time.
enum { MAX_TRIANGLES_AT_EDGE = 16 };

typedef struct NumberedVertex {
  vec3s point;
  int index;
} NumberedVertex;

static int compare_vertices(const void *first, const void *second) {
  const NumberedVertex *a = first, *b = second;
  for (int axis = 0; axis < 3; axis++)
    if (a->point.raw[axis] != b->point.raw[axis])
      return a->point.raw[axis] < b->point.raw[axis] ? -1 : 1;
  return a->index - b->index;
}

// Keeps the first of each set of equal vertices, in their given order. Returns the new index of
// every old vertex, for the caller to free.
static int *weld(Mesh *mesh, const vec3s *vertices, int count) {
  NumberedVertex *sorted = calloc((size_t)count, sizeof *sorted);
  int *welded = sorted ? calloc((size_t)count, sizeof *welded) : NULL;
  if (welded) {
    for (int i = 0; i < count; i++) sorted[i] = (NumberedVertex){vertices[i], i};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_vertices);
    for (int i = 0, first = 0; i < count; i++) {
      if (!glms_vec3_eqv(sorted[i].point, sorted[first].point)) first = i;
      welded[sorted[i].index] = sorted[first].index;
    }
    for (int i = 0; i < count; i++) {
      bool is_first = welded[i] == i;
      welded[i] = is_first ? mesh->vertex_count : welded[welded[i]];
      if (is_first) mesh->vertices[mesh->vertex_count++] = vertices[i];
    }
  }
  free(sorted);
  return welded;
}

// False if the triangle is no wider than the rounding of its corners, and so has no normal.
static bool find_normal(vec3s a, vec3s b, vec3s c, vec3s *normal) {
  Vec3d area = triangle_area_vector(a, b, c);
  float longest = fmaxf(length(sub(a, b)), fmaxf(length(sub(b, c)), length(sub(c, a))));
  float largest =
      glms_vec3_max(glms_vec3_maxv(absolute(a), glms_vec3_maxv(absolute(b), absolute(c))));
  *normal = to_vec3(vec3d_normalize(area));
  return vec3d_length(area) > (double)longest * largest * FLT_EPSILON;
}

static void keep_triangles_with_area(Mesh *mesh, const int *welded, const int *indices, int count) {
  for (int given = 0; given < count; given++) {
    int t = mesh->triangle_count;
    for (int i = 0; i < 3; i++) mesh->indices[3 * t + i] = welded[indices[3 * given + i]];
    mesh->triangles[t] = (MeshTriangle){.neighbors = {-1, -1, -1}};
    if (find_normal(mesh_corner(mesh, t, 0), mesh_corner(mesh, t, 1), mesh_corner(mesh, t, 2),
                    &mesh->triangles[t].normal))
      mesh->triangle_count++;
  }
}

// Of the triangles that run the other way along a shared edge, takes the one that continues the
// surface most smoothly. There is a choice in a two-sided sheet, or where a wall stands on a floor.
static void choose_neighbor(Mesh *mesh, HalfEdge half, const HalfEdge *others, size_t count) {
  MeshTriangle *triangle = &mesh->triangles[half.face];
  float best = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    float likeness = dot(triangle->normal, mesh->triangles[others[i].face].normal);
    if (others[i].tail != half.head || likeness <= best) continue;
    best = likeness;
    triangle->neighbors[half.side] = others[i].face;
  }
}

static bool find_neighbors(Mesh *mesh) {
  size_t count = 3 * (size_t)mesh->triangle_count;
  HalfEdge *halves = calloc(count, sizeof *halves);
  if (!halves) return false;
  for (int t = 0; t < mesh->triangle_count; t++)
    for (int i = 0; i < 3; i++)
      halves[3 * t + i] =
          (HalfEdge){mesh->indices[3 * t + i], mesh->indices[3 * t + (i + 1) % 3], t, i};
  sort_half_edges(halves, count);
  for (size_t first = 0, run; first < count; first += run) {
    run = half_edge_run(&halves[first], count - first);
    for (size_t i = 0; i < run && run <= MAX_TRIANGLES_AT_EDGE; i++)
      choose_neighbor(mesh, halves[first + i], &halves[first], run);
  }
  free(halves);
  return true;
}

static bool edge_is_sharp(const Mesh *mesh, int t, int edge) {
  const MeshTriangle *triangle = &mesh->triangles[t];
  if (triangle->neighbors[edge] < 0) return true;
  vec3s other = mesh->triangles[triangle->neighbors[edge]].normal;
  vec3s along =
      direction_or(sub(mesh_corner(mesh, t, (edge + 1) % 3), mesh_corner(mesh, t, edge)), ZERO);
  float sine = dot(cross(triangle->normal, other), along); // of the bend; positive over a ridge
  bool folded_back = dot(triangle->normal, other) < 0;     // as at the rim of a two-sided sheet
  return sine > (folded_back ? -MESH_SHARP_ANGLE : MESH_SHARP_ANGLE);
}

static bool is_nearly_flat(const Mesh *mesh, int t) {
  const MeshTriangle *triangle = &mesh->triangles[t];
  for (int i = 0; i < 3; i++)
    if (triangle->neighbors[i] < 0 ||
        dot(triangle->normal, mesh->triangles[triangle->neighbors[i]].normal) < NEARLY_FLAT_COSINE)
      return false;
  return true;
}

static bool mark_sharp_features(Mesh *mesh) {
  bool *sharp = calloc((size_t)mesh->vertex_count, sizeof *sharp);
  if (!sharp) return false;
  for (int t = 0; t < mesh->triangle_count; t++)
    for (int i = 0; i < 3; i++) {
      if (!edge_is_sharp(mesh, t, i)) continue;
      mesh->triangles[t].sharp_edges |= 1 << i;
      sharp[mesh->indices[3 * t + i]] = sharp[mesh->indices[3 * t + (i + 1) % 3]] = true;
    }
  for (int t = 0; t < mesh->triangle_count; t++) {
    mesh->triangles[t].is_nearly_flat = is_nearly_flat(mesh, t);
    for (int i = 0; i < 3; i++)
      if (sharp[mesh->indices[3 * t + i]]) mesh->triangles[t].sharp_corners |= 1 << i;
  }
  free(sharp);
  return true;
}

// The surface's normals at a vertex are blends of those of the triangles round it, so a box round
// those bounds them all. At a border they may point anywhere. The sine of an angle is less than its
// chord, and a little is added for the edges that count as flat without being so.
static bool find_normal_cones(Mesh *mesh) {
  tp_aabb *normals = calloc((size_t)mesh->vertex_count, sizeof *normals);
  if (!normals) return false;
  for (int i = 0; i < mesh->vertex_count; i++)
    normals[i] = (tp_aabb){vec(1, 1, 1), vec(-1, -1, -1)};
  for (int t = 0; t < mesh->triangle_count; t++)
    for (int i = 0; i < 3; i++) {
      const MeshTriangle *triangle = &mesh->triangles[t];
      bool is_at_border = triangle->neighbors[i] < 0 || triangle->neighbors[(i + 2) % 3] < 0;
      tp_aabb *box = &normals[mesh->indices[3 * t + i]];
      *box = aabb_union(
          *box, aabb_grown((tp_aabb){triangle->normal, triangle->normal}, is_at_border ? 1 : 0));
    }
  for (int t = 0; t < mesh->triangle_count; t++) {
    MeshTriangle *triangle = &mesh->triangles[t];
    float chord = 0;
    for (int i = 0; i < 3; i++)
      chord = glm_max(chord, aabb_max_extent(normals[mesh->indices[3 * t + i]], triangle->normal));
    triangle->cone_sine = glm_min(chord + 4 * MESH_SHARP_ANGLE, 1);
  }
  free(normals);
  return true;
}

static bool build_mid_phase(Geometry *geometry) {
  const Mesh *mesh = &geometry->mesh;
  tp_aabb *boxes = calloc((size_t)mesh->triangle_count, sizeof *boxes);
  if (!boxes) return false;
  for (int t = 0; t < mesh->triangle_count; t++) {
    vec3s a = mesh_corner(mesh, t, 0), b = mesh_corner(mesh, t, 1), c = mesh_corner(mesh, t, 2);
    boxes[t] = aabb_union((tp_aabb){a, a}, aabb_union((tp_aabb){b, b}, (tp_aabb){c, c}));
    geometry->bounds = t == 0 ? boxes[t] : aabb_union(geometry->bounds, boxes[t]);
  }
  bool built = tree_build(&geometry->tree, boxes, mesh->triangle_count);
  free(boxes);
  return built;
}

static tp_status build_mesh(Geometry *geometry, tp_triangles given) {
  Mesh *mesh = &geometry->mesh;
  mesh->vertices = calloc((size_t)given.vertex_count, sizeof *mesh->vertices);
  mesh->indices = calloc((size_t)given.triangle_count, 3 * sizeof *mesh->indices);
  mesh->triangles = calloc((size_t)given.triangle_count, sizeof *mesh->triangles);
  if (!mesh->vertices || !mesh->indices || !mesh->triangles) return TP_OUT_OF_MEMORY;
  int *welded = weld(mesh, given.vertices, given.vertex_count);
  if (!welded) return TP_OUT_OF_MEMORY;
  keep_triangles_with_area(mesh, welded, given.indices, given.triangle_count);
  free(welded);
  if (mesh->triangle_count == 0) return TP_EMPTY_SHAPE;
  if (!find_neighbors(mesh) || !mark_sharp_features(mesh) || !find_normal_cones(mesh) ||
      !build_mid_phase(geometry))
    return TP_OUT_OF_MEMORY;
  geometry->min_extent = INFINITY;
  geometry->max_extent = aabb_max_extent(geometry->bounds, ZERO);
  return TP_OK;
}

tp_status tp_mesh(const tp_vec3 *vertices, int vertex_count, const int *indices, int triangle_count,
                  tp_shape *shape) {
  if (!shape || !indices || triangle_count <= 0) return TP_EMPTY_SHAPE;
  if (triangle_count > INT_MAX / TREE_WIDTH) return TP_BAD_CHOICE;
  tp_status status = check_points(vertices, vertex_count);
  if (status != TP_OK) return status;
  for (int i = 0; i < 3 * triangle_count; i++)
    if (indices[i] < 0 || indices[i] >= vertex_count) return TP_BAD_INDEX;
  Geometry *geometry = create_geometry(TP_MESH);
  if (!geometry) return TP_OUT_OF_MEMORY;
  tp_triangles given = {vertices, indices, vertex_count, triangle_count};
  return finish_geometry(geometry, build_mesh(geometry, given), shape);
}
