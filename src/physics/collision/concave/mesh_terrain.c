// An optimisation of mesh_triangles.c: a box or a small hull on a nearly flat mesh, such as
// terrain.
//
// Two polyhedra can touch in only three ways, and on such ground each is quick to look for:
//
//   a vertex of the body over a triangle       the normal is the triangle's
//   an edge of the body across a ridge         it is perpendicular to both edges
//   a face of the body over a peak             it is the face's
//
// A ridge is a sharp edge and a peak is a sharp vertex. Flat and concave edges are never tested, so
// they give no ghost contacts, and nothing needs clipping.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/tolerances.h"
#include "physics/shapes/hull_search.h"

// The tangent of half the angle of NEARLY_FLAT_COSINE: the widest wedge that opens above a ridge.
#define WEDGE_TANGENT 0.18f
// A fraction of the body's size. In a deeper overlap the three cases may miss the best normal.
#define TERRAIN_OVERLAP 0.5f

enum {
  BODY_QUADS = 8,   // That is 32 vertices, one for each bit of a mask.
  RECENT_PEAKS = 16 // Peaks beyond this many may be tested twice, which only costs time.
};

typedef struct Terrain {
  const MeshPair *pair;
  VectorQuad quads[BODY_QUADS]; // the body's vertices
  int quad_count;
  uint32_t vertices; // a bit for each
  int peaks[RECENT_PEAKS], peak_count;
} Terrain;

typedef union Lanes {
  Float4 quads[BODY_QUADS];
  float each[4 * BODY_QUADS];
} Lanes;

static inline vec3s body_vertex(const Terrain *terrain, int index) {
  return quad_lane(&terrain->quads[index / 4], index % 4);
}

static bool place_vertices(Terrain *terrain) {
  const Convex *shape = &terrain->pair->shape;
  if (!is_polyhedron(shape)) return false;
  VectorQuad box[2];
  const VectorQuad *local = box;
  int count = 8;
  if (shape->core == CORE_HULL) {
    local = shape->geometry->hull.vertex_quads;
    count = shape->geometry->hull.vertex_count;
  } else {
    vec3s h = shape->half;
    box[0] = box[1] = (VectorQuad){{h.x, -h.x, h.x, -h.x}, {h.y, h.y, -h.y, -h.y}, simd_splat(h.z)};
    box[1].z = -box[0].z;
  }
  if (count > 4 * BODY_QUADS) return false;
  terrain->quad_count = quad_count(count);
  terrain->vertices = UINT32_MAX >> (32 - count);
  for (int q = 0; q < terrain->quad_count; q++)
    terrain->quads[q] = quad_transform(&shape->axes, &local[q]);
  return true;
}

// Above a ridge and below a valley there is a thin wedge that is over neither face, so the space
// over a triangle widens a little with height.
static bool add_vertices(const Terrain *terrain, const vec3s corners[3], vec3s normal) {
  const MeshPair *pair = terrain->pair;
  float level = dot(normal, corners[0]);
  Lanes heights;
  uint32_t low = 0;
  for (int q = 0; q < terrain->quad_count; q++) {
    heights.quads[q] = quad_dot(&terrain->quads[q], normal) - level;
    low |= simd_sign_bits(heights.quads[q] <= pair->margin) << 4 * q;
  }
  TriangleSides sides = triangle_sides(corners, normal);
  Patch patch;
  patch.count = 0;
  for (low &= terrain->vertices; low; low &= low - 1) {
    int v = __builtin_ctz(low);
    vec3s vertex = body_vertex(terrain, v);
    float height = heights.each[v], wedge = fabsf(height) * WEDGE_TANGENT + pair->slack;
    patch.points[patch.count] =
        (tp_manifold_point){add_scaled(vertex, normal, -height / 2), height};
    patch.count += !simd_any(distances_outside(&sides, vertex) > wedge);
  }
  if (patch.count == 0) return true;
  ManifoldArray *manifolds = &pair->scratch->manifolds;
  if (!RESERVE(*manifolds, manifolds->count + 1)) return false;
  return corners_manifold(&patch, normal, &pair->shape, &manifolds->items[manifolds->count++]);
}

// Seen along the ridge, the ground is an inverted V. The line between any two low vertices on
// opposite sides lies within the body and crosses the ridge, so the body's edges need not be known.
static bool add_ridge(const Terrain *terrain, vec3s tail, vec3s head, vec3s left, vec3s right) {
  const MeshPair *pair = terrain->pair;
  vec3s along = sub(head, tail), up = direction_or(add(left, right), left);
  vec3s across = direction_or(cross(along, up), ZERO);
  float ridge_slope = fabsf(dot(left, across)) / dot(left, up),
        steepest = ridge_slope + ALIGNED_SINE;
  Lanes sides, heights;
  uint32_t low = 0, beyond = 0;
  for (int q = 0; q < terrain->quad_count; q++) {
    sides.quads[q] = quad_dot(&terrain->quads[q], across) - dot(tail, across);
    heights.quads[q] = quad_dot(&terrain->quads[q], up) - dot(tail, up);
    low |= simd_sign_bits(heights.quads[q] - steepest * simd_abs(sides.quads[q]) <= pair->margin)
           << 4 * q;
    beyond |= simd_sign_bits(sides.quads[q] > 0) << 4 * q;
  }
  low &= terrain->vertices;
  for (uint32_t ones_before = low & ~beyond; ones_before; ones_before &= ones_before - 1)
    for (uint32_t ones_beyond = low & beyond; ones_beyond; ones_beyond &= ones_beyond - 1) {
      int i = __builtin_ctz(ones_before), j = __builtin_ctz(ones_beyond);
      float run = 1 / (sides.each[j] - sides.each[i]);
      float slope = (heights.each[j] - heights.each[i]) * run;
      float height = heights.each[i] - slope * sides.each[i];
      vec3s from = body_vertex(terrain, i);
      vec3s point = add_scaled(from, sub(body_vertex(terrain, j), from), -sides.each[i] * run);
      float place = dot(sub(point, tail), along);
      if ((height > pair->margin) | (fabsf(slope) > steepest) | (place < 0) |
          (place > dot(along, along)))
        continue;
      vec3s normal =
          direction_or(add_scaled(up, across, -glm_clamp(slope, -ridge_slope, ridge_slope)), up);
      float separation = height * dot(normal, up);
      if (!add_axis_manifold(
              pair, (Axis){normal, separation, add_scaled(point, normal, -separation / 2)}))
        return false;
    }
  return true;
}

// Finds the face plane of the body that a point, in the body's frame, is highest above.
static float highest_plane(const Convex *shape, vec3s point, vec3s *normal) {
  if (shape->core == CORE_BOX) {
    vec3s out = sub(absolute(point), shape->half);
    int k = out.z > glm_max(out.x, out.y) ? 2 : out.y > out.x;
    *normal = ZERO;
    normal->raw[k] = copysignf(1, point.raw[k]);
    return out.raw[k];
  }
  const Hull *hull = &shape->geometry->hull;
  Maximum highest = highest_face(hull, point, 1);
  *normal = hull->faces[highest.index].normal;
  return highest.value;
}

// Several triangles share each peak. Trying one twice would cost time but do no harm.
static bool is_new_peak(Terrain *terrain, int vertex) {
  for (int i = 0; i < terrain->peak_count; i++)
    if (terrain->peaks[i] == vertex) return false;
  if (terrain->peak_count < RECENT_PEAKS) terrain->peaks[terrain->peak_count++] = vertex;
  return true;
}

static Outcome add_peak(Terrain *terrain, int t, int corner, vec3s peak) {
  const MeshPair *pair = terrain->pair;
  const Convex *shape = &pair->shape;
  if (!is_new_peak(terrain, pair->mesh->indices[3 * t + corner])) return DONE;
  vec3s local = direction_in(shape, peak), outwards, other;
  float separation = highest_plane(shape, local, &outwards);
  if (separation < -TERRAIN_OVERLAP * shape->min_extent) return NOT_APPLICABLE;
  if (separation > pair->margin ||
      highest_plane(shape, add_scaled(local, outwards, -separation), &other) > pair->slack)
    return DONE;
  vec3s normal = negate(direction_out(shape, outwards));
  if (!corner_is_local_maximum(pair->mesh, t, corner, normal, ALIGNED_SINE) ||
      dot(normal, pair->mesh->triangles[t].normal) < 0)
    return DONE;
  Axis axis = {normal, separation, add_scaled(peak, normal, separation / 2)};
  return add_axis_manifold(pair, axis) ? DONE : NO_MEMORY;
}

// Returns a bit for each of the body's first 32 faces that a point is too far above to touch it.
// A ridge or a triangle is out of reach if all its corners share a bit.
static inline uint32_t faces_cleared(const MeshPair *pair, vec3s point) {
  const Convex *shape = &pair->shape;
  vec3s local = direction_in(shape, point);
  float reach = glm_max(pair->margin, 0) + pair->slack;
  if (shape->core == CORE_BOX) {
    Float4 at = float4_from_vec3(local), limit = float4_from_vec3(shape->half) + reach;
    return simd_sign_bits(at > limit) | simd_sign_bits(-at > limit) << 4;
  }
  const Hull *hull = &shape->geometry->hull;
  uint32_t bits = 0;
  for (int q = 0; 4 * q < hull->face_count && q < BODY_QUADS; q++)
    bits |= simd_sign_bits(quad_dot(&hull->normal_quads[q], local) - hull->offset_quads[q] > reach)
            << 4 * q;
  return bits;
}

static Outcome add_features(Terrain *terrain, int t) {
  const MeshPair *pair = terrain->pair;
  const MeshTriangle *triangle = &pair->mesh->triangles[t];
  vec3s corners[3] = {pair_corner(pair, t, 0), pair_corner(pair, t, 1), pair_corner(pair, t, 2)};
  uint32_t cleared[3];
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) cleared[i] = faces_cleared(pair, corners[i]);
  if (cleared[0] & cleared[1] & cleared[2]) return DONE;
  if (!triangle->is_nearly_flat) return NOT_APPLICABLE;
  Outcome outcome = add_vertices(terrain, corners, triangle->normal) ? DONE : NO_MEMORY;
  for (int i = 0; i < 3 && outcome == DONE; i++) {
    if (triangle->sharp_edges >> i & !(cleared[i] & cleared[(i + 1) % 3])) {
      // A ridge belongs to the first of its two triangles, unless that one has its back to the
      // body.
      vec3s other = pair->mesh->triangles[triangle->neighbors[i]].normal;
      bool is_own =
          (t < triangle->neighbors[i]) | (dot(other, sub(pair->center, corners[i])) <= pair->slack);
      if (is_own && !add_ridge(terrain, corners[i], corners[(i + 1) % 3], triangle->normal, other))
        return NO_MEMORY;
    }
    if (triangle->sharp_corners >> i & !cleared[i]) outcome = add_peak(terrain, t, i, corners[i]);
  }
  return outcome;
}

Outcome collide_mesh_terrain(const MeshPair *pair) {
  const IntArray *triangles = &pair->scratch->triangles;
  const ManifoldArray *manifolds = &pair->scratch->manifolds;
  Terrain terrain;
  terrain.pair = pair;
  terrain.peak_count = 0;
  if (!place_vertices(&terrain)) return NOT_APPLICABLE;
  int first = manifolds->count;
  for (int i = 0; i < triangles->count; i++) {
    Outcome outcome = add_features(&terrain, triangles->items[i]);
    if (outcome != DONE) return outcome;
  }
  for (int i = first; i < manifolds->count; i++)
    if (min_separation(&manifolds->items[i]) < -TERRAIN_OVERLAP * pair->shape.min_extent)
      return NOT_APPLICABLE;
  return DONE;
}
