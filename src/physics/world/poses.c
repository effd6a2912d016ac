// The last stage: each body takes the motion that the solver gave it. Then contacts that began or
// ended are reported, islands that have rested fall asleep, and bodies that left the world retire.
#include "physics/world/world.h"

enum { GRAIN = 128 };
enum { OUTGREW = 1, LEFT = 2, STOPPED = 4, RESTLESS = 8, KINEMATIC = 16, OFF_COURSE = 32 };

static void move(Body *body) {
  body->previous = body->pose;
  // Adding zero turns -0 into +0. Which of the two a solver gives may depend on its lanes.
  body->center = add(body->center, body->travel);
  body->velocity = add(body->velocity, ZERO);
  body->angular_velocity = add(body->angular_velocity, ZERO);
  versors q = compose(body->turned, body->pose.rotation);
  float correction = 1 / sqrtf(glms_quat_dot(q, q));
  for (int i = 0; i < 4; i++) body->pose.rotation.raw[i] = q.raw[i] * correction + 0.0f;
  body->pose.position = sub(body->center, rotate(body->pose.rotation, body->local_center));
}

static int move_dynamic(const tp_world *world, Body *body) {
  move(body);
  if (!is_isotropic(body)) update_inverse_inertia(body);
  body->loaded = false;
  return note_rest(world, body) ? 0 : RESTLESS;
}

static int move_kinematic(const tp_world *world, Body *body) {
  body->travel = scale(body->velocity, step_time(world));
  body->turned = rotation_by(scale(body->angular_velocity, step_time(world)));
  bool still = body->target_steps == NONE && length_squared(body->velocity) == 0 &&
               length_squared(body->angular_velocity) == 0;
  move(body);
  if (body->target_steps > 0 && --body->target_steps == 0) {
    body->pose = orders_for(world, body)->target;
    body->center = to_world(body->pose, body->local_center);
    body->velocity = body->angular_velocity = ZERO;
    body->target_steps = NONE;
  }
  return still ? STOPPED : 0;
}

static bool is_in_world(const Body *body) {
  vec3s p = absolute(body->pose.position);
  return p.x <= TP_MAX_COORDINATE && p.y <= TP_MAX_COORDINATE && p.z <= TP_MAX_COORDINATE &&
         is_usable(body->velocity) && is_usable(body->angular_velocity);
}

static int finish_move(tp_world *world, int index, int outcome) {
  const Body *body = &world->bodies.items[index];
  Bounds *bounds = &world->bounds.items[index];
  if (!is_in_world(body)) return LEFT | RESTLESS;
  follow_body(body, bounds);
  return outcome | (bounds->outgrown ? OUTGREW : 0);
}

// A lopsided body keeps its energy only if its spin turns back with it.
static void cut_short(Body *body, float fraction) {
  versors turned = rotation_by(scale(turn_of(body->turned), fraction));
  if (!is_isotropic(body))
    body->angular_velocity = rotate(turned, unrotate(body->turned, body->angular_velocity));
  body->travel = scale(body->travel, fraction);
  body->turned = turned;
  obey_locks(body);
}

// Kinematic bodies wait, because the safety sweep must find them where they started.
static void move_dynamic_bodies(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  for (int i = first; i < end; i++) {
    int index = world->awake.items[i];
    Body *body = visit_awake(world, i, offsetof(Body, def), ITS_SHAPE | ITS_BOUNDS);
    world->moved.items[i] = body_handle(world, index);
    if (!is_dynamic(body))
      world->outcomes.items[i] = KINEMATIC;
    else if (world->settings.ccd && is_off_course(body))
      world->outcomes.items[i] = OFF_COURSE;
    else
      world->outcomes.items[i] = (uint8_t)finish_move(world, index, move_dynamic(world, body));
  }
}

static bool has_moved(const tp_world *world, const Body *body) {
  return is_awake(body) && !(world->outcomes.items[body->awake_index] & (KINEMATIC | OFF_COURSE));
}

// These are few, and each looks at the others, so they are taken one at a time.
static void move_bodies_off_course(tp_world *world) {
  for (int i = 0; i < world->awake.count; i++) {
    if (world->outcomes.items[i] != OFF_COURSE) continue;
    int index = world->awake.items[i];
    Body *body = &world->bodies.items[index];
    SafeShare safe = safe_share(world, index, has_moved);
    if (safe.motion < 1) cut_short(body, safe.motion);
    if (safe.travel < safe.motion) body->travel = scale(body->travel, safe.travel / safe.motion);
    world->outcomes.items[i] = (uint8_t)finish_move(world, index, move_dynamic(world, body));
  }
}

static void retire(tp_world *world, int index) {
  warn(world, index, "left the world, which ends 100 km from the origin, and was removed");
  grew(world, PUSH(world->retired, body_handle(world, index)));
  remove_body(world, index);
}

void update_poses(tp_world *world) {
  int count = world->awake.count;
  world->retired.count = 0;
  if (!grew(world, RESIZE(world->outcomes, count) && RESIZE(world->moved, count))) return;
  pool_for(world->pool, count, GRAIN, move_dynamic_bodies, world);
  move_bodies_off_course(world);

  int any = 0;
  for (int i = 0; i < count; i++) {
    int index = world->awake.items[i], outcome = world->outcomes.items[i];
    if (outcome & KINEMATIC)
      outcome = finish_move(world, index, move_kinematic(world, &world->bodies.items[index]));
    else if (outcome & RESTLESS)
      world->islands.items[world->island_of.items[index]].restless = true;
    if (outcome & OUTGREW) broadphase_move(world->broad, index, world->bounds.items[index].fat);
    any |= world->outcomes.items[i] = (uint8_t)outcome;
  }

  review_links(world);
  sleep_rested_islands(world);
  for (int i = 0; i < count && any & (LEFT | STOPPED); i++) {
    int index = (int)world->moved.items[i].index;
    if (world->outcomes.items[i] & LEFT) retire(world, index);
    if (world->outcomes.items[i] & STOPPED) put_to_sleep(world, index, NONE);
  }

  int kept = any & LEFT ? 0 : count;
  for (int i = kept; i < count; i++)
    if (!(world->outcomes.items[i] & LEFT)) world->moved.items[kept++] = world->moved.items[i];
  world->moved.count = kept;
  world->ledger.stats.steps++;
  world->ledger.stats.time += 1.0 / world->settings.rate;
}
