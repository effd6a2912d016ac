// The table of shape types, and what the engine can do with a shape from its table entry alone.
#include "physics/collision/pairs/pairs.h"
#include "physics/shapes/kind.h"
#include "support/check.h"

TEST(a_shape_with_default_parameters_is_valid_and_has_a_mass_if_its_flags_say_so) {
  for (int type = 0; type < TP_SHAPE_TYPES; type++) {
    const tp_shape_info *info = tp_describe_shape(type);
    tp_shape shape = tp_default_shape(type);
    assert_true(info->name[0] && info->help[0]);
    if (info->flags & TP_SHAPE_HAS_GEOMETRY) {
      assert_int_equal(tp_check_shape(&shape), TP_EMPTY_SHAPE);
      continue;
    }
    assert_ok(tp_check_shape(&shape));
    assert_int_equal(tp_shape_mass(&shape, 1).mass > 0, !!(info->flags & TP_SHAPE_HAS_VOLUME));
  }
  assert_null(tp_describe_shape(TP_SHAPE_TYPES));
}

// A polygon of 32 sides has 99.4% of its circle's area, and a sphere loses that in two directions.
TEST(a_triangulated_shape_is_inside_the_shape_and_has_nearly_its_volume) {
  for (int type = 0; type < TP_SHAPE_TYPES; type++) {
    tp_shape shape = tp_default_shape(type), hull;
    if (!shape_is_convex(&shape) || shape_has_geometry(&shape)) continue;
    assert_ok(tp_triangulate_shape(&shape, 32, &hull));
    float ratio = tp_shape_mass(&hull, 1).mass / tp_shape_mass(&shape, 1).mass;
    if (shape_has_flag(&shape, TP_SHAPE_CURVED))
      assert_near(ratio, 0.99, 0.01);
    else
      assert_near(ratio, 1, 1e-6);
    tp_release_shape(&hull);
  }
}

TEST(triangulation_refuses_bad_arguments) {
  tp_shape plane = tp_plane(), sphere = tp_sphere(1), hull;
  assert_int_equal(tp_triangulate_shape(&plane, 32, &hull), TP_PART_NOT_CONVEX);
  assert_int_equal(tp_triangulate_shape(&sphere, TP_MIN_SEGMENTS - 1, &hull), TP_BAD_CHOICE);
  assert_int_equal(tp_triangulate_shape(&sphere, TP_MAX_SEGMENTS + 1, &hull), TP_BAD_CHOICE);
  assert_int_equal(tp_triangulate_shape(NULL, 32, &hull), TP_EMPTY_SHAPE);
}

// This stands for a new shape type. It is a cylinder on its cap, known only by its support
// functions.
static void lower_cap(const Convex *convex, vec3s direction, Face *face) {
  const tp_shape *shape = convex->general.shape;
  vec3s down = negate(convex->axes.col[1]);
  disc_face(add_scaled(convex->origin, down, shape->length / 2), down,
            scale(radial_direction(convex, direction), shape->radius), face);
}

TEST(a_shape_without_special_cases_rests_on_every_convex_shape_and_on_a_plane) {
  const float depth = 0.01f;
  tp_shape cylinder = tp_cylinder(0.3f, 1);
  ShapeKind kind = {.support = shape_kind(&cylinder)->support, .support_face = lower_cap};
  for (int type = 0; type < TP_SHAPE_TYPES; type++) {
    tp_shape below = tp_default_shape(type);
    if (shape_has_geometry(&below)) continue;
    Convex a, b;
    make_convex(&a, &below, &IDENTITY_POSE);
    float top = tp_shape_support(&below, vec(0, 1, 0)).y;
    make_convex(&b, &cylinder, &(tp_pose){vec(0, top + 0.5f - depth, 0), NO_ROTATION});
    b.kind = &kind;
    b.core = CORE_GENERAL;
    b.general.shape = &cylinder;
    b.general.centroid = ZERO;

    tp_manifold manifold;
    assert_true(convex_manifold(&a, &b, 0, TP_BEST_FIT, &(PairCache){0}, &manifold));
    assert_near_vector(manifold.normal, vec(0, 1, 0), 1e-3);
    assert_near(min_separation(&manifold), -depth, 1e-5);
    if (type == TP_BOX || type == TP_CYLINDER || type == TP_PLANE)
      assert_int_equal(manifold.point_count, TP_MANIFOLD_POINTS);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_shape_with_default_parameters_is_valid_and_has_a_mass_if_its_flags_say_so),
      cmocka_unit_test(a_triangulated_shape_is_inside_the_shape_and_has_nearly_its_volume),
      cmocka_unit_test(triangulation_refuses_bad_arguments),
      cmocka_unit_test(a_shape_without_special_cases_rests_on_every_convex_shape_and_on_a_plane),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
