// The last defence against tunnelling.
//
// Contacts are found for the motion that a body expects. One that is struck or bounces during the
// step may fly off another way, where nothing has looked. Such a body is swept against the others,
// and stops at the first thing in its way. It keeps its velocity, so the next step finds the
// contact and the bounce as usual.
#include "physics/contacts/tolerances.h"
#include "physics/world/world.h"

typedef struct Search {
  const tp_world *world;
  int index;
  MoveTest *has_moved;
  SafeShare safe;
} Search;

// A body's path through this step, measured from `origin`.
static Sweep path_of(const tp_world *world, const Body *body, bool has_moved, vec3s origin) {
  tp_pose start = has_moved ? body->previous : body->pose;
  bool solved = is_dynamic(body) && is_awake(body);
  float dt = step_time(world);
  return (Sweep){&body->def.shape,
                 {sub(start.position, origin), start.rotation},
                 sub(has_moved ? sub(body->center, body->travel) : body->center, origin),
                 solved ? body->travel : scale(body->velocity, dt),
                 solved ? turn_of(body->turned) : scale(body->angular_velocity, dt)};
}

// A sweep ignores what it starts deep in, but a mesh lets go of a body whose centre gets behind it.
// So the centre stops short of that, while the body is left to turn.
static float travel_above(const Body *body, const Body *mesh) {
  bool holds_its_center = body->def.shape.type != TP_COMPOUND && !body->def.has_center_of_mass;
  if (mesh->def.shape.type != TP_MESH || is_awake(mesh) || !holds_its_center) return 1;
  float distance = length(body->travel), clearance = body->extent.inner / 8;
  tp_ray ray = {body->center, direction_or(body->travel, ZERO), distance + clearance};
  tp_hit hit;
  if (!tp_shape_ray(&mesh->def.shape, mesh->pose, ray, &hit)) return 1;
  return glm_max(hit.distance - clearance, 0) / distance;
}

static bool sweep_against(void *context, int other_index) {
  Search *search = context;
  const tp_world *world = search->world;
  const Body *body = &world->bodies.items[search->index],
             *other = &world->bodies.items[other_index];
  if (other == body || !may_collide(world, search->index, other_index)) return true;
  // Stopping a body pulls it from its joints, which is too high a price for what can be pushed
  // aside.
  if (is_dynamic(other) &&
      (body->joint_count > 0 || (is_awake(other) && !is_finite(other->travel))))
    return true;
  int pair = pair_between(world, search->index, other_index);
  if (is_dynamic(other) && pair != NONE && world->pairs.items[pair].first_contact != NONE)
    return true; // the solver has kept these two apart

  Sweep own = path_of(world, body, false, body->center);
  Sweep its = path_of(world, other, search->has_moved(world, other), body->center);
  SafeShare safe = {1, travel_above(body, other)};
  first_impact(&its, &own, TUNNEL_SHARE * body->extent.inner, &world->scratch.items[0].narrow,
               &safe.motion);
  if ((safe.motion < search->safe.motion || safe.travel < search->safe.travel) &&
      (pair != NONE || user_accepts(world, search->index, other_index)))
    search->safe = (SafeShare){glm_min(safe.motion, search->safe.motion),
                               glm_min(safe.travel, search->safe.travel)};
  return true;
}

// A thin body that rolls over is not safe even on course: a manifold's four points may leave out
// the corner that comes down.
bool is_off_course(const Body *body) {
  float safe = TUNNEL_SHARE * body->extent.inner;
  bool rolls_over = body->colors && body->expected_swing > safe;
  bool swerves = length_squared(body->travel) > safe * safe &&
                 length(sub(body->travel, body->expected_travel)) > safe / 4;
  return (rolls_over || swerves) && is_finite(body->travel);
}

SafeShare safe_share(const tp_world *world, int index, MoveTest *has_moved) {
  const Body *body = &world->bodies.items[index];
  vec3s reach = glms_vec3_broadcast(body->extent.outer);
  tp_aabb path = aabb_union(aabb_around(body->center, reach),
                            aabb_around(add(body->center, body->travel), reach));
  Search search = {world, index, has_moved, {1, 1}};
  broadphase_query(world->broad, path, sweep_against, &search);
  return search.safe;
}
