// Sweeps of whole shapes: the earliest meeting of any two of their convex pieces.
#include "physics/narrowphase/advance.h"
#include "physics/narrowphase/mesh.h"
#include "physics/narrowphase/pieces.h"

typedef struct Search {
  Passage passage;
  Flight flight;
  BoxCast cast; // of the flying piece's bounds. Its limit is the earliest meeting so far
  float graze;
  bool found;
  Meeting first;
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
    return shape->geometry->outer;
  }
}

// Each point of the piece stays within the sag of the straight line between its two ends.
static void aim_cast(Search *search) {
  const Flight *flight = &search->flight;
  tp_aabb from = convex_bounds(&flight->start), to = convex_bounds(&flight->end);
  vec3s size = glms_vec3_maxv(sub(from.upper, from.lower), sub(to.upper, to.lower));
  float sag = (flight->swerve + length(flight->whirl)) / 8;
  search->cast.origin = scale(add(from.lower, from.upper), 0.5f);
  search->cast.direction = sub(scale(add(to.lower, to.upper), 0.5f), search->cast.origin);
  search->cast.half_size = glms_vec3_adds(scale(size, 0.5f), sag);
}

// Returns whether b became the carrier.
static bool search_pieces(Search *search, const Sweep *a, const Sweep *b, ItemVisitor *try_piece) {
  bool swapped = claim_to_carry(b->shape) > claim_to_carry(a->shape);
  begin_passage(&search->passage, swapped ? b : a, swapped ? a : b);
  const tp_shape *carrier = search->passage.carrier.shape, *mover = search->passage.mover.shape;
  search->found = false;
  search->cast.limit = 1;
  for (int i = 0; i < piece_count(mover) && mover->type != TP_PLANE; i++) {
    begin_flight(&search->flight, &search->passage, i);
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
static bool is_seam(const Search *search, int index, const Convex *triangle, vec3s normal,
                    float graze) {
  if (triangle->core != CORE_TRIANGLE) return false;
  const Mesh *mesh = &search->passage.carrier.shape->geometry->mesh;
  vec3s face_normal = mesh->triangles[index].normal;
  return dot(normal, face_normal) < MESH_FLAT_COSINE &&
         separation_along(triangle, &search->flight.start, face_normal) < -graze &&
         !is_surface_normal(mesh, index, normal, MESH_SHARP_ANGLE);
}

// The pieces are `graze` deep at the meeting. Goes back to where the gap on its axis closed, by the
// rule of false position, and from there on again until they really touch.
static float first_touch(const Convex *standing, const Flight *flight, Meeting deep, float graze) {
  float depth = -deep.axis.separation, near = SWEEP_ACCURACY * graze, early = 0;
  if (depth <= 0) return deep.fraction;
  Convex flying = flight->start;
  for (int i = 0; i < 4; i++) {
    float gap = separation_along(standing, &flying, deep.axis.normal);
    if (gap <= near) break;
    early += (deep.fraction - early) * gap / (gap + depth);
    flight_at(flight, early, &flying);
  }
  Meeting touch;
  return advance(standing, flight, near, near, early, deep.fraction, &touch) ? touch.fraction
                                                                             : deep.fraction;
}

static bool try_impact(void *context, int index) {
  Search *search = context;
  const Flight *flight = &search->flight;
  Convex standing, flying;
  make_piece(&standing, search->passage.carrier.shape, index);
  float graze = glm_max(search->graze, rounding(&standing, flight));
  Meeting meeting;
  if (!advance(&standing, flight, -graze, SWEEP_ACCURACY * graze, 0, search->cast.limit,
               &meeting) ||
      meeting.fraction == 0 || is_seam(search, index, &standing, meeting.axis.normal, graze))
    return true;
  if (standing.core == CORE_TRIANGLE) {
    flight_at(flight, meeting.fraction, &flying);
    if (is_behind(&standing, &flying)) return true;
  }
  search->cast.limit = meeting.fraction;
  meeting.fraction = first_touch(&standing, flight, meeting, graze);
  if (!search->found || meeting.fraction < search->first.fraction) search->first = meeting;
  search->found = true;
  return true;
}

bool first_impact(const Sweep *a, const Sweep *b, float graze, NarrowScratch *scratch,
                  float *fraction) {
  (void)scratch;
  Search search;
  search.graze = graze;
  search_pieces(&search, a, b, try_impact);
  if (search.found) *fraction = search.first.fraction;
  return search.found;
}

static bool try_touch(void *context, int index) {
  Search *search = context;
  const Flight *flight = &search->flight;
  Convex standing;
  make_piece(&standing, search->passage.carrier.shape, index);
  float near = CONTACT_ROUNDING * (length(flight->start.origin) + flight->rest.outer) +
               OVERLAP_SLACK * glm_min(standing.outer, flight->rest.outer) + LEAST_DISTANCE;
  Meeting meeting;
  if (!advance(&standing, flight, near, near, 0, search->cast.limit, &meeting)) return true;
  if (search->found && meeting.fraction >= search->first.fraction) return true;
  search->cast.limit = meeting.fraction;
  search->first = meeting;
  search->found = true;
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
  bool swapped = search_pieces(&search, &still, &moving, try_touch);
  if (search.found && hit) {
    Axis axis = swapped ? reversed(search.first.axis) : search.first.axis;
    tp_pose frame = sweep_pose(&search.passage.carrier, search.first.fraction);
    *hit = (tp_hit){.point =
                        to_world(frame, add_scaled(axis.point, axis.normal, -axis.separation / 2)),
                    .normal = rotate(frame.rotation, axis.normal),
                    .distance = search.first.fraction * length(travel)};
  }
  return search.found;
}
