// Conservative advancement: move time on by as much as is certainly safe, measure again, repeat.
//
// Shapes are at least as far apart as their shadows on any axis. So take their best axis now, hold
// it fixed, and follow the gap on it. If nothing turns, that gap is a straight line in time. If no
// point accelerates along the axis by more than K, the gap sags below the straight line between its
// values g0 and g1, a time h apart, by no more than a parabola:
//
//   gap(u h) >= g0 + (g1 - g0) u - K h^2 u (1 - u) / 2        for u from 0 to 1
//
// The first root of that is safe. A near miss, or a body sliding along a floor, has no root, and is
// done with after one axis.
//
// Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996.
// Catto, "Continuous Collision", 2013.
#include "physics/collision/sweep/advance.h"

#include "physics/collision/concave/pieces.h"
#include "physics/collision/tolerances.h"

enum { MOST_AXES = 64, STRIDES_PER_AXIS = 8 };

// As rotation_by(), but quicker, and with the same bits under every C library: a short series for a
// small part of the turn, squared back up to the whole.
static versors rotation_by_series(vec3s turn) {
  int halvings = 0;
  vec3s half = scale(turn, 0.5f);
  for (; length_squared(half) > 0.25f && halvings < 32; halvings++) half = scale(half, 0.5f);
  float xx = length_squared(half);
  float sinc = 1 - xx * (1.0f / 6 - xx * (1.0f / 120 - xx * (1.0f / 5040)));
  float cosine = 1 - xx * (0.5f - xx * (1.0f / 24 - xx * (1.0f / 720 - xx * (1.0f / 40320))));
  versors rotation = {{half.x * sinc, half.y * sinc, half.z * sinc, cosine}};
  for (; halvings > 0; halvings--) rotation = glms_quat_normalize(compose(rotation, rotation));
  return rotation;
}

tp_pose sweep_pose(const Sweep *sweep, float fraction) {
  vec3s position = add_scaled(sweep->pose.position, sweep->travel, fraction);
  if (length_squared(sweep->turn) == 0) return (tp_pose){position, sweep->pose.rotation};
  versors turned = rotation_by_series(scale(sweep->turn, fraction));
  vec3s arm = sub(sweep->pose.position, sweep->center);
  return (tp_pose){add(position, sub(rotate(turned, arm), arm)),
                   compose(turned, sweep->pose.rotation)};
}

__attribute__((flatten)) static tp_pose mover_pose(const Passage *passage, float fraction) {
  return pose_to_local(sweep_pose(&passage->carrier, fraction),
                       sweep_pose(&passage->mover, fraction));
}

void begin_passage(Passage *passage, const Sweep *carrier, const Sweep *mover) {
  passage->carrier = *carrier;
  passage->mover = *mover;
  if (is_centered_ball(carrier)) passage->carrier.turn = ZERO;
  if (is_centered_ball(mover)) passage->mover.turn = ZERO;
  passage->start = pose_to_local(carrier->pose, mover->pose);
  passage->end = mover_pose(passage, 1);
}

// Seen from a frame that turns at W, a point at d + r, where r turns at w and d moves at v,
// accelerates by at most W^2 |d| + 2 |W| |v| + (|W| + |w|)^2 |r|. If W = 0, only w x (w x r) is
// left.
void begin_flight(Flight *flight, const Passage *passage, int piece, float negligible) {
  const Sweep *carrier = &passage->carrier, *mover = &passage->mover;
  flight->passage = passage;
  make_piece(&flight->rest, mover->shape, piece);
  move_convex(&flight->start, &flight->rest, &passage->start);
  move_convex(&flight->end, &flight->rest, &passage->end);

  vec3s pivot = to_local(mover->pose, mover->center);
  float arm =
      length(sub(convex_center(&flight->rest), pivot)) + flight->rest.outer - flight->rest.radius;
  float frame_spin = length(carrier->turn), spin = length(mover->turn);
  flight->whirl = ZERO;
  flight->swerve = 0;
  if (frame_spin == 0) {
    flight->whirl = scale(unrotate(carrier->pose.rotation, mover->turn), spin * arm);
  } else {
    float speed = length(sub(mover->travel, carrier->travel));
    float distance = length(sub(mover->center, carrier->center)) + speed;
    flight->swerve =
        frame_spin * (frame_spin * distance + 2 * speed) + glm_pow2(frame_spin + spin) * arm;
  }
  flight->sag = (flight->swerve + length(flight->whirl)) / 8;
  // Blended axes are no longer quite square, which only a slight turn can afford.
  flight->is_straight = flight->sag <= negligible && frame_spin + spin <= ALIGNED_SINE;
  if (flight->is_straight) flight->swerve = 0, flight->whirl = ZERO;
}

void flight_at(const Flight *flight, float fraction, Convex *piece) {
  if (fraction == 0 || fraction == 1) {
    *piece = fraction == 0 ? flight->start : flight->end;
    return;
  }
  if (flight->is_straight) {
    *piece = flight->start;
    piece->origin = add_scaled(piece->origin, sub(flight->end.origin, piece->origin), fraction);
    for (int i = 0; i < 3; i++)
      piece->axes.col[i] = add_scaled(piece->axes.col[i],
                                      sub(flight->end.axes.col[i], piece->axes.col[i]), fraction);
    return;
  }
  tp_pose pose = mover_pose(flight->passage, fraction);
  move_convex(piece, &flight->rest, &pose);
}

// The share of a stride that is safe: the parabola's first root, or 1.
static float safe_share(float gap, float gap_after, float bend) {
  float fall = gap - gap_after + bend, discriminant = fall * fall - 4 * bend * gap;
  if (fall <= 0 || discriminant < 0) return 1;
  return glm_min(2 * gap / (fall + sqrtf(discriminant)), 1);
}

// The best axis; but of a separation below `level` it need only show that it is.
static Axis measure(const Convex *a, const Convex *b, float level, Simplex *simplex) {
  if (has_formula(a, b)) return best_axis(a, b, INFINITY);
  if (has_curved_core(a) || has_curved_core(b) || simplex->count > 3) simplex->count = 0;
  for (Corner *corner = simplex->corners; corner < simplex->corners + simplex->count; corner++)
    *corner = numbered_corner(a, b, corner->vertex_a, corner->vertex_b);
  vec3s guess =
      simplex->count ? ZERO : direction_or(sub(convex_center(b), convex_center(a)), vec(0, 1, 0));
  Axis axis;
  if (run_gjk(a, b, simplex, guess, INFINITY, NULL, &axis)) return axis;
  return run_epa(a, b, simplex, level < 0 ? level : -INFINITY, NULL);
}

bool advance_until(const Convex *standing, const Flight *flight, float level, float tolerance,
                   float limit, Meeting *meeting) {
  float now = meeting->fraction, stride = limit - now, floor = level - tolerance;
  Convex flying;
  for (int round = 0; round < MOST_AXES; round++) {
    flight_at(flight, now, &flying);
    // A triangle's own normal is a good first axis, and needs no search.
    Axis axis = {.separation = -INFINITY};
    if (round == 0 && standing->core == CORE_TRIANGLE) {
      axis.normal = triangle_normal(standing);
      axis.separation = separation_along(standing, &flying, axis.normal);
    }
    if (axis.separation < level) axis = measure(standing, &flying, level, &meeting->simplex);
    meeting->fraction = now;
    meeting->axis = axis;
    if (axis.separation < level) return true;

    meeting->approach = axis.normal;
    float acceleration = flight->swerve + length(cross(flight->whirl, axis.normal));
    float gap = axis.separation - floor;
    for (int i = 0; i < STRIDES_PER_AXIS; i++) {
      float then = glm_min(now + stride, limit), time = then - now;
      flight_at(flight, then, &flying);
      float gap_after = separation_along(standing, &flying, axis.normal) - floor;
      float share = safe_share(gap, gap_after, acceleration * time * time / 2);
      if (share >= 1 && then >= limit) return false;
      if (share >= 1) {
        now = then, gap = gap_after, stride *= 2;
        continue;
      }
      now += share * time;
      if (acceleration == 0) break;
      // The parabola stops short. While the gap is still open, this axis will do for more.
      stride = time * glm_clamp(2 * share, 0.25f, 1);
      flight_at(flight, now, &flying);
      gap = separation_along(standing, &flying, axis.normal) - floor;
      if (gap < tolerance || gap_after > 0) break;
    }
  }
  return true; // they have scraped past each other for so long that it is safer to say they meet
}
