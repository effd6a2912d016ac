// The time of impact (TOI) of two whole shapes, which is the earliest of any two of their convex
// pieces.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/concave/pieces.h"
#include "physics/collision/sweep/advance.h"
#include "physics/collision/tolerances.h"

// A fraction of the slop. Conservative advancement only approaches a depth, and stops this close.
#define SWEEP_ACCURACY 0.25f

// An overlap is a resting contact if it is within both of these. They are a quarter more than the
// slop that the solvers leave.
#define MAX_RESTING_DEPTH 0.006f // m
#define RESTING_FRACTION 0.025f  // of the pair's size
// The sine of 0.6 degrees. A sweep that points into a surface more steeply does not slide along it.
#define SLIDING_SINE 0.01f

typedef struct Search {
  RelativeSweep relative;
  SweptConvex swept;
  BoxCast cast; // of the moving piece's bounds; its limit is the earliest impact so far
  float slop;
  float first;            // the fraction at which they touch; infinite if they do not
  Axis axis;              // at that fraction, for sweep_collider()
  float resting_depth;    // m, likewise
  ItemVisitor *try_piece; // of the reference shape
} Search;

// The shape with the higher priority is the reference. A large, flat shape usually gives the
// separating axis, and that axis stays constant in the shape's own frame.
static float reference_priority(const tp_shape *shape) {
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
    return shape_has_geometry(shape) ? shape->geometry->max_extent
                                     : shape_extent(shape, ZERO).max_extent;
  }
}

// Each point of the piece stays within path_error of the straight line between its two ends.
static void aim_cast(Search *search) {
  const SweptConvex *swept = &search->swept;
  tp_aabb from = convex_bounds(&swept->start), to = convex_bounds(&swept->end);
  vec3s size = glms_vec3_maxv(sub(from.upper, from.lower), sub(to.upper, to.lower));

  search->cast.origin = scale(add(from.lower, from.upper), 0.5f);
  search->cast.direction = sub(scale(add(to.lower, to.upper), 0.5f), search->cast.origin);
  search->cast.half_size = glms_vec3_adds(scale(size, 0.5f), swept->path_error);
}

static bool sweep_piece(void *context, int index) {
  Search *search = context;
  const tp_shape *reference = search->relative.reference.shape;
  begin_swept_convex(&search->swept, &search->relative, index, SWEEP_ACCURACY * search->slop);
  if (!has_pieces(reference)) return search->try_piece(search, 0);
  aim_cast(search);
  return tree_cast(&reference->geometry->tree, &search->cast, search->try_piece, search);
}

// m: no point of a moving compound goes further than this in the reference shape's frame.
static float longest_path(const RelativeSweep *relative) {
  const Sweep *reference = &relative->reference, *moving = &relative->moving;
  float travel = length(sub(moving->travel, reference->travel));
  float reach =
      aabb_max_extent(moving->shape->geometry->bounds, to_local(moving->pose, moving->center));
  float distance = length(sub(moving->center, reference->center)) + travel + reach;
  return travel + length(moving->turn) * reach + length(reference->turn) * distance;
}

// Returns true if b became the reference shape.
static bool search_pieces(Search *search, const Sweep *a, const Sweep *b, ItemVisitor *try_piece) {
  bool swapped = reference_priority(b->shape) > reference_priority(a->shape);
  begin_relative_sweep(&search->relative, swapped ? b : a, swapped ? a : b);
  const tp_shape *reference = search->relative.reference.shape,
                 *moving = search->relative.moving.shape;
  search->first = INFINITY;
  search->cast.limit = 1;
  search->try_piece = try_piece;
  if (moving->type == TP_COMPOUND)
    visit_near_parts(moving, reference, pose_to_local(search->relative.start, IDENTITY_POSE),
                     longest_path(&search->relative) + TP_MIN_LENGTH, sweep_piece, search);
  else
    for (int i = 0; i < piece_count(moving) && moving->type != TP_PLANE; i++)
      sweep_piece(search, i);
  return swapped;
}

// Returns the rounding error, in metres, of a separation between these pieces.
static float rounding(const Convex *fixed, const SweptConvex *swept) {
  return CONTACT_ROUNDING * (glm_max(length(swept->start.origin), length(swept->end.origin)) +
                             glm_min(fixed->max_extent, swept->local.max_extent)) +
         MIN_DISTANCE;
}

// A mesh has no back: a piece whose centre is behind a triangle passes through it.
static bool is_behind(const Convex *triangle, const Convex *piece) {
  vec3s offset = sub(convex_center(piece), point_out(triangle, triangle->corners[0]));
  return dot(triangle_normal(triangle), offset) < 0;
}

// A body that already penetrates a mesh would hit the internal edge of each new triangle. Such an
// impact is a ghost contact.
static bool is_ghost_impact(const Search *search, int index, const Convex *triangle,
                            const Convex *piece, float slop) {
  const Mesh *mesh = &search->relative.reference.shape->geometry->mesh;
  vec3s face_normal = mesh->triangles[index].normal;
  if (separation_along(triangle, &search->swept.start, face_normal) >= -slop) return false;
  vec3s normal = best_axis(triangle, piece, INFINITY).normal;
  return dot(normal, face_normal) < MESH_FLAT_COSINE &&
         !is_surface_normal(mesh, index, normal, MESH_SHARP_ANGLE);
}

// The pieces overlap by `slop` at `toi`. This goes back to where the gap on the last axis closed,
// by the method of false position, and advances from there until they touch.
static void go_back_to_touch(const Convex *fixed, const SweptConvex *swept, float slop,
                             TimeOfImpact *toi) {
  Convex placed;
  swept_convex_at(swept, toi->fraction, &placed);
  float depth = -separation_along(fixed, &placed, toi->approach), tolerance = SWEEP_ACCURACY * slop;
  float early = 0, late = toi->fraction;
  if (depth <= 0) return;
  placed = swept->start;
  for (int i = 0; i < 4; i++) {
    float gap = separation_along(fixed, &placed, toi->approach);
    if (gap <= tolerance) break;
    early += (late - early) * gap / (gap + depth);
    swept_convex_at(swept, early, &placed);
  }
  toi->fraction = early;
  if (!advance_until(fixed, swept, tolerance, tolerance, late, toi)) toi->fraction = late;
}

// Most triangles near a path are never reached. The shape is then above their plane at both ends.
static bool stays_above(const Search *search, int triangle) {
  const Mesh *mesh = &search->relative.reference.shape->geometry->mesh;
  const Convex *start = &search->swept.start, *end = &search->swept.end;
  vec3s down = negate(mesh->triangles[triangle].normal), corner = mesh_corner(mesh, triangle, 0);
  float before = dot(down, sub(corner, start->origin)) - support_distance(start, down);
  float after = dot(down, sub(corner, end->origin)) - support_distance(end, down);
  float at_limit = before + (after - before) * search->cast.limit;
  return glm_min(before, at_limit) - search->swept.path_error > -search->slop;
}

static bool try_impact(void *context, int index) {
  Search *search = context;
  const SweptConvex *swept = &search->swept;
  if (search->relative.reference.shape->type == TP_MESH && stays_above(search, index)) return true;
  Convex fixed, placed;
  make_piece(&fixed, search->relative.reference.shape, index);
  float slop = glm_max(search->slop, rounding(&fixed, swept));
  TimeOfImpact toi;
  begin_time_of_impact(&toi);
  if (!advance_until(&fixed, swept, -slop, SWEEP_ACCURACY * slop, search->cast.limit, &toi) ||
      toi.fraction == 0)
    return true;
  if (fixed.core == CORE_TRIANGLE) {
    swept_convex_at(swept, toi.fraction, &placed);
    if (is_behind(&fixed, &placed) || is_ghost_impact(search, index, &fixed, &placed, slop))
      return true;
  }
  search->cast.limit = toi.fraction;
  go_back_to_touch(&fixed, swept, slop, &toi);
  search->first = glm_min(search->first, toi.fraction);
  return true;
}

// Relative to one sphere, the other's centre moves in a straight line, so Pythagoras gives the
// time.
static bool sphere_time_of_impact(const Sweep *a, const Sweep *b, float slop, float *fraction) {
  vec3s offset = sub(b->center, a->center), travel = sub(b->travel, a->travel);
  float reach = a->shape->radius + b->shape->radius, deep = glm_pow2(glm_max(reach - slop, 0));
  float squared = length_squared(travel), closing = -dot(offset, travel);
  if (closing <= 0 || squared == 0 || length_squared(offset) < deep) return false;
  float nearest = closing / squared;
  if (length_squared(add_scaled(offset, travel, glm_min(nearest, 1))) >= deep) return false;
  float miss = length_squared(add_scaled(offset, travel, nearest));
  *fraction = glm_clamp(nearest - sqrtf(glm_max(reach * reach - miss, 0) / squared), 0, 1);
  return true;
}

bool time_of_impact(const Sweep *a, const Sweep *b, float slop, NarrowScratch *scratch,
                    float *fraction) {
  (void)scratch;
  if (is_centered_sphere(a) && is_centered_sphere(b))
    return sphere_time_of_impact(a, b, slop, fraction);
  Search search;
  search.slop = slop;
  search_pieces(&search, a, b, try_impact);
  if (search.first <= 1) *fraction = search.first;
  return search.first <= 1;
}

// ---- Sweeps in a straight line, for queries

// m: the rounding error of a separation between two pieces.
static float pair_rounding(const Convex *a, const Convex *b) {
  return CONTACT_ROUNDING * (length(a->origin) + length(b->origin)) + MIN_DISTANCE;
}

static float max_resting_depth(const Convex *a, const Convex *b) {
  return glm_min(MAX_RESTING_DEPTH, RESTING_FRACTION * pair_size(a, b));
}

static bool is_resting_overlap(const Convex *a, const Convex *b, float separation) {
  return -separation <= max_resting_depth(a, b) + pair_rounding(a, b);
}

static bool measure_depth(void *context, const Convex *a, const Convex *b, const tp_pose *frame) {
  (void)frame;
  float *depth = context, separation = best_axis(a, b, INFINITY).separation;
  if (separation <= pair_slack(a, b) + pair_rounding(a, b) && is_resting_overlap(a, b, separation))
    *depth = glm_max(*depth, glm_max(-separation, 0));
  return true;
}

float resting_depth(Collider a, Collider b) {
  float depth = NOT_RESTING;
  visit_near_pieces(a, b, TP_MIN_LENGTH, measure_depth, &depth);
  return depth;
}

// Does a resting shape only slide over this piece, or leave it? `touch` is where they first touch.
// The piece may be one that the shape reaches later, such as the next triangle of a floor.
static bool slides_over(const Search *search, const Convex *fixed, const TimeOfImpact *touch,
                        float tolerance) {
  const SweptConvex *swept = &search->swept;
  float depth = search->resting_depth;
  if (depth == NOT_RESTING) return false;
  const Sweep *reference = &search->relative.reference;
  vec3s travel =
      unrotate(reference->pose.rotation, sub(search->relative.moving.travel, reference->travel));
  vec3s direction = direction_or(travel, ZERO);
  if (touch->fraction == 0) {
    Axis axis = best_axis(fixed, &swept->start, INFINITY);
    if (!is_resting_overlap(fixed, &swept->start, axis.separation)) return false;
    // The separation of two convex pieces is a convex function of the distance travelled. If it
    // does not fall at the start, it never does.
    if (dot(direction, axis.normal) >= 0) return true;
  }
  // The shape may sink a little further, but not so far that it would no longer be at rest.
  float room = glm_max(max_resting_depth(fixed, &swept->start) - depth, 0);
  float extra = glm_min(pair_slack(fixed, &swept->start), room / 2);
  // A very short sweep sinks too little into a wall to tell it from a seam, so it is tested as a
  // longer one. Otherwise many short sweeps could creep into the wall.
  float level = -depth - extra - tolerance;
  float distance = length(travel), least = -level / SLIDING_SINE;
  SweptConvex longer = *swept;
  if (distance < least) longer.end.origin = add_scaled(swept->start.origin, direction, least);
  TimeOfImpact deeper;
  begin_time_of_impact(&deeper);
  return !advance_until(fixed, &longer, level, tolerance, 1, &deeper);
}

static bool try_touch(void *context, int index) {
  Search *search = context;
  const SweptConvex *swept = &search->swept;
  Convex fixed;
  make_piece(&fixed, search->relative.reference.shape, index);
  float tolerance = CONTACT_ROUNDING * (length(swept->start.origin) + swept->local.max_extent) +
                    OVERLAP_SLACK * glm_min(fixed.max_extent, swept->local.max_extent) +
                    MIN_DISTANCE;
  TimeOfImpact toi;
  begin_time_of_impact(&toi);
  if (advance_until(&fixed, swept, tolerance, tolerance, search->cast.limit, &toi) &&
      toi.fraction < search->first && !slides_over(search, &fixed, &toi, tolerance)) {
    search->first = search->cast.limit = toi.fraction;
    search->axis = toi.axis;
  }
  return true;
}

bool sweep_collider(Collider a, vec3s travel, Collider b, float depth, tp_hit *hit) {
  // Two planes that do not overlap face each other, and then any point of one stands for all of it.
  tp_shape point = tp_sphere(0);
  if (a.shape->type == TP_PLANE && b.shape->type == TP_PLANE) {
    if (shapes_overlap(a, b)) a.pose = b.pose, depth = NOT_RESTING;
    a.shape = &point;
  }
  Sweep moving = {a.shape, a.pose, a.pose.position, travel, ZERO};
  Sweep still = {b.shape, b.pose, b.pose.position, ZERO, ZERO};
  Search search;
  search.slop = 0;
  search.resting_depth = depth;
  bool swapped = search_pieces(&search, &still, &moving, try_touch);
  if (search.first <= 1 && hit) {
    Axis axis = swapped ? reversed(search.axis) : search.axis;
    tp_pose frame = sweep_pose(&search.relative.reference, search.first);
    *hit = (tp_hit){.point =
                        to_world(frame, add_scaled(axis.point, axis.normal, -axis.separation / 2)),
                    .normal = rotate(frame.rotation, axis.normal),
                    .distance = search.first * length(travel)};
  }
  return search.first <= 1;
}

bool tp_shape_sweep(const tp_shape *a, tp_pose pose_a, tp_vec3 travel, const tp_shape *b,
                    tp_pose pose_b, tp_hit *hit) {
  if (!shape_is_usable(a) || !shape_is_usable(b) || !normalize_pose(&pose_a) ||
      !normalize_pose(&pose_b) || !isfinite(length_squared(travel)))
    return false;
  Collider moving = {a, pose_a}, still = {b, pose_b};
  tp_hit first = {0};
  bool found = sweep_collider(moving, travel, still, NOT_RESTING, &first);
  if (found && first.distance == 0 && length_squared(travel) > 0)
    found = sweep_collider(moving, travel, still, resting_depth(moving, still), &first);
  if (found && hit) *hit = first;
  return found;
}
