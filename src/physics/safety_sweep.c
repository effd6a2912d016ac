// The last defence against tunnelling.
//
// Contacts are found for the motion that a body expects. One that is struck or bounces during the
// step may fly off another way, where nothing has looked. Such a body is swept against whatever
// cannot be pushed aside, and stops at the first thing in its way. It keeps its velocity, so the
// next step finds the contact and the bounce as usual.
#include "physics/tolerances.h"
#include "physics/world.h"

typedef struct Search {
  const tp_world *world;
  int index;
  NarrowScratch *scratch;
  float fraction;
} Search;

static bool sweep_against(void *context, int other_index) {
  Search *search = context;
  const tp_world *world = search->world;
  const Body *body = &world->bodies.items[search->index],
             *other = &world->bodies.items[other_index];
  if (is_dynamic(other) || !may_collide(world, search->index, other_index)) return true;
  // The user's filter may be asked only on the thread that steps, so only its past answers count.
  if (world->callbacks.should_collide && pair_between(world, search->index, other_index) == NONE)
    return true;

  vec3s origin = body->center;
  Sweep moving = {&body->def.shape,
                  {sub(body->pose.position, origin), body->pose.rotation},
                  ZERO,
                  body->travel,
                  turn_of(body->turned)};
  Sweep fixed = {&other->def.shape,
                 {sub(other->pose.position, origin), other->pose.rotation},
                 sub(other->center, origin),
                 scale(other->velocity, step_time(world)),
                 scale(other->angular_velocity, step_time(world))};
  float fraction;
  if (first_impact(&fixed, &moving, TUNNEL_SHARE * body->extent.inner, search->scratch, &fraction))
    search->fraction = glm_min(search->fraction, fraction);
  return true;
}

float safe_fraction(const tp_world *world, int index, NarrowScratch *scratch) {
  const Body *body = &world->bodies.items[index];
  float safe = TUNNEL_SHARE * body->extent.inner;
  if (length_squared(body->travel) <= safe * safe ||
      length(sub(body->travel, body->expected_travel)) <= safe / 4 || !is_finite(body->travel))
    return 1;

  vec3s reach = glms_vec3_broadcast(body->extent.outer);
  tp_aabb path = aabb_union(aabb_around(body->center, reach),
                            aabb_around(add(body->center, body->travel), reach));
  Search search = {world, index, scratch, 1};
  broadphase_query(world->broad, path, sweep_against, &search);
  return search.fraction;
}
