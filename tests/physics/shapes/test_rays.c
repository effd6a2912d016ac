// Rays and points against single shapes.
#include "support/check.h"
#include "support/specimen.h"

static vec3s along(tp_ray ray, float distance) {
  return add_scaled(ray.origin, ray.direction, distance);
}

// Steps along the ray by the distance to the surface, so it cannot pass through. Returns how far it
// got before it came within `close`, or infinity.
static float march(const Specimen *specimen, tp_ray ray, float close) {
  float distance = 0;
  while (distance <= ray.length) {
    float room = signed_distance(specimen, along(ray, distance));
    if (room < close) return distance;
    distance += room;
  }
  return INFINITY;
}

// Does the ray go well into a solid before `distance`?
static bool pierces_before(const Specimen *specimen, tp_ray ray, float distance, float depth) {
  for (float t = 0, room = 0; t < distance;) {
    room = signed_distance(specimen, along(ray, t));
    if (room < -depth) return true;
    t += room + 10 * depth;
  }
  return false;
}

TEST(a_ray_hits_a_solid_where_marching_first_reaches_it) {
  Random random = {1};
  int hits = 0, misses = 0;
  for (int trial = 0; trial < 400; trial++) {
    tp_shape_type type = (tp_shape_type)(trial % TP_SHAPE_TYPES);
    if (type == TP_MESH) continue;
    float size = log_uniform(&random, 0.02f, 100), close = 1e-4f * size;
    Specimen specimen = make_specimen(&random, type, any_point(&random, size), size);
    for (int i = 0; i < 20; i++) {
      vec3s from = any_point(&random, 4 * size);
      vec3s to = add(specimen.pose.position, any_point(&random, 0.7f * size));
      tp_ray ray = {from, direction_or(sub(to, from), ZERO), uniform(&random, 0, 12 * size)};
      tp_hit hit;
      bool found = tp_shape_ray(&specimen.shape, specimen.pose, ray, &hit);
      if (signed_distance(&specimen, from) < 0) {
        assert_false(found);
        continue;
      }
      assert_false(pierces_before(&specimen, ray, found ? hit.distance : ray.length, close));
      hits += found, misses += !found;
      if (!found) continue;
      assert_true(march(&specimen, ray, close) <= hit.distance + close);
      assert_near_vector(hit.point, along(ray, hit.distance), close);
      assert_near(signed_distance(&specimen, hit.point), 0, close);
      assert_true(dot(hit.normal, ray.direction) <= 0);
      vec3s above = add_scaled(hit.point, hit.normal, 100 * close);
      assert_near(signed_distance(&specimen, above), 100 * close, close / 10);
    }
    tp_release_shape(&specimen.shape);
  }
  assert_true(hits > 1000 && misses > 1000);
}

// Solves origin + t direction = a + u (b - a) + v (c - a) by Cramer's rule.
static float front_hit(const vec3s corners[3], tp_ray ray) {
  vec3s ab = sub(corners[1], corners[0]), ac = sub(corners[2], corners[0]);
  vec3s from = sub(ray.origin, corners[0]), normal = cross(ab, ac),
        side = cross(from, ray.direction);
  float facing = -dot(normal, ray.direction);
  float t = dot(from, normal) / facing, u = dot(ac, side) / facing, v = -dot(ab, side) / facing;
  return facing > 0 && t > 0 && u >= 0 && v >= 0 && u + v <= 1 ? t : INFINITY;
}

TEST(a_ray_hits_the_nearest_front_of_a_mesh) {
  Random random = {2};
  int hits = 0;
  for (int trial = 0; trial < 100; trial++) {
    Specimen mesh = make_specimen(&random, TP_MESH, ZERO, 1);
    for (int i = 0; i < 30; i++) {
      tp_ray local = {any_point(&random, 0.6f), .length = INFINITY};
      local.direction = any_direction(&random);
      float nearest = INFINITY;
      for (int t = 0; t < mesh.pieces[0].triangle_count; t++)
        nearest = fminf(nearest, front_hit(mesh.pieces[0].triangles[t], local));
      tp_ray ray = {to_world(mesh.pose, local.origin), rotate(mesh.pose.rotation, local.direction),
                    INFINITY};
      tp_hit hit;
      assert_int_equal(tp_shape_ray(&mesh.shape, mesh.pose, ray, &hit), isfinite(nearest));
      if (isfinite(nearest)) assert_near(hit.distance, nearest, 1e-4);
      hits += isfinite(nearest);
    }
    tp_release_shape(&mesh.shape);
  }
  assert_true(hits > 300);
}

TEST(no_ray_slips_between_the_triangles_of_a_mesh) {
  Random random = {3};
  for (int trial = 0; trial < 100; trial++) {
    float size = log_uniform(&random, 0.002f, 1000);
    Specimen mesh = make_specimen(&random, TP_MESH, ZERO, size);
    const vec3s *middle = mesh.pieces[0].triangles[8]; // all of its edges are shared
    for (int i = 0; i < 60; i++) {
      float share = i % 2 ? uniform(&random, 0, 1) : 0;
      vec3s on_edge = glms_vec3_lerp(middle[i % 3], middle[(i + 1) % 3], share);
      vec3s from = scale(add(vec(0, 5, 0), any_point(&random, 1)), size);
      tp_ray ray = {from, sub(on_edge, from), INFINITY};
      assert_true(tp_shape_ray(&mesh.shape, IDENTITY_POSE, ray, NULL));
    }
    tp_release_shape(&mesh.shape);
  }
}

TEST(a_shape_contains_the_points_at_a_negative_distance) {
  Random random = {4};
  int inside = 0;
  for (int trial = 0; trial < 200; trial++) {
    Specimen specimen = make_specimen(&random, (tp_shape_type)(trial % TP_SHAPE_TYPES), ZERO, 1);
    for (int i = 0; i < 100; i++) {
      vec3s point = any_point(&random, 1);
      float distance = signed_distance(&specimen, point);
      if (fabsf(distance) < 1e-5f) continue;
      assert_int_equal(tp_shape_contains(&specimen.shape, specimen.pose, point), distance < 0);
      inside += distance < 0;
    }
    tp_release_shape(&specimen.shape);
  }
  assert_true(inside > 1000);
}

// Four shapes with a flat top at y = 1 and a side at x = -1.
static void make_blocks(tp_shape blocks[4]) {
  vec3s corners[8];
  for (int i = 0; i < 8; i++) corners[i] = vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
  blocks[0] = tp_box(2, 2, 2);
  blocks[1] = tp_cylinder(1, 2);
  assert_ok(tp_hull(corners, 8, &blocks[2]));
  assert_ok(tp_compound(&(tp_part){blocks[0], IDENTITY_POSE}, 1, &blocks[3]));
}

TEST(a_ray_in_the_plane_of_a_face_hits_the_next_face) {
  tp_shape blocks[5], plane = tp_plane();
  make_blocks(blocks);
  tp_triangles t = tp_shape_triangles(&blocks[2]);
  assert_ok(tp_mesh(t.vertices, t.vertex_count, t.indices, t.triangle_count, &blocks[4]));
  for (int i = 0; i < 5; i++) {
    tp_hit hit;
    assert_true(
        tp_shape_ray(&blocks[i], IDENTITY_POSE, (tp_ray){vec(-5, 1, 0), vec(1, 0, 0), 9}, &hit));
    assert_near(hit.distance, 4, 1e-6);
    assert_near_vector(hit.normal, vec(-1, 0, 0), 1e-6);
    tp_release_shape(&blocks[i]);
  }
  assert_false(tp_shape_ray(&plane, IDENTITY_POSE, (tp_ray){ZERO, vec(1, 0, 0), INFINITY}, NULL));
}

TEST(a_ray_misses_a_shape_that_it_starts_in_or_on) {
  tp_shape shapes[6] = {[4] = tp_sphere(1), [5] = tp_capsule(0.5f, 1)};
  make_blocks(shapes);
  Random random = {5};
  for (int i = 0; i < 6; i++) {
    for (int k = 0; k < 50; k++) {
      tp_ray ray = {vec(0, k % 2, 0), any_direction(&random), INFINITY};
      assert_false(tp_shape_ray(&shapes[i], IDENTITY_POSE, ray, NULL));
    }
    tp_release_shape(&shapes[i]);
  }
}

TEST(a_small_ball_is_hit_true_from_far_away) {
  tp_shape ball = tp_sphere(0.01f);
  tp_ray ray = {vec(0.006f, 0, 5000), vec(0, 0, -1e-30f), INFINITY};
  tp_hit hit;
  assert_true(tp_shape_ray(&ball, IDENTITY_POSE, ray, &hit));
  assert_near_vector(hit.normal, vec(0.6f, 0, 0.8f), 1e-5);
  ray.origin.x = 0.0101f;
  assert_false(tp_shape_ray(&ball, IDENTITY_POSE, ray, &hit));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_ray_hits_a_solid_where_marching_first_reaches_it),
      cmocka_unit_test(a_ray_hits_the_nearest_front_of_a_mesh),
      cmocka_unit_test(no_ray_slips_between_the_triangles_of_a_mesh),
      cmocka_unit_test(a_shape_contains_the_points_at_a_negative_distance),
      cmocka_unit_test(a_ray_in_the_plane_of_a_face_hits_the_next_face),
      cmocka_unit_test(a_ray_misses_a_shape_that_it_starts_in_or_on),
      cmocka_unit_test(a_small_ball_is_hit_true_from_far_away),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
