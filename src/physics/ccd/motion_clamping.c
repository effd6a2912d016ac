// The last defence against tunnelling.
//
// Contacts are found for the motion that a body expects. One that is struck or bounces during the
// step may fly off another way, where nothing has looked. Such a body is swept against the others,
// and stops at the first thing in its way. It keeps its velocity, so the next step finds the
// contact and the bounce as usual.
#include "physics/ccd/ccd.h"

typedef struct Search {
  const ClampingInput *input;
  int index;
  NarrowScratch *scratch;
  ToiFraction safe;
} Search;

// A body's path through this step, measured from `origin`.
static Sweep path_of(const ClampingInput *input, const Body *body, bool has_moved, vec3s origin) {
  tp_pose start = has_moved ? body->previous : body->pose;
  bool solved = is_dynamic(body) && is_awake(body);
  float dt = input->context->dt;
  return (Sweep){&body->def.shape,
                 {sub(start.position, origin), start.rotation},
                 sub(has_moved ? sub(body->center, body->delta_position) : body->center, origin),
                 solved ? body->delta_position : scale(body->velocity, dt),
                 solved ? turn_of(body->delta_rotation) : scale(body->angular_velocity, dt)};
}

// A sweep ignores what it starts deep in, but a mesh lets go of a body whose centre gets behind it.
// So the centre stops short of that, while the body is left to turn.
static float travel_above(const Body *body, const Body *mesh) {
  bool holds_its_center = body->def.shape.type != TP_COMPOUND && !body->def.has_center_of_mass;
  if (mesh->def.shape.type != TP_MESH || is_awake(mesh) || !holds_its_center) return 1;
  float distance = length(body->delta_position), clearance = body->extent.min_extent / 8;
  tp_ray ray = {body->center, direction_or(body->delta_position, ZERO), distance + clearance};
  tp_hit hit;
  if (!tp_shape_ray(&mesh->def.shape, mesh->pose, ray, &hit)) return 1;
  return glm_max(hit.distance - clearance, 0) / distance;
}

static bool sweep_against(void *context, int other_index) {
  Search *search = context;
  const ClampingInput *input = search->input;
  const Body *body = &input->bodies->items[search->index],
             *other = &input->bodies->items[other_index];
  if (other == body || !may_collide(input->bodies, input->joints, search->index, other_index))
    return true;
  // Stopping a body pulls it from its joints, which is too high a price for what can be pushed
  // aside.
  if (is_dynamic(other) &&
      (body->joint_count > 0 || (is_awake(other) && !is_finite(other->delta_position))))
    return true;
  int pair = pair_between(input->bodies, input->pairs, search->index, other_index);
  if (is_dynamic(other) && pair != NONE && input->pairs->items[pair].first_contact != NONE)
    return true; // the solver has kept these two apart

  Sweep own = path_of(input, body, false, body->center);
  Sweep its =
      path_of(input, other, is_awake(other) && input->has_moved[other->awake_index], body->center);
  ToiFraction safe = {1, travel_above(body, other)};
  time_of_impact(&its, &own, TUNNELLING_FRACTION * body->extent.min_extent, search->scratch,
                 &safe.motion);
  if ((safe.motion < search->safe.motion || safe.travel < search->safe.travel) &&
      (pair != NONE || user_accepts(input->context, input->bodies, search->index, other_index)))
    search->safe = (ToiFraction){glm_min(safe.motion, search->safe.motion),
                                 glm_min(safe.travel, search->safe.travel)};
  return true;
}

// A thin body that rolls over is not safe even on course: a manifold's four points may leave out
// the corner that comes down.
bool needs_clamping(const Body *body) {
  float safe = TUNNELLING_FRACTION * body->extent.min_extent;
  bool rolls_over = body->colors && body->predicted_arc > safe;
  bool swerves = length_squared(body->delta_position) > safe * safe &&
                 length(sub(body->delta_position, body->predicted_displacement)) > safe / 4;
  return (rolls_over || swerves) && is_finite(body->delta_position);
}

ToiFraction find_toi_fraction(const ClampingInput *input, int index, NarrowScratch *scratch) {
  const Body *body = &input->bodies->items[index];
  vec3s reach = glms_vec3_broadcast(body->extent.max_extent);
  tp_aabb path = aabb_union(aabb_around(body->center, reach),
                            aabb_around(add(body->center, body->delta_position), reach));
  Search search = {input, index, scratch, {1, 1}};
  broadphase_query(input->broad, path, sweep_against, &search);
  return search.safe;
}
