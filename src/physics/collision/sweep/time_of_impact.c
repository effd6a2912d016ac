// Sweeps of whole shapes: the earliest meeting of any two of their convex pieces.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/concave/pieces.h"
#include "physics/collision/sweep/advance.h"
#include "physics/collision/tolerances.h"

#define SWEEP_ACCURACY 0.25f // of the depth of a graze: how closely a sweep measures it

typedef struct Search {
  Passage passage;
  Flight flight;
  BoxCast cast; // of the flying piece's bounds. Its limit is the earliest meeting so far
  float graze;
  float first; // the fraction at which they touch; infinite if they do not
  Axis axis;   // then, for a shape sweep
} Search;

// A shape that is large and flat sets the axis, which is best followed in that shape's own frame.
static float claim_to_carry(const tp_shape *shape) {
  switch (shape->type) {
  case TP_PLANE:
    return INFINITY;
  case TP_MESH:
    return FLT_MAX;
  case TP_SPHERE:
    return 0;
  case TP_CAPSULE:
  case TP_CYLINDER:
    return shape->length / 8;
  case TP_BOX:
    return length(shape->size) / 2;
  default:
    return shape_has_geometry(shape) ? shape->geometry->outer : shape_extent(shape, ZERO).outer;
  }
}

// Each point of the piece stays within the sag of the straight line between its two ends.
static void aim_cast(Search *search) {
  const Flight *flight = &search->flight;
  tp_aabb from = convex_bounds(&flight->start), to = convex_bounds(&flight->end);
  vec3s size = glms_vec3_maxv(sub(from.upper, from.lower), sub(to.upper, to.lower));

  search->cast.origin = scale(add(from.lower, from.upper), 0.5f);
  search->cast.direction = sub(scale(add(to.lower, to.upper), 0.5f), search->cast.origin);
  search->cast.half_size = glms_vec3_adds(scale(size, 0.5f), flight->sag);
}

// Returns whether b became the carrier.
static bool search_pieces(Search *search, const Sweep *a, const Sweep *b, ItemVisitor *try_piece) {
  bool swapped = claim_to_carry(b->shape) > claim_to_carry(a->shape);
  begin_passage(&search->passage, swapped ? b : a, swapped ? a : b);
  const tp_shape *carrier = search->passage.carrier.shape, *mover = search->passage.mover.shape;
  search->first = INFINITY;
  search->cast.limit = 1;
  for (int i = 0; i < piece_count(mover) && mover->type != TP_PLANE; i++) {
    begin_flight(&search->flight, &search->passage, i, SWEEP_ACCURACY * search->graze);
    if (has_pieces(carrier)) {
      aim_cast(search);
      tree_cast(&carrier->geometry->tree, &search->cast, try_piece, search);
    } else {
      try_piece(search, 0);
    }
  }
  return swapped;
}

// m: what rounding does to a separation between these pieces.
static float rounding(const Convex *standing, const Flight *flight) {
  return CONTACT_ROUNDING * (glm_max(length(flight->start.origin), length(flight->end.origin)) +
                             glm_min(standing->outer, flight->rest.outer)) +
         LEAST_DISTANCE;
}

// A mesh has no back: a piece whose centre is behind a triangle passes through it.
static bool is_behind(const Convex *triangle, const Convex *piece) {
  vec3s offset = sub(convex_center(piece), point_out(triangle, triangle->corners[0]));
  return dot(triangle_normal(triangle), offset) < 0;
}

// A body that is pressed into a mesh runs into the edge of each new triangle, which is not there.
static bool is_seam(const Search *search, int index, const Convex *triangle, const Convex *piece,
                    float graze) {
  const Mesh *mesh = &search->passage.carrier.shape->geometry->mesh;
  vec3s face_normal = mesh->triangles[index].normal;
  if (separation_along(triangle, &search->flight.start, face_normal) >= -graze) return false;
  vec3s normal = best_axis(triangle, piece, INFINITY).normal;
  return dot(normal, face_normal) < MESH_FLAT_COSINE &&
         !is_surface_normal(mesh, index, normal, MESH_SHARP_ANGLE);
}

// The pieces are `graze` deep at the meeting. Goes back to where the gap on its axis closed, by the
// rule of false position, and from there on again until they really touch.
static void go_back_to_touch(const Convex *standing, const Flight *flight, float graze,
                             Meeting *meeting) {
  Convex flying;
  flight_at(flight, meeting->fraction, &flying);
  float depth = -separation_along(standing, &flying, meeting->approach),
        near = SWEEP_ACCURACY * graze;
  float early = 0, late = meeting->fraction;
  if (depth <= 0) return;
  flying = flight->start;
  for (int i = 0; i < 4; i++) {
    float gap = separation_along(standing, &flying, meeting->approach);
    if (gap <= near) break;
    early += (late - early) * gap / (gap + depth);
    flight_at(flight, early, &flying);
  }
  meeting->fraction = early;
  if (!advance_until(standing, flight, near, near, late, meeting)) meeting->fraction = late;
}

// Most triangles near a path are never reached, which their plane shows at both ends of it.
static bool stays_above(const Search *search, int triangle) {
  const Mesh *mesh = &search->passage.carrier.shape->geometry->mesh;
  const Convex *start = &search->flight.start, *end = &search->flight.end;
  vec3s down = negate(mesh->triangles[triangle].normal), corner = mesh_corner(mesh, triangle, 0);
  float before = dot(down, sub(corner, start->origin)) - convex_reach(start, down);
  float after = dot(down, sub(corner, end->origin)) - convex_reach(end, down);
  float at_limit = before + (after - before) * search->cast.limit;
  return glm_min(before, at_limit) - search->flight.sag > -search->graze;
}

static bool try_impact(void *context, int index) {
  Search *search = context;
  const Flight *flight = &search->flight;
  if (search->passage.carrier.shape->type == TP_MESH && stays_above(search, index)) return true;
  Convex standing, flying;
  make_piece(&standing, search->passage.carrier.shape, index);
  float graze = glm_max(search->graze, rounding(&standing, flight));
  Meeting meeting;
  begin_meeting(&meeting);
  if (!advance_until(&standing, flight, -graze, SWEEP_ACCURACY * graze, search->cast.limit,
                     &meeting) ||
      meeting.fraction == 0)
    return true;
  if (standing.core == CORE_TRIANGLE) {
    flight_at(flight, meeting.fraction, &flying);
    if (is_behind(&standing, &flying) || is_seam(search, index, &standing, &flying, graze))
      return true;
  }
  search->cast.limit = meeting.fraction;
  go_back_to_touch(&standing, flight, graze, &meeting);
  search->first = glm_min(search->first, meeting.fraction);
  return true;
}

// One centre passes the other in a straight line, so Pythagoras gives the moment.
static bool balls_meet(const Sweep *a, const Sweep *b, float graze, float *fraction) {
  vec3s offset = sub(b->center, a->center), travel = sub(b->travel, a->travel);
  float reach = a->shape->radius + b->shape->radius, deep = glm_pow2(glm_max(reach - graze, 0));
  float squared = length_squared(travel), closing = -dot(offset, travel);
  if (closing <= 0 || squared == 0 || length_squared(offset) < deep) return false;
  float nearest = closing / squared;
  if (length_squared(add_scaled(offset, travel, glm_min(nearest, 1))) >= deep) return false;
  float miss = length_squared(add_scaled(offset, travel, nearest));
  *fraction = glm_clamp(nearest - sqrtf(glm_max(reach * reach - miss, 0) / squared), 0, 1);
  return true;
}

bool first_impact(const Sweep *a, const Sweep *b, float graze, NarrowScratch *scratch,
                  float *fraction) {
  (void)scratch;
  if (is_centered_ball(a) && is_centered_ball(b)) return balls_meet(a, b, graze, fraction);
  Search search;
  search.graze = graze;
  search_pieces(&search, a, b, try_impact);
  if (search.first <= 1) *fraction = search.first;
  return search.first <= 1;
}

static bool try_touch(void *context, int index) {
  Search *search = context;
  const Flight *flight = &search->flight;
  Convex standing;
  make_piece(&standing, search->passage.carrier.shape, index);
  float near = CONTACT_ROUNDING * (length(flight->start.origin) + flight->rest.outer) +
               OVERLAP_SLACK * glm_min(standing.outer, flight->rest.outer) + LEAST_DISTANCE;
  Meeting meeting;
  begin_meeting(&meeting);
  if (advance_until(&standing, flight, near, near, search->cast.limit, &meeting) &&
      meeting.fraction < search->first) {
    search->first = search->cast.limit = meeting.fraction;
    search->axis = meeting.axis;
  }
  return true;
}

bool tp_shape_sweep(const tp_shape *a, tp_pose pose_a, tp_vec3 travel, const tp_shape *b,
                    tp_pose pose_b, tp_hit *hit) {
  if (!shape_is_usable(a) || !shape_is_usable(b) || !normalize_pose(&pose_a) ||
      !normalize_pose(&pose_b) || !isfinite(length_squared(travel)))
    return false;
  // Two planes that do not overlap face each other, and then any point of one stands for all of it.
  tp_shape point = tp_sphere(0);
  if (a->type == TP_PLANE && b->type == TP_PLANE) {
    if (shapes_overlap((Collider){a, pose_a}, (Collider){b, pose_b})) pose_a = pose_b;
    a = &point;
  }
  Sweep moving = {a, pose_a, pose_a.position, travel, ZERO};
  Sweep still = {b, pose_b, pose_b.position, ZERO, ZERO};
  Search search;
  search.graze = 0;
  bool swapped = search_pieces(&search, &still, &moving, try_touch);
  if (search.first <= 1 && hit) {
    Axis axis = swapped ? reversed(search.axis) : search.axis;
    tp_pose frame = sweep_pose(&search.passage.carrier, search.first);
    *hit = (tp_hit){.point =
                        to_world(frame, add_scaled(axis.point, axis.normal, -axis.separation / 2)),
                    .normal = rotate(frame.rotation, axis.normal),
                    .distance = search.first * length(travel)};
  }
  return search.first <= 1;
}
