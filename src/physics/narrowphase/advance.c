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
#include "physics/narrowphase/advance.h"

#include "physics/narrowphase/pieces.h"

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

static tp_pose mover_pose(const Passage *passage, float fraction) {
  return pose_to_local(sweep_pose(&passage->carrier, fraction),
                       sweep_pose(&passage->mover, fraction));
}

// Spin that moves no surface is left out: a ball's, about its own centre.
static Sweep visible_motion(const Sweep *sweep) {
  Sweep visible = *sweep;
  if (sweep->shape->type == TP_SPHERE &&
      length_squared(sub(sweep->center, sweep->pose.position)) == 0)
    visible.turn = ZERO;
  return visible;
}

void begin_passage(Passage *passage, const Sweep *carrier, const Sweep *mover) {
  passage->carrier = visible_motion(carrier);
  passage->mover = visible_motion(mover);
  passage->start = pose_to_local(carrier->pose, mover->pose);
  passage->end = mover_pose(passage, 1);
}

// Seen from a frame that turns at W, a point at d + r, where r turns at w and d moves at v,
// accelerates by at most W^2 |d| + 2 |W| |v| + (|W| + |w|)^2 |r|. If W = 0, only w x (w x r) is
// left.
void begin_flight(Flight *flight, const Passage *passage, int piece) {
  const Sweep *carrier = &passage->carrier, *mover = &passage->mover;
  flight->passage = passage;
  make_piece(&flight->rest, mover->shape, piece);
  move_convex(&flight->start, &flight->rest, &passage->start);
  move_convex(&flight->end, &flight->rest, &passage->end);

  vec3s pivot = to_local(mover->pose, mover->center);
  float arm =
      length(sub(convex_center(&flight->rest), pivot)) + flight->rest.outer - flight->rest.radius;
  float frame_spin = length(carrier->turn), spin = length(mover->turn);
  flight->whirl = scale(unrotate(carrier->pose.rotation, mover->turn), spin * arm);
  flight->swerve = 0;
  if (frame_spin == 0) return;
  float speed = length(sub(mover->travel, carrier->travel));
  float distance = length(sub(mover->center, carrier->center)) + speed;
  flight->whirl = ZERO;
  flight->swerve =
      frame_spin * (frame_spin * distance + 2 * speed) + glm_pow2(frame_spin + spin) * arm;
}

void flight_at(const Flight *flight, float fraction, Convex *piece) {
  if (fraction == 0 || fraction == 1) {
    *piece = fraction == 0 ? flight->start : flight->end;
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

bool advance(const Convex *standing, const Flight *flight, float level, float tolerance, float now,
             float limit, Meeting *meeting) {
  float stride = limit - now, floor = level - tolerance;
  Convex flying, ahead;
  for (int round = 0; round < MOST_AXES; round++) {
    flight_at(flight, now, &flying);
    Axis axis = best_axis(standing, &flying, INFINITY);
    *meeting = (Meeting){now, axis};
    if (axis.separation < level) return true;

    float acceleration = flight->swerve + length(cross(flight->whirl, axis.normal));
    float gap = axis.separation - floor;
    for (int i = 0; i < STRIDES_PER_AXIS; i++) {
      float then = glm_min(now + stride, limit), time = then - now;
      flight_at(flight, then, &ahead);
      float gap_after = separation_along(standing, &ahead, axis.normal) - floor;
      float share = safe_share(gap, gap_after, acceleration * time * time / 2);
      if (share < 1) {
        now += share * time;
        if (acceleration > 0) stride = time * glm_clamp(2 * share, 0.25f, 1);
        break;
      }
      if (then >= limit) return false;
      now = then, gap = gap_after, stride *= 2;
    }
  }
  return true; // they have scraped past each other for so long that it is safer to say they meet
}
