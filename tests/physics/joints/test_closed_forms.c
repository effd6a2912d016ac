// Each joint type is compared with a formula, under each solver.
#include "support/worlds.h"

#define X vec(1, 0, 0)
#define Y vec(0, 1, 0)
#define Z vec(0, 0, 1)
#define TURN (2 * GLM_PI)

// A constant force gives an exact speed, so this allows for rounding over some hundreds of
// sub-steps.
#define SPEED_LIMIT 1e-4 // m/s or rad/s
// At rest a joint's force equals its load. This is one part in 10,000 of the weight of 1 kg.
#define FORCE_LIMIT 1e-3 // N or N m
// A damped spring has had time to decay by a factor of a million, so only rounding remains.
#define SETTLED_LIMIT 2e-5 // m or rad
// A solver may treat a joint as a stiff spring. One of 30 Hz sags by g / w^2 = 0.3 mm.
#define DEFLECTION_LIMIT 5e-4 // m or rad

static tp_joint_state joint_state(const tp_world *world, tp_joint joint) {
  tp_joint_state state;
  OK(tp_get_joint_state(world, joint, &state));
  return state;
}

// The mean time between the moments at which a coordinate of the body rises through `level`.
static double period_of(tp_world *world, tp_body body, int axis, float level) {
  double first = 0, last = 0, before = position_of(world, body).raw[axis] - level;
  int rises = 0;
  for (int step = 1; step <= 8 * RATE; step++) {
    run_steps(world, 1);
    double now = position_of(world, body).raw[axis] - level;
    if (before < 0 && now >= 0) {
      last = (step - now / (now - before)) / RATE;
      if (rises++ == 0) first = last;
    }
    before = now;
  }
  return (last - first) / (rises - 1);
}

// A cube of 1 m, whose moment of inertia is 1/6, hung 1.5 m below the origin and drawn aside.
static tp_body hang_cube(tp_world *world) {
  return put_turned(world, cube(0, -1.5f, 0), rotation_by(scale(Z, 0.1f)));
}

static double pendulum_period(double inertia, double length) {
  return TURN * sqrt((inertia + length * length) / (G * length)) * (1 + 0.1 * 0.1 / 16);
}

static void pivots_swing_as_physical_pendulums(void **state) {
  const tp_joint_type types[] = {TP_BALL, TP_HINGE, TP_CONE_TWIST, TP_SIX_DOF};
  for (int i = 0; i < COUNT(types); i++) {
    tp_world *world = world_with(SOLVER, DOWN);
    tp_body bob = hang_cube(world);
    tp_joint_def def = joint_at(world, types[i], bob, NO_BODY, ZERO, types[i] == TP_HINGE ? Z : X);
    def.axes[5] = (tp_range){-INFINITY, INFINITY};
    join(world, def);
    double expected = pendulum_period(1 / 6.0, 1.5);
    assert_near(period_of(world, bob, 0, 0), expected, 0.002 * expected);
    tp_destroy_world(world);
  }
}

static void a_rod_and_a_rope_swing_as_simple_pendulums(void **state) {
  for (tp_joint_type type = TP_DISTANCE; type <= TP_ROPE; type++) {
    tp_world *world = world_with(SOLVER, DOWN);
    tp_body bob = hang_cube(world);
    join(world, tether(type, bob, NO_BODY, ZERO));
    double expected = pendulum_period(0, 1.5);
    assert_near(period_of(world, bob, 0, 0), expected, 0.002 * expected);
    tp_destroy_world(world);
  }
}

static void a_rotating_rod_pulls_with_the_centripetal_force(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  tp_body_def def = cube(2, 0, 0);
  def.velocity.z = 3;
  tp_body stone = put(world, def);
  tp_joint rod = join(world, tether(TP_DISTANCE, stone, NO_BODY, ZERO));
  run_steps(world, 2 * RATE);
  // With a loss of cos(w h) in each step, the reference solvers leave 1 / v^2 growing steadily.
  double speed = SOLVER == TP_SOFT_STEP ? 3 : 1 / sqrt(1 / 9.0 + 2 * RATE * pow(0.5 / RATE, 2));
  assert_near(length(velocity_of(world, stone)), speed, 0.005 * speed);
  assert_near(length(joint_state(world, rod).force), speed * speed / 2, 0.005 * speed * speed);
  tp_destroy_world(world);
}

static void a_rope_lets_a_body_fall_until_it_is_taut(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body weight = put(world, cube(0, -0.5f, 0));
  tp_joint_def def = tether(TP_ROPE, weight, NO_BODY, ZERO);
  def.length = 2;
  tp_joint rope = join(world, def);
  run_steps(world, RATE / 2);
  assert_near(velocity_of(world, weight).y, -G / 2, SPEED_LIMIT);
  assert_near_vector(joint_state(world, rope).force, ZERO, 0);
  run_steps(world, RATE);
  assert_near(position_of(world, weight).y, -2, DEFLECTION_LIMIT);
  assert_near_vector(joint_state(world, rope).force, scale(Y, G), FORCE_LIMIT);
  tp_destroy_world(world);
}

static void a_spring_has_the_period_of_its_reduced_mass(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  tp_body light = put(world, cube(3.4f, 0, 0));
  tp_body_def heavy = cube(0, 0, 0);
  heavy.mass = 3;
  tp_joint_def def = tether(TP_SPRING, light, put(world, heavy), ZERO);
  def.length = 3;
  def.stiffness = 20;
  join(world, def);
  double expected = TURN * sqrt(0.75 / 20);
  assert_near(period_of(world, light, 0, 3.1f), expected, 0.002 * expected);
  tp_destroy_world(world);
}

static void a_damped_spring_settles_where_it_carries_the_weight(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body weight = put(world, cube(0, -1, 0));
  tp_joint_def def = tether(TP_SPRING, weight, NO_BODY, ZERO);
  def.stiffness = 50;
  def.damping = 10;
  tp_joint spring = join(world, def);
  run_steps(world, 3 * RATE);
  assert_near(joint_state(world, spring).position, 1 + G / 50, SETTLED_LIMIT);
  assert_near_vector(joint_state(world, spring).force, scale(Y, G), FORCE_LIMIT);
  tp_destroy_world(world);
}

// The cube has a mass of 1 and a moment of inertia of 1/6.
static void a_motor_accelerates_at_full_force_and_then_holds_its_speed(void **state) {
  for (tp_joint_type type = TP_HINGE; type <= TP_SLIDER; type++) {
    tp_world *world = world_with(SOLVER, DOWN);
    tp_joint_def def =
        joint_at(world, type, put(world, cube(0, 0, 0)), NO_BODY, ZERO, vec(3, 0, 4));
    def.motor_speed = -4;
    def.motor_max_force = type == TP_HINGE ? 4 / 6.0f : 4;
    tp_joint motor = join(world, def);
    run_steps(world, RATE / 2);
    assert_near(joint_state(world, motor).speed, -2, SPEED_LIMIT);
    run_steps(world, 5 * RATE / 2);
    assert_near(joint_state(world, motor).speed, -4, SPEED_LIMIT);
    assert_near(joint_state(world, motor).position, -(2 + 2 * 4), 0.05);
    tp_destroy_world(world);
  }
}

static void a_hinge_rests_on_its_limit_and_bears_the_moment(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body arm = put(world, body_of(tp_box(2, 0.2f, 0.4f), X));
  tp_joint_def def = joint_at(world, TP_HINGE, arm, NO_BODY, ZERO, Z);
  def.limits = (tp_range){-0.5f, 1};
  tp_joint hinge = join(world, def);
  run_steps(world, 3 * RATE);
  tp_joint_state rest = joint_state(world, hinge);
  assert_near(rest.position, -0.5, DEFLECTION_LIMIT);
  assert_near_vector(rest.force, scale(Y, G), FORCE_LIMIT);
  assert_near_vector(rest.torque, scale(Z, G * cosf(0.5f)), FORCE_LIMIT);
  tp_destroy_world(world);
}

static void a_slider_is_a_smooth_slope_with_a_stop(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  const vec3s downhill = vec(0.8f, -0.6f, 0);
  tp_joint_def def = joint_at(world, TP_SLIDER, put(world, cube(0, 0, 0)), NO_BODY, ZERO, downhill);
  def.limits = (tp_range){-1, 2};
  tp_joint slider = join(world, def);
  run_steps(world, RATE / 2);
  assert_near(joint_state(world, slider).speed, 0.6 * G / 2, SPEED_LIMIT);
  assert_near_vector(joint_state(world, slider).force, scale(vec(0.6f, 0.8f, 0), 0.8f * G),
                     FORCE_LIMIT);
  run_steps(world, 2 * RATE);
  assert_near(joint_state(world, slider).position, 2, DEFLECTION_LIMIT);
  assert_near_vector(joint_state(world, slider).force, scale(Y, G), FORCE_LIMIT);
  tp_destroy_world(world);
}

static void a_cone_twist_stops_at_its_cone_and_its_twist_limit(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body_def arm_def = body_of(tp_box(2, 0.5f, 0.5f), X);
  arm_def.angular_damping = 5;
  tp_body arm = put(world, arm_def);
  tp_joint_def def = joint_at(world, TP_CONE_TWIST, arm, NO_BODY, ZERO, X);
  def.swing = 0.6f;
  def.limits = (tp_range){-0.2f, 0.4f};
  tp_joint joint = join(world, def);
  for (int step = 0; step < 4 * RATE; step++) {
    OK(tp_apply_torque(world, arm, scale(position_of(world, arm), 0.3f)));
    run_steps(world, 1);
  }
  assert_near(acosf(position_of(world, arm).x), 0.6, DEFLECTION_LIMIT);
  assert_near(joint_state(world, joint).position, 0.4, DEFLECTION_LIMIT);
  tp_destroy_world(world);
}

static void a_six_dof_joint_frees_limits_and_locks_each_axis(void **state) {
  for (int axis = 0; axis < 3; axis++) {
    int limited = (axis + 1) % 3, locked = (axis + 2) % 3;
    tp_world *world = world_with(SOLVER, vec(1, 1, 1));
    tp_body_def moving = cube(0, 0, 0);
    moving.angular_velocity.raw[axis] = -1;
    tp_body body = put(world, moving);
    tp_joint_def def = joint_at(world, TP_SIX_DOF, body, NO_BODY, ZERO, X);
    def.axes[axis] = (tp_range){-INFINITY, INFINITY};
    def.axes[limited] = def.axes[3 + axis] = (tp_range){-0.7f, 0.25f};
    tp_joint joint = join(world, def);
    run_steps(world, 2 * RATE);

    tp_body_state end = state_of(world, body);
    assert_near(end.velocity.raw[axis], 2, SPEED_LIMIT);
    assert_near(end.pose.position.raw[limited], 0.25, DEFLECTION_LIMIT);
    assert_near(end.pose.position.raw[locked], 0, DEFLECTION_LIMIT);
    assert_near(turn_of(end.pose.rotation).raw[axis], -0.7, DEFLECTION_LIMIT);
    assert_near(joint_state(world, joint).force.raw[limited], -1, FORCE_LIMIT);
    tp_destroy_world(world);
  }
}

static void a_fixed_joint_bears_a_cantilever(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  const vec3s center = vec(0.8f, 0, 0.3f);
  tp_body beam = put(world, body_of(tp_box(1.6f, 0.5f, 1), center));
  tp_joint weld = join(world, joint_at(world, TP_FIXED, beam, NO_BODY, ZERO, vec(1, 2, 3)));
  run_steps(world, 2 * RATE);
  assert_near_vector(position_of(world, beam), center, DEFLECTION_LIMIT);
  assert_near_vector(joint_state(world, weld).force, scale(Y, G), FORCE_LIMIT);
  assert_near_vector(joint_state(world, weld).torque, cross(center, scale(Y, G)), FORCE_LIMIT);
  tp_destroy_world(world);
}

static void a_chain_carries_the_weight_of_what_hangs_below(void **state) {
  enum { LINKS = 20 };
  tp_world *world = world_with(SOLVER, DOWN);
  tp_joint joints[LINKS];
  tp_body above = NO_BODY;
  for (int i = 0; i < LINKS; i++) {
    tp_body link = put(world, body_of(tp_capsule(0.1f, 0.3f), vec(0, -0.25f - 0.5f * i, 0)));
    joints[i] = join(world, joint_at(world, TP_BALL, link, above, vec(0, -0.5f * i, 0), X));
    above = link;
  }
  run_steps(world, 10 * RATE);
  for (int i = 0; i < LINKS; i++)
    assert_near(joint_state(world, joints[i]).force.y, (LINKS - i) * G, 0.001 * (LINKS - i) * G);
  tp_destroy_world(world);
}

static void a_light_chain_swings_a_heavy_weight_and_holds(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  tp_body end = NO_BODY;
  for (int i = 0; i < 10; i++) {
    tp_body_def def = body_of(tp_box(0.5f, 0.2f, 0.2f), vec(0.25f + 0.5f * i, 0, 0));
    def.mass = i == 9 ? 30 : 1;
    tp_body link = put(world, def);
    join(world, joint_at(world, TP_BALL, link, end, vec(0.5f * i, 0, 0), X));
    end = link;
  }
  for (int step = 0; step < 10 * RATE; step++) {
    run_steps(world, 1);
    assert_true(length(position_of(world, end)) < 4.75f * 1.1f && motion_of(world).energy < 15);
  }
  tp_destroy_world(world);
}

static void the_mouse_joint_brings_a_body_to_its_target_with_bounded_force(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  tp_grab_def grab = tp_default_grab();
  grab.body = put(world, cube(0, 0, 0));
  grab.max_acceleration = 20;
  OK(tp_grab(world, &grab));
  const tp_pose target = {vec(3, 1, -2), rotation_by(Y)};
  OK(tp_move_grab(world, target));
  for (int step = 0; step < 3 * RATE; step++) {
    vec3s before = velocity_of(world, grab.body);
    run_steps(world, 1);
    assert_true(length(sub(velocity_of(world, grab.body), before)) * RATE <= 20.01f);
  }
  assert_near_vector(position_of(world, grab.body), target.position, SETTLED_LIMIT);
  assert_near_vector(turn_of(state_of(world, grab.body).pose.rotation), Y, SETTLED_LIMIT);
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      UNDER_EACH_SOLVER(pivots_swing_as_physical_pendulums),
      UNDER_EACH_SOLVER(a_rod_and_a_rope_swing_as_simple_pendulums),
      UNDER_EACH_SOLVER(a_rotating_rod_pulls_with_the_centripetal_force),
      UNDER_EACH_SOLVER(a_rope_lets_a_body_fall_until_it_is_taut),
      UNDER_EACH_SOLVER(a_spring_has_the_period_of_its_reduced_mass),
      UNDER_EACH_SOLVER(a_damped_spring_settles_where_it_carries_the_weight),
      UNDER_EACH_SOLVER(a_motor_accelerates_at_full_force_and_then_holds_its_speed),
      UNDER_EACH_SOLVER(a_hinge_rests_on_its_limit_and_bears_the_moment),
      UNDER_EACH_SOLVER(a_slider_is_a_smooth_slope_with_a_stop),
      UNDER_EACH_SOLVER(a_cone_twist_stops_at_its_cone_and_its_twist_limit),
      UNDER_EACH_SOLVER(a_six_dof_joint_frees_limits_and_locks_each_axis),
      UNDER_EACH_SOLVER(a_fixed_joint_bears_a_cantilever),
      UNDER_EACH_SOLVER(a_chain_carries_the_weight_of_what_hangs_below),
      UNDER_EACH_SOLVER(a_light_chain_swings_a_heavy_weight_and_holds),
      UNDER_EACH_SOLVER(the_mouse_joint_brings_a_body_to_its_target_with_bounded_force),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
