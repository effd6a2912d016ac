// Convex shapes on triangle meshes: no bumps where there are none, and no holes either.
#include "pairs.h"
#include "physics/collision/concave/mesh.h"

#ifndef TRIALS
#define TRIALS 1000
#endif

// A surface that runs along z, from its outline in x and y. Its upper side is the outside.
static tp_shape extruded(const float (*outline)[2], int count) {
  enum { ROWS = 8 };
  vec3s vertices[8 * (ROWS + 1)];
  int indices[6 * 8 * ROWS], used = 0;
  for (int i = 0; i < count; i++)
    for (int k = 0; k <= ROWS; k++) {
      int at = i * (ROWS + 1) + k, next = at + ROWS + 1;
      vertices[at] = vec(outline[i][0], outline[i][1], 0.5f * (float)k - 2);
      int corners[6] = {at, at + 1, next, at + 1, next + 1, next};
      for (int c = 0; c < 6 && i + 1 < count && k < ROWS; c++) indices[used++] = corners[c];
    }
  tp_shape mesh;
  assert_ok(tp_mesh(vertices, count * (ROWS + 1), indices, used / 3, &mesh));
  return mesh;
}

static Specimen any_convex(Random *random, int trial, vec3s position, float size) {
  return make_specimen(random, (tp_shape_type)(trial % (TP_HULL + 1)), position, size);
}

TEST(a_flat_mesh_acts_as_a_plane) {
  Random random = {1};
  tp_shape mesh = floor_mesh(12, 6), plane = tp_plane();
  for (int trial = 0; trial < TRIALS; trial++) {
    float size = log_uniform(&random, 0.05f, 1.2f);
    vec3s position = any_point(&random, 1.5f);
    if (one_in(&random, 3)) position = vec(0, 0, position.z); // over a seam
    Specimen body = any_convex(&random, trial, position, size);
    if (one_in(&random, 3)) body.pose.rotation = NO_ROTATION;
    float thickness = shape_extent(&body.shape, ZERO).min_extent;
    float depth =
        one_in(&random, 4) ? -0.01f * size : log_uniform(&random, 1e-4f, 0.9f) * thickness;
    body.pose.position.y -= furthest_point(collider_of(&body), vec(0, -1, 0)).y + depth;
    Result result = collide_by((Collider){&mesh, IDENTITY_POSE}, collider_of(&body), 0.05f * size,
                               (tp_narrowphase)below(&random, 3));
    assert_int_equal(result.count, 1);
    assert_near_vector(result.normal, vec(0, 1, 0), 1e-6);
    assert_near(result.separation,
                touch(&plane, IDENTITY_POSE, &body.shape, body.pose, size).separation,
                0.004f * size); // the deepest point may lose a tie
    tp_release_shape(&body.shape);
  }
  tp_release_shape(&mesh);
}

// The reference is a sweep, which takes each triangle as a shape of its own.
TEST(a_shape_that_is_lowered_onto_hills_is_held_where_it_first_touches) {
  Random random = {2};
  for (int trial = 0; trial < TRIALS; trial++) {
    Specimen hills = make_specimen(&random, TP_MESH, ZERO, 1);
    vec3s above = add(any_point(&random, 0.3f), vec(0, 2, 0));
    Specimen body =
        any_convex(&random, trial, to_world(hills.pose, above), log_uniform(&random, 0.05f, 0.6f));
    vec3s down = rotate(hills.pose.rotation, vec(0, -1, 0));
    tp_hit hit;
    assert_true(
        tp_shape_sweep(&body.shape, body.pose, scale(down, 4), &hills.shape, hills.pose, &hit));
    float thickness = shape_extent(&body.shape, ZERO).min_extent, depth = 0.01f * thickness;
    body.pose.position =
        add_scaled(add_scaled(body.pose.position, down, hit.distance), hit.normal, -depth);
    Result result =
        collide_by(collider_of(&hills), collider_of(&body), 0.1f * thickness, TP_BEST_FIT);
    if (!(result.separation < 0 && result.separation > -3 * depth))
      fail_msg("trial %d: the separation is %g, not %g", trial, result.separation, -depth);
    float best = -1;
    for (int m = 0; m < result.count; m++)
      best = fmaxf(best, dot(result.manifolds[m].normal, hit.normal));
    if (best < 0.9f) fail_msg("trial %d: the nearest normal has a cosine of %g", trial, best);
    tp_release_shape(&body.shape);
    tp_release_shape(&hills.shape);
  }
}

static tp_shape rolling_hills(Random *random, float height) {
  tp_shape flat = floor_mesh(10, 5), hills;
  tp_triangles grid = tp_shape_triangles(&flat);
  vec3s vertices[11 * 11];
  for (int i = 0; i < grid.vertex_count; i++)
    vertices[i] = add(grid.vertices[i], vec(0, uniform(random, -height, height), 0));
  assert_ok(tp_mesh(vertices, grid.vertex_count, grid.indices, grid.triangle_count, &hills));
  tp_release_shape(&flat);
  return hills;
}

// Nearly flat ground has an optimisation of its own, which the choice of GJK turns off.
TEST(on_gentle_ground_the_quick_tests_agree_with_the_general_one) {
  Random random = {5};
  for (int round = 0; round < TRIALS / 50; round++) {
    tp_shape hills = rolling_hills(&random, log_uniform(&random, 0.001f, 0.06f));
    for (int trial = 0; trial < 50; trial++) {
      vec3s above = add(any_point(&random, 0.8f), vec(0, 3, 0));
      Specimen body = any_convex(&random, trial, above, log_uniform(&random, 0.2f, 1));
      if (one_in(&random, 2)) // nearly flat on its side
        body.pose.rotation =
            turned(turned(IDENTITY_POSE, vec(GLM_PI_2f, 0, 0)), vec(0, (float)trial, 0)).rotation;
      tp_hit hit;
      assert_true(
          tp_shape_sweep(&body.shape, body.pose, vec(0, -5, 0), &hills, IDENTITY_POSE, &hit));
      float thickness = shape_extent(&body.shape, ZERO).min_extent, depth = 0.02f * thickness;
      body.pose.position.y -= hit.distance + depth;
      Collider ground = {&hills, IDENTITY_POSE};
      Result quick = collide_by(ground, collider_of(&body), depth, TP_BEST_FIT);
      Result general = collide_by(ground, collider_of(&body), depth, TP_GJK);
      assert_near(quick.separation, -depth, 0.1f * depth + 0.002f);
      assert_near(quick.separation, general.separation, 0.1f * depth + 0.002f);
      assert_true(dot(quick.normal, hit.normal) > 0.93f);
      tp_release_shape(&body.shape);
    }
    tp_release_shape(&hills);
  }
}

TEST(every_normal_of_the_surface_lies_in_the_cones_of_its_triangles) {
  Random random = {6};
  int tilted = 0; // normals in the outer half of a cone that is less than a hemisphere
  for (int round = 0; round < TRIALS / 50; round++) {
    float height = log_uniform(&random, 0.003f, 0.3f);
    tp_shape hills = rolling_hills(&random, height);
    const Mesh *mesh = &hills.geometry->mesh;
    for (int trial = 0; trial < 5000; trial++) {
      int t = below(&random, mesh->triangle_count);
      const MeshTriangle *triangle = &mesh->triangles[t];
      vec3s offset = scale(any_direction(&random), log_uniform(&random, 0.003f, 1));
      vec3s normal = direction_or(add(triangle->normal, offset), triangle->normal);
      if (!is_surface_normal(mesh, t, normal, MESH_SHARP_ANGLE)) continue;
      float sine = length(cross(normal, triangle->normal));
      assert_true(sine <= triangle->cone_sine + 1e-6f);
      tilted += triangle->cone_sine < 1 && sine > triangle->cone_sine / 2;
    }
    tp_release_shape(&hills);
  }
  assert_true(tilted > TRIALS / 20);
}

// The body rests on high points of the ground that are not among the widest points of the patch.
TEST(a_plank_on_rough_ground_keeps_the_points_that_bear_it_and_if_fast_its_ends) {
  tp_shape flat = floor_mesh(10, 5), rough, plank = tp_box(4.2f, 0.1f, 1.2f);
  tp_triangles grid = tp_shape_triangles(&flat);
  vec3s vertices[11 * 11], peaks[] = {vec(-1, 0, 0), vec(0.5f, 0, 0.5f), vec(1, 0, -0.5f)};
  for (int i = 0; i < grid.vertex_count; i++) {
    vertices[i] = sub(grid.vertices[i], vec(0, 0.004f, 0));
    for (int p = 0; p < 3; p++)
      if (length(sub(grid.vertices[i], peaks[p])) < 0.01f) vertices[i].y = 0;
  }
  assert_ok(tp_mesh(vertices, grid.vertex_count, grid.indices, grid.triangle_count, &rough));
  for (int fast = 0; fast < 2; fast++) {
    Result result = touch(&rough, IDENTITY_POSE, &plank, pose_at(0, 0.05f, 0), fast ? 0.2f : 0.01f);
    int bearing = 0;
    float left = 0, right = 0;
    for (int m = 0; m < result.count; m++)
      for (int i = 0; i < result.manifolds[m].point_count; i++) {
        vec3s point = result.manifolds[m].points[i].position;
        for (int p = 0; p < 3; p++) bearing |= (length(sub(point, peaks[p])) < 0.001f) << p;
        left = fminf(left, point.x), right = fmaxf(right, point.x);
      }
    assert_int_equal(bearing, 7);
    if (fast) assert_near(right - left, 4.2, 0.001);
  }
  tp_release_shape(&flat);
  tp_release_shape(&rough);
}

TEST(a_ball_in_a_groove_touches_both_sides_through_its_centre) {
  tp_shape groove = extruded((const float[][2]){{-2, 1.5f}, {0, 0}, {2, 1.5f}}, 3),
           ball = tp_sphere(0.4f);
  Result result = touch(&groove, IDENTITY_POSE, &ball, pose_at(0, 0.5f, 0.1f), 0.02f);
  assert_int_equal(result.count, 2);
  for (int m = 0; m < 2; m++) {
    const tp_manifold *manifold = &result.manifolds[m];
    assert_int_equal(manifold->point_count, 1);
    assert_near_vector(absolute(manifold->normal), vec(0.6f, 0.8f, 0), 1e-6);
    assert_near_vector(add_scaled(manifold->points[0].position, manifold->normal, 0.4f),
                       vec(0, 0.5f, 0.1f), 1e-6);
  }
  assert_true(result.manifolds[0].normal.x * result.manifolds[1].normal.x < 0);
  tp_release_shape(&groove);
}

TEST(a_ridge_pushes_along_its_own_normal_and_has_no_bumps_along_it) {
  tp_shape ridge = extruded((const float[][2]){{-2, -2}, {0, 0}, {2, -2}}, 3);
  tp_shape ball = tp_sphere(0.5f), cube = tp_box(1, 1, 1);
  for (int i = 0; i <= 100; i++) {
    float z = 0.01f * (float)i;
    Result result =
        touch(&ridge, IDENTITY_POSE, &ball, pose_at(0.28f * 0.499f, 0.96f * 0.499f, z), 0.05f);
    assert_int_equal(result.count, 1);
    assert_near_vector(result.normal, vec(0.28f, 0.96f, 0), 0.006);
    result = touch(&ridge, IDENTITY_POSE, &cube,
                   turned(pose_at(0.1f, 0.499f, z), vec(0.002f, 0, 0)), 0.05f);
    tp_manifold level = {0};
    for (int m = 0; m < result.count; m++) {
      assert_near(result.manifolds[m].normal.z, 0, 0.006);
      if (result.manifolds[m].normal.y > 0.999f) level = result.manifolds[m];
    }

    for (int end = -1; end <= 1; end += 2) {
      float nearest = INFINITY;
      for (int p = 0; p < level.point_count; p++)
        nearest = fminf(nearest, length(sub(level.points[p].position, vec(0, 0, z + 0.5f * end))));
      assert_near(nearest, 0, 0.01);
    }
  }
  tp_release_shape(&ridge);
}

TEST(a_box_that_is_pressed_into_a_kerb_is_not_thrown_onto_it) {
  Random random = {3};
  tp_shape cube = tp_box(1, 1, 1);
  for (int trial = 0; trial < 200; trial++) {
    float height = log_uniform(&random, 0.03f, 0.45f);
    tp_shape kerb = extruded((const float[][2]){{-2, 0}, {0, 0}, {0, height}, {2, height}}, 4);
    Collider box = {&cube,
                    turned(pose_at(0, 0.5f, uniform(&random, -1, 1)), any_point(&random, 0.01f))};
    if (trial % 2) box.pose = turned(box.pose, vec(0, uniform(&random, -1, 1), 0));
    box.pose.position.x -= furthest_point(box, vec(1, 0, 0)).x - 0.005f;
    Result result = collide_by((Collider){&kerb, IDENTITY_POSE}, box, 0.02f, TP_BEST_FIT);
    assert_true(result.separation > -0.012f);
    bool held_back = false;
    for (int m = 0; m < result.count; m++) held_back |= result.manifolds[m].normal.x < -0.99f;
    assert_true(held_back);
    tp_release_shape(&kerb);
  }
}

TEST(a_plank_that_dips_past_the_end_of_a_table_does_not_touch_it) {
  tp_shape table = floor_mesh(4, 2), plank = tp_box(6, 0.1f, 0.5f);
  tp_pose pose = turned(pose_at(1.8f, 0.5f, 0), vec(0, 0, 1.1f));
  assert_false(shapes_overlap((Collider){&table, IDENTITY_POSE}, (Collider){&plank, pose}));
  assert_int_equal(touch(&table, IDENTITY_POSE, &plank, pose, 0.02f).count, 0);
  tp_release_shape(&table);
}

TEST(a_mesh_has_no_back) {
  tp_shape mesh = floor_mesh(2, 4), ball = tp_sphere(0.5f);
  assert_int_equal(touch(&mesh, IDENTITY_POSE, &ball, pose_at(0.3f, 0.1f, 0.2f), 0).count, 1);
  assert_int_equal(touch(&mesh, IDENTITY_POSE, &ball, pose_at(0.3f, -0.1f, 0.2f), 0).count, 0);
  tp_release_shape(&mesh);
}

TEST(a_capsule_through_a_triangle_has_a_way_out) {
  Random random = {4};
  tp_shape triangle, capsule = tp_capsule(0.2f, 2);
  assert_ok(tp_mesh((vec3s[]){vec(-1, 0, -1), vec(0, 0, 1), vec(1, 0, -1)}, 3, (int[]){0, 1, 2}, 1,
                    &triangle));
  for (int trial = 0; trial < 200; trial++) {
    tp_pose pose = {vec(0, trial % 2 ? 0 : 0.1f, 0),
                    trial < 2 ? NO_ROTATION : any_rotation(&random)};
    Result result = touch(&triangle, IDENTITY_POSE, &capsule, pose, 0.02f);
    assert_true(result.separation < 0 && result.separation >= -1.2001f);
  }
  tp_release_shape(&triangle);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_flat_mesh_acts_as_a_plane),
      cmocka_unit_test(a_shape_that_is_lowered_onto_hills_is_held_where_it_first_touches),
      cmocka_unit_test(on_gentle_ground_the_quick_tests_agree_with_the_general_one),
      cmocka_unit_test(every_normal_of_the_surface_lies_in_the_cones_of_its_triangles),
      cmocka_unit_test(a_plank_on_rough_ground_keeps_the_points_that_bear_it_and_if_fast_its_ends),
      cmocka_unit_test(a_ball_in_a_groove_touches_both_sides_through_its_centre),
      cmocka_unit_test(a_ridge_pushes_along_its_own_normal_and_has_no_bumps_along_it),
      cmocka_unit_test(a_box_that_is_pressed_into_a_kerb_is_not_thrown_onto_it),
      cmocka_unit_test(a_plank_that_dips_past_the_end_of_a_table_does_not_touch_it),
      cmocka_unit_test(a_mesh_has_no_back),
      cmocka_unit_test(a_capsule_through_a_triangle_has_a_way_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
