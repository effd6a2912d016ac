// Motion clamping: the time-of-impact pass that follows the solver.
//
// Speculative contacts are found for the motion that a body is predicted to make. A body that is
// struck, or bounces, may go another way, where nothing has looked. It is then swept along its real
// path, and stops at the first obstacle. It keeps its velocity, so the next step finds the contact.
//
// The guarantee is this. A sweep never takes a body into a static or kinematic one by more than
// half its smallest extent, and stopping a body never adds to its energy. Against a dynamic body
// the first holds only if the two have no contact, since otherwise the solver answers for them.
#include "physics/ccd/ccd.h"

#include "physics/base/checks.h"
#include "physics/bodies/force_log.h"

typedef struct Search {
  const ClampingInput *input;
  int index;
  NarrowScratch *scratch;
  float fraction; // of the motion that is free of impacts
} Search;

// A body's path through this step, measured from `origin`.
static Sweep path_of(const ClampingInput *input, const Body *body, vec3s origin) {
  bool solved = is_dynamic(body) && is_awake(body);
  bool has_moved = solved && input->has_moved && input->has_moved[body->awake_index];
  tp_pose start = has_moved ? body->previous : body->pose;
  float dt = input->context->dt;
  return (Sweep){&body->def.shape,
                 {sub(start.position, origin), start.rotation},
                 sub(has_moved ? sub(body->center, body->delta_position) : body->center, origin),
                 solved ? body->delta_position : scale(body->velocity, dt),
                 solved ? turn_of(body->delta_rotation) : scale(body->angular_velocity, dt)};
}

// A collision step sweeps a body against its own island and against what is not dynamic. The paths
// of the other islands are known only when the whole step ends.
static bool is_swept_now(const ClampingInput *input, const Body *body, const Body *other) {
  if (body->collision_steps == 1) return true;
  return input->in_collision_step == (!is_dynamic(other) || other->island == body->island);
}

static bool sweep_against(void *argument, int other_index) {
  Search *search = argument;
  const ClampingInput *input = search->input;
  const Body *body = &input->bodies->items[search->index];
  const Body *other = &input->bodies->items[other_index];
  if (other == body || !is_swept_now(input, body, other) ||
      !may_collide(input->bodies, input->joints, search->index, other_index))
    return true;
  int pair = pair_between(input->bodies, input->pairs, search->index, other_index);
  if (is_dynamic(other)) {
    // Stopping a body would pull it from its joints, which is worse than an overlap with a body
    // that can be pushed aside.
    bool has_contact = pair != NONE && input->pairs->items[pair].first_contact != NONE;
    if (has_contact || body->joint_count > 0) return true;
    if (is_awake(other) && !is_usable(other->delta_position)) return true;
  }

  Sweep own = path_of(input, body, body->center), its = path_of(input, other, body->center);
  float fraction = 1;
  time_of_impact(&its, &own, TUNNELLING_FRACTION * body->extent.min_extent, search->scratch,
                 &fraction);
  if (fraction < search->fraction &&
      (pair != NONE || user_accepts(input->context, input->bodies, search->index, other_index)))
    search->fraction = fraction;
  return true;
}

bool needs_clamping(const Body *body) {
  float safe = TUNNELLING_FRACTION * body->extent.min_extent;
  return length_squared(body->delta_position) > safe * safe &&
         length(sub(body->delta_position, body->predicted_displacement)) > safe / 4 &&
         is_usable(body->delta_position);
}

static void shorten_motion(Body *body, float fraction) {
  // The body has the speed of the whole fall, so it gives back the work done on the part it loses.
  float work = dot(body->acceleration, body->delta_position) * (1 - fraction);
  float squared_speed = length_squared(body->velocity);
  if (work > 0 && squared_speed > 0)
    body->velocity = scale(body->velocity, sqrtf(glm_max(1 - 2 * work / squared_speed, 0)));

  // With anisotropic inertia, energy is conserved only if the angular velocity is rotated back too.
  versors rotation = rotation_by(scale(turn_of(body->delta_rotation), fraction));
  if (!is_isotropic(body))
    body->angular_velocity =
        rotate(rotation, unrotate(body->delta_rotation, body->angular_velocity));
  body->delta_position = scale(body->delta_position, fraction);
  body->delta_rotation = rotation;
  apply_locks(body);
}

void clamp_motion(const ClampingInput *input, Body *body, NarrowScratch *scratch) {
  vec3s reach = glms_vec3_broadcast(body->extent.max_extent);
  tp_aabb path = aabb_union(aabb_around(body->center, reach),
                            aabb_around(add(body->center, body->delta_position), reach));
  Search search = {input, index_of(input->bodies, body), scratch, 1};
  broadphase_query(input->broad, path, sweep_against, &search);
  if (search.fraction >= 1) return;
  vec3s before = body->velocity;
  shorten_motion(body, search.fraction);
  log_impulse(input->context, search.index, TP_FROM_CLAMPING, NONE,
              scale(sub(body->velocity, before), body->mass), ZERO);
}
