// Making hulls, meshes and compounds from good input and from bad.
#include "physics/shapes/hull.h"
#include "support/check.h"
#include "support/random.h"

// Euler's formula holds, no point is outside, and each edge runs forwards round its left face.
static void assert_sound_hull(const Hull *hull, const vec3s *points, int count, float within) {
  assert_int_equal(hull->vertex_count - hull->edge_count + hull->face_count, 2);
  for (int f = 0; f < hull->face_count; f++)
    for (int i = 0; i < count; i++)
      assert_true(dot(hull->faces[f].normal, points[i]) <= hull->faces[f].offset + within);
  for (int e = 0; e < hull->edge_count; e++) {
    HullEdge edge = hull->edges[e];
    HullFace left = hull->faces[edge.left], right = hull->faces[edge.right];
    vec3s tail = hull->vertices[edge.tail], head = hull->vertices[edge.head];
    assert_near(dot(left.normal, tail), left.offset, within);
    assert_near(dot(right.normal, head), right.offset, within);
    assert_true(dot(cross(left.normal, right.normal), sub(head, tail)) > -within);
  }
}

TEST(a_hull_of_any_cloud_is_closed_and_holds_the_cloud) {
  Random random = {1};
  for (int trial = 0; trial < 150; trial++) {
    vec3s points[200], size;
    int count = 6 + below(&random, 195);
    for (int i = 0; i < 3; i++) size.raw[i] = log_uniform(&random, 0.02f, 20);
    versors turn = any_rotation(&random);
    for (int i = 0; i < count; i++) {
      vec3s p = trial % 2 ? any_direction(&random) : any_point(&random, 1);
      points[i] = rotate(turn, glms_vec3_mul(p, size));
    }
    tp_shape hull;
    assert_ok(tp_hull(points, count, &hull));
    assert_sound_hull(&hull.geometry->hull, points, count, 2e-4f * glms_vec3_max(size));
    tp_release_shape(&hull);
  }
}

TEST(a_turned_grid_with_repeated_points_makes_six_faces) {
  Random random = {2};
  for (int trial = 0; trial < 100; trial++) {
    tp_pose pose = {.position = any_point(&random, 3)};
    pose.rotation = any_rotation(&random);
    vec3s points[54];
    for (int i = 0; i < 54; i++) {
      int x = i % 3, y = i / 3 % 3, z = i / 9 % 3;
      points[i] = to_world(pose, vec(x, 0.1f * y, 2 * z));
    }
    tp_shape hull;
    assert_ok(tp_hull(points, 54, &hull));
    assert_int_equal(hull.geometry->hull.face_count, 6);
    assert_int_equal(hull.geometry->hull.vertex_count, 8);
    tp_release_shape(&hull);
  }
}

TEST(a_hexahedron_is_the_hull_of_its_corners) {
  vec3s corners[8];
  HalfSpace planes[6];
  for (int i = 0; i < 8; i++) corners[i] = vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
  for (int f = 0; f < 6; f++) {
    planes[f] = (HalfSpace){ZERO, 1};
    planes[f].normal.raw[f / 2] = f % 2 ? 1 : -1;
  }
  Hexahedron storage;
  const Hull *hull = &make_hexahedron(&storage, corners, planes).geometry->hull;
  assert_sound_hull(hull, corners, 8, 0);
  for (int f = 0; f < 6; f++) {
    const int *c = &hull->corners[hull->faces[f].first];
    vec3s area = cross(sub(corners[c[2]], corners[c[0]]), sub(corners[c[3]], corners[c[1]]));
    assert_near_vector(area, scale(planes[f].normal, 8), 0);
  }
}

TEST(coplanar_collinear_and_repeated_points_make_no_hull) {
  Random random = {3};
  for (int trial = 0; trial < 90; trial++) {
    tp_pose pose = {.position = any_point(&random, 100)};
    pose.rotation = any_rotation(&random);
    vec3s points[20], spread = vec(trial % 3 > 0, trial % 3 > 1, 0);
    for (int i = 0; i < 20; i++)
      points[i] = to_world(pose, glms_vec3_mul(any_point(&random, 5), spread));
    tp_shape untouched = tp_sphere(7);
    assert_int_equal(tp_hull(points, 1 + below(&random, 20), &untouched), TP_FLAT_HULL);
    assert_near(untouched.radius, 7, 0);
  }
}

TEST(a_mesh_loads_without_its_triangles_that_have_no_area) {
  vec3s vertices[] = {vec(0, 0, 0), vec(0, 0, 1), vec(1, 0, 0), vec(2, 0, 0), vec(0, 0, 1)};
  int indices[] = {0, 2, 3, 1, 1, 2, 1, 4, 2, 0, 1, 2};
  tp_shape mesh;
  assert_int_equal(tp_mesh(vertices, 5, indices, 3, &mesh), TP_EMPTY_SHAPE);
  assert_ok(tp_mesh(vertices, 5, indices, 4, &mesh));
  assert_int_equal(tp_shape_triangles(&mesh).triangle_count, 1);
  tp_release_shape(&mesh);
}

TEST(a_ridge_is_sharp_but_a_flat_or_a_valley_is_not) {
  for (int drop = -1; drop <= 1; drop++) {
    // The triangles share no index, as in a file with a normal for each face.
    vec3s vertices[] = {vec(0, 0, 0), vec(0, 0, 1), vec(1, 0, 0),
                        vec(0, 0, 1), vec(0, 0, 0), vec(-1, -0.2f * drop, 0)};
    tp_shape mesh;
    assert_ok(tp_mesh(vertices, 6, (int[]){0, 1, 2, 3, 4, 5}, 2, &mesh));
    for (int t = 0; t < 2; t++) {
      const MeshTriangle *triangle = &mesh.geometry->mesh.triangles[t];
      assert_int_equal(triangle->neighbors[0], 1 - t);
      assert_int_equal(triangle->sharp_edges, drop > 0 ? 7 : 6); // the other two are borders
    }
    tp_release_shape(&mesh);
  }
}

TEST(bad_shapes_are_refused_by_cause) {
  const struct {
    tp_shape shape;
    tp_status status;
  } cases[] = {
      {tp_sphere(0), TP_BAD_LENGTH},
      {tp_sphere(NAN), TP_NOT_FINITE},
      {tp_box(1, -1, 1), TP_BAD_LENGTH},
      {tp_box(1, 1, 2 * TP_MAX_LENGTH), TP_BAD_LENGTH},
      {tp_capsule(1, INFINITY), TP_NOT_FINITE},
      {tp_cylinder(TP_MIN_LENGTH / 2, 1), TP_BAD_LENGTH},
      {{.type = TP_HULL}, TP_EMPTY_SHAPE},
      {{.type = TP_SHAPE_TYPES}, TP_BAD_CHOICE},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    tp_shape made;
    tp_part part = {cases[i].shape, IDENTITY_POSE};
    assert_int_equal(tp_check_shape(&part.shape), cases[i].status);
    assert_int_equal(tp_scale_shape(&part.shape, vec(1, 1, 1), &made), cases[i].status);
    assert_int_equal(tp_compound(&part, 1, &made), cases[i].status);
  }
}

TEST(bad_geometry_is_refused_by_cause) {
  vec3s points[] = {vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1), vec(NAN, 0, 0)};
  tp_shape made, box = tp_box(1, 1, 1);
  assert_int_equal(tp_hull(points, 5, &made), TP_NOT_FINITE);
  assert_int_equal(tp_hull(points, 0, &made), TP_EMPTY_SHAPE);
  assert_int_equal(tp_hull(NULL, 4, &made), TP_EMPTY_SHAPE);
  assert_int_equal(tp_mesh(points, 5, (int[]){0, 1, 2}, 1, &made), TP_NOT_FINITE);
  assert_int_equal(tp_mesh(points, 4, (int[]){0, 1, 4}, 1, &made), TP_BAD_INDEX);
  assert_int_equal(tp_mesh(points, 4, (int[]){0, -1, 2}, 1, &made), TP_BAD_INDEX);
  assert_int_equal(tp_compound(&(tp_part){tp_plane(), IDENTITY_POSE}, 1, &made),
                   TP_PART_NOT_CONVEX);
  assert_int_equal(tp_compound(&(tp_part){.shape = box}, 1, &made), TP_BAD_ROTATION);
  assert_int_equal(tp_scale_shape(&box, vec(1, 0, 1), &made), TP_BAD_SCALE);
  assert_int_equal(tp_scale_shape(&box, vec(1, 1e6f, 1), &made), TP_BAD_LENGTH);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_hull_of_any_cloud_is_closed_and_holds_the_cloud),
      cmocka_unit_test(a_turned_grid_with_repeated_points_makes_six_faces),
      cmocka_unit_test(a_hexahedron_is_the_hull_of_its_corners),
      cmocka_unit_test(coplanar_collinear_and_repeated_points_make_no_hull),
      cmocka_unit_test(a_mesh_loads_without_its_triangles_that_have_no_area),
      cmocka_unit_test(a_ridge_is_sharp_but_a_flat_or_a_valley_is_not),
      cmocka_unit_test(bad_shapes_are_refused_by_cause),
      cmocka_unit_test(bad_geometry_is_refused_by_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
