// Every pair of convex shapes, in random poses and at sizes from millimetres to kilometres.
#include "pairs.h"

#ifndef TRIALS
#define TRIALS 150
#endif

typedef struct Case {
  Specimen a, b;
  float size, margin;
  float tolerance; // m: the narrow phase's slack, and rounding
  int trial;
} Case;

static float thickness(const Specimen *specimen) {
  return shape_extent(&specimen->shape, ZERO).min_extent;
}

// Right angles, with or without a slight error, are where parallel edges and ties are found.
static versors square_rotation(Random *random) {
  versors rotation = NO_ROTATION;
  for (int i = 0; i < 3; i++) {
    vec3s turn = ZERO;
    turn.raw[i] = GLM_PI_2f * below(random, 4);
    rotation = compose(rotation_by(turn), rotation);
  }
  float error = one_in(random, 3) ? 0 : log_uniform(random, 1e-7f, 0.1f);
  return compose(rotation_by(any_point(random, error)), rotation);
}

// Half of the pairs are anywhere near each other. The rest are moved until they nearly touch.
static Case make_case(Random *random, tp_shape_type type_a, tp_shape_type type_b, int trial) {
  Case c = {.size = log_uniform(random, 0.02f, 2000), .trial = trial};
  c.a = make_specimen(random, type_a, ZERO, c.size);
  vec3s position = any_point(random, 0.8f * c.size);
  c.b = make_specimen(random, type_b, position, c.size * log_uniform(random, 0.6f, 3));
  if (trial % 3 == 0) c.b.pose.rotation = compose(c.a.pose.rotation, square_rotation(random));
  c.margin = 0.1f * c.size;
  c.tolerance = 0.0045f * fminf(thickness(&c.a), thickness(&c.b)) + 2e-5f * c.size;
  if (trial % 2) {
    Result far = collide_by(collider_of(&c.a), collider_of(&c.b), 10 * c.size, TP_GJK);
    float wanted = uniform(random, -0.02f, 0.02f) * c.size;
    c.b.pose.position = add_scaled(position, far.normal, wanted - far.separation);
  }
  return c;
}

typedef void Property(Case *c, Random *random);

static void for_every_pair(Property *holds, uint64_t seed) {
  Random random = {seed};
  for (int a = TP_SPHERE; a <= TP_PLANE; a++)
    for (int b = TP_SPHERE; b <= TP_HULL; b++)
      for (int trial = 0; trial < TRIALS; trial++) {
        Case c = make_case(&random, (tp_shape_type)a, (tp_shape_type)b, trial);
        holds(&c, &random);
        tp_release_shape(&c.a.shape);
        tp_release_shape(&c.b.shape);
      }
}

static void expect_near(const Case *c, const char *what, float value, float expected,
                        float within) {
  if (fabsf(value - expected) <= within) return;
  fail_msg("shapes %d and %d, trial %d: %s is %g, not %g within %g", c->a.shape.type,
           c->b.shape.type, c->trial, what, value, expected, within);
}

// Two normals may differ where the depth is a tie, so each is judged by the gap along it.
static void methods_agree(Case *c, Random *random) {
  (void)random;
  Collider a = collider_of(&c->a), b = collider_of(&c->b);
  Result gjk = collide_by(a, b, 10 * c->size, TP_GJK);
  assert_int_equal(gjk.count, 1);
  for (int method = TP_BEST_FIT; method <= TP_GJK; method++)
    for (int swap = 0; swap < 2; swap++) {
      Result result = collide_by(swap ? b : a, swap ? a : b, c->margin, (tp_narrowphase)method);
      if (fabsf(gjk.separation - c->margin) > c->tolerance)
        assert_int_equal(result.count, gjk.separation < c->margin);
      if (result.count == 0) continue;
      vec3s normal = swap ? negate(result.normal) : result.normal;
      expect_near(c, "the depth", result.separation, gjk.separation, c->tolerance);
      expect_near(c, "the gap along the normal", gap_along(a, b, normal), gjk.separation,
                  c->tolerance);
    }
}

TEST(sat_gjk_and_the_closed_forms_agree_on_depth_and_normal) { for_every_pair(methods_agree, 1); }

static void no_direction_is_better(Case *c, Random *random) {
  if (c->a.shape.type == TP_PLANE) return;
  Collider a = collider_of(&c->a), b = collider_of(&c->b);
  Result result = collide_by(a, b, 10 * c->size, TP_BEST_FIT);
  for (int i = 0; i < 40; i++) {
    float spread = log_uniform(random, 0.01f, 30);
    vec3s other = direction_or(add_scaled(result.normal, any_direction(random), spread), ZERO);
    float gain = gap_along(a, b, other) - result.separation;
    expect_near(c, "the gain on another axis", fmaxf(gain, 0), 0, c->tolerance);
  }
}

TEST(the_normal_is_the_shortest_way_apart) { for_every_pair(no_direction_is_better, 2); }

static void points_join_the_surfaces(Case *c, Random *random) {
  tp_narrowphase method = (tp_narrowphase)below(random, 3);
  Result result = collide_by(collider_of(&c->a), collider_of(&c->b), c->margin, method);
  const tp_manifold *manifold = result.manifolds;
  for (int i = 0; result.count > 0 && i < manifold->point_count; i++) {
    tp_manifold_point point = manifold->points[i];
    vec3s half = scale(manifold->normal, point.separation / 2);
    for (int side = 0; side < 2; side++) {
      const Specimen *specimen = side ? &c->b : &c->a;
      float distance = signed_distance(specimen, add_scaled(point.position, half, side ? 1 : -1));
      // A point that is clipped from a slanting capsule lies on a sphere that is inside the
      // capsule.
      bool may_be_inside = specimen->shape.type == TP_CAPSULE && manifold->point_count > 1;
      // Edges that cross at a small angle draw apart sideways.
      float within =
          c->tolerance +
          (manifold->point_count > 1 ? 0.1f * fminf(thickness(&c->a), thickness(&c->b)) : 0);
      // EPA has only so many facets for a curved surface.
      if (c->a.shape.type == TP_CYLINDER || c->b.shape.type == TP_CYLINDER)
        within += point.separation < 0 ? 0.002f * c->size - 0.05f * point.separation : 0;
      expect_near(c, "the distance from the surface", may_be_inside ? fmaxf(distance, 0) : distance,
                  0, within);
    }
  }
}

TEST(each_point_is_midway_between_the_two_surfaces) { for_every_pair(points_join_the_surfaces, 3); }

static void arm_is_along_the_normal(Case *c, Random *random) {
  if (c->b.shape.type != TP_SPHERE) return;
  tp_narrowphase method = (tp_narrowphase)below(random, 3);
  Result result = collide_by(collider_of(&c->a), collider_of(&c->b), c->margin, method);
  if (result.count == 0) return;
  assert_int_equal(result.manifolds[0].point_count, 1);
  vec3s arm = sub(result.manifolds[0].points[0].position, c->b.pose.position);
  expect_near(c, "the lever", length(cross(arm, result.normal)), 0, 1e-6f * c->size);
}

TEST(a_push_on_a_ball_goes_through_its_centre) { for_every_pair(arm_is_along_the_normal, 4); }

// In a shallow overlap the cache may hold on to a face for a little longer than a fresh test would.
static void cache_changes_little(Case *c, Random *random) {
  PairCache cache = {0};
  vec3s travel = any_point(random, 0.01f * c->size), turn = any_point(random, 0.02f);
  for (int step = 0; step < 6; step++) {
    c->b.pose = turned((tp_pose){add(c->b.pose.position, travel), c->b.pose.rotation}, turn);
    Collider a = collider_of(&c->a), b = collider_of(&c->b);
    Result fresh = collide_by(a, b, 10 * c->size, TP_BEST_FIT);
    Result cached = collide_cached(a, b, c->margin, TP_BEST_FIT, &cache);
    float held = fresh.separation < 0 ? 0.1f * fminf(thickness(&c->a), thickness(&c->b)) : 0;
    expect_near(c, "the cached depth", fminf(cached.separation, c->margin),
                fminf(fresh.separation, c->margin), c->tolerance + held);
  }
}

TEST(a_cached_pair_follows_a_moving_body) { for_every_pair(cache_changes_little, 5); }

// A body's shape can be edited while its pairs still have caches.
static void any_cache_is_safe(Case *c, Random *random) {
  Collider a = collider_of(&c->a), b = collider_of(&c->b);
  PairCache cache = {{(uint32_t)below(random, 6), random_bits(random)}};
  if (one_in(random, 2)) cache.words[1] &= 0x000f000f;
  Result fresh = collide_by(a, b, 10 * c->size, TP_BEST_FIT);
  Result cached = collide_cached(a, b, c->margin, TP_BEST_FIT, &cache);
  if (fresh.separation < 0) assert_true(cached.separation <= c->tolerance);
  if (fresh.separation > c->margin + c->tolerance) assert_int_equal(cached.count, 0);
}

TEST(a_cache_from_another_pair_does_no_harm) { for_every_pair(any_cache_is_safe, 6); }

static void same_pose_parts(Case *c, Random *random) {
  (void)random;
  c->b.pose = c->a.pose;
  Collider a = collider_of(&c->a), b = collider_of(&c->b);
  for (int method = TP_BEST_FIT; method <= TP_GJK; method++) {
    Result result = collide_by(a, b, 10 * c->size, (tp_narrowphase)method);
    assert_int_equal(result.count, 1);
    expect_near(c, "the gap along the normal", gap_along(a, b, result.normal), result.separation,
                c->tolerance + 0.01f * c->size);
  }
}

TEST(shapes_at_one_pose_have_a_way_out) { for_every_pair(same_pose_parts, 7); }

static void overlap_matches_depth(Case *c, Random *random) {
  (void)random;
  Collider a = collider_of(&c->a), b = collider_of(&c->b);
  float separation = collide_by(a, b, 10 * c->size, TP_SAT).separation;
  if (fabsf(separation) < c->tolerance) return;
  assert_int_equal(shapes_overlap(a, b), separation < 0);
  assert_int_equal(shapes_overlap(b, a), separation < 0);
}

TEST(shapes_overlap_when_their_separation_is_negative) { for_every_pair(overlap_matches_depth, 8); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sat_gjk_and_the_closed_forms_agree_on_depth_and_normal),
      cmocka_unit_test(the_normal_is_the_shortest_way_apart),
      cmocka_unit_test(each_point_is_midway_between_the_two_surfaces),
      cmocka_unit_test(a_push_on_a_ball_goes_through_its_centre),
      cmocka_unit_test(a_cached_pair_follows_a_moving_body),
      cmocka_unit_test(a_cache_from_another_pair_does_no_harm),
      cmocka_unit_test(shapes_at_one_pose_have_a_way_out),
      cmocka_unit_test(shapes_overlap_when_their_separation_is_negative),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
