// The separating axis test (SAT) for two hulls. Their best axis is the normal of a face of one, or
// the cross product of an edge of each. Two ideas skip nearly all of those.
//
// The inscribed sphere. If b contains a sphere of radius r, then a plane that is h below its centre
// is at most h - r from b. Faces and edges that cannot beat the best axis so far are never tried.
//
// The Gauss map. Plot a hull's normals on a sphere: a face is a point, and an edge is the arc
// between its two faces. Two edges can touch only where the arc of one crosses the other's,
// negated.
//
// Gregorius, "The Separating Axis Test between Convex Polyhedra", 2013.
#include "physics/collision/convex/sat.h"

#include "physics/shapes/hull_search.h"
#include "physics/shapes/kind.h"

const Convex *as_hull(const Convex *convex, BoxHull *room) {
  if (convex->core == CORE_HULL) return convex;
  vec3s h = convex->half, vertices[8];
  HalfSpace planes[6];
  for (int i = 0; i < 8; i++)
    vertices[i] = vec(i & 1 ? h.x : -h.x, i & 2 ? h.y : -h.y, i & 4 ? h.z : -h.z);
  for (int i = 0; i < 6; i++) {
    planes[i] = (HalfSpace){ZERO, h.raw[i / 2]};
    planes[i].normal.raw[i / 2] = i % 2 ? 1 : -1;
  }
  room->convex = *convex;
  room->convex.kind = &hull_kind;
  room->convex.core = CORE_HULL;
  room->convex.geometry = make_hexahedron(&room->storage, vertices, planes).geometry;
  return &room->convex;
}

float face_separation(const Convex *hull, int face, const Convex *other) {
  const HullFace *plane = &hull->geometry->hull.faces[face];
  vec3s normal = direction_out(hull, plane->normal);
  return dot(normal, sub(other->origin, hull->origin)) - plane->offset -
         hull_support_distance(&other->geometry->hull, direction_in(other, negate(normal)));
}

// One of the two hulls, and how high the other's centre is above each of its faces.
typedef struct Side {
  const Convex *convex, *other;
  const Hull *hull;
  union {
    float heights[SAT_FACES];
    Float4 height_quads[SAT_FACES / 4];
  };
  int face;         // the best so far
  float separation; // on it
} Side;

// Starts with the face that the other's centre is highest above.
static void begin_side(Side *side, const Convex *convex, const Convex *other) {
  const Hull *hull = &convex->geometry->hull;
  vec3s center = point_in(convex, convex_center(other));
  ArgMax argmax = EMPTY_ARGMAX;
  Float4 indices = FIRST_INDICES;
  for (int q = 0; 4 * q < hull->face_count; q++, indices += 4) {
    side->height_quads[q] = quad_dot(&hull->normal_quads[q], center) - hull->offset_quads[q];
    argmax_add(&argmax, side->height_quads[q], indices);
  }
  side->convex = convex, side->other = other, side->hull = hull;
  side->face = argmax_result(argmax, hull->face_count).index;
  side->separation = face_separation(convex, side->face, other);
}

static void try_faces(Side *side, float to_beat) {
  int faces[SAT_FACES + 1], count = 0;
  for (int f = 0; f < side->hull->face_count; f++) {
    faces[count] = f;
    count += (side->heights[f] - side->other->min_extent > to_beat) & (f != side->face);
  }
  for (int i = 0; i < count; i++) {
    float separation = face_separation(side->convex, faces[i], side->other);
    side->face = separation > side->separation ? faces[i] : side->face;
    side->separation = glm_max(separation, side->separation);
  }
}

// Lists the edges through which some plane, with a normal on the edge's arc, has the other's centre
// at least `height` above it. The greatest such height is over one of the two faces, unless the
// centre is in the wedge between them; then it is the centre's distance from the edge's line.
static int candidate_edges(const Side *side, float height, int *edges) {
  const Hull *hull = side->hull;
  float least = height > 0 ? 0 : -INFINITY;
  int facing = 0, count = 0;
  for (int e = 0; e < hull->edge_count; e++) {
    edges[facing] = e;
    facing +=
        glm_max(side->heights[hull->edges[e].left], side->heights[hull->edges[e].right]) > least;
  }
  for (int i = 0; i < facing; i++) {
    const HullEdge *edge = &hull->edges[edges[i]];
    float l = side->heights[edge->left], r = side->heights[edge->right];
    float c = dot(hull->faces[edge->left].normal, hull->faces[edge->right].normal);
    bool in_wedge = (l > c * r) & (r > c * l);
    bool far_enough = l * l + r * r - 2 * c * l * r >= height * height * (1 - c * c);
    edges[count] = edges[i];
    count += (glm_max(l, r) >= height) | (in_wedge & far_enough) | (height <= 0);
  }
  return count;
}

// Four edges of b in a's frame, with their faces' normals negated.
typedef struct ArcQuad {
  VectorQuad left, right, along;
} ArcQuad;

static inline VectorQuad rotated_quad(const Convex *frame, vec3s p, vec3s q, vec3s r, vec3s s) {
  VectorQuad local = {{p.x, q.x, r.x, s.x}, {p.y, q.y, r.y, s.y}, {p.z, q.z, r.z, s.z}};
  return quad_transform(&frame->axes, &local);
}

static inline vec3s edge_vector(const Hull *hull, const HullEdge *edge) {
  return sub(hull->vertices[edge->head], hull->vertices[edge->tail]);
}

static ArcQuad make_arcs(const Convex *negated, const Hull *hull, const int edges[4]) {
  const HullEdge *p = &hull->edges[edges[0]], *q = &hull->edges[edges[1]];
  const HullEdge *r = &hull->edges[edges[2]], *s = &hull->edges[edges[3]];
  const HullFace *f = hull->faces;
  return (ArcQuad){rotated_quad(negated, f[p->left].normal, f[q->left].normal, f[r->left].normal,
                                f[s->left].normal),
                   rotated_quad(negated, f[p->right].normal, f[q->right].normal, f[r->right].normal,
                                f[s->right].normal),
                   rotated_quad(negated, edge_vector(hull, p), edge_vector(hull, q),
                                edge_vector(hull, r), edge_vector(hull, s))};
}

// An arc lies in the plane perpendicular to its edge. Two arcs cross if the ends of each are on
// opposite sides of the other's plane, and on the same half of the sphere.
static void try_edges(const Side *a, const Side *b, float to_beat, SatAxis *best) {
  int edges_a[SAT_EDGES + 1], edges_b[SAT_EDGES + 4];
  int count_a = candidate_edges(a, to_beat + b->convex->min_extent, edges_a);
  int count_b = count_a ? candidate_edges(b, to_beat + a->convex->min_extent, edges_b) : 0;
  if (count_b == 0) return;

  Convex negated; // from b's frame to a's, with every direction reversed
  for (int i = 0; i < 3; i++) {
    negated.axes.col[i] = negate(direction_in(a->convex, b->convex->axes.col[i]));
    edges_b[count_b + i] = edges_b[count_b - 1];
  }
  vec3s origin_b = point_in(a->convex, b->convex->origin);
  for (int j = 0; j < count_b; j += 4) {
    ArcQuad arcs = make_arcs(&negated, b->hull, &edges_b[j]);
    unsigned used = count_b - j >= 4 ? ALL_FOUR_LANES : (1u << (count_b - j)) - 1;
    for (int i = 0; i < count_a; i++) {
      const HullEdge *edge = &a->hull->edges[edges_a[i]];
      vec3s along = edge_vector(a->hull, edge);
      Float4 b_left = quad_dot(&arcs.left, along), b_right = quad_dot(&arcs.right, along);
      Float4 a_left = quad_dot(&arcs.along, a->hull->faces[edge->left].normal);
      Float4 a_right = quad_dot(&arcs.along, a->hull->faces[edge->right].normal);
      Int4 crossing = (b_left * b_right < 0) & (a_left * a_right < 0) & (b_left * a_right < 0);
      for (unsigned lanes = simd_sign_bits(crossing) & used; lanes; lanes &= lanes - 1) {
        int k = __builtin_ctz(lanes);
        vec3s normal = direction_or(add(scale(quad_lane(&arcs.left, k), fabsf(b_right[k])),
                                        scale(quad_lane(&arcs.right, k), fabsf(b_left[k]))),
                                    quad_lane(&arcs.left, k));
        vec3s tail_b = b->hull->vertices[b->hull->edges[edges_b[j + k]].tail];
        float low = dot(normal, sub(origin_b, direction_out(&negated, tail_b)));
        if (low - dot(normal, a->hull->vertices[edge->tail]) <= to_beat) continue;
        // For edges that are nearly parallel, rounding may have made the arcs seem to cross.
        float separation = low - hull_support_distance(a->hull, normal);
        if (separation <= to_beat) continue;
        *best = (SatAxis){{EDGE_PAIR, edges_a[i], edges_b[j + k]}, separation};
        to_beat = separation;
      }
    }
  }
}

// Near ties always go the same way: to a face before edges, and to the larger hull's face.
static SatAxis better_face(const Side *a, const Side *b, float slack) {
  float bias = (b->convex->max_extent > a->convex->max_extent ? -slack : slack) / 2;
  return b->separation > a->separation + bias ? (SatAxis){{FACE_OF_B, 0, b->face}, b->separation}
                                              : (SatAxis){{FACE_OF_A, a->face, 0}, a->separation};
}

SatAxis sat_axis(const Convex *a, const Convex *b, float limit) {
  Side side_a, side_b;
  float slack = pair_slack(a, b);
  begin_side(&side_a, a, b);
  begin_side(&side_b, b, a);
  try_faces(&side_a, glm_max(side_a.separation, side_b.separation) - slack);
  try_faces(&side_b, glm_max(side_a.separation, side_b.separation) - slack);
  SatAxis best = better_face(&side_a, &side_b, slack);
  if (best.separation <= limit) try_edges(&side_a, &side_b, best.separation + slack, &best);
  return best;
}
