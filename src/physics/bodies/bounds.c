// The bounds stage: three boxes around each body.
//
//   +-------------------------------+
//   |  +--------------------+  fat  |     tight   the body where it is
//   |  | +-------+    swept |       |     swept   wherever it may be in this step
//   |  | | tight | ---->    |       |     fat     the same for several steps, so that the broad
//   |  | +-------+          |       |             phase seldom hears of a change
//   |  +--------------------+       |
//   +-------------------------------+
//
// A body that stays within a hair of where it was keeps all three, and its manifolds too: the
// solver keeps their separations up to date. That is Erin Catto's "contact recycling", from Box3D.
#include "physics/world/world.h"

#define MOST_SKIN 0.01f      // m
#define SKIN_SHARE 0.25f     // of inner
#define MOST_STRAY 0.004f    // m that a body may move before its manifolds are found anew
#define STRAY_SHARE 0.01f    // of inner
#define MOST_FATTENING 0.03f // m between a body's box and its fat box
#define FATTENING_SHARE 0.2f // of inner
#define FATTENING_STEPS 2.0f // of travel, that a fat box also holds
#define TOWERING_STRAY 8.0f  // times the usual: how far bodies that may buckle keep their manifolds

enum { GRAIN = 128 };

static float allowed_stray(const Body *body) {
  return glm_min(MOST_STRAY, STRAY_SHARE * body->extent.inner);
}

// Soft contacts would buckle under a towering island where rigid ones would not: each manifold that
// is found anew leans with its bodies, and lets them lean further. So there they are kept longer.
static float allowed_slip(const Body *body) {
  return allowed_stray(body) * (body->towering ? TOWERING_STRAY : 1);
}

static float fattening(const Body *body) {
  return glm_min(MOST_FATTENING, FATTENING_SHARE * body->extent.inner);
}

static tp_aabb stretched(tp_aabb box, vec3s travel) {
  return (tp_aabb){add(box.lower, glms_vec3_minv(travel, ZERO)),
                   add(box.upper, glms_vec3_maxv(travel, ZERO))};
}

static void fit_tightly(const Body *body, Bounds *bounds) {
  bounds->tight = tp_shape_bounds(&body->def.shape, body->pose);
  bounds->rest = (tp_pose){body->center, body->pose.rotation};
}

void place_bounds(tp_world *world, int index) {
  const Body *body = &world->bodies.items[index];
  Bounds *bounds = &world->bounds.items[index];
  fit_tightly(body, bounds);
  bounds->skin = glm_min(MOST_SKIN, SKIN_SHARE * body->extent.inner);
  bounds->swept = aabb_grown(bounds->tight, bounds->skin);
  bounds->fat = aabb_grown(bounds->swept, body->def.type == TP_STATIC ? 0 : fattening(body));
  bounds->strayed = bounds->turned = is_awake(body);
  bounds->heading = body->pose.rotation;
}

// How far a point of the body may have swung. For a small turn, the angle is twice the distance
// between the two quaternions.
static float swing_since(const Body *body, versors then) {
  versors now = body->pose.rotation;
  vec3s change = vec(now.x - then.x, now.y - then.y, now.z - then.z);
  return body->swing * (2 * sqrtf(length_squared(change) + (now.w - then.w) * (now.w - then.w)));
}

void follow_body(const Body *body, Bounds *bounds) {
  float stray =
      length(sub(body->center, bounds->rest.position)) + swing_since(body, bounds->rest.rotation);
  bounds->restless = bounds->outgrown = bounds->turned = false;
  bounds->strayed = stray > allowed_stray(body);
  if (!bounds->strayed) return;

  bounds->turned = swing_since(body, bounds->heading) > allowed_slip(body);
  if (bounds->turned) bounds->heading = body->pose.rotation;
  fit_tightly(body, bounds);
  bounds->swept = aabb_grown(bounds->tight, bounds->skin);
  bounds->outgrown = !aabb_contains(bounds->fat, bounds->tight); // queries must still find it
  if (bounds->outgrown) bounds->fat = aabb_grown(bounds->swept, fattening(body));
}

bool move_as_one(const tp_world *world, const ActivePair *pair) {
  if (world->bounds.items[pair->a].turned || world->bounds.items[pair->b].turned) return false;
  const Body *a = &world->bodies.items[pair->a], *b = &world->bodies.items[pair->b];
  if (!is_awake(a) || !is_awake(b)) return false;
  vec3s slip = sub(sub(b->center, a->center), world->contacts.items[pair->first_contact].offset);
  return length(slip) + expected_closing(a, b) <= glm_min(allowed_slip(a), allowed_slip(b));
}

// Returns whether the fat box changed.
static bool sweep_bounds(const Body *body, Bounds *bounds, float dt, bool ccd) {
  float distance = length(body->expected_travel);
  float swung = body->expected_swing;
  bounds->restless = bounds->strayed || distance + swung > allowed_stray(body);
  if (!bounds->restless) return false;

  // The skin also covers a fall that was not expected, should a support give way.
  bounds->skin = glm_min(MOST_SKIN, SKIN_SHARE * body->extent.inner) +
                 glm_min(length(body->acceleration) * dt * dt / 2, body->extent.outer);
  vec3s travel = ccd ? body->expected_travel : ZERO;
  tp_aabb box = bounds->tight;
  if (ccd && swung > 0) { // however it turns, it stays within a ball
    tp_aabb ball = aabb_around(body->center, glms_vec3_broadcast(body->extent.outer));
    box = aabb_grown(box, swung);
    box = (tp_aabb){glms_vec3_maxv(box.lower, ball.lower), glms_vec3_minv(box.upper, ball.upper)};
  }
  bounds->swept = stretched(aabb_grown(box, bounds->skin), travel);

  // A box that was fattened for a fast body is too large once it has slowed.
  float room = fattening(body), slack = 4 * room + (FATTENING_STEPS + 1) * distance;
  if (aabb_contains(bounds->fat, bounds->swept) &&
      aabb_contains(aabb_grown(bounds->swept, slack), bounds->fat))
    return false;
  bounds->fat = stretched(aabb_grown(bounds->swept, room), scale(travel, FATTENING_STEPS));
  return true;
}

static void sweep_some(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  for (int i = first; i < end; i++) {
    int index = world->awake.items[i];
    world->outcomes.items[i] =
        sweep_bounds(visit_awake(world, i, offsetof(Body, inverse_mass), ITS_BOUNDS),
                     &world->bounds.items[index], step_time(world), world->settings.ccd);
  }
}

void update_bounds(tp_world *world) {
  if (!grew(world, RESIZE(world->outcomes, world->awake.count))) return;
  pool_for(world->pool, world->awake.count, GRAIN, sweep_some, world);
  for (int i = 0; i < world->awake.count; i++) {
    int index = world->awake.items[i];
    if (world->outcomes.items[i])
      broadphase_move_soon(world->broad, index, world->bounds.items[index].fat);
  }
}
