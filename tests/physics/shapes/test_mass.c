// Mass, centre, inertia and bounds of every shape, against sums over a grid and closed forms.
#include "physics/shapes/shape.h"
#include "support/check.h"
#include "support/specimen.h"

static const tp_shape_type solids[] = {TP_SPHERE, TP_CAPSULE,  TP_BOX, TP_CYLINDER,
                                       TP_HULL,   TP_COMPOUND, TP_CONE};

static void assert_same_mass(tp_mass mass, tp_mass expected, float within) {
  float largest = glms_mat3_trace(expected.inertia) / 2;
  assert_near(mass.mass, expected.mass, within * expected.mass);
  assert_near_vector(mass.center, expected.center, within * sqrtf(largest / expected.mass));
  for (int i = 0; i < 3; i++)
    assert_near_vector(mass.inertia.col[i], expected.inertia.col[i], within * largest);
}

// One random point in each cell of a grid stands for the cell.
static tp_mass integrate(Random *random, const Specimen *specimen, tp_aabb box, float density) {
  enum { CELLS = 48 };
  vec3s cell = glms_vec3_divs(sub(box.upper, box.lower), CELLS);
  double count = 0, first[3] = {0}, second[3][3] = {{0}};
  for (int n = 0; n < CELLS * CELLS * CELLS; n++) {
    int x = n % CELLS, y = n / CELLS % CELLS, z = n / CELLS / CELLS;
    vec3s place = add(vec(x + 0.5f, y + 0.5f, z + 0.5f), any_point(random, 0.5f));
    vec3s p = add(box.lower, glms_vec3_mul(place, cell));
    if (signed_distance(specimen, p) > 0) continue;
    count++;
    for (int i = 0; i < 3; i++) {
      first[i] += p.raw[i];
      for (int j = 0; j < 3; j++) second[i][j] += p.raw[i] * p.raw[j];
    }
  }
  double each = density * cell.x * cell.y * cell.z, trace = 0;
  tp_mass mass = {.mass = count * each};
  for (int i = 0; i < 3; i++) {
    mass.center.raw[i] = first[i] / count;
    for (int j = 0; j < 3; j++) second[i][j] -= first[i] * first[j] / count;
    trace += second[i][i];
  }
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) mass.inertia.raw[i][j] = each * (trace * (i == j) - second[i][j]);
  return mass;
}

TEST(mass_centre_and_inertia_agree_with_numerical_integration) {
  Random random = {1};
  for (int trial = 0; trial < 28; trial++) {
    float size = log_uniform(&random, 0.02f, 50), density = log_uniform(&random, 1, 20000);
    Specimen specimen = make_specimen(&random, solids[trial % 7], ZERO, size);
    specimen.pose = IDENTITY_POSE;
    tp_aabb box = aabb_grown(tp_shape_bounds(&specimen.shape, IDENTITY_POSE), 0.01f * size);
    assert_same_mass(tp_shape_mass(&specimen.shape, density),
                     integrate(&random, &specimen, box, density), 0.015f);
    tp_release_shape(&specimen.shape);
  }
}

static void box_corners(vec3s size, tp_pose pose, vec3s corners[8]) {
  for (int i = 0; i < 8; i++) {
    vec3s side = vec(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
    corners[i] = to_world(pose, glms_vec3_mul(side, size));
  }
}

TEST(a_turned_box_has_one_mass_as_a_hull_and_as_a_compound) {
  Random random = {2};
  for (int trial = 0; trial < 100; trial++) {
    vec3s size = glms_vec3_adds(any_point(&random, 1), 1.1f), corners[8];
    tp_part part = {tp_box(size.x, size.y, size.z), {.position = any_point(&random, 2)}};
    part.pose.rotation = any_rotation(&random);
    box_corners(size, part.pose, corners);
    tp_shape hull, compound;
    assert_ok(tp_hull(corners, 8, &hull));
    assert_ok(tp_compound(&part, 1, &compound));
    assert_same_mass(tp_shape_mass(&hull, 700), tp_shape_mass(&compound, 700), 2e-5f);
    tp_release_shape(&hull);
    tp_release_shape(&compound);
  }
}

TEST(three_cubes_in_a_column_are_one_tall_box) {
  tp_part parts[3];
  for (int i = 0; i < 3; i++)
    parts[i] = (tp_part){tp_box(1, 1, 1), {vec(0, i - 1, 0), NO_ROTATION}};
  tp_shape column, tall = tp_box(1, 3, 1);
  assert_ok(tp_compound(parts, 3, &column));
  tp_mass expected = {3, ZERO, diagonal_matrix(vec(2.5f, 0.5f, 2.5f))};
  assert_same_mass(tp_shape_mass(&column, 1), expected, 1e-6f);
  assert_same_mass(tp_shape_mass(&tall, 1), expected, 1e-6f);
  tp_release_shape(&column);
}

TEST(a_stretch_multiplies_volume_and_centre_even_when_it_shears_a_part) {
  Random random = {3};
  for (int trial = 0; trial < 50; trial++) {
    Specimen hull = make_specimen(&random, TP_HULL, vec(2, 0, 0), 1);
    tp_part parts[2] = {{hull.shape, hull.pose}, {tp_box(1, 2, 3), {ZERO, any_rotation(&random)}}};
    vec3s factors = glms_vec3_adds(any_point(&random, 1), 1.3f);
    tp_shape whole, stretched;
    assert_ok(tp_compound(parts, 2, &whole));
    assert_ok(tp_scale_shape(&whole, factors, &stretched));
    tp_mass before = tp_shape_mass(&whole, 1), after = tp_shape_mass(&stretched, 1);
    assert_near(after.mass / before.mass, factors.x * factors.y * factors.z, 1e-4);
    assert_near_vector(after.center, glms_vec3_mul(before.center, factors), 1e-4);
    tp_release_shape(&hull.shape);
    tp_release_shape(&whole);
    tp_release_shape(&stretched);
  }
}

TEST(what_is_round_takes_the_largest_factor_across_it) {
  tp_shape ball = tp_sphere(1), can = tp_cylinder(1, 2), scaled;
  assert_ok(tp_scale_shape(&ball, vec(2, 5, 3), &scaled));
  assert_near(scaled.radius, 5, 0);
  assert_ok(tp_scale_shape(&can, vec(2, 5, 3), &scaled));
  assert_near(scaled.radius, 3, 0);
  assert_near(scaled.length, 10, 0);
}

TEST(a_support_point_is_on_the_surface_with_nothing_beyond_it) {
  Random random = {4};
  for (int trial = 0; trial < 1000; trial++) {
    Specimen specimen = make_specimen(&random, solids[trial % 5], ZERO, 1);
    vec3s direction = any_direction(&random);
    vec3s local = shape_support(&specimen.shape, unrotate(specimen.pose.rotation, direction));
    vec3s point = to_world(specimen.pose, local);
    assert_near(signed_distance(&specimen, point), 0, 1e-5);
    // A support point is the shape's nearest point to any point that lies beyond it in that
    // direction.
    assert_near(signed_distance(&specimen, add(point, direction)), 1, 1e-5);
    assert_true(length(local) <= shape_extent(&specimen.shape, ZERO).max_extent + 1e-5f);
    tp_release_shape(&specimen.shape);
  }
}

static tp_aabb bounds_from_supports(const tp_shape *shape, tp_pose pose) {
  tp_aabb box;
  for (int axis = 0; axis < 3; axis++) {
    vec3s along = unrotate(pose.rotation, vec(axis == 0, axis == 1, axis == 2));
    box.upper.raw[axis] = to_world(pose, shape_support(shape, along)).raw[axis];
    box.lower.raw[axis] = to_world(pose, shape_support(shape, negate(along))).raw[axis];
  }
  return box;
}

TEST(bounds_touch_a_solid_on_all_six_sides) {
  Random random = {5};
  for (int trial = 0; trial < 600; trial++) {
    Specimen s = make_specimen(&random, solids[trial % 7], any_point(&random, 5), 1);
    tp_aabb box = tp_shape_bounds(&s.shape, s.pose), expected = {0};
    for (int i = 0; i < s.piece_count; i++) {
      const tp_part *part = &s.pieces[i].part;
      tp_aabb own = bounds_from_supports(&part->shape, pose_to_world(s.pose, part->pose));
      expected = i ? aabb_union(expected, own) : own;
    }
    assert_near_vector(box.lower, expected.lower, 1e-5);
    assert_near_vector(box.upper, expected.upper, 1e-5);
    tp_release_shape(&s.shape);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mass_centre_and_inertia_agree_with_numerical_integration),
      cmocka_unit_test(a_turned_box_has_one_mass_as_a_hull_and_as_a_compound),
      cmocka_unit_test(three_cubes_in_a_column_are_one_tall_box),
      cmocka_unit_test(a_stretch_multiplies_volume_and_centre_even_when_it_shears_a_part),
      cmocka_unit_test(what_is_round_takes_the_largest_factor_across_it),
      cmocka_unit_test(a_support_point_is_on_the_surface_with_nothing_beyond_it),
      cmocka_unit_test(bounds_touch_a_solid_on_all_six_sides),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
