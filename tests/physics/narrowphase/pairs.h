// What the narrow phase's tests share: shapes placed at a known separation, and one-line calls.
#ifndef NARROWPHASE_PAIRS_H
#define NARROWPHASE_PAIRS_H

#include "physics/collision/narrowphase.h"
#include "physics/shapes/shape.h"
#include "support/check.h"
#include "support/specimen.h"

enum { MAX_MANIFOLDS = 64 };

typedef struct Result {
  int count;
  tp_manifold manifolds[MAX_MANIFOLDS];
  float separation; // the least; infinite without a manifold
  vec3s normal;     // of the manifold that has it
} Result;

static inline tp_pose pose_at(float x, float y, float z) {
  return (tp_pose){vec(x, y, z), NO_ROTATION};
}

static inline tp_pose turned(tp_pose pose, vec3s turn) {
  return (tp_pose){pose.position, compose(rotation_by(turn), pose.rotation)};
}

static inline Result collide_cached(Collider a, Collider b, float margin, tp_narrowphase method,
                                    PairCache *cache) {
  NarrowScratch scratch = {0};
  assert_true(collide(&a, &b, margin, method, cache, &scratch));
  Result result = {.count = scratch.manifolds.count, .separation = INFINITY};
  assert_in_range(result.count, 0, MAX_MANIFOLDS);
  for (int m = 0; m < result.count; m++) {
    tp_manifold manifold = result.manifolds[m] = scratch.manifolds.items[m];
    assert_near(length(manifold.normal), 1, 1e-5);
    assert_in_range(manifold.point_count, 1, TP_MANIFOLD_POINTS);
    for (int i = 0; i < manifold.point_count; i++) {
      float separation = manifold.points[i].separation;
      assert_true(is_finite(manifold.points[i].position) && separation <= margin);
      if (separation < result.separation)
        result.separation = separation, result.normal = manifold.normal;
    }
  }
  narrow_scratch_free(&scratch);
  return result;
}

static inline Result collide_by(Collider a, Collider b, float margin, tp_narrowphase method) {
  return collide_cached(a, b, margin, method, &(PairCache){0});
}

static inline Result touch(const tp_shape *a, tp_pose pose_a, const tp_shape *b, tp_pose pose_b,
                           float margin) {
  return collide_by((Collider){a, pose_a}, (Collider){b, pose_b}, margin, TP_BEST_FIT);
}

static inline Collider collider_of(const Specimen *specimen) {
  return (Collider){&specimen->shape, specimen->pose};
}

// From the shapes' own support functions, which share no code with the narrow phase.
static inline vec3s furthest_point(Collider convex, vec3s direction) {
  return to_world(convex.pose,
                  shape_support(convex.shape, unrotate(convex.pose.rotation, direction)));
}

static inline float gap_along(Collider a, Collider b, vec3s normal) {
  vec3s on_a = a.shape->type == TP_PLANE ? a.pose.position : furthest_point(a, normal);
  return dot(normal, sub(furthest_point(b, negate(normal)), on_a));
}

// A flat square of triangles at y = 0, about the origin.
static inline tp_shape floor_mesh(int cells, float width) {
  int side = cells + 1, count = 0;
  vec3s *vertices = calloc((size_t)side * side, sizeof *vertices);
  int *indices = calloc((size_t)cells * cells, 6 * sizeof *indices);
  assert_true(vertices && indices);
  for (int i = 0; i < side; i++)
    for (int k = 0; k < side; k++) {
      int at = i * side + k;
      vertices[at] = scale(vec((float)i / cells - 0.5f, 0, (float)k / cells - 0.5f), width);
      int corners[6] = {at, at + 1, at + side, at + 1, at + side + 1, at + side};
      for (int c = 0; c < 6 && i < cells && k < cells; c++) indices[count++] = corners[c];
    }
  tp_shape mesh;
  assert_ok(tp_mesh(vertices, side * side, indices, count / 3, &mesh));
  free(vertices);
  free(indices);
  return mesh;
}

#endif
