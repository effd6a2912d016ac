// A fast body can cross a sensor between two steps, so the two shapes are swept along their paths.
// The time of impact is the entry, and the time of impact of the same sweep in reverse is the exit.
//
// A step leaves only the displacement d and the final velocity v, from which the path is rebuilt.
// In most steps it is a straight line, along which the body speeds up or slows down evenly:
//
//   share of d at the fraction u of the step   s = (1 - k) u + k u^2      k = (v . d) dt / d^2 - 1
//
// A body that was struck has two legs: first along its predicted displacement p, and then along v.
// They meet at the fraction c that best fits d = c p + (1 - c) v dt.
#include "physics/world/sensor_paths.h"

#include "physics/collision/narrowphase.h"

// These are fractions of a body's smallest extent. A smaller departure from the predicted path is
// not worth a second leg, and a shallower overlap in mid-step is not an entry.
#define MIN_DEFLECTION 0.25f
#define ENTRY_DEPTH 1e-4f

// Both bodies' motion from one fraction of the step to another.
typedef struct Leg {
  Sweep sensor, body;
  float from, to;
  float gain; // the k above
} Leg;

// Positions are measured from `origin`, to keep precision far from the world's.
static Sweep whole_path(const Body *body, vec3s origin) {
  bool moved = is_awake(body);
  tp_pose start = moved ? body->previous : body->pose;
  start.position = sub(start.position, origin);
  return (Sweep){&body->def.shape, start, to_world(start, body->local_center),
                 moved ? body->delta_position : ZERO, moved ? turn_of(body->delta_rotation) : ZERO};
}

// The fraction of a sweep that starts at its fraction `from`.
static Sweep part_of(const Sweep *sweep, float from, float fraction) {
  return (Sweep){sweep->shape, sweep_pose(sweep, from),
                 add_scaled(sweep->center, sweep->travel, from), scale(sweep->travel, fraction),
                 scale(sweep->turn, fraction)};
}

static vec3s deflection_of(const Body *body) {
  return is_dynamic(body) && is_awake(body)
             ? sub(body->delta_position, body->predicted_displacement)
             : ZERO;
}

float reach_of_path(const Body *body) {
  if (!is_awake(body)) return 0;
  float arc = body->sweep_radius * glm_min(2, length(turn_of(body->delta_rotation)));
  return glm_max(length(body->delta_position), length(deflection_of(body))) + arc;
}

// Returns the c above, or 1 if the path has one leg.
static float find_corner(const Body *body, float dt) {
  if (length(deflection_of(body)) <= MIN_DEFLECTION * body->extent.min_extent) return 1;
  vec3s after = scale(body->velocity, dt), change = sub(body->predicted_displacement, after);
  float corner = dot(sub(body->delta_position, after), change) / length_squared(change);
  return corner > 0 && corner < 1 ? corner : 1;
}

static int find_legs(const Body *sensor, const Body *body, float dt, Leg legs[2]) {
  Leg whole = {whole_path(sensor, body->center), whole_path(body, body->center), 0, 1, 0};
  float corner = find_corner(body, dt);
  if (corner == 1) {
    vec3s travel = sub(whole.body.travel, whole.sensor.travel);
    float ratio = dot(sub(body->velocity, sensor->velocity), travel) * dt / length_squared(travel);
    // A kinematic body that has reached its target has no velocity left, though it moved evenly.
    if (is_dynamic(body) && isfinite(ratio)) whole.gain = glm_clamp(ratio - 1, -1, 1);
    legs[0] = whole;
    return 1;
  }
  legs[0] = (Leg){part_of(&whole.sensor, 0, corner), part_of(&whole.body, 0, corner), 0, corner, 0};
  legs[1] = (Leg){part_of(&whole.sensor, corner, 1 - corner),
                  part_of(&whole.body, corner, 1 - corner), corner, 1, 0};
  vec3s detour = sub(scale(body->predicted_displacement, corner), legs[0].body.travel);
  legs[0].body.travel = add(legs[0].body.travel, detour);
  legs[1].body.travel = sub(legs[1].body.travel, detour);
  legs[1].body.center = add(legs[1].body.center, detour);
  legs[1].body.pose.position = add(legs[1].body.pose.position, detour);
  return 2;
}

// Solves s = (1 - k) u + k u^2 for u, and returns that moment as a fraction of the whole step.
static float fraction_at(const Leg *leg, float share) {
  float k = leg->gain, root = sqrtf(glm_max((1 - k) * (1 - k) + 4 * k * share, 0));
  float u = share > 0 ? glm_min(2 * share / (1 - k + root), 1) : 0;
  return leg->from + (leg->to - leg->from) * u;
}

static bool overlap_at(const Leg *leg, float share) {
  return shapes_overlap((Collider){leg->sensor.shape, sweep_pose(&leg->sensor, share)},
                        (Collider){leg->body.shape, sweep_pose(&leg->body, share)});
}

// Adds the crossings of one leg, and returns whether the body is inside at its end.
static bool follow_leg(const Leg *leg, float slop, bool inside, Crossings *crossings) {
  bool ends_inside = overlap_at(leg, 1);
  float entry = inside ? 0 : 1, before_end = 1;
  if (!inside) {
    if (!time_of_impact(&leg->sensor, &leg->body, slop, NULL, &entry) && !ends_inside) return false;
    crossings->fractions[crossings->count++] = fraction_at(leg, entry);
  }
  if (ends_inside) return true;
  Sweep sensor_back = part_of(&leg->sensor, 1, -1), body_back = part_of(&leg->body, 1, -1);
  time_of_impact(&sensor_back, &body_back, slop, NULL, &before_end);
  crossings->fractions[crossings->count++] = fraction_at(leg, glm_max(1 - before_end, entry));
  return false;
}

Crossings find_crossings(const Body *sensor, const Body *body, float dt, bool was_inside,
                         bool edited) {
  Crossings crossings = {0};
  Leg legs[2];
  int count = find_legs(sensor, body, dt, legs);
  bool inside = edited ? overlap_at(&legs[0], 0) : was_inside;
  if (inside != was_inside) crossings.fractions[crossings.count++] = 0;
  float slop = ENTRY_DEPTH * glm_min(body->extent.min_extent, body->extent.max_extent);
  for (int i = 0; i < count && (is_awake(sensor) || is_awake(body)); i++)
    inside = follow_leg(&legs[i], slop, inside, &crossings);
  return crossings;
}
