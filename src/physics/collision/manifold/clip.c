// Clipping: one point cannot hold a box level, so a contact needs the whole patch where two faces
// meet. One face is the reference. The other, incident, face is cut by the reference's sides, one
// side after another, and what is left is measured against the reference's plane.
//
//         \     incident     /
//          *----------------x--        * kept     x made by the cut
//       +-------------------+
//       |     reference     |
//
// Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974.
// Gregorius, "Robust Contact Creation for Physics Simulations", 2015.
#include "physics/collision/manifold/manifold.h"
#include "physics/collision/tolerances.h"

// Clips a polygon, keeping what lies behind the plane through `anchor` whose normal is `outwards`.
static int clip_to_plane(const vec3s *from, int count, vec3s plane_point, vec3s outwards,
                         vec3s *to) {
  int kept = 0;
  vec3s last = from[count - 1];
  float last_height = dot(outwards, sub(last, plane_point));
  for (int i = 0; i < count && kept < PATCH_POINTS - 2; i++) {
    float height = dot(outwards, sub(from[i], plane_point));
    bool closes_segment = count == 2 && i == 0; // A segment has one edge, not two.
    if ((height > 0) != (last_height > 0) && !closes_segment)
      to[kept++] = add_scaled(last, sub(from[i], last), last_height / (last_height - height));
    to[kept] = last = from[i];
    kept += height <= 0;
    last_height = height;
  }
  return kept;
}

// Adds a point of the incident core, which is `height` above the other surface.
static void add_point(Patch *patch, vec3s point, float height, float radius, vec3s normal,
                      float margin) {
  float separation = height - radius;
  patch->points[patch->count] =
      (tp_manifold_point){add_scaled(point, normal, -radius - separation / 2), separation};
  patch->count += separation <= margin;
}

void clip_faces(const Face *reference, const Face *incident, float radius, vec3s normal,
                float margin, Patch *patch) {
  vec3s buffers[2][PATCH_POINTS], tail = reference->corners[reference->count - 1];
  const vec3s *points = incident->corners;
  int count = incident->count;
  for (int i = 0; i < reference->count && count > 0; i++) {
    vec3s head = reference->corners[i];
    count = clip_to_plane(points, count, tail, cross(sub(head, tail), normal), buffers[i % 2]);
    points = buffers[i % 2];
    tail = head;
  }
  vec3s up = scale(reference->normal, 1 / dot(reference->normal, normal));
  patch->count = 0;
  for (int i = 0; i < count; i++)
    add_point(patch, points[i], dot(up, sub(points[i], tail)), radius, normal, margin);
}

bool face_manifold(const Face *face, const Convex *b, float margin, tp_manifold *manifold) {
  Face incident;
  Patch patch;
  convex_face(b, negate(face->normal), &incident);
  clip_faces(face, &incident, b->radius, face->normal, margin, &patch);
  return patch_manifold(&patch, face->normal, manifold);
}

typedef struct Edge {
  vec3s tail, along;
} Edge;

// Of the two edges at the face's support point, returns the one more nearly perpendicular to
// `direction`.
static Edge leading_edge(const Face *face, vec3s direction) {
  int top = 0, count = face->count;
  for (int i = 1; i < count; i++)
    if (dot(sub(face->corners[i], face->corners[top]), direction) > 0) top = i;
  vec3s next = sub(face->corners[(top + 1) % count], face->corners[top]);
  vec3s previous = sub(face->corners[(top + count - 1) % count], face->corners[top]);
  bool is_next = glm_pow2(dot(next, direction)) * length_squared(previous) <=
                 glm_pow2(dot(previous, direction)) * length_squared(next);
  return (Edge){face->corners[top], is_next ? next : previous};
}

// Two nearly parallel edges touch at both ends of the interval that they share. An end is left out
// if the edges have drawn too far apart sideways there, as they do when they cross at a small
// angle.
static void clip_edges(const Convex *shape_a, const Convex *shape_b, Edge a, Edge b, vec3s normal,
                       float margin, Patch *patch) {
  float squared = length_squared(a.along), shared = dot(a.along, b.along);
  float max_skew = glm_pow2(ALIGNED_SINE) * squared;
  if (shared == 0 || glm_pow2(dot(a.along, normal)) > max_skew ||
      length_squared(cross(a.along, b.along)) > max_skew * length_squared(b.along))
    return;
  float start = dot(sub(b.tail, a.tail), a.along), end = start + shared;
  float ends[2] = {glm_max(glm_min(start, end), 0), glm_min(glm_max(start, end), squared)};
  float widest = glm_pow2(ALIGNED_SINE * pair_size(shape_a, shape_b));
  for (int i = 0; i < 2 && ends[1] - ends[0] > PATCH_THINNESS * fabsf(shared); i++) {
    vec3s on_b = add_scaled(b.tail, b.along, (ends[i] - start) / shared);
    vec3s gap = sub(on_b, add_scaled(a.tail, a.along, ends[i] / squared));
    float height = dot(gap, normal);
    if (length_squared(add_scaled(gap, normal, -height)) > widest) continue;
    if (shape_a->radius + shape_b->radius > 0 && height > 0) height = length(gap);
    add_point(patch, on_b, height - shape_a->radius, shape_b->radius, normal, margin);
  }
}

static bool touches_along_its_axis(const Convex *convex, const Face *face) {
  return face->count == 2 && (convex->core == CORE_CYLINDER || convex->core == CORE_SEGMENT);
}

// GJK's normal is only approximate on a curved shape, and the error would steer a rolling wheel. So
// an exact normal is used instead if it is close and gives as good a separation.
static bool snap(const Convex *a, const Convex *b, vec3s normal, Axis *axis) {
  if (dot(normal, axis->normal) < ALIGNED_COSINE) return false;
  float separation = separation_along(a, b, normal);
  if (separation < axis->separation - SNAP_SLACK * pair_slack(a, b)) return false;
  axis->normal = normal;
  return true;
}

static bool snap_to_faces(const Convex *a, const Convex *b, const Face *on_a, const Face *on_b,
                          Axis *axis) {
  if (snap(a, b, on_a->normal, axis)) return true;
  if (touches_along_its_axis(a, on_a) && touches_along_its_axis(b, on_b))
    return snap(a, b, capsule_capsule_axis(a, b).normal, axis);
  return snap(a, b, negate(on_b->normal), axis);
}

// Shape a is the larger, so its face is preferred as the reference.
static bool ordered_manifold(const Convex *a, const Convex *b, Axis axis, float margin,
                             tp_manifold *manifold) {
  Face on_a, on_b;
  convex_face(a, axis.normal, &on_a);
  convex_face(b, negate(axis.normal), &on_b);
  bool curved = has_curved_core(a) || has_curved_core(b);
  if (curved && snap_to_faces(a, b, &on_a, &on_b, &axis)) {
    convex_face(a, axis.normal, &on_a);
    convex_face(b, negate(axis.normal), &on_b);
  }

  Patch patch;
  patch.count = 0;
  float facing_a = dot(on_a.normal, axis.normal), facing_b = -dot(on_b.normal, axis.normal);
  if (facing_a >= ALIGNED_COSINE && facing_a >= facing_b - FLT_EPSILON)
    clip_faces(&on_a, &on_b, b->radius, axis.normal, margin, &patch);
  else if (facing_b >= ALIGNED_COSINE)
    clip_faces(&on_b, &on_a, a->radius, negate(axis.normal), margin, &patch);
  if (patch.count == 0)
    clip_edges(a, b, leading_edge(&on_a, axis.normal), leading_edge(&on_b, negate(axis.normal)),
               axis.normal, margin, &patch);

  // Clipping can miss the deepest point, as on a curved rim or beyond a corner, so it is added.
  float least = INFINITY;
  for (int i = 0; i < patch.count; i++) least = glm_min(least, patch.points[i].separation);
  if (least > axis.separation + pair_slack(a, b))
    patch.points[patch.count++] = (tp_manifold_point){axis.point, axis.separation};
  return patch_manifold(&patch, axis.normal, manifold);
}

bool axis_manifold(const Convex *a, const Convex *b, Axis axis, float margin,
                   tp_manifold *manifold) {
  if (axis.separation > margin) return false;
  if (a->core == CORE_POINT || b->core == CORE_POINT) {
    const Convex *sphere = b->core == CORE_POINT ? b : a;
    float offset = sphere->radius + axis.separation / 2;
    axis.point = add_scaled(sphere->origin, axis.normal, sphere == a ? offset : -offset);
    return point_manifold(axis, margin, manifold);
  }
  if (a->max_extent >= b->max_extent) return ordered_manifold(a, b, axis, margin, manifold);
  bool touching = ordered_manifold(b, a, reversed(axis), margin, manifold);
  manifold->normal = negate(manifold->normal);
  return touching;
}
