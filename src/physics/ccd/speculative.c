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
#include "physics/contacts/tolerances.h"
#include "physics/world/plugins/plugins.h"
#include "physics/world/world.h"

#define FAST_TURN 0.2f // rad in a step, beyond which points do not move in straight lines

// Two bodies over one step. Everything is measured from b's centre, which keeps precision.
typedef struct Approach {
  const ActivePair *pair;
  const Body *a, *b;
  vec3s offset; // from a's centre to b's
  float dt;
  float skins;    // m
  float distance; // m that any point of one may move towards the other
  float size;     // m: the smaller inner radius
  float graze;    // m
} Approach;

static void describe(Approach *approach, const tp_world *world, const ActivePair *pair) {
  const Body *a = &world->bodies.items[pair->a], *b = &world->bodies.items[pair->b];
  approach->pair = pair;
  approach->a = a;
  approach->b = b;
  approach->offset = sub(b->center, a->center);
  approach->dt = step_time(world);
  approach->skins = world->bounds.items[pair->a].skin + world->bounds.items[pair->b].skin;
  approach->size = glm_min(a->extent.inner, b->extent.inner);
  approach->graze = glm_min(MOST_GRAZE, GRAZE_SHARE * approach->size);
  approach->distance = expected_closing(a, b);
}

static inline Collider collider_of(const Approach *approach, const Body *body) {
  return (Collider){&body->def.shape,
                    {sub(body->pose.position, approach->b->center), body->pose.rotation}};
}

static Sweep sweep_of(const Approach *approach, const Body *body, float steps) {
  return (Sweep){.shape = &body->def.shape,
                 .pose = collider_of(approach, body).pose,
                 .center = sub(body->center, approach->b->center),
                 .travel = scale(body->expected_travel, steps),
                 .turn = scale(body->angular_velocity, approach->dt * steps)};
}

// Too fast for its points to be taken as moving in straight lines?
static bool spins_fast(const Body *body) { return body->expected_swing > FAST_TURN * body->swing; }

// How much the separation at `arm` grows in the whole step, if that point moves in a straight line.
static inline float opening(const Approach *approach, vec3s normal, vec3s offset, vec3s arm) {
  const Body *a = approach->a, *b = approach->b;
  vec3s swirl = sub(cross(b->angular_velocity, arm), cross(a->angular_velocity, add(arm, offset)));
  return dot(normal, add_scaled(sub(b->expected_travel, a->expected_travel), swirl, approach->dt));
}

// The part of a closing that is owed to gravity and forces rather than to present velocities.
static float closing_by_forces(const Approach *approach, vec3s normal) {
  const Body *a = approach->a, *b = approach->b;
  return dot(normal, add_scaled(sub(a->expected_travel, b->expected_travel),
                                sub(b->velocity, a->velocity), approach->dt));
}

typedef struct Forecast {
  float nearest; // m: the least separation now
  bool acts;     // a point will go in, or further in
  float steps;   // after which one is clearly deeper than a graze
} Forecast;

static Forecast forecast(const Approach *approach, const tp_manifold *patch) {
  const float allowance = 1.25f; // for speed gained on the way
  float hair = approach->graze / 20;
  Forecast result = {.nearest = INFINITY, .steps = INFINITY};
  for (int i = 0; i < patch->point_count; i++) {
    float gap = patch->points[i].separation;
    result.nearest = glm_min(result.nearest, gap);
    if (gap >= allowance * approach->distance) continue;
    float closing = -opening(approach, patch->normal, approach->offset, patch->points[i].position);
    if (closing * allowance <= (gap > 0 ? gap : hair)) continue;
    // What lies on a surface and only starts to fall needs no sweep to tell that it will land.
    if (gap <= hair && closing - closing_by_forces(approach, patch->normal) <= hair) continue;
    result.acts = true;
    result.steps = glm_min(result.steps, (gap + 3 * approach->graze) / closing);
  }
  return result;
}

static bool was_pushing(const tp_world *world, const ActivePair *pair, vec3s normal) {
  for (int i = pair->first_contact; i != NONE; i = world->contacts.items[i].next) {
    const Contact *old = &world->contacts.items[i];
    if (dot(old->normal, normal) > SAME_NORMAL && total_normal_force(old) > 0) return true;
  }
  return false;
}

// A slow approach gets no deeper than a graze in one step, so the sweep goes on for `steps`.
static bool find_impact(const Approach *approach, float steps, Scratch *scratch, float *when) {
  steps = glm_max(1, glm_min(steps, 4 * approach->size / approach->distance));
  Sweep a = sweep_of(approach, approach->a, steps), b = sweep_of(approach, approach->b, steps);
  if (!first_impact(&a, &b, approach->graze, &scratch->narrow, when)) return false;
  *when = glm_min(1, *when * steps);
  return true;
}

static bool is_known(const Scratch *scratch, int known, vec3s normal) {
  for (int i = 0; i < known; i++)
    if (dot(scratch->patches.items[i].normal, normal) > SAME_NORMAL) return true;
  return false;
}

static inline bool run_narrow_phase(tp_world *world, const Approach *approach, Collider a,
                                    Collider b, float margin, PairCache *cache, Scratch *scratch) {
  tp_narrowphase method = world->settings.narrowphase;
  if (method == TP_PLUGIN_NARROWPHASE) {
    BodyPair bodies = {approach->pair->a, approach->pair->b};
    if (plugin_collides(world, bodies, a, b, margin, &scratch->narrow)) return true;
    method = TP_BEST_FIT;
  }
  return collide(a, b, margin, method, cache, &scratch->narrow);
}

static bool add_patches_at(tp_world *world, const Approach *approach, float when,
                           Scratch *scratch) {
  Sweep sweep_a = sweep_of(approach, approach->a, 1), sweep_b = sweep_of(approach, approach->b, 1);
  Collider a = {sweep_a.shape, sweep_pose(&sweep_a, when)},
           b = {sweep_b.shape, sweep_pose(&sweep_b, when)};
  float margin = approach->skins + (1 - when) * approach->distance;
  if (!run_narrow_phase(world, approach, a, b, margin, &(PairCache){0}, scratch)) return false;

  vec3s center_b = scale(sweep_b.travel, when);
  vec3s offset = sub(center_b, add_scaled(sweep_a.center, sweep_a.travel, when));
  int known = scratch->patches.count;
  for (int i = 0; i < scratch->narrow.manifolds.count; i++) {
    tp_manifold *patch = &scratch->narrow.manifolds.items[i];
    float nearest = INFINITY;
    for (tp_manifold_point *point = patch->points; point < patch->points + patch->point_count;
         point++) {
      nearest = glm_min(nearest, point->separation);
      point->position = sub(point->position, center_b);
      point->separation -= when * opening(approach, patch->normal, offset, point->position);
    }
    if (nearest > approach->skins || is_known(scratch, known, patch->normal)) continue;
    if (!PUSH(scratch->patches, *patch) || !PUSH(scratch->offsets, offset)) return false;
  }
  return true;
}

static void swap_patches(tp_manifold *patches, int i, int k) {
  if (i == k) return;
  tp_manifold held = patches[i];
  patches[i] = patches[k];
  patches[k] = held;
}

// Sorts the patches: those to trust, then those to doubt, then those that do not matter. Returns
// the end of the doubtful ones.
static int sort_patches(const tp_world *world, const Approach *approach, ManifoldArray *patches,
                        float *steps) {
  int trusted = 0, end = patches->count;
  for (int i = 0; i < end;) {
    bool trust = was_pushing(world, approach->pair, patches->items[i].normal), doubt = false;
    if (!trust) {
      Forecast ahead = forecast(approach, &patches->items[i]);
      doubt = ahead.nearest >= -approach->graze &&
              (ahead.acts || spins_fast(approach->a) || spins_fast(approach->b));
      trust = !doubt && ahead.nearest <= approach->skins;
      if (doubt) *steps = glm_min(*steps, ahead.acts ? ahead.steps : 1);
    }
    if (trust)
      swap_patches(patches->items, i++, trusted++);
    else if (doubt)
      i++;
    else
      swap_patches(patches->items, i, --end);
  }
  patches->count = trusted;
  return end;
}

bool find_patches(tp_world *world, const ActivePair *pair, Scratch *scratch) {
  Approach approach;
  describe(&approach, world, pair);
  bool ccd = world->settings.ccd;
  if (!run_narrow_phase(world, &approach, collider_of(&approach, approach.a),
                        collider_of(&approach, approach.b),
                        approach.skins + (ccd ? approach.distance : 0),
                        &world->pairs.items[pair->pair].cache, scratch))
    return false;
  // The two arrays change places, which spares a copy.
  ManifoldArray spare = scratch->patches, *patches = &scratch->patches;
  *patches = scratch->narrow.manifolds;
  scratch->narrow.manifolds = spare;

  float steps = INFINITY, when;
  int end = ccd ? sort_patches(world, &approach, patches, &steps) : patches->count;
  if (!RESERVE(scratch->offsets, end)) return false;
  for (int i = 0; i < end; i++) scratch->offsets.items[i] = approach.offset;
  scratch->offsets.count = patches->count;

  // A mesh shows only its nearest features, and a fast body may be heading for another.
  if (ccd && approach.distance > TUNNEL_SHARE * approach.size &&
      (approach.a->def.shape.type == TP_MESH || approach.b->def.shape.type == TP_MESH))
    steps = glm_min(steps, 1);
  if (steps == INFINITY || !find_impact(&approach, steps, scratch, &when)) return true;
  if (when * approach.distance > approach.graze)
    return add_patches_at(world, &approach, when, scratch);
  // They meet so soon that the manifolds would be the same.
  for (int i = patches->count; i < end; i++)
    if (forecast(&approach, &patches->items[i]).nearest <= approach.skins)
      patches->items[patches->count++] = patches->items[i];
  return true;
}
