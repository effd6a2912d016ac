// The calls of topple_parts.h.
#include "physics/library/fixture.h"
#include "physics/topple_parts.h"

// Two squares of 20 m side by side: triangles 0 and 1 where x < 0, and 2 and 3 where x > 0.
static tp_shape two_squares(void) {
  vec3s corners[] = {vec(-20, 0, -10), vec(-20, 0, 10), vec(0, 0, -10),
                     vec(0, 0, 10),    vec(20, 0, -10), vec(20, 0, 10)};
  tp_shape mesh;
  assert_ok(tp_mesh(corners, 6, (int[]){0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5}, 4, &mesh));
  return mesh;
}

// Part 0 is a ball at x = -1, and part 1 is a cube at x = 1.
static tp_shape ball_and_cube(void) {
  tp_part parts[] = {{tp_sphere(0.5f), {vec(-1, 0, 0), NO_ROTATION}},
                     {tp_box(1, 1, 1), {vec(1, 0, 0), NO_ROTATION}}};
  tp_shape compound;
  assert_ok(tp_compound(parts, 2, &compound));
  return compound;
}

// This releases the shape.
static tp_body add_with(tp_world *world, tp_body_def def, tp_shape shape) {
  def.shape = shape;
  tp_body body = add_body(world, def);
  tp_release_shape(&shape);
  return body;
}

static int part_under(const tp_world *world, float x, float z) {
  tp_hit hit;
  assert_true(tp_cast_ray(world, (tp_ray){vec(x, 9, z), vec(0, -1, 0), 99}, NULL, &hit));
  return tp_hit_part(world, &hit);
}

WORLD_TEST(a_hit_names_its_triangle_or_part) {
  tp_body ground = add_with(world, of_type(TP_STATIC, crate_at(100, 0, 0)), two_squares());
  add_with(world, crate_at(0, 0, 0), ball_and_cube());
  add_body(world, crate_at(9, 0, 0));
  assert_int_equal(part_under(world, 81, -9), 0);
  assert_int_equal(part_under(world, 99.99f, 0), 1);
  assert_int_equal(part_under(world, 100.01f, 0), 2);
  assert_int_equal(part_under(world, 119, 9), 3);
  assert_int_equal(part_under(world, -1, 0), 0);
  assert_int_equal(part_under(world, 1, 0), 1);
  assert_int_equal(part_under(world, 9, 0), 0);
  assert_int_equal(tp_part_at(world, ground, vec(500, 50, 9), ZERO), 3);
  assert_int_equal(tp_hit_part(world, &(tp_hit){0}), -1);
}

WORLD_TEST(the_normal_picks_a_side_of_a_two_sided_sheet) {
  tp_shape sheet;
  assert_ok(tp_mesh((vec3s[]){ZERO, vec(0, 0, 1), vec(1, 0, 0)}, 3, (int[]){0, 1, 2, 0, 2, 1}, 2,
                    &sheet));
  tp_body body = add_with(world, of_type(TP_STATIC, crate_at(0, 0, 0)), sheet);
  assert_int_equal(tp_part_at(world, body, vec(0.2f, 0, 0.2f), vec(0, 1, 0)), 0);
  assert_int_equal(tp_part_at(world, body, vec(0.2f, 0, 0.2f), vec(0, -1, 0)), 1);
}

WORLD_TEST(each_point_of_a_contact_names_its_parts) {
  tp_body ground = add_with(world, of_type(TP_STATIC, crate_at(0, 0, 0)), two_squares());
  tp_body body = add_with(world, crate_at(0, 0.5f, 0), ball_and_cube());
  run(world, 30);
  tp_contact contacts[8];
  int seen = 0;
  for (int i = tp_get_contacts(world, body, contacts, 8) - 1; i >= 0; i--)
    for (int k = 0; k < contacts[i].manifold.point_count; k++) {
      int side = contacts[i].manifold.points[k].position.x > 0;
      assert_int_equal(tp_contact_part(world, &contacts[i], k, body), side);
      assert_int_equal(tp_contact_part(world, &contacts[i], k, ground), 1 + side);
      seen |= 1 << side;
    }
  assert_int_equal(seen, 3);
}

// This releases the shape.
static tp_shape with_materials(tp_shape shape, const tp_material *materials) {
  tp_shape result;
  assert_ok(tp_shape_with_materials(&shape, materials, tp_part_count(&shape), &result));
  tp_release_shape(&shape);
  return result;
}

WORLD_TEST(a_crate_glides_over_ice_and_stops_on_stone) {
  tp_material ice = {0}, stone = {.friction = 0.15f, .static_friction = TP_AUTO};
  add_with(world, of_type(TP_STATIC, crate_at(0, 0, 0)),
           with_materials(two_squares(), (tp_material[]){ice, ice, stone, stone}));
  tp_body_def def = crate_at(-7, 0.1f, 0);
  def.shape = tp_box(0.2f, 0.2f, 0.2f);
  def.velocity.x = 5;
  tp_body crate = add_body(world, def);
  run(world, 60);
  assert_near(state_now(world, crate).velocity.x, 5, 1e-3);
  run(world, 240);
  assert_near(position_now(world, crate).x, 5 * 5 / (2 * sqrt(0.15 * def.friction) * G), 0.1);
}

WORLD_TEST(only_the_rubber_part_of_a_compound_bounces) {
  tp_material materials[] = {tp_default_material(), tp_default_material()};
  materials[0].restitution = 0.8f;
  add_with(world, of_type(TP_STATIC, crate_at(0, 0, 0)),
           with_materials(ball_and_cube(), materials));
  for (int part = 0; part < 2; part++) {
    tp_body_def def = weightless(crate_at(2.0f * part - 1, 1, 0));
    def.shape = tp_sphere(0.1f);
    def.velocity.y = -2;
    tp_body ball = add_body(world, def);
    run(world, 30);
    assert_near(state_now(world, ball).velocity.y, 2 * materials[part].restitution, 0.01);
  }
}

TEST(materials_are_checked_and_survive_scaling) {
  tp_material materials[] = {tp_default_material(), {.friction = -1}};
  tp_shape plain = ball_and_cube(), ball = tp_sphere(1), scaled;
  assert_int_equal(tp_shape_with_materials(&plain, materials, 2, &scaled), TP_BAD_MATERIAL);
  assert_int_equal(tp_shape_with_materials(&plain, materials, 1, &scaled), TP_BAD_PART_COUNT);
  assert_int_equal(tp_shape_with_materials(&ball, materials, 1, &scaled), TP_BAD_PART_COUNT);
  assert_null(tp_shape_materials(&plain));
  materials[1].friction = 2;
  tp_shape dressed = with_materials(plain, materials);
  assert_ok(tp_scale_shape(&dressed, vec(2, 2, 2), &scaled));
  tp_release_shape(&dressed);
  assert_near(tp_shape_materials(&scaled)[1].friction, 2, 0);
  tp_release_shape(&scaled);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_hit_names_its_triangle_or_part),
      IN_A_WORLD(the_normal_picks_a_side_of_a_two_sided_sheet),
      IN_A_WORLD(each_point_of_a_contact_names_its_parts),
      IN_A_WORLD(a_crate_glides_over_ice_and_stops_on_stone),
      IN_A_WORLD(only_the_rubber_part_of_a_compound_bounces),
      cmocka_unit_test(materials_are_checked_and_survive_scaling),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
