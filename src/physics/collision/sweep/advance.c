// Conservative advancement: move time on by as much as is certainly safe, measure again, repeat.
//
// Two shapes are at least as far apart as their projections onto any axis. So take their best axis
// now, hold it fixed, and follow the gap on it. If nothing rotates, that gap is linear in time. If
// no point accelerates along the axis by more than K, the gap falls below the straight line between
// its values g0 and g1, a time h apart, by no more than a parabola:
//
//   gap(u h) >= g0 + (g1 - g0) u - K h^2 u (1 - u) / 2        for u from 0 to 1
//
// It is safe to advance to the first root of that bound. A near miss, or a body that slides along a
// floor, has no root, and so needs only one axis.
//
// Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996.
// Catto, "Continuous Collision", 2013.
#include "physics/collision/sweep/advance.h"

#include "physics/collision/concave/pieces.h"
#include "physics/collision/pairs/pairs.h"
#include "physics/collision/tolerances.h"

// These bound the work for one pair. A step along a known axis is much cheaper than a new axis.
enum { MAX_AXES = 64, STRIDES_PER_AXIS = 8 };

// As rotation_by(), but quicker for a large angle. It halves the angle
// until a short Taylor series is accurate, and then squares the quaternion once for each halving.
static versors rotation_by_series(vec3s turn) {
  int halvings = 0;
  vec3s half = scale(turn, 0.5f);
  for (; length_squared(half) > 0.25f && halvings < 32; halvings++) half = scale(half, 0.5f);
  float xx = length_squared(half);
  float sinc = 1 - xx * (1.0f / 6 - xx * (1.0f / 120 - xx * (1.0f / 5040)));
  float cosine = 1 - xx * (0.5f - xx * (1.0f / 24 - xx * (1.0f / 720 - xx * (1.0f / 40320))));
  versors rotation = {{half.x * sinc, half.y * sinc, half.z * sinc, cosine}};
  for (; halvings > 0; halvings--) rotation = quat_normalize(compose(rotation, rotation));
  return rotation;
}

tp_pose sweep_pose(const Sweep *sweep, float fraction) {
  vec3s position = add_scaled(sweep->pose.position, sweep->travel, fraction);
  if (length_squared(sweep->turn) == 0) return (tp_pose){position, sweep->pose.rotation};
  versors rotation = rotation_by_series(scale(sweep->turn, fraction));
  vec3s arm = sub(sweep->pose.position, sweep->center);
  return (tp_pose){add(position, sub(rotate(rotation, arm), arm)),
                   compose(rotation, sweep->pose.rotation)};
}

__attribute__((flatten)) static tp_pose relative_pose(const RelativeSweep *relative,
                                                      float fraction) {
  return pose_to_local(sweep_pose(&relative->reference, fraction),
                       sweep_pose(&relative->moving, fraction));
}

void begin_relative_sweep(RelativeSweep *relative, const Sweep *reference, const Sweep *moving) {
  relative->reference = *reference;
  relative->moving = *moving;
  if (is_centered_sphere(reference)) relative->reference.turn = ZERO;
  if (is_centered_sphere(moving)) relative->moving.turn = ZERO;
  relative->start = pose_to_local(reference->pose, moving->pose);
  relative->end = relative_pose(relative, 1);
}

// Seen from a frame that turns at W, a point at d + r, where r turns at w and d moves at v,
// accelerates by at most W^2 |d| + 2 |W| |v| + (|W| + |w|)^2 |r|. If W = 0, only w x (w x r) is
// left.
void begin_swept_convex(SweptConvex *swept, const RelativeSweep *relative, int piece,
                        float negligible) {
  const Sweep *reference = &relative->reference, *moving = &relative->moving;
  swept->relative = relative;
  make_piece(&swept->local, moving->shape, piece);
  move_convex(&swept->start, &swept->local, &relative->start);
  move_convex(&swept->end, &swept->local, &relative->end);

  vec3s pivot = to_local(moving->pose, moving->center);
  float arm = length(sub(convex_center(&swept->local), pivot)) + swept->local.max_extent -
              swept->local.radius;
  float frame_spin = length(reference->turn), spin = length(moving->turn);
  swept->spin_acceleration = ZERO;
  swept->frame_acceleration = 0;
  if (frame_spin == 0) {
    swept->spin_acceleration = scale(unrotate(reference->pose.rotation, moving->turn), spin * arm);
  } else {
    float speed = length(sub(moving->travel, reference->travel));
    float distance = length(sub(moving->center, reference->center)) + speed;
    swept->frame_acceleration =
        frame_spin * (frame_spin * distance + 2 * speed) + glm_pow2(frame_spin + spin) * arm;
  }
  swept->path_error = (swept->frame_acceleration + length(swept->spin_acceleration)) / 8;
  // Linearly interpolated axes are not quite orthonormal, so this is allowed only for a small
  // rotation.
  swept->is_straight = swept->path_error <= negligible && frame_spin + spin <= ALIGNED_SINE;
  if (swept->is_straight) swept->frame_acceleration = 0, swept->spin_acceleration = ZERO;
}

void swept_convex_at(const SweptConvex *swept, float fraction, Convex *piece) {
  if (fraction == 0 || fraction == 1) {
    *piece = fraction == 0 ? swept->start : swept->end;
    return;
  }
  if (swept->is_straight) {
    *piece = swept->start;
    piece->origin = add_scaled(piece->origin, sub(swept->end.origin, piece->origin), fraction);
    for (int i = 0; i < 3; i++)
      piece->axes.col[i] =
          add_scaled(piece->axes.col[i], sub(swept->end.axes.col[i], piece->axes.col[i]), fraction);
    return;
  }
  tp_pose pose = relative_pose(swept->relative, fraction);
  move_convex(piece, &swept->local, &pose);
}

// Returns the fraction of a stride that is safe, which is the parabola's first root, or 1.
static float safe_fraction(float gap, float gap_after, float bend) {
  float fall = gap - gap_after + bend, discriminant = fall * fall - 4 * bend * gap;
  if (fall <= 0 || discriminant < 0) return 1;
  return glm_min(2 * gap / (fall + sqrtf(discriminant)), 1);
}

// Returns a good axis, which tells whether the separation is below `level`.
static Axis measure(const Convex *a, const Convex *b, float level, Simplex *simplex) {
  if (has_formula(a, b)) return best_axis(a, b, INFINITY);
  if (a->core == CORE_BOX && b->core == CORE_BOX) {
    Axis axis = box_box_axis(a, b);
    if (level < 0 || axis.separation >= level) return axis;
  }
  if (has_curved_core(a) || has_curved_core(b) || simplex->count > 3) simplex->count = 0;
  for (SimplexVertex *corner = simplex->corners; corner < simplex->corners + simplex->count;
       corner++)
    *corner = minkowski_vertex(a, b, corner->vertex_a, corner->vertex_b);
  vec3s guess =
      simplex->count ? ZERO : direction_or(sub(convex_center(b), convex_center(a)), vec(0, 1, 0));
  Axis axis;
  if (run_gjk(a, b, simplex, guess, INFINITY, NULL, &axis)) return axis;
  return run_epa(a, b, simplex, level < 0 ? level : -INFINITY, NULL);
}

bool advance_until(const Convex *fixed, const SweptConvex *swept, float level, float tolerance,
                   float limit, TimeOfImpact *toi) {
  float now = toi->fraction, stride = limit - now, floor = level - tolerance;
  Convex placed;
  for (int round = 0; round < MAX_AXES; round++) {
    swept_convex_at(swept, now, &placed);
    // A triangle's own normal is a good first axis, and needs no search.
    Axis axis = {.separation = -INFINITY};
    if (round == 0 && fixed->core == CORE_TRIANGLE) {
      axis.normal = triangle_normal(fixed);
      axis.separation = separation_along(fixed, &placed, axis.normal);
    }
    if (axis.separation < level) axis = measure(fixed, &placed, level, &toi->simplex);
    toi->fraction = now;
    toi->axis = axis;
    if (axis.separation < level) return true;

    toi->approach = axis.normal;
    float acceleration =
        swept->frame_acceleration + length(cross(swept->spin_acceleration, axis.normal));
    float gap = axis.separation - floor;
    for (int i = 0; i < STRIDES_PER_AXIS; i++) {
      float then = glm_min(now + stride, limit), time = then - now;
      swept_convex_at(swept, then, &placed);
      float gap_after = separation_along(fixed, &placed, axis.normal) - floor;
      float safe = safe_fraction(gap, gap_after, acceleration * time * time / 2);
      if (safe >= 1 && then >= limit) return false;
      if (safe >= 1) {
        now = then, gap = gap_after, stride *= 2;
        continue;
      }
      now += safe * time;
      if (acceleration == 0) break;
      // The bound is conservative, so a gap may remain. While it does, the same axis can be used
      // again.
      stride = time * glm_clamp(2 * safe, 0.25f, 1);
      swept_convex_at(swept, now, &placed);
      gap = separation_along(fixed, &placed, axis.normal) - floor;
      if (gap < tolerance || gap_after > 0) break;
    }
  }
  return true; // The iterations ran out, and reporting an impact is the safe answer.
}
