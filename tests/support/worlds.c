#include "support/worlds.h"

#include "support/random.h"

tp_world *world_with(tp_solver solver, vec3s gravity) {
  tp_world *world = open_world(gravity, false);
  SET(world, solver, solver);
  return world;
}

tp_body add_stack(tp_world *world, int cubes) {
  tp_body top = put(world, ground());
  for (int i = 0; i < cubes; i++) top = put(world, cube(0, 0.5f + i, 0));
  return top;
}

static void add_joined_pair(tp_world *world, tp_joint_type type, vec3s at, Random *random) {
  tp_body a = put(world, body_of(tp_box(0.5f, 0.2f, 0.3f), add(at, vec(0.3f, 0, 0))));
  tp_body b = put(world, body_of(tp_capsule(0.1f, 0.3f), sub(at, vec(0.3f, 0, 0))));
  tp_joint_def def = joint_at(world, type, a, b, at, any_direction(random));
  if (type == TP_DISTANCE || type == TP_ROPE || type == TP_SPRING) {
    def.frame_a.position = def.frame_b.position = vec(0, 0.05f, 0);
    def.stiffness = 30;
  }
  def.limits = def.axes[1] = def.axes[3] = def.axes[4] = (tp_range){-0.2f, 0.3f};
  def.motor_speed = 1;
  def.motor_max_force = 0.5f;
  join(world, def);
}

tp_world *busy_world(tp_solver solver, uint64_t seed) {
  Random random = {seed};
  tp_world *world = open_world(DOWN, true);
  SET(world, solver, solver);
  put(world, fixed(tp_plane(), ZERO));
  put(world, fixed(flat_mesh(-2, 1, 3), vec(0, 0.2f, 0)));
  tp_body_def paddle = body_of(tp_box(1.5f, 0.3f, 0.2f), vec(2, 0.2f, 0));
  paddle.type = TP_KINEMATIC;
  paddle.angular_velocity.y = 1;
  put(world, paddle);

  for (int i = 0; i < 18; i++) {
    int row = i / 3 % 3, layer = i / 9;
    vec3s at = add(vec(i % 3 - 1, 0.9f + layer, row - 1), any_point(&random, 0.1f));
    tp_body_def def = body_of(shape_of(movable_shapes[i % 6], 0.5f), at);
    def.rotation = any_rotation(&random);
    def.velocity = any_point(&random, 1);
    def.restitution = i % 4 ? 0 : 0.5f;
    def.rolling_friction = i % 5 ? 0 : 0.1f;
    put(world, def);
  }
  for (int type = 0; type <= TP_FIXED; type++) {
    int row = type / 3;
    add_joined_pair(world, type, vec(1.5f * (type % 3 - 1), 2.8f, row - 1), &random);
  }
  return world;
}
