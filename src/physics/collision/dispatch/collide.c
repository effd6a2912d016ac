// The entry to the narrow phase. It takes compounds and meshes apart, down to pairs of convex
// shapes.
#include "physics/collision/concave/concave.h"
#include "physics/collision/concave/pieces.h"

typedef struct Request {
  float margin;
  tp_narrowphase method;
  NarrowScratch *scratch;
  const Twist *twist;  // may be NULL
  bool is_within_part; // a compound has been taken apart already
} Request;

static bool add_convex_manifold(const Collider *a, const Collider *b, const Request *request,
                                PairCache *cache) {
  ManifoldArray *manifolds = &request->scratch->manifolds;
  if (!RESERVE(*manifolds, manifolds->count + 1)) return false;
  Convex convex_a, convex_b;
  make_convex(&convex_a, a->shape, &a->pose);
  make_convex(&convex_b, b->shape, &b->pose);
  manifolds->count += convex_manifold(&convex_a, &convex_b, request->margin, request->method, cache,
                                      &manifolds->items[manifolds->count]);
  return true;
}

static bool add_manifolds(const Collider *a, const Collider *b, const Request *request);

typedef struct PartSearch {
  const Collider *compound, *other;
  const Request *request;
} PartSearch;

static bool add_part_manifolds(void *context, int index) {
  const PartSearch *search = context;
  const Compound *compound = &search->compound->shape->geometry->compound;
  const tp_part *part = &compound->parts[index];
  Request request = *search->request;
  request.is_within_part = true;
  NearPart near = {index, INFINITY};
  if (request.twist) {
    const Twist *twist = request.twist;
    BoundingSphere sphere = compound->part_spheres[index];
    vec3s center = to_world(search->compound->pose, sphere.center);
    near.movement = length(add(twist->travel, cross(twist->turn, center))) +
                    length(twist->turn) * sphere.radius;
    request.margin = glm_min(request.margin, twist->margin + near.movement);
  }
  Collider placed = {&part->shape, pose_to_world(search->compound->pose, part->pose)};
  NarrowScratch *scratch = request.scratch;
  int known = scratch->manifolds.count;
  scratch->triangles.count = 0;
  if (!add_manifolds(&placed, search->other, &request)) return false;
  bool is_near = scratch->manifolds.count > known || scratch->triangles.count > 0;
  return !is_near || search->request->is_within_part || PUSH(scratch->near_parts, near);
}

// The split priority of a is at least that of b.
static bool add_ordered_manifolds(const Collider *a, const Collider *b, const Request *request) {
  if (a->shape->type == TP_COMPOUND)
    return visit_near_parts(a->shape, b->shape, pose_to_local(a->pose, b->pose),
                            glm_max(request->margin, 0), add_part_manifolds,
                            &(PartSearch){a, b, request});
  if (a->shape->type != TP_MESH) return add_convex_manifold(a, b, request, &(PairCache){0});
  return !shape_is_convex(b->shape) ||
         add_mesh_manifolds(*a, *b, request->margin, request->method, request->scratch);
}

// A compound is taken apart first, then a mesh.
static int split_priority(const tp_shape *shape) {
  return shape->type == TP_COMPOUND ? 2 : shape->type == TP_MESH;
}

static bool add_manifolds(const Collider *a, const Collider *b, const Request *request) {
  if (split_priority(a->shape) >= split_priority(b->shape))
    return add_ordered_manifolds(a, b, request);
  ManifoldArray *manifolds = &request->scratch->manifolds;
  int first = manifolds->count;
  if (!add_ordered_manifolds(b, a, request)) return false;
  for (int i = first; i < manifolds->count; i++)
    manifolds->items[i].normal = negate(manifolds->items[i].normal);
  return true;
}

bool collide_moving(const Collider *a, const Collider *b, float margin, const Twist *twist,
                    tp_narrowphase method, NarrowScratch *scratch) {
  scratch->manifolds.count = scratch->near_parts.count = scratch->triangles.count = 0;
  return RESERVE(scratch->manifolds, 1) &&
         add_manifolds(a, b, &(Request){margin, method, scratch, twist, false}) &&
         merge_manifolds(scratch, a->shape, b->shape, margin);
}

bool collide(const Collider *a, const Collider *b, float margin, tp_narrowphase method,
             PairCache *cache, NarrowScratch *scratch) {
  scratch->manifolds.count = 0;
  if (!RESERVE(scratch->manifolds, 1)) return false;
  // Two spheres, or a sphere and a box, have formulas so short that they skip the general set-up.
  tp_manifold *manifold = scratch->manifolds.items;
  if (a->shape->type == TP_SPHERE && b->shape->type == TP_SPHERE && method != TP_GJK) {
    scratch->manifolds.count = sphere_sphere_manifold(a, b, margin, manifold);
    return true;
  }
  bool box_first = a->shape->type == TP_BOX;
  const Collider *box = box_first ? a : b, *sphere = box_first ? b : a;
  if (box->shape->type == TP_BOX && sphere->shape->type == TP_SPHERE && method != TP_GJK) {
    scratch->manifolds.count =
        box_sphere_manifold(box, sphere, box_first ? 1 : -1, margin, manifold);
    return true;
  }
  if (!has_pieces(a->shape) && !has_pieces(b->shape))
    return add_convex_manifold(a, b, &(Request){margin, method, scratch, NULL, false}, cache);
  return collide_moving(a, b, margin, NULL, method, scratch);
}

void narrow_scratch_free(NarrowScratch *scratch) {
  FREE_ARRAY(scratch->manifolds);
  FREE_ARRAY(scratch->points);
  FREE_ARRAY(scratch->triangles);
  FREE_ARRAY(scratch->nodes);
  FREE_ARRAY(scratch->near_parts);
  FREE_ARRAY(scratch->ghost_candidates);
}

int tp_collide(const tp_shape *a, tp_pose pose_a, const tp_shape *b, tp_pose pose_b, float margin,
               tp_manifold *manifolds, int capacity) {
  if (!shape_is_usable(a) || !shape_is_usable(b) || !normalize_pose(&pose_a) ||
      !normalize_pose(&pose_b) || !isfinite(margin))
    return 0;
  vec3s origin = shape_is_convex(a) ? pose_a.position : pose_b.position;
  pose_a.position = sub(pose_a.position, origin);
  pose_b.position = sub(pose_b.position, origin);
  NarrowScratch scratch = {0};
  PairCache cache = {0};
  bool done = collide(&(Collider){a, pose_a}, &(Collider){b, pose_b}, margin, TP_BEST_FIT, &cache,
                      &scratch);
  int count = done ? scratch.manifolds.count : 0;
  for (int m = 0; manifolds && m < count && m < capacity; m++) {
    const tp_manifold *found = &scratch.manifolds.items[m];
    manifolds[m] = (tp_manifold){.normal = found->normal, .point_count = found->point_count};
    for (int i = 0; i < found->point_count; i++)
      manifolds[m].points[i] =
          (tp_manifold_point){add(found->points[i].position, origin), found->points[i].separation};
  }
  narrow_scratch_free(&scratch);
  return count;
}
