// A shape that rests on a floor may be swept along it or away from it, as a character is.
#include "physics/library/fixture.h"

enum { PLANE_FLOOR, TILED_FLOOR, MESH_FLOOR, FLOORS };

static void add_floor_of(tp_world *world, int kind) {
  if (kind == PLANE_FLOOR) add_floor(world);
  for (int i = -3; kind == TILED_FLOOR && i <= 3; i++)
    add_body(world, of_type(TP_STATIC, crate_at((float)i, -0.5f, 0)));
  if (kind != MESH_FLOOR) return;
  tp_body_def def = of_type(TP_STATIC, tp_default_body());
  vec3s corners[] = {vec(-4, 0, -4), vec(-4, 0, 4), vec(6, 0, -4), vec(6, 0, 4)};
  assert_ok(tp_mesh(corners, 4, (int[]){0, 1, 2, 2, 1, 3}, 2, &def.shape));
  add_body(world, def);
  tp_release_shape(&def.shape);
}

// The shape's top and bottom are 0.9 m from its centre. A wall has its face at x = 2.5.
static void check_resting_sweeps(int floor, tp_solver solver, tp_shape shape) {
  tp_world *world = tp_create_world();
  tp_settings settings = tp_default_settings();
  settings.solver = solver;
  assert_ok(tp_set_settings(world, &settings));
  add_floor_of(world, floor);
  tp_body wall = add_body(world, of_type(TP_STATIC, crate_at(3, 0.5f, 0)));
  tp_body_def def = crate_at(0, 1, 0);
  def.shape = shape;
  def.lock = TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ;
  tp_filter filter = tp_default_filter();
  filter.ignore = add_body(world, def);
  run(world, 60);
  tp_pose pose = tp_get_pose(world, filter.ignore);

  tp_hit hit;
  assert_false(tp_sweep_shape(world, &shape, pose, vec(0, 1, 0), &filter, &hit));
  assert_false(tp_sweep_shape(world, &shape, pose, vec(-3, 0, 0.1f), &filter, &hit));
  assert_true(tp_sweep_shape(world, &shape, pose, vec(0, -1e-4f, 0), &filter, &hit));
  assert_near(hit.distance, 0, 1e-4);
  assert_near_vector(hit.normal, vec(0, 1, 0), 0.01);

  for (int i = 0; i < 16 * 5; i++) { // every bearing, from level to straight up
    float bearing = GLM_PIf / 8 * (float)(i % 16), elevation = GLM_PIf / 8 * floorf((float)i / 16);
    vec3s way =
        vec(cosf(bearing) * cosf(elevation), sinf(elevation), sinf(bearing) * cosf(elevation));
    assert_false(tp_sweep_shape(world, &shape, pose, way, &filter, &hit));
  }

  // It walks in short sweeps until the wall stops it, and may then slide up the wall.
  for (int i = 0; i < 300; i++) {
    bool stopped = tp_sweep_shape(world, &shape, pose, vec(0.01f, 0, 0), &filter, &hit);
    pose.position.x += stopped ? hit.distance : 0.01f;
  }
  assert_true(same_body(hit.body, wall));
  assert_near(pose.position.x, 2.2, 1e-3);
  assert_false(tp_sweep_shape(world, &shape, pose, vec(0, 2, 0), &filter, &hit));

  pose.position = vec(0, 0.88f, 0); // This is a real overlap.
  assert_true(tp_sweep_shape(world, &shape, pose, vec(0, 1, 0), &filter, &hit));
  assert_near(hit.distance, 0, 0);
  tp_destroy_world(world);
}

TEST(a_resting_shape_is_stopped_only_by_what_it_moves_into) {
  tp_shape shapes[] = {tp_capsule(0.3f, 1.2f), tp_box(0.6f, 1.8f, 0.6f), tp_cylinder(0.3f, 1.8f)};
  for (int floor = 0; floor < FLOORS; floor++)
    for (tp_solver solver = TP_SOFT_STEP; solver <= TP_PGS; solver++)
      for (int i = 0; i < 3; i++) check_resting_sweeps(floor, solver, shapes[i]);
}

TEST(the_same_holds_without_a_world) {
  tp_shape capsule = tp_capsule(0.5f, 1), floor = tp_plane();
  tp_pose pose = {vec(0, 1, 0), NO_ROTATION};
  assert_false(tp_shape_sweep(&capsule, pose, vec(0, 1, 0), &floor, IDENTITY_POSE, NULL));
  assert_false(tp_shape_sweep(&capsule, pose, vec(9, 0, 0), &floor, IDENTITY_POSE, NULL));
  assert_true(tp_shape_sweep(&capsule, pose, vec(9, -1, 0), &floor, IDENTITY_POSE, NULL));
  assert_true(tp_shape_sweep(&capsule, pose, ZERO, &floor, IDENTITY_POSE, NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_resting_shape_is_stopped_only_by_what_it_moves_into),
      cmocka_unit_test(the_same_holds_without_a_world),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
