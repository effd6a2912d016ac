// Resting contact: the patches that hold a body still, and that must not flicker.
#include "pairs.h"

static tp_shape prism(int sides, float radius, float height) {
  vec3s points[2 * 200];
  for (int i = 0; i < 2 * sides; i++) {
    float angle = 2 * GLM_PIf * (float)(i % sides) / (float)sides;
    points[i] = vec(radius * cosf(angle), (i < sides ? height : -height) / 2, radius * sinf(angle));
  }
  tp_shape hull;
  assert_ok(tp_hull(points, 2 * sides, &hull));
  return hull;
}

enum { FLOORS = 5 };

// Each has its top at y = 0, and reaches at least 4 sizes from the origin.
static Collider make_floor(int kind, float size, tp_shape *shape) {
  *shape = kind == 0   ? tp_plane()
           : kind == 1 ? tp_box(10 * size, size, 10 * size)
           : kind == 2 ? prism(7, 5 * size, size)
           : kind == 3 ? tp_cylinder(5 * size, size)
                       : floor_mesh(23, 10 * size);
  return (Collider){shape, pose_at(0, kind == 0 || kind == 4 ? 0 : -size / 2, 0)};
}

// How far the patch reaches from `center` in its worst direction: the lever that keeps a body up.
static float least_lever(const tp_manifold *manifold, vec3s center) {
  float least = INFINITY;
  for (int turn = 0; turn < 32; turn++) {
    vec3s direction = vec(cosf(turn * GLM_PIf / 16), 0, sinf(turn * GLM_PIf / 16));
    float reach = -INFINITY;
    for (int i = 0; i < manifold->point_count; i++)
      reach = fmaxf(reach, dot(direction, sub(manifold->points[i].position, center)));
    least = fminf(least, reach);
  }
  return least;
}

static float distance_to_points(const tp_manifold *manifold, vec3s point) {
  float least = INFINITY;
  for (int i = 0; i < manifold->point_count; i++)
    least = fminf(least, length(sub(manifold->points[i].position, point)));
  return least;
}

static void check_standing(Collider floor, Collider body, float size, tp_narrowphase method,
                           Random *random) {
  PairCache cache = {0};
  Result first = collide_cached(floor, body, 0.02f * size, method, &cache);
  assert_int_equal(first.count, 1);
  assert_int_equal(first.manifolds[0].point_count, 4);
  assert_near_vector(first.normal, vec(0, 1, 0), 1e-5);
  assert_near(first.separation, -0.001f * size, 2e-5f * size);
  assert_true(least_lever(first.manifolds, body.pose.position) > 0.25f * size);

  body.pose = turned(body.pose, any_point(random, 1e-6f));
  Result second = collide_cached(floor, body, 0.02f * size, method, &cache);
  for (int i = 0; i < 4; i++)
    assert_near(distance_to_points(second.manifolds, first.manifolds[0].points[i].position), 0,
                0.04f * size); // at most to the next corner of a hundred
}

TEST(what_stands_on_a_floor_has_four_steady_points_around_its_centre) {
  Random random = {1};
  const float sizes[] = {0.002f, 1, 900};
  for (int s = 0; s < 3; s++) {
    float size = sizes[s];
    tp_shape bodies[] = {tp_box(size, size, size), tp_cylinder(size / 2, size),
                         prism(8, size / 2, size), prism(100, size / 2, size)};
    for (int kind = 0; kind < FLOORS; kind++) {
      tp_shape shape;
      Collider floor = make_floor(kind, size, &shape);
      for (int trial = 0; trial < 24; trial++) {
        tp_pose pose = {any_point(&random, 2 * size),
                        rotation_by(vec(0, uniform(&random, -3, 3), 0))};
        pose.position.y = 0.499f * size;
        check_standing(floor, (Collider){&bodies[trial % 4], pose}, size,
                       (tp_narrowphase)(trial % 3), &random);
      }
      tp_release_shape(&shape);
    }
    for (int i = 0; i < 4; i++) tp_release_shape(&bodies[i]);
  }
}

// If the points strayed from the line under its axis, it would be pushed along as it rolled.
TEST(a_rod_on_its_side_touches_straight_under_its_two_ends) {
  Random random = {2};
  tp_shape rods[] = {tp_cylinder(0.3f, 1), tp_capsule(0.3f, 1)};
  for (int kind = 0; kind < FLOORS; kind++) {
    tp_shape shape;
    Collider floor = make_floor(kind, 1, &shape);
    for (int trial = 0; trial < 60; trial++) {
      tp_pose pose = {any_point(&random, 2), rotation_by(vec(0, uniform(&random, -3, 3), 0))};
      pose.position.y = 0.299f;
      pose = turned(turned(pose, vec(GLM_PI_2f, 0, 0)), vec(0, uniform(&random, -3, 3), 0));
      Result result =
          collide_by(floor, (Collider){&rods[trial % 2], pose}, 0.02f, (tp_narrowphase)(trial % 3));
      assert_int_equal(result.count, 1);
      assert_int_equal(result.manifolds[0].point_count, 2);
      assert_near_vector(result.normal, vec(0, 1, 0), 1e-5);
      for (int end = -1; end <= 1; end += 2) {
        vec3s under = sub(to_world(pose, vec(0, 0.5f * end, 0)), vec(0, 0.2995f, 0));
        assert_near(distance_to_points(result.manifolds, under), 0, 1e-5);
      }
    }
    tp_release_shape(&shape);
  }
}

TEST(logs_that_lie_side_by_side_touch_at_both_ends) {
  tp_shape rods[] = {tp_cylinder(0.3f, 2), tp_capsule(0.3f, 2)};
  for (int i = 0; i < 4; i++) {
    Result result = touch(&rods[i / 2], IDENTITY_POSE, &rods[i % 2],
                          pose_at(0.6f * 0.59f, 0.5f, 0.8f * 0.59f), 0.02f);
    assert_int_equal(result.manifolds[0].point_count, 2);
    assert_near_vector(result.normal, vec(0.6f, 0, 0.8f), 1e-5);
    assert_near(distance_to_points(result.manifolds, vec(0.177f, 1, 0.236f)), 0, 1e-4);
    assert_near(distance_to_points(result.manifolds, vec(0.177f, -0.5f, 0.236f)), 0, 1e-4);
  }
}

TEST(a_box_that_overhangs_is_held_only_where_it_is_supported) {
  tp_shape cube = tp_box(1, 1, 1);
  Result result = touch(&cube, IDENTITY_POSE, &cube, pose_at(0.75f, 1, 0.4f), 0.02f);
  assert_int_equal(result.manifolds[0].point_count, 4);
  for (int i = 0; i < 4; i++)
    assert_near(
        distance_to_points(result.manifolds, vec(i & 1 ? 0.5f : 0.25f, 0.5f, i & 2 ? 0.5f : -0.1f)),
        0, 0.002);
}

TEST(crossed_edges_meet_at_one_point) {
  tp_shape bar = tp_box(4, 1, 1);
  tp_pose lower = turned(IDENTITY_POSE, vec(GLM_PI_4f, 0, 0));
  tp_pose upper = turned(turned(pose_at(0.3f, 1.4f, 0.2f), vec(GLM_PI_4f, 0, 0)), vec(0, 1, 0));
  Result result = touch(&bar, lower, &bar, upper, 0);
  assert_int_equal(result.manifolds[0].point_count, 1);
  assert_near_vector(result.normal, vec(0, 1, 0), 1e-5);
  assert_near(result.separation, 1.4 - sqrt(2), 1e-5);
  assert_near_vector(result.manifolds[0].points[0].position, vec(0.3f + 0.2f / tanf(1), 0.7f, 0),
                     1e-5);
}

TEST(a_grain_rests_on_a_field_ten_million_times_its_size) {
  tp_shape field = tp_box(10000, 2, 10000), hull = prism(6, 0.001f, 0.002f);
  tp_shape grains[] = {tp_sphere(0.001f), tp_box(0.002f, 0.002f, 0.002f),
                       tp_cylinder(0.001f, 0.002f), hull};
  for (int i = 0; i < 12; i++) {
    Result result =
        collide_by((Collider){&field, pose_at(-30, -1.00099f, 20)},
                   (Collider){&grains[i % 4], IDENTITY_POSE}, 1e-4f, (tp_narrowphase)(i / 4));
    assert_near_vector(result.normal, vec(0, 1, 0), 1e-5);
    assert_near(result.separation, -1e-5, 1e-6);
    assert_int_equal(result.manifolds[0].point_count, i % 4 ? 4 : 1);
  }
  tp_release_shape(&hull);
}

TEST(a_table_stands_on_one_manifold_with_a_point_under_each_leg) {
  tp_part parts[5] = {{tp_box(2.2f, 0.1f, 1.2f), pose_at(0, 1, 0)}};
  for (int i = 0; i < 4; i++)
    parts[i + 1] =
        (tp_part){tp_box(0.1f, 1, 0.1f), pose_at(i & 1 ? 1 : -1, 0.5f, i & 2 ? 0.5f : -0.5f)};
  tp_shape table, shape;
  assert_ok(tp_compound(parts, 5, &table));
  for (int kind = 0; kind < FLOORS; kind++) {
    Result result = collide_by((Collider){&table, IDENTITY_POSE}, make_floor(kind, 1, &shape),
                               0.02f, TP_BEST_FIT);
    assert_int_equal(result.count, 1);
    assert_near_vector(result.normal, vec(0, -1, 0), 1e-5);
    for (int i = 1; i < 5; i++)
      assert_near(
          distance_to_points(result.manifolds, sub(parts[i].pose.position, vec(0, 0.5f, 0))), 0,
          0.08);
    tp_release_shape(&shape);
  }
  tp_release_shape(&table);
}

TEST(a_compound_is_as_deep_as_its_deepest_part) {
  Random random = {3};
  for (int trial = 0; trial < 400; trial++) {
    Specimen compound = make_specimen(&random, TP_COMPOUND, ZERO, 1);
    vec3s position = any_point(&random, 1.2f);
    Specimen other = make_specimen(&random, (tp_shape_type)(trial % TP_SHAPE_TYPES), position, 1);
    float least = INFINITY;
    for (int i = 0; i < compound.piece_count; i++) {
      const tp_part *part = &compound.pieces[i].part;
      least = fminf(least, touch(&part->shape, pose_to_world(compound.pose, part->pose),
                                 &other.shape, other.pose, 0.1f)
                               .separation);
    }
    Result result =
        trial / TP_SHAPE_TYPES % 2
            ? collide_by(collider_of(&compound), collider_of(&other), 0.1f, TP_BEST_FIT)
            : collide_by(collider_of(&other), collider_of(&compound), 0.1f, TP_BEST_FIT);
    assert_near(fminf(result.separation, 0.1f), fminf(least, 0.1f), 0.003);
    tp_release_shape(&compound.shape);
    tp_release_shape(&other.shape);
  }
}

TEST(tp_collide_counts_what_does_not_fit_and_refuses_nonsense) {
  tp_shape ball = tp_sphere(1), broken = tp_sphere(NAN);
  tp_pose near = pose_at(1000, 1.5f, 0), lost = pose_at(NAN, 0, 0);
  tp_manifold manifold;
  assert_int_equal(tp_collide(&ball, pose_at(1000, 0, 0), &ball, near, 0, NULL, 0), 1);
  assert_int_equal(tp_collide(&ball, pose_at(1000, 0, 0), &ball, near, 0, &manifold, 1), 1);
  assert_near_vector(manifold.points[0].position, vec(1000, 0.75f, 0), 0);
  assert_near(manifold.points[0].separation, -0.5, 0);
  assert_int_equal(tp_collide(&ball, near, &broken, near, 0, &manifold, 1), 0);
  assert_int_equal(tp_collide(&ball, near, &ball, lost, 0, &manifold, 1), 0);
  assert_int_equal(tp_collide(NULL, near, &ball, near, 0, &manifold, 1), 0);
  assert_int_equal(tp_collide(&ball, near, &ball, near, NAN, &manifold, 1), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_stands_on_a_floor_has_four_steady_points_around_its_centre),
      cmocka_unit_test(a_rod_on_its_side_touches_straight_under_its_two_ends),
      cmocka_unit_test(logs_that_lie_side_by_side_touch_at_both_ends),
      cmocka_unit_test(a_box_that_overhangs_is_held_only_where_it_is_supported),
      cmocka_unit_test(crossed_edges_meet_at_one_point),
      cmocka_unit_test(a_grain_rests_on_a_field_ten_million_times_its_size),
      cmocka_unit_test(a_table_stands_on_one_manifold_with_a_point_under_each_leg),
      cmocka_unit_test(a_compound_is_as_deep_as_its_deepest_part),
      cmocka_unit_test(tp_collide_counts_what_does_not_fit_and_refuses_nonsense),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
