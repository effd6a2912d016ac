// Air and water. A fluid of density rho acts on the portion of a body that is in it, at that
// portion's centroid. With V its volume, A its area as seen from the flow, u its velocity through
// the fluid, w its angular velocity and r the body's inner radius:
//
//   buoyancy   -rho V g                      Archimedes' principle
//   drag       -1/2 rho Cd A |u| u
//   lift        1/2 rho Cl A r (w x u)       the Magnus effect
//
// The flow is taken to be steady, and a body neither makes waves nor carries fluid along with it.
#include "physics/forces/laws.h"
#include "physics/shapes/kind.h"

// rad/s: a free body's drag is stable at any sub-step, so it asks for no higher frequency than
// this.
#define MAX_FREE_DRAG_RATE 500.0f

// ---- The portion that is in the fluid. Its centroid is given as an arm from the centre of mass.

static Portion portion_below(const Body *body, vec3s center, versors rotation, float level,
                             vec3s view) {
  float depth = level - center.y;
  if (depth <= -body->extent.max_extent) return (Portion){0};
  vec3s up = unrotate(rotation, vec(0, 1, 0));
  Cut cut = {up, depth >= body->extent.max_extent ? INFINITY : depth + dot(up, body->local_center),
             unrotate(rotation, view)};
  Portion portion = shape_portion(&body->def.shape, cut);
  portion.centroid = rotate(rotation, sub(portion.centroid, body->local_center));
  return portion;
}

static float top_of(const Force *fluid) {
  return fluid->def.type == TP_AIR ? INFINITY : fluid->def.level;
}

static Portion portion_in(const Evaluation *evaluation, const Force *fluid, vec3s view) {
  const Body *body = evaluation->body;
  if (fluid->floor - evaluation->center.y >= body->extent.max_extent) return (Portion){0};
  Portion all = portion_below(body, evaluation->center, evaluation->rotation, top_of(fluid), view);
  Portion lower = portion_below(body, evaluation->center, evaluation->rotation, fluid->floor, view);
  if (lower.volume == 0) return all;
  // The centroid of a thinner sliver than this would be only rounding error.
  float volume = all.volume - lower.volume;
  if (volume <= 1e-4f * all.volume) return (Portion){0};
  vec3s moment = add_scaled(scale(all.centroid, all.volume), lower.centroid, -lower.volume);
  return (Portion){volume, scale(moment, 1 / volume), glm_max(0, all.area - lower.area)};
}

// ---- Drag
//
// The equation is du/dt = a - k |u| u, where a is due to the other forces. On a light body k is so
// large that an explicit step would reverse u, and grow without limit. So drag is evaluated at the
// velocity u' that the body has a fraction t of the way through the interval h:
//
//   u' = u + t h (a - k |u'| u')
//
// That is a quadratic in |u'|. Any t gives the exact terminal velocity. It is the query's lookahead
// until the drag's rate z = 2 k |u| h becomes large, and then 1 - 1/z, which never overshoots.

typedef struct Dragged {
  vec3s velocity; // u'
  float rate;     // 1/s: 2 k |u|
} Dragged;

static vec3s implicit_velocity(vec3s u, vec3s a, float k, float time) {
  vec3s free = add_scaled(u, a, time);
  return scale(free, (float)(2 / (1 + sqrt(1 + 4.0 * time * k * length(free)))));
}

static Dragged solve_drag(const ForceQuery *query, vec3s u, vec3s a, float k) {
  float h = query->duration;
  float rate = 2 * k * glm_max(length(u), length(implicit_velocity(u, a, k, h)));
  float fraction = rate * h > 1 ? glm_max(query->lookahead, 1 - 1 / (rate * h)) : query->lookahead;
  return (Dragged){implicit_velocity(u, a, k, fraction * h), rate};
}

// The implicit step knows nothing of constraints, so a body that has any needs short sub-steps.
static void need_drag_rate(Evaluation *evaluation, float rate) {
  bool is_free = evaluation->query->lookahead > 0;
  need_frequency(evaluation, is_free ? glm_min(rate, MAX_FREE_DRAG_RATE) : rate);
}

static vec3s angular_so_far(const Evaluation *evaluation) {
  return add(evaluation->steady.angular, evaluation->result.acceleration.angular);
}

static vec3s acceleration_so_far(const Evaluation *evaluation, vec3s arm) {
  return add(add(evaluation->steady.linear, evaluation->result.acceleration.linear),
             cross(angular_so_far(evaluation), arm));
}

// The acceleration of a point along a unit vector, for each newton that pushes it that way.
static float inverse_mass_at(const Evaluation *evaluation, vec3s arm, vec3s direction) {
  vec3s lever = cross(arm, direction);
  return dot(direction, glms_vec3_mul(evaluation->body->inverse_mass, direction)) +
         dot(lever, symmetric_times(evaluation->inverse_inertia, lever));
}

// `strength` is 1/2 rho Cd A.
static void apply_drag(Evaluation *evaluation, vec3s arm, vec3s u, float strength) {
  vec3s a = acceleration_so_far(evaluation, arm);
  vec3s heading = direction_or(add_scaled(u, a, evaluation->query->duration), vec(0, 1, 0));
  Dragged dragged =
      solve_drag(evaluation->query, u, a, strength * inverse_mass_at(evaluation, arm, heading));
  exert(evaluation, DRAG, scale(dragged.velocity, -strength * length(dragged.velocity)), arm, ZERO);
  need_drag_rate(evaluation, dragged.rate);
}

// A body that turns pushes fluid aside too. For a box with half edges a, b and c, the same pressure
// on its advancing faces gives the torque 1/2 rho Cd a (b^4 + c^4) w^2 about the first axis.
// Another shape counts as its bounding box, in the proportion that it fills it, and a curved one
// turns freely about its own axis. `strength` is 1/2 rho Cd V.
static void apply_turning_drag(Evaluation *evaluation, vec3s arm, float strength) {
  const tp_shape *shape = &evaluation->body->def.shape;
  vec3s w = evaluation->query->angular_velocity, a = angular_so_far(evaluation);
  if (shape->type == TP_SPHERE || (length_squared(w) == 0 && length_squared(a) == 0)) return;
  tp_aabb box = shape_has_geometry(shape) ? shape->geometry->bounds
                                          : shape_kind(shape)->bounds(shape, IDENTITY_POSE);
  vec3s half = scale(sub(box.upper, box.lower), 0.5f);
  mat3s axes = rotation_axes(evaluation->rotation);
  for (int i = 0; i < 3; i++) {
    if (i == 1 && shape_has_flag(shape, TP_SHAPE_CURVED)) continue;
    vec3s axis = axes.col[i];
    float b = half.raw[(i + 1) % 3], c = half.raw[(i + 2) % 3];
    float factor = strength * (glm_pow2(b * b) + glm_pow2(c * c)) / (8 * b * c);
    float k = factor * dot(axis, symmetric_times(evaluation->inverse_inertia, axis));
    Dragged dragged = solve_drag(evaluation->query, vec(dot(axis, w), 0, 0),
                                 vec(dot(axis, angular_so_far(evaluation)), 0, 0), k);
    float spin = dragged.velocity.x;
    exert(evaluation, DRAG, ZERO, arm, scale(axis, -factor * fabsf(spin) * spin));
    need_drag_rate(evaluation, dragged.rate);
  }
}

// Lift turns the velocity without changing the speed. That stays so for any strength if it is
// evaluated at the mean velocity u' = u + h/2 (a + k w x u'), as in Boris's method (1970).
static void apply_lift(Evaluation *evaluation, vec3s arm, vec3s u, float strength) {
  const ForceQuery *query = evaluation->query;
  const SymMat3 *inertia = &evaluation->inverse_inertia;
  float inverse_mass = glms_vec3_max(evaluation->body->inverse_mass) +
                       length_squared(arm) * (inertia->xx + inertia->yy + inertia->zz);
  vec3s t = scale(query->angular_velocity, strength * inverse_mass * query->duration / 2);
  u = add_scaled(u, acceleration_so_far(evaluation, arm), query->lookahead * query->duration);
  vec3s mean = scale(add(u, cross(t, u)), 1 / (1 + length_squared(t))); // its part across w
  exert(evaluation, LIFT, scale(cross(query->angular_velocity, mean), strength), arm, ZERO);
}

// A floating body bobs like a spring whose stiffness is rho g times the area of its waterline. That
// area is taken to be its volume over its thickness. A body that is covered can rock instead.
static void need_bobbing_rate(Evaluation *evaluation, const Force *fluid, Portion portion) {
  const Body *body = evaluation->body;
  float weight_density = fluid->def.density * length(evaluation->gravity);
  float reach =
      body->extent.max_extent + fabsf(evaluation->query->velocity.y) * evaluation->query->duration;
  if (fabsf(top_of(fluid) - evaluation->center.y) < reach) {
    float waterline = tp_shape_mass(&body->def.shape, 1).mass / (2 * body->extent.min_extent);
    need_frequency(evaluation, sqrtf(weight_density * waterline / body->mass));
  }
  need_frequency(evaluation, sqrtf(weight_density * portion.volume * length(portion.centroid) /
                                   body->moments.x));
}

void apply_fluid(Evaluation *evaluation, const Force *fluid) {
  const Body *body = evaluation->body;
  const ForceQuery *query = evaluation->query;
  float density = fluid->def.density;
  vec3s u = sub(query->velocity, fluid->def.flow);
  Portion portion = portion_in(evaluation, fluid, direction_or(u, vec(0, 1, 0)));
  need_bobbing_rate(evaluation, fluid, portion);
  if (portion.volume == 0 || density == 0) return;

  vec3s arm = portion.centroid;
  exert(evaluation, BUOYANCY, scale(evaluation->gravity, -density * portion.volume), arm, ZERO);
  u = add(u, cross(query->angular_velocity, arm));
  float drag =
      evaluation->state->has_drag ? evaluation->state->drag : tp_shape_drag(&body->def.shape);
  if (drag > 0) {
    apply_drag(evaluation, arm, u, density * drag * portion.area / 2);
    apply_turning_drag(evaluation, arm, density * drag * portion.volume / 2);
  }
  if (evaluation->state->lift != 0)
    apply_lift(evaluation, arm, u,
               density * evaluation->state->lift * portion.area * body->extent.min_extent / 2);
}

// ---- Potential energy

// The work done in lifting the displaced fluid from the portion's centroid to the level. Air has no
// surface, so its energy is counted from the origin.
static double displacement_energy(const Body *body, float level, vec3s gravity) {
  Portion portion = portion_below(body, body->center, body->pose.rotation, level, vec(0, 1, 0));
  vec3s from_surface = add(body->center, portion.centroid);
  if (isfinite(level)) from_surface.y -= level;
  return (double)portion.volume * dot(gravity, from_surface);
}

double fluid_potential(const Force *fluid, const Body *body, vec3s gravity) {
  return fluid->def.density * (displacement_energy(body, top_of(fluid), gravity) -
                               displacement_energy(body, fluid->floor, gravity));
}

float tp_shape_drag(const tp_shape *shape) {
  if (!shape || (unsigned)shape->type >= TP_SHAPE_TYPES) return 0;
  float drag = shape_kind(shape)->drag_coefficient;
  return drag > 0 ? drag : 1;
}

tp_submerged tp_shape_below(const tp_shape *shape, tp_pose pose, float level, tp_vec3 direction) {
  if (tp_check_shape(shape) != TP_OK || !normalize_pose(&pose) || isnan(level) ||
      !is_finite(direction))
    return (tp_submerged){0};
  Portion portion =
      shape_portion(shape, (Cut){unrotate(pose.rotation, vec(0, 1, 0)), level - pose.position.y,
                                 unrotate(pose.rotation, direction_or(direction, vec(0, 1, 0)))});
  if (portion.volume == 0) return (tp_submerged){0};
  return (tp_submerged){portion.volume, to_world(pose, portion.centroid), portion.area};
}
