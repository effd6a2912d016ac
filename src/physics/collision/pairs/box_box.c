// Two boxes, by the separating axis test. They are apart exactly if their projections are apart on
// one of 15 axes: three face normals of each, and the nine cross products of an edge of each.
//
//   separation on n = |n . t| - sum(ha_i |n . a_i|) - sum(hb_j |n . b_j|)
//
//   a_i, b_j: the boxes' axes     ha, hb: their half edges     t: from a's centre to b's
//
// Every product needed is an entry of R_ij = a_i . b_j, and three axes are tested at once.
//
// Gottschalk, Lin and Manocha, "OBBTree: A Hierarchical Structure for Rapid Interference
// Detection", 1996.
#include "physics/base/vector_quad.h"
#include "physics/collision/pairs/pairs.h"
#include "physics/collision/tolerances.h"

static inline Float4 next_lanes(Float4 a) { return (Float4){a[1], a[2], a[0], a[3]}; }
static inline Float4 previous_lanes(Float4 a) { return (Float4){a[2], a[0], a[1], a[3]}; }

static inline VectorQuad axes_of(const Convex *box) {
  const vec3s *axes = box->axes.col;
  return (VectorQuad){{axes[0].x, axes[1].x, axes[2].x, 0},
                      {axes[0].y, axes[1].y, axes[2].y, 0},
                      {axes[0].z, axes[1].z, axes[2].z, 0}};
}

// Another box, as seen from one box's frame.
typedef struct RelativeBox {
  Float4 axes[3], center;
} RelativeBox;

static inline RelativeBox relative_box(const Convex *box, const Convex *other) {
  VectorQuad axes = axes_of(box);
  return (RelativeBox){{quad_dot(&axes, other->axes.col[0]), quad_dot(&axes, other->axes.col[1]),
                        quad_dot(&axes, other->axes.col[2])},
                       quad_dot(&axes, sub(other->origin, box->origin))};
}

static inline Float4 face_separations(const Convex *box, const Convex *other,
                                      const RelativeBox *relative) {
  Float4 projection = simd_abs(relative->axes[0]) * other->half.x +
                      simd_abs(relative->axes[1]) * other->half.y +
                      simd_abs(relative->axes[2]) * other->half.z;
  return simd_abs(relative->center) - (Float4){box->half.x, box->half.y, box->half.z, INFINITY} -
         projection;
}

// Returns the separation on a_i x b_j for each i. Parallel edges give no axis.
static inline Float4 edge_separations(const Convex *a, const Convex *b, const RelativeBox *relative,
                                      int j) {
  int j1 = (j + 1) % 3, j2 = (j + 2) % 3;
  Float4 half = float4_from_vec3(a->half), t = relative->center;
  Float4 r1 = next_lanes(relative->axes[j]), r2 = previous_lanes(relative->axes[j]);
  Float4 apart = simd_abs(previous_lanes(t) * r1 - next_lanes(t) * r2);
  Float4 projection_a = next_lanes(half) * simd_abs(r2) + previous_lanes(half) * simd_abs(r1);
  Float4 projection_b = b->half.raw[j1] * simd_abs(relative->axes[j2]) +
                        b->half.raw[j2] * simd_abs(relative->axes[j1]);
  Float4 sine = simd_sqrt(r1 * r1 + r2 * r2);
  return simd_select(sine > PARALLEL_EDGES_SINE, (apart - projection_a - projection_b) / sine,
                     simd_splat(-INFINITY));
}

// ---- A face of one box is the reference. In its frame it is the rectangle |x| <= w, |y| <= h at
// z = 0, and the incident face is the parallelogram of the points center + s p + t q for s and t
// from -1 to 1. The patch's corners are the ends of the parallelogram's clipped edges, and those of
// the rectangle's corners that lie under it.

typedef struct FacePair {
  float width, height;
  vec3s center, p, q;
  vec3s origin, x_axis, y_axis, normal; // of that frame
  float margin;
} FacePair;

static inline void add_corners(const FacePair *faces, VectorQuad at, Int4 wanted, Patch *patch) {
  unsigned lanes = simd_sign_bits(wanted & (at.z <= faces->margin));
  if (!lanes) return;
  VectorQuad midway = {at.x, at.y, at.z / 2};
  vec3s u = faces->x_axis, v = faces->y_axis, n = faces->normal;
  Float4 x = faces->origin.x + quad_dot(&midway, vec(u.x, v.x, n.x));
  Float4 y = faces->origin.y + quad_dot(&midway, vec(u.y, v.y, n.y));
  Float4 z = faces->origin.z + quad_dot(&midway, vec(u.z, v.z, n.z));
  int count = patch->count;
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    patch->points[count] = (tp_manifold_point){vec(x[i], y[i], z[i]), at.z[i]};
    count += lanes >> i & 1;
  }
  patch->count = count;
}

static inline VectorQuad on_incident_face(const FacePair *faces, Float4 s, Float4 t) {
  vec3s c = faces->center, p = faces->p, q = faces->q;
  return (VectorQuad){c.x + s * p.x + t * q.x, c.y + s * p.y + t * q.y, c.z + s * p.z + t * q.z};
}

// Narrows each edge's interval, from `enter` to `leave`, to where |start + share * step| <= limit.
static inline void clip_to_band(Float4 start, Float4 step, float limit, Float4 *enter,
                                Float4 *leave) {
  step = simd_select(simd_abs(step) > MIN_DISTANCE, step, simd_splat(MIN_DISTANCE));
  Float4 low = (-limit - start) / step, high = (limit - start) / step;
  *enter = simd_max(*enter, simd_min(low, high));
  *leave = simd_min(*leave, simd_max(low, high));
}

static inline void clip_face_pair(const FacePair *faces, Patch *patch) {
  const Float4 s = {1, -1, -1, 1}, t = {1, 1, -1, -1}, ds = {-2, 0, 2, 0}, dt = {0, -2, 0, 2};
  vec3s c = faces->center, p = faces->p, q = faces->q;
  VectorQuad corners = on_incident_face(faces, s, t);
  Int4 inside = (simd_abs(corners.x) <= faces->width) & (simd_abs(corners.y) <= faces->height);
  patch->count = 0;
  if (simd_sign_bits(inside) == ALL_FOUR_LANES) {
    add_corners(faces, corners, inside, patch);
    return;
  }
  Float4 enter = simd_splat(0), leave = simd_splat(1);
  clip_to_band(corners.x, ds * p.x + dt * q.x, faces->width, &enter, &leave);
  clip_to_band(corners.y, ds * p.y + dt * q.y, faces->height, &enter, &leave);
  Int4 crosses = enter < leave;
  add_corners(faces, on_incident_face(faces, s + enter * ds, t + enter * dt), crosses, patch);
  add_corners(faces, on_incident_face(faces, s + leave * ds, t + leave * dt), crosses & (leave < 1),
              patch);

  Float4 x = s * faces->width, y = t * faces->height;
  float area = p.x * q.y - p.y * q.x;
  Float4 along_p = ((x - c.x) * q.y - (y - c.y) * q.x) / area;
  Float4 along_q = ((y - c.y) * p.x - (x - c.x) * p.y) / area;
  add_corners(faces, (VectorQuad){x, y, c.z + along_p * p.z + along_q * q.z},
              (simd_abs(along_p) < 1) & (simd_abs(along_q) < 1), patch);
}

// The rectangle is grown by the slack, so that equal boxes in a stack keep their four corners.
static bool box_face_manifold(const Convex *box, const Convex *other, const RelativeBox *relative,
                              int k, float slack, float margin, tp_manifold *manifold) {
  static const int after[4] = {1, 2, 0, 1};
  int i = after[k], j = after[k + 1];
  float side = copysignf(1, relative->center[k]);
  Float4 facing =
      simd_abs((Float4){relative->axes[0][k], relative->axes[1][k], relative->axes[2][k], 0});
  int n = simd_find_lane(facing, simd_reduce_max(facing)) % 3, n1 = after[n], n2 = after[n + 1];
  Float4 center = relative->center -
                  relative->axes[n] * copysignf(other->half.raw[n], relative->axes[n][k] * side);
  Float4 p = relative->axes[n1] * other->half.raw[n1], q = relative->axes[n2] * other->half.raw[n2];
  vec3s normal = scale(box->axes.col[k], side);
  FacePair faces = {.width = box->half.raw[i] + slack,
                    .height = box->half.raw[j] + slack,
                    .center = vec(center[i], center[j], center[k] * side - box->half.raw[k]),
                    .p = vec(p[i], p[j], p[k] * side),
                    .q = vec(q[i], q[j], q[k] * side),
                    .origin = add_scaled(box->origin, normal, box->half.raw[k]),
                    .x_axis = box->axes.col[i],
                    .y_axis = box->axes.col[j],
                    .normal = normal,
                    .margin = margin};
  Patch patch;
  clip_face_pair(&faces, &patch);
  return patch_manifold(&patch, normal, manifold);
}

// ---- An edge of each box.

// The middle of the edge along axis i that is furthest in a direction, given in the box's frame.
static inline vec3s edge_middle(const Convex *box, int i, vec3s direction) {
  return point_out(box, vec(i == 0 ? 0 : copysignf(box->half.x, direction.x),
                            i == 1 ? 0 : copysignf(box->half.y, direction.y),
                            i == 2 ? 0 : copysignf(box->half.z, direction.z)));
}

// Returns false if the edges' nearest points are at their ends, since a better axis then exists.
static bool box_edge_manifold(const Convex *a, const Convex *b, int i, int j, float separation,
                              float margin, tp_manifold *manifold) {
  vec3s normal = direction_or(cross(a->axes.col[i], b->axes.col[j]), ZERO);
  normal = scale(normal, copysignf(1, dot(normal, sub(b->origin, a->origin))));
  vec3s in_a = direction_in(a, normal), in_b = direction_in(b, negate(normal));
  vec3s on_a = edge_middle(a, i, in_a), on_b = edge_middle(b, j, in_b);
  vec3s u = scale(a->axes.col[i], a->half.raw[i]), v = scale(b->axes.col[j], b->half.raw[j]);
  float s, t;
  nearest_on_segments(on_a, u, on_b, v, &s, &t);
  if (glm_max(fabsf(s), fabsf(t)) >= 1) return false;
  Axis axis = {normal, separation, add_scaled(add_scaled(on_a, u, s), normal, separation / 2)};
  bool nearly_flat =
      glms_vec3_max(glms_vec3_maxv(absolute(in_a), absolute(in_b))) >= ALIGNED_COSINE ||
      fabsf(dot(a->axes.col[i], b->axes.col[j])) >= ALIGNED_COSINE;
  return nearly_flat ? axis_manifold(a, b, axis, margin, manifold)
                     : point_manifold(axis, margin, manifold);
}

Axis box_box_axis(const Convex *a, const Convex *b) {
  RelativeBox from_a = relative_box(a, b), from_b = relative_box(b, a);
  Float4 all[5] = {edge_separations(a, b, &from_a, 0), edge_separations(a, b, &from_a, 1),
                   edge_separations(a, b, &from_a, 2), face_separations(a, b, &from_a),
                   face_separations(b, a, &from_b)};
  float best = simd_reduce_max(
      simd_max(simd_max(all[0], all[1]), simd_max(all[2], simd_max(all[3], all[4]))));
  int j = 4;
  while (j > 0 && !simd_any(all[j] == best)) j--;
  int i = simd_find_lane(all[j], best) % 3;
  vec3s normal = j < 3 ? direction_or(cross(a->axes.col[i], b->axes.col[j]), a->axes.col[i])
                       : (j == 3 ? a : b)->axes.col[i];
  normal = scale(normal, copysignf(1, dot(normal, sub(b->origin, a->origin))));
  return (Axis){.normal = normal, .separation = separation_along(a, b, normal)};
}

bool box_box_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                      tp_manifold *manifold) {
  RelativeBox from_a = relative_box(a, b), from_b = relative_box(b, a);
  Float4 faces_a = face_separations(a, b, &from_a), faces_b = face_separations(b, a, &from_b);
  float best_a = simd_reduce_max(faces_a), best_b = simd_reduce_max(faces_b);
  if (glm_max(best_a, best_b) > margin) return false;
  Float4 edges[3] = {edge_separations(a, b, &from_a, 0), edge_separations(a, b, &from_a, 1),
                     edge_separations(a, b, &from_a, 2)};
  Float4 best_edges = simd_max(edges[0], simd_max(edges[1], edges[2]));
  float best_edge = simd_reduce_max(best_edges);
  if (best_edge > margin) return false;

  // Near ties always go the same way: to a face before edges, and to the larger box's face.
  float slack = pair_slack(a, b);
  bool on_b = best_b > best_a + (b->max_extent > a->max_extent ? -slack : slack) / 2;
  float best_face = on_b ? best_b : best_a;
  if (best_edge > best_face + slack) {
    int i = simd_find_lane(best_edges, best_edge) % 3;
    int j = edges[0][i] == best_edge ? 0 : edges[1][i] == best_edge ? 1 : 2;
    if (box_edge_manifold(a, b, i, j, best_edge, margin, manifold)) return true;
  } else {
    int k = simd_find_lane(on_b ? faces_b : faces_a, best_face) % 3;
    bool touching = box_face_manifold(on_b ? b : a, on_b ? a : b, on_b ? &from_b : &from_a, k,
                                      slack, margin, manifold);
    if (on_b) manifold->normal = negate(manifold->normal);
    if (touching && min_separation(manifold) <= glm_max(best_face, 0) + slack) return true;
  }
  // Boxes that are apart may be nearest at a corner, along a direction that is none of the 15.
  return gjk_manifold(a, b, margin, cache, manifold);
}
