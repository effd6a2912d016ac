// Which test two convex shapes get.
//
//                sphere    capsule   box         cylinder    hull        plane
//   sphere       formula   formula   formula     formula     GJK         formula
//   capsule                formula   face, GJK   GJK         GJK         corners
//   box                              15 axes     face, GJK   face, SAT   corners
//   cylinder                                     GJK         GJK         corners
//   hull                                                     SAT         corners
//
// A shape that is not listed uses GJK, or the corners of its support face against a plane.
// "face" is a short cut for a shape that rests well inside one face of a box, as on a floor.
#include "physics/collision/convex/sat.h"
#include "physics/collision/pairs/pairs.h"

static bool flipped(bool touching, tp_manifold *manifold) {
  if (touching) manifold->normal = negate(manifold->normal);
  return touching;
}

// Tests b against the plane of the box's face that is nearest to b's centre. Returns false if that
// does not decide the pair, because a contact point is beyond the face's edge, or is closer to
// another face than it is deep in this one.
static bool try_box_face_as_plane(const Convex *box, const Convex *b, float margin,
                                  tp_manifold *manifold, bool *touching) {
  vec3s center = point_in(box, convex_center(b)), out = sub(absolute(center), box->half);
  int k = out.z > glm_max(out.x, out.y) ? 2 : out.y > out.x;
  Convex plane;
  plane.axes.col[1] = scale(box->axes.col[k], copysignf(1, center.raw[k]));
  plane.origin = add_scaled(box->origin, plane.axes.col[1], box->half.raw[k]);
  *touching = plane_manifold(&plane, b, margin, manifold);
  if (!*touching) return true;
  float depth = -min_separation(manifold);
  vec3s room = glms_vec3_subs(box->half, glm_max(depth, 0));
  if (room.raw[k] < 0) return false;
  room.raw[k] = INFINITY;
  for (int i = 0; i < manifold->point_count; i++)
    if (glms_vec3_max(sub(absolute(point_in(box, manifold->points[i].position)), room)) > 0)
      return false;
  return true;
}

static bool sat_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                         tp_manifold *manifold) {
  BoxHull room_a, room_b;
  return hull_hull_manifold(as_hull(a, &room_a), as_hull(b, &room_b), margin, cache, manifold);
}

tp_narrowphase method_for(const Convex *a, const Convex *b, tp_narrowphase choice) {
  if (a->core == CORE_PLANE || b->core == CORE_PLANE) return TP_BEST_FIT;
  if (choice == TP_GJK) return TP_GJK;
  if (sat_handles(a) && sat_handles(b)) return TP_SAT;
  return has_formula(a, b) ? TP_BEST_FIT : TP_GJK;
}

bool convex_manifold(const Convex *a, const Convex *b, float margin, tp_narrowphase choice,
                     PairCache *cache, tp_manifold *manifold) {
  if (a->core == CORE_BOX && b->core == CORE_BOX && choice != TP_GJK)
    return box_box_manifold(a, b, margin, cache, manifold);
  if (a->core == CORE_PLANE) return b->core != CORE_PLANE && plane_manifold(a, b, margin, manifold);
  if (b->core == CORE_PLANE) return flipped(plane_manifold(b, a, margin, manifold), manifold);

  tp_narrowphase method = method_for(a, b, choice);
  if (method == TP_BEST_FIT) return axis_manifold(a, b, best_axis(a, b, margin), margin, manifold);
  bool touching, short_cuts = choice == TP_BEST_FIT || choice != method;
  if (short_cuts && a->core == CORE_BOX && try_box_face_as_plane(a, b, margin, manifold, &touching))
    return touching;
  if (short_cuts && b->core == CORE_BOX && try_box_face_as_plane(b, a, margin, manifold, &touching))
    return flipped(touching, manifold);
  return method == TP_SAT ? sat_manifold(a, b, margin, cache, manifold)
                          : gjk_manifold(a, b, margin, cache, manifold);
}
