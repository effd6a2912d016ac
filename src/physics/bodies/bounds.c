// The bounds stage keeps three axis-aligned bounding boxes around each body.
//
//   +-------------------------------+
//   |  +--------------------+  fat  |     tight   contains the body where it is now
//   |  | +-------+    swept |       |     swept   contains it wherever it may be in this step
//   |  | | tight | ---->    |       |     fat     contains it for several steps, so that the broad
//   |  | +-------+          |       |             phase seldom has to be updated
//   |  +--------------------+       |
//   +-------------------------------+
//
// A body that has moved less than the recycling limit keeps its three boxes and its manifolds,
// whose separations the solver keeps up to date. That is Erin Catto's "contact recycling", from
// Box3D.
#include "physics/bodies/bounds.h"

// Each of these three lengths is a fraction of the body's smallest extent, up to a maximum.
#define MAX_SPECULATIVE_MARGIN 0.01f // m: a gap this small gets a contact, so resting ones persist
#define SPECULATIVE_MARGIN_FRACTION 0.25f
#define MAX_RECYCLING_LIMIT 0.004f // m: a smaller movement hardly changes a manifold
#define RECYCLING_LIMIT_FRACTION 0.01f
#define MAX_AABB_MARGIN 0.03f // m: more room means fewer updates of the tree, but more pairs
#define AABB_MARGIN_FRACTION 0.2f

#define FAT_BOX_STEPS 2.0f // steps of predicted motion by which a fat box is stretched

enum { GRAIN = 128 }; // bodies: a smaller task costs more to hand to a worker than to do

static float speculative_margin(const Body *body) {
  return glm_min(MAX_SPECULATIVE_MARGIN, SPECULATIVE_MARGIN_FRACTION * body->extent.min_extent);
}

static float recycling_limit(const Body *body) {
  return glm_min(MAX_RECYCLING_LIMIT, RECYCLING_LIMIT_FRACTION * body->extent.min_extent);
}

static float aabb_margin(const Body *body) {
  return glm_min(MAX_AABB_MARGIN, AABB_MARGIN_FRACTION * body->extent.min_extent);
}

static tp_aabb stretched(tp_aabb box, vec3s displacement) {
  return (tp_aabb){add(box.lower, glms_vec3_minv(displacement, ZERO)),
                   add(box.upper, glms_vec3_maxv(displacement, ZERO))};
}

static void fit_tightly(const Body *body, Bounds *bounds) {
  bounds->tight = tp_shape_bounds(&body->def.shape, body->pose);
  bounds->tight_center = body->center;
  bounds->tight_rotation = body->pose.rotation;
}

void reset_bounds(const Body *body, Bounds *bounds) {
  fit_tightly(body, bounds);
  bounds->margin = speculative_margin(body);
  bounds->swept = aabb_grown(bounds->tight, bounds->margin);
  bounds->fat = aabb_grown(bounds->swept, body->def.type == TP_STATIC ? 0 : aabb_margin(body));
  bounds->moved = bounds->rotated = is_awake(body);
  bounds->cached_rotation = body->pose.rotation;
}

// Returns how far rotation may have moved a point of the body since it had the rotation `then`.
// A small angle is twice the distance between the two quaternions.
static float arc_since(const Body *body, versors then) {
  versors now = body->pose.rotation;
  vec3s change = vec(now.x - then.x, now.y - then.y, now.z - then.z);
  return body->sweep_radius *
         (2 * sqrtf(length_squared(change) + (now.w - then.w) * (now.w - then.w)));
}

void refit_bounds(const Body *body, Bounds *bounds) {
  float movement =
      length(sub(body->center, bounds->tight_center)) + arc_since(body, bounds->tight_rotation);
  bounds->needs_narrow_phase = bounds->left_fat_box = bounds->rotated = false;
  bounds->moved = movement > recycling_limit(body);
  if (!bounds->moved) return;

  bounds->rotated = arc_since(body, bounds->cached_rotation) > recycling_limit(body);
  if (bounds->rotated) bounds->cached_rotation = body->pose.rotation;
  fit_tightly(body, bounds);
  bounds->swept = aabb_grown(bounds->tight, bounds->margin);
  // A query between two steps must still find the body, so the fat box is replaced at once.
  bounds->left_fat_box = !aabb_contains(bounds->fat, bounds->tight);
  if (bounds->left_fat_box) bounds->fat = aabb_grown(bounds->swept, aabb_margin(body));
}

bool can_recycle_manifold(const BodySet *bodies, const BoundsSet *bounds, int a, int b,
                          const vec3s *offset) {
  if (bounds->items[a].rotated || bounds->items[b].rotated) return false;
  const Body *first = &bodies->items[a], *second = &bodies->items[b];
  if (!is_awake(first) || !is_awake(second)) return false;
  vec3s shift = sub(sub(second->center, first->center), *offset);
  return length(shift) + predicted_approach(first, second) <=
         glm_min(recycling_limit(first), recycling_limit(second));
}

bool sweep_bounds(const StepContext *context, const Body *body, Bounds *bounds) {
  float dt = context->dt;
  bool ccd = context->settings.ccd;
  float distance = length(body->predicted_displacement), arc = body->predicted_arc;
  bounds->needs_narrow_phase = bounds->moved || distance + arc > recycling_limit(body);
  if (!bounds->needs_narrow_phase) return false;

  // The margin also covers one step of free fall, in case the body's support gives way.
  bounds->margin = speculative_margin(body) +
                   glm_min(length(body->acceleration) * dt * dt / 2, body->extent.max_extent);
  vec3s displacement = ccd ? body->predicted_displacement : ZERO;
  tp_aabb box = bounds->tight;
  if (ccd && arc > 0) { // However the body rotates, it stays inside its bounding sphere.
    tp_aabb sphere = aabb_around(body->center, glms_vec3_broadcast(body->extent.max_extent));
    box = aabb_grown(box, arc);
    box =
        (tp_aabb){glms_vec3_maxv(box.lower, sphere.lower), glms_vec3_minv(box.upper, sphere.upper)};
  }
  bounds->swept = stretched(aabb_grown(box, bounds->margin), displacement);

  // A box that was enlarged for a fast body is also replaced once the body has slowed down.
  float room = aabb_margin(body), max_room = 4 * room + (FAT_BOX_STEPS + 1) * distance;
  if (aabb_contains(bounds->fat, bounds->swept) &&
      aabb_contains(aabb_grown(bounds->swept, max_room), bounds->fat))
    return false;
  bounds->fat = stretched(aabb_grown(bounds->swept, room), scale(displacement, FAT_BOX_STEPS));
  return true;
}

typedef struct BoundsTask {
  const StepContext *context;
  const BodySet *bodies;
  BoundsSet *bounds;
} BoundsTask;

static void sweep_range(void *argument, int first, int end, int worker) {
  (void)worker;
  const BoundsTask task = *(BoundsTask *)argument;
  for (int i = first; i < end; i++) {
    const Body *body = visit_awake(task.bodies, i, offsetof(Body, inverse_mass), false);
    task.bounds->fat_box_changed.items[i] =
        sweep_bounds(task.context, body, visit_awake_bounds(task.bodies, task.bounds, i));
  }
}

void update_bounds(const StepContext *context, const BodySet *bodies, BoundsSet *bounds,
                   BroadPhase *broad) {
  const IntArray *awake = &bodies->awake;
  if (!check_alloc(context, RESIZE(bounds->fat_box_changed, awake->count))) return;
  pool_for(context->pool, awake->count, GRAIN, sweep_range, &(BoundsTask){context, bodies, bounds});
  for (int i = 0; i < awake->count; i++)
    if (bounds->fat_box_changed.items[i])
      broadphase_move_deferred(broad, awake->items[i], bounds->items[awake->items[i]].fat);
}

// ---- Copying and freeing

bool bounds_set_reserve_copy(BoundsSet *to, const BoundsSet *from) {
  return RESERVE(*to, from->count);
}

void bounds_set_copy(BoundsSet *to, const BoundsSet *from) { (void)COPY_ARRAY(*to, *from); }

size_t bounds_set_bytes(const BoundsSet *bounds) { return ARRAY_BYTES(*bounds); }

void bounds_set_free(BoundsSet *bounds) {
  FREE_ARRAY(*bounds);
  FREE_ARRAY(bounds->fat_box_changed);
}
