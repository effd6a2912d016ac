// Building a hull: first its faces, and then the edges, triangles and SIMD copies that collision
// uses.
#include "physics/shapes/half_edges.h"
#include "physics/shapes/hull.h"
#include "physics/shapes/kind.h"

static size_t count_corners(const Hull *hull) {
  const HullFace *last = &hull->faces[hull->face_count - 1];
  return (size_t)last->first + (size_t)last->count;
}

static bool find_edges(Hull *hull) {
  size_t count = count_corners(hull);
  HalfEdge *halves = calloc(count, sizeof *halves);
  hull->edges = calloc(count / 2, sizeof *hull->edges);
  bool allocated = halves && hull->edges;
  if (allocated) {
    for (int f = 0; f < hull->face_count; f++) {
      const HullFace *face = &hull->faces[f];
      const int *corners = &hull->corners[face->first];
      for (int i = 0; i < face->count; i++)
        halves[face->first + i] = (HalfEdge){corners[i], corners[(i + 1) % face->count], f, i};
    }
    // A closed surface has two halves to every edge.
    sort_half_edges(halves, count);
    for (size_t i = 0; i + 1 < count; i += 2)
      hull->edges[hull->edge_count++] =
          (HullEdge){halves[i].tail, halves[i].head, halves[i].face, halves[i + 1].face};
  }
  free(halves);
  return allocated;
}

// A convex polygon is a fan of triangles about any corner.
static bool cut_into_triangles(Hull *hull) {
  int *index = calloc(count_corners(hull) - 2 * (size_t)hull->face_count, 3 * sizeof *index);
  hull->indices = index;
  if (!index) return false;
  for (int f = 0; f < hull->face_count; f++) {
    const int *corners = &hull->corners[hull->faces[f].first];
    for (int i = 2; i < hull->faces[f].count; i++, hull->triangle_count++) {
      *index++ = corners[0];
      *index++ = corners[i - 1];
      *index++ = corners[i];
    }
  }
  return true;
}

static void set_lane(VectorQuad *quads, int index, vec3s v) {
  quads[index / 4].x[index % 4] = v.x;
  quads[index / 4].y[index % 4] = v.y;
  quads[index / 4].z[index % 4] = v.z;
}

void fill_quads(Hull *hull) {
  int vertices = hull->vertex_count, faces = hull->face_count;
  for (int i = 0; i < 4 * quad_count(vertices); i++)
    set_lane(hull->vertex_quads, i, hull->vertices[i < vertices ? i : vertices - 1]);
  for (int i = 0; i < 4 * quad_count(faces); i++) {
    const HullFace *face = &hull->faces[i < faces ? i : faces - 1];
    set_lane(hull->normal_quads, i, face->normal);
    hull->offset_quads[i / 4][i % 4] = face->offset;
  }
}

static bool pack_quads(Hull *hull) {
  hull->vertex_quads = calloc((size_t)quad_count(hull->vertex_count), sizeof(VectorQuad));
  hull->normal_quads = calloc((size_t)quad_count(hull->face_count), sizeof(VectorQuad));
  hull->offset_quads = calloc((size_t)quad_count(hull->face_count), sizeof(Float4));
  if (!hull->vertex_quads || !hull->normal_quads || !hull->offset_quads) return false;
  fill_quads(hull);
  return true;
}

void measure_hull(Geometry *geometry) {
  const Hull *hull = &geometry->hull;
  vec3s center = geometry->unit_mass.center;
  geometry->bounds = hull_bounds(hull, IDENTITY_POSE);
  geometry->max_extent = hull_max_extent(hull, center);
  geometry->min_extent = INFINITY;
  for (int f = 0; f < hull->face_count; f++)
    geometry->min_extent =
        fminf(geometry->min_extent, hull->faces[f].offset - dot(hull->faces[f].normal, center));
}

static tp_status build_hull(Geometry *geometry, const vec3s *points, int count) {
  Hull *hull = &geometry->hull;
  tp_status status = find_hull_faces(points, count, hull);
  if (status != TP_OK) return status;
  if (!find_edges(hull) || !cut_into_triangles(hull) || !pack_quads(hull)) return TP_OUT_OF_MEMORY;

  geometry->unit_mass = hull_unit_mass(hull);
  measure_hull(geometry);
  return geometry->min_extent > 0 ? TP_OK : TP_FLAT_HULL;
}

tp_status tp_hull(const tp_vec3 *points, int count, tp_shape *shape) {
  tp_status status = shape ? check_points(points, count) : TP_EMPTY_SHAPE;
  if (status != TP_OK) return status;
  Geometry *geometry = create_geometry(TP_HULL);
  if (!geometry) return TP_OUT_OF_MEMORY;
  return finish_geometry(geometry, build_hull(geometry, points, count), shape);
}
