// Continuous collision, by contacts that look ahead.
//
// Two shapes that are still a gap s apart get a contact which lets them close by s and no more.
// That stops any bullet. But such a contact is an endless plane, and the shapes are not:
//
//        o ---->     /                 The ball would clear the corner,
//                   /                  yet it meets the plane of the contact
//                  +------+            and would be turned aside by nothing.
//                 /|      |
//
// So a new contact that is about to act must first pass a sweep of the real shapes. If they meet,
// the manifold is taken where they do, and its gap is worked back to the start of the step.
#include "physics/plugins/plugins.h"
#include "physics/tolerances.h"
#include "physics/world.h"

// Two bodies over one step, measured from b's centre.
typedef struct Approach {
  BodyPair bodies;
  Sweep a, b;
  float skins;    // m
  float distance; // m that any point of one may move towards the other
  float size;     // m: the smaller inner radius
  float graze;    // m
  bool spinning;  // too fast for a straight-line forecast
} Approach;

static Sweep sweep_of(const Body *body, vec3s origin, float dt) {
  Sweep sweep = {.shape = &body->def.shape,
                 .pose = {sub(body->pose.position, origin), body->pose.rotation},
                 .center = sub(body->center, origin)};
  if (is_awake(body)) {
    sweep.travel = body->expected_travel;
    sweep.turn = scale(body->angular_velocity, dt);
  }
  return sweep;
}

static void add_swing(Approach *approach, const Body *body, const Sweep *sweep) {
  if (body->swing == 0 || !is_awake(body)) return;
  float angle = length(sweep->turn);
  approach->distance += body->swing * glm_min(angle, 2);
  approach->spinning |= angle > FAST_TURN;
}

static void describe(Approach *approach, const tp_world *world, int a_index, int b_index) {
  const Body *a = &world->bodies.items[a_index], *b = &world->bodies.items[b_index];
  approach->bodies = (BodyPair){a_index, b_index};
  approach->a = sweep_of(a, b->center, step_time(world));
  approach->b = sweep_of(b, b->center, step_time(world));
  approach->skins = world->bounds.items[a_index].skin + world->bounds.items[b_index].skin;
  approach->size = glm_min(a->extent.inner, b->extent.inner);
  approach->graze = glm_min(MOST_GRAZE, GRAZE_SHARE * approach->size);
  approach->distance = length(sub(approach->b.travel, approach->a.travel));
  approach->spinning = false;
  add_swing(approach, a, &approach->a);
  add_swing(approach, b, &approach->b);
}

// How much a point's separation grows in the whole step, if it moves in a straight line.
static float opening(const Approach *approach, const Patch *patch, int point) {
  vec3s arm = patch->manifold.points[point].position;
  vec3s of_a = add(approach->a.travel, cross(approach->a.turn, add(arm, patch->offset)));
  vec3s of_b = add(approach->b.travel, cross(approach->b.turn, arm));
  return dot(patch->manifold.normal, sub(of_b, of_a));
}

typedef struct Forecast {
  float nearest; // m: the least separation now
  bool acts;     // a point will go in, or further in
  float steps;   // after which one is clearly deeper than a graze
} Forecast;

static Forecast forecast(const Approach *approach, const Patch *patch) {
  const float allowance = 1.25f; // for speed gained on the way
  float hair = approach->graze / 20;
  Forecast result = {.nearest = INFINITY, .steps = INFINITY};
  for (int i = 0; i < patch->manifold.point_count; i++) {
    float gap = patch->manifold.points[i].separation, closing = -opening(approach, patch, i);
    result.nearest = glm_min(result.nearest, gap);
    if (closing * allowance <= (gap > 0 ? gap : hair)) continue;
    if (gap <= hair && closing < GLANCING * approach->distance)
      continue; // it slides on the surface
    result.acts = true;
    result.steps = glm_min(result.steps, (gap + 3 * approach->graze) / closing);
  }
  return result;
}

static bool was_touching(const tp_world *world, const Pair *pair, vec3s normal) {
  const Contact *old = matching_contact(world, pair, normal);
  return old && total_normal_force(old) > 0;
}

static Sweep prolonged(Sweep sweep, float steps) {
  sweep.travel = scale(sweep.travel, steps);
  sweep.turn = scale(sweep.turn, steps);
  return sweep;
}

// A slow approach gets no deeper than a graze in one step, so the sweep goes on for `steps`.
static bool find_impact(const Approach *approach, float steps, Scratch *scratch, float *when) {
  steps = glm_max(1, glm_min(steps, 4 * approach->size / approach->distance));
  Sweep a = prolonged(approach->a, steps), b = prolonged(approach->b, steps);
  if (!first_impact(&a, &b, approach->graze, &scratch->narrow, when)) return false;
  *when = glm_min(1, *when * steps);
  return true;
}

static bool is_known(const Scratch *scratch, int known, vec3s normal) {
  for (int i = 0; i < known; i++)
    if (dot(scratch->patches.items[i].manifold.normal, normal) > SAME_NORMAL) return true;
  return false;
}

static bool run_narrow_phase(tp_world *world, const Approach *approach, Collider a, Collider b,
                             float margin, PairCache *cache, NarrowScratch *scratch) {
  if (world->settings.narrowphase == TP_PLUGIN_NARROWPHASE &&
      plugin_collides(world, approach->bodies, a, b, margin, scratch))
    return true;
  tp_narrowphase method = world->settings.narrowphase;
  return collide(a, b, margin, method == TP_PLUGIN_NARROWPHASE ? TP_BEST_FIT : method, cache,
                 scratch);
}

static bool add_patches_at(tp_world *world, const Approach *approach, float when,
                           Scratch *scratch) {
  Collider a = {approach->a.shape, sweep_pose(&approach->a, when)};
  Collider b = {approach->b.shape, sweep_pose(&approach->b, when)};
  float margin = approach->skins + (1 - when) * approach->distance;
  PairCache cache = {0};
  if (!run_narrow_phase(world, approach, a, b, margin, &cache, &scratch->narrow)) return false;

  vec3s center_a = add_scaled(approach->a.center, approach->a.travel, when);
  vec3s center_b = scale(approach->b.travel, when);
  int known = scratch->patches.count;
  for (int i = 0; i < scratch->narrow.manifolds.count; i++) {
    Patch patch = {scratch->narrow.manifolds.items[i], sub(center_b, center_a)};
    float nearest = INFINITY;
    for (int k = 0; k < patch.manifold.point_count; k++) {
      tp_manifold_point *point = &patch.manifold.points[k];
      nearest = glm_min(nearest, point->separation);
      point->position = sub(point->position, center_b);
      point->separation -= when * opening(approach, &patch, k);
    }
    if (nearest > approach->skins || is_known(scratch, known, patch.manifold.normal)) continue;
    if (!PUSH(scratch->patches, patch)) return false;
  }
  return true;
}

bool find_patches(tp_world *world, Pair *pair, Scratch *scratch) {
  Approach approach;
  describe(&approach, world, pair->ends[0].body, pair->ends[1].body);
  bool ccd = world->settings.ccd;
  Collider a = {approach.a.shape, approach.a.pose}, b = {approach.b.shape, approach.b.pose};
  if (!run_narrow_phase(world, &approach, a, b, approach.skins + (ccd ? approach.distance : 0),
                        &pair->cache, &scratch->narrow))
    return false;
  int count = scratch->narrow.manifolds.count;
  if (count == 0) return true;
  if (!RESERVE(scratch->patches, count)) return false;

  // Trusted patches fill the list from its start, and doubtful ones from its end.
  Patch *patches = scratch->patches.items;
  int trusted = 0, doubtful = count;
  float steps = INFINITY;
  for (int i = 0; i < count; i++) {
    Patch patch = {scratch->narrow.manifolds.items[i], negate(approach.a.center)};
    if (!ccd || was_touching(world, pair, patch.manifold.normal)) {
      patches[trusted++] = patch;
      continue;
    }
    Forecast ahead = forecast(&approach, &patch);
    if (ahead.nearest >= -approach.graze && (ahead.acts || approach.spinning)) {
      patches[--doubtful] = patch;
      steps = glm_min(steps, ahead.acts ? ahead.steps : 1);
    } else if (ahead.nearest <= approach.skins) {
      patches[trusted++] = patch;
    }
  }
  scratch->patches.count = trusted;

  float when;
  if (doubtful == count || !find_impact(&approach, steps, scratch, &when)) return true;
  if (when * approach.distance > approach.graze)
    return add_patches_at(world, &approach, when, scratch);
  // They meet so soon that the manifolds would be the same.
  for (int i = doubtful; i < count; i++)
    if (forecast(&approach, &patches[i]).nearest <= approach.skins)
      patches[scratch->patches.count++] = patches[i];
  return true;
}
