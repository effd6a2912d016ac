// The volume, centroid and silhouette of the portion of a shape that is under water.
#include "physics/shapes/portion.h"
#include "physics/topple_forces.h"
#include "support/check.h"
#include "support/random.h"

// Casts a grid of rays. A ray from each side gives the chord, and a ray that hits adds to the area.
static tp_submerged portion_by_rays(const tp_shape *shape, tp_pose pose, float level, vec3s view) {
  enum { CELLS = 150 };
  const float cell = 2.0f / CELLS;
  vec3s x = perpendicular(view), y = cross(view, x), moment = ZERO;
  tp_submerged sum = {0};
  for (int i = 0; i < CELLS * CELLS; i++) {
    int row = i / CELLS, column = i % CELLS;
    vec3s middle = add_scaled(scale(x, (column + 0.5f) * cell - 1), y, (row + 0.5f) * cell - 1);
    tp_hit front, back;
    if (!shape_ray(shape, pose, (tp_ray){add_scaled(middle, view, -2), view, 4}, &front) ||
        !shape_ray(shape, pose, (tp_ray){add_scaled(middle, view, 2), negate(view), 4}, &back))
      continue;
    float from = front.distance - 2, to = 2 - back.distance, surface = (level - middle.y) / view.y;
    if (view.y > 0) to = fminf(to, surface);
    if (view.y < 0) from = fmaxf(from, surface);
    if (to <= from) continue;
    sum.area += cell * cell;
    sum.volume += cell * cell * (to - from);
    moment =
        add_scaled(moment, add_scaled(middle, view, (from + to) / 2), cell * cell * (to - from));
  }
  sum.centroid = scale(moment, 1 / sum.volume);
  return sum;
}

TEST(the_portion_of_every_convex_shape_agrees_with_rays) {
  Random random = {1};
  for (int n = 0; n < 5 * TP_SHAPE_TYPES; n++) {
    const tp_shape_info *info = tp_describe_shape(n / 5);
    if (!(info->flags & TP_SHAPE_CONVEX)) continue;
    tp_shape shape = tp_default_shape(n / 5);
    vec3s points[30];
    for (int i = 0; i < 30; i++) points[i] = any_point(&random, 0.5f);
    if (shape.type == TP_HULL) assert_ok(tp_hull(points, 30, &shape));
    tp_pose pose = {ZERO, any_rotation(&random)};
    vec3s view = any_direction(&random);
    float level = n % 5 ? uniform(&random, -0.1f, 0.4f) : 3;
    tp_submerged found = tp_shape_below(&shape, pose, level, view);
    tp_submerged expected = portion_by_rays(&shape, pose, level, view);
    assert_near(found.volume, expected.volume, 1e-3 * expected.volume);
    assert_near_vector(found.centroid, expected.centroid, 5e-4);
    assert_near(found.area, expected.area, 5e-3 * expected.area);

    Cut cut = {unrotate(pose.rotation, vec(0, 1, 0)), level, unrotate(pose.rotation, view)};
    if (info->flags & TP_SHAPE_CURVED)
      assert_near(sampled_portion(&shape, cut).volume, found.volume,
                  2e-3 * tp_shape_mass(&shape, 1).mass);
    tp_release_shape(&shape);
  }
}

TEST(caps_and_segments_have_their_textbook_volumes) {
  tp_shape ball = tp_sphere(1), log = tp_cylinder(1, 3);
  tp_pose lying = {ZERO, rotation_by(vec(0, 0, GLM_PI_2f))};
  for (int i = 1; i < 20; i++) {
    double h = i / 10.0, segment = acos(1 - h) - (1 - h) * sqrt(2 * h - h * h);
    tp_submerged cap = tp_shape_below(&ball, lying, (float)h - 1, vec(0, 1, 0));
    assert_near(cap.volume, GLM_PI * h * h * (3 - h) / 3, 2e-6);
    assert_near(cap.centroid.y, -0.75 * (2 - h) * (2 - h) / (3 - h), 2e-6);
    assert_near(tp_shape_below(&log, lying, (float)h - 1, vec(0, 1, 0)).volume, 3 * segment, 1e-5);
    assert_near(tp_shape_below(&log, IDENTITY_POSE, (float)h - 1.5f, vec(1, 0, 0)).area, 2 * h,
                1e-5);
  }
}

// The part of a cone below any level is a cone too, with a flat top.
TEST(a_cone_has_the_volume_of_a_frustum_below_any_level) {
  const tp_shape cones[] = {tp_cone(1, 2, 0), tp_cone(1, 0.02f, 0.5f), tp_cone(0.2f, 1, 0.9f)};
  for (int i = 0; i < 3 * 4; i++) {
    const tp_shape *cone = &cones[i / 4];
    float share = 0.2f * (float)(1 + i % 4), r = glm_lerp(cone->radius, cone->size.x, share);
    float level = (share - 0.5f) * cone->length, base = cone->radius;
    tp_submerged part = tp_shape_below(cone, IDENTITY_POSE, level, vec(1, 0, 0));
    double depth = share * cone->length;
    assert_near(part.volume / (GLM_PI * depth * (base * base + base * r + r * r) / 3), 1, 1e-4);
    assert_near(part.area / (depth * (base + r)), 1, 1e-4);
  }
}

TEST(a_part_behind_another_adds_volume_but_no_area) {
  tp_part parts[] = {{tp_box(1, 1, 1), {vec(-1, 0, 0), NO_ROTATION}},
                     {tp_box(1, 1, 1), {vec(1, 0, 0), NO_ROTATION}}};
  tp_shape pair;
  assert_ok(tp_compound(parts, 2, &pair));
  tp_submerged half = tp_shape_below(&pair, IDENTITY_POSE, 0, vec(1, 0, 0));
  assert_near(half.volume, 1, 1e-6);
  assert_near_vector(half.centroid, vec(0, -0.25f, 0), 1e-6);
  assert_near(half.area, 0.5, 1e-6);
  assert_near(tp_shape_below(&pair, IDENTITY_POSE, INFINITY, vec(0, 1, 0)).area, 2, 1e-6);
  tp_release_shape(&pair);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_portion_of_every_convex_shape_agrees_with_rays),
      cmocka_unit_test(caps_and_segments_have_their_textbook_volumes),
      cmocka_unit_test(a_cone_has_the_volume_of_a_frustum_below_any_level),
      cmocka_unit_test(a_part_behind_another_adds_volume_but_no_area),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
