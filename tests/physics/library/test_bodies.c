// Every option of a body and every way to move one, against Newton's laws.
#include "physics/library/fixture.h"

#define CUBE_INERTIA (1.0f / 6) // kg m^2, of crate_at()

WORLD_TEST(a_definition_comes_back_as_it_was_given) {
  tp_body_def def = crate_at(1, 2, 3);
  def.shape = tp_capsule(0.2f, 0.7f);
  def.mass = TP_AUTO;
  def.density = 500;
  def.group = 6;
  def.user_data = world;
  tp_body body = add_body(world, def);
  run(world, 30);
  tp_body_def back = def_now(world, body);
  assert_true(back.shape.length == 0.7f && back.mass == TP_AUTO && back.group == 6);
  assert_ptr_equal(back.user_data, world);
  assert_near_vector(back.position, vec(1, 2 - G / 8, 3), 0.025);
  assert_near_vector(back.velocity, vec(0, -G / 2, 0), 1e-4);
  tp_mass mass;
  assert_ok(tp_get_mass(world, body, &mass));
  assert_near(mass.mass, 500 * GLM_PI * 0.04 * (0.7 + 0.8 / 3), 1e-3);
}

WORLD_TEST(a_force_acts_for_one_step_and_turns_about_the_centre) {
  tp_body body = add_body(world, weightless(crate_at(5, 0, 0)));
  assert_ok(tp_apply_force(world, body, vec(0, 4, 0), vec(5.5f, 0, 0)));
  assert_ok(tp_apply_force(world, body, vec(0, 2, 0), vec(5, 0, 0)));
  assert_ok(tp_apply_torque(world, body, vec(0, 0, 1)));
  assert_near_vector(state_now(world, body).velocity, ZERO, 0);
  run(world, 3);
  assert_near_vector(state_now(world, body).velocity, vec(0, 6 * DT, 0), 1e-6);
  assert_near_vector(state_now(world, body).angular_velocity, vec(0, 0, 3 * DT / CUBE_INERTIA),
                     1e-5);
}

WORLD_TEST(a_steady_small_force_keeps_a_body_awake) {
  tp_body body = add_body(world, weightless(crate_at(0, 0, 0)));
  for (int step = 0; step < 180; step++) {
    assert_ok(tp_apply_force(world, body, vec(0.002f, 0, 0), position_now(world, body)));
    run(world, 1);
  }
  assert_near(state_now(world, body).velocity.x, 0.002 * 3, 1e-6);
}

WORLD_TEST(an_impulse_acts_at_once) {
  tp_body_def def = weightless(crate_at(0, 0, 0));
  def.mass = 2;
  tp_body body = add_body(world, def);
  assert_ok(tp_apply_impulse(world, body, vec(3, 0, 0), vec(0, 0.5f, 0)));
  assert_ok(tp_apply_angular_impulse(world, body, vec(1, 0, 0)));
  assert_near_vector(state_now(world, body).velocity, vec(1.5f, 0, 0), 1e-6);
  assert_near_vector(state_now(world, body).angular_velocity,
                     scale(vec(1, 0, -1.5f), 1 / (2 * CUBE_INERTIA)), 1e-5);
  tp_totals totals = tp_get_totals(world);
  assert_near_vector(totals.momentum, vec(3, 0, 0), 1e-5);
  assert_near_vector(totals.angular_momentum, vec(1, 0, -1.5f), 1e-5);
}

WORLD_TEST(a_body_spins_about_its_centre_of_mass) {
  tp_body_def def = weightless(crate_at(0, 0, 0));
  def.has_center_of_mass = true;
  def.center_of_mass = vec(0.4f, 0, 0);
  def.angular_velocity.z = GLM_PIf;
  tp_body body = add_body(world, def);
  run(world, 60);
  assert_near_vector(state_now(world, body).center, vec(0.4f, 0, 0), 1e-5);
  assert_near_vector(position_now(world, body), vec(0.8f, 0, 0), 1e-3);
}

WORLD_TEST(own_gravity_and_damping_follow_their_formulas) {
  tp_body_def balloon = weightless(crate_at(0, 0, 0)), puck = weightless(crate_at(9, 0, 0));
  balloon.gravity = vec(1, 2, 0);
  puck.velocity.z = puck.angular_velocity.y = 4;
  puck.damping = 0.5f;
  puck.angular_damping = 1;
  tp_body rising = add_body(world, balloon), slowing = add_body(world, puck);
  run(world, 120);
  assert_near_vector(state_now(world, rising).velocity, vec(2, 4, 0), 1e-4);
  assert_near(state_now(world, slowing).velocity.z, 4 * exp(-1), 0.01);
  assert_near(state_now(world, slowing).angular_velocity.y, 4 * exp(-2), 0.01);
}

WORLD_TEST(a_lock_holds_against_gravity_pushes_and_contacts) {
  add_floor(world);
  for (unsigned lock = 0; lock < 64; lock++) {
    tp_body_def def = crate_at(20.0f * lock, 1.5f, 0);
    def.shape = tp_box(0.5f, 1, 1.5f);
    def.rotation = rotation_by(vec(0.3f, 0.5f, 0.7f));
    def.lock = lock;
    tp_body body = add_body(world, def);
    assert_ok(tp_apply_impulse(world, body, vec(1, 1, 1), add(def.position, vec(0.3f, 0, -0.2f))));
  }
  vec3s moved[64] = {0}, turned[64] = {0};
  for (int step = 0; step < 90; step++) {
    run(world, 1);
    for (int lock = 0; lock < 64; lock++) {
      tp_body_state s = state_now(world, tp_body_at(world, lock + 1));
      vec3s move = sub(s.pose.position, s.previous.position);
      // Turns about two free axes add up to some about the third, so there only the spin can tell.
      vec3s turn = __builtin_popcount(lock >> 3) == 1
                       ? s.angular_velocity
                       : turn_of(compose(s.pose.rotation, conjugate(s.previous.rotation)));
      moved[lock] = glms_vec3_maxv(moved[lock], glms_vec3_maxv(move, negate(move)));
      turned[lock] = glms_vec3_maxv(turned[lock], glms_vec3_maxv(turn, negate(turn)));
    }
  }
  for (int lock = 0; lock < 64; lock++)
    for (int axis = 0; axis < 3; axis++) {
      if ((moved[lock].raw[axis] == 0) != (lock >> axis & 1))
        fail_msg("lock %d: moved %g along axis %d", lock, moved[lock].raw[axis], axis);
      if ((turned[lock].raw[axis] < 1e-4f) != (lock >> (axis + 3) & 1))
        fail_msg("lock %d: turned %g about axis %d", lock, turned[lock].raw[axis], axis);
    }
}

WORLD_TEST(a_kinematic_body_pushes_and_is_not_pushed_back) {
  add_floor(world);
  tp_body_def heavy = crate_at(0, 0.5f, 0), ram = of_type(TP_KINEMATIC, crate_at(-3, 0.4f, 0));
  heavy.mass = 1e4f;
  ram.velocity.x = 1;
  tp_body crate = add_body(world, heavy), pusher = add_body(world, ram);
  run(world, 90);
  assert_true(state_now(world, crate).asleep);
  run(world, 150);
  assert_near_vector(position_now(world, pusher), vec(1, 0.4f, 0), 1e-4);
  assert_near(position_now(world, crate).x, 2, 0.01);
}

WORLD_TEST(a_kinematic_body_reaches_its_target_on_time_with_its_rider) {
  tp_body_def platform = of_type(TP_KINEMATIC, crate_at(0, -0.5f, 0));
  platform.shape = tp_box(4, 1, 4);
  tp_body lift = add_body(world, platform), rider = add_body(world, crate_at(0, 0.5f, 0));
  run(world, 90);
  tp_pose target = {vec(0.4f, 0, 0), rotation_by(vec(0, 0.5f, 0))};
  assert_ok(tp_move_to(world, lift, target, 2));
  run(world, 60);
  assert_near_vector(position_now(world, lift), vec(0.2f, -0.25f, 0), 1e-4);
  run(world, 150);
  tp_body_state end = state_now(world, lift);
  assert_near_vector(end.pose.position, target.position, 1e-5);
  assert_near_vector(turn_of(end.pose.rotation), vec(0, 0.5f, 0), 1e-5);
  assert_near_vector(end.velocity, ZERO, 0);
  assert_near_vector(position_now(world, rider), vec(0.4f, 1, 0), 0.02);

  assert_ok(tp_move_to(world, lift, IDENTITY_POSE, 0));
  run(world, 1);
  assert_near_vector(position_now(world, lift), ZERO, 1e-6);
}

WORLD_TEST(a_body_can_be_frozen_and_freed) {
  add_floor(world);
  tp_body lower = add_body(world, crate_at(0, 5, 0)), upper = add_body(world, crate_at(0, 6, 0));
  run(world, 20);
  tp_body_def def = of_type(TP_STATIC, def_now(world, lower));
  assert_ok(tp_set_body(world, lower, &def));
  run(world, 180);
  assert_near_vector(position_now(world, lower), def.position, 0);
  assert_near(position_now(world, upper).y, def.position.y + 1, 0.01);
  def = of_type(TP_DYNAMIC, def_now(world, lower));
  assert_ok(tp_set_body(world, lower, &def));
  run(world, 180);
  assert_near(position_now(world, upper).y, 1.5, 0.01);
}

WORLD_TEST(a_teleport_leaves_no_streak_and_is_seen_by_queries_at_once) {
  tp_body body = add_body(world, crate_at(0, 0, 0)), found;
  run(world, 5);
  assert_ok(tp_set_pose(world, body, (tp_pose){vec(50, 0, 0), NO_ROTATION}));
  assert_near_vector(tp_interpolated_pose(world, body, 0.1f).position, vec(50, 0, 0), 1e-5);
  assert_int_equal(tp_overlap_point(world, vec(50, 0, 0), NULL, &found, 1), 1);
  assert_int_equal(tp_overlap_point(world, ZERO, NULL, &found, 1), 0);
}

WORLD_TEST(each_body_sleeps_after_its_own_time_or_never) {
  add_floor(world);
  tp_body_def patient = crate_at(3, 0.5f, 0), watchful = crate_at(6, 0.5f, 0);
  patient.sleep_time = 2;
  watchful.can_sleep = false;
  tp_body bodies[] = {add_body(world, crate_at(0, 0.5f, 0)), add_body(world, patient),
                      add_body(world, watchful)};
  static const int steps[] = {25, 20, 90};
  for (int asleep = 0; asleep < 3; asleep++) {
    run(world, steps[asleep]);
    for (int i = 0; i < 3; i++) assert_int_equal(state_now(world, bodies[i]).asleep, i < asleep);
  }
}

WORLD_TEST(bodies_that_touch_sleep_and_wake_together) {
  add_floor(world);
  tp_body lower = add_body(world, crate_at(0, 0.5f, 0)),
          upper = add_body(world, crate_at(0, 1.5f, 0));
  tp_body apart = add_body(world, crate_at(5, 0.5f, 0));
  run(world, 5);
  assert_ok(tp_sleep(world, lower));
  assert_true(state_now(world, upper).asleep && !state_now(world, apart).asleep);
  run(world, 60);
  assert_ok(tp_wake(world, upper));
  assert_true(!state_now(world, lower).asleep && state_now(world, apart).asleep);
}

WORLD_TEST(the_hand_lifts_a_body_with_a_bounded_force) {
  tp_grab_def grab = tp_default_grab();
  grab.body = add_body(world, crate_at(0, 0, 0));
  grab.max_acceleration = 20;
  assert_ok(tp_grab(world, &grab));
  assert_ok(tp_move_grab(world, (tp_pose){vec(0, 30, 0), NO_ROTATION}));
  run(world, 30);
  float speed = state_now(world, grab.body).velocity.y;
  assert_true(speed > 1 && speed <= (20 - G) / 2 * 1.01f);
  assert_ok(tp_remove_body(world, grab.body));
  assert_true(same_body(tp_grabbed_body(world), (tp_body){0}));
  run(world, 1);
}

WORLD_TEST(a_damped_body_that_falls_slowly_stays_awake) {
  tp_body_def mote = weightless(crate_at(0, 0, 0));
  mote.gravity.y = -0.01f;
  mote.damping = 1;
  tp_body body = add_body(world, mote);
  run(world, 120);
  assert_near(state_now(world, body).velocity.y, -0.01 * (1 - exp(-2)), 1e-5);
}

static tp_body hang_chain(tp_world *world, float z, unsigned lock, float last_mass) {
  enum { LINKS = 6 };
  tp_joint_def hinge = tp_default_joint(TP_HINGE);
  for (int i = 0; i < LINKS; i++, hinge.b = hinge.a) {
    tp_body_def link = crate_at(0.5f * (float)i + 0.25f, 0, z);
    link.shape = tp_box(0.5f, 0.1f, 0.1f);
    link.lock = lock;
    link.mass = i == LINKS - 1 ? last_mass : 1;
    hinge.a = add_body(world, link);
    assert_ok(tp_place_joint(world, &hinge, vec(0.5f * (float)i, 0, z), vec(0, 0, 1)));
    assert_true(tp_joint_exists(world, tp_add_joint(world, &hinge)));
  }
  return hinge.a;
}

WORLD_TEST(locks_that_repeat_a_chains_hinges_change_nothing) {
  const unsigned in_plane = TP_LOCK_Z | TP_LOCK_RX | TP_LOCK_RY;
  tp_body light = hang_chain(world, 0, 0, 1), heavy = hang_chain(world, 1, 0, 900);
  tp_body flat = hang_chain(world, 2, in_plane, 1),
          flat_heavy = hang_chain(world, 3, in_plane, 900);
  tp_body steadied = hang_chain(world, 4, TP_LOCK_RX, 1);
  run(world, 50);
  vec3s end = position_now(world, light), heavy_end = position_now(world, heavy);
  assert_near_vector(position_now(world, flat), vec(end.x, end.y, 2), 0.01);
  assert_near_vector(position_now(world, steadied), vec(end.x, end.y, 4), 0.01);
  assert_near_vector(position_now(world, flat_heavy), vec(heavy_end.x, heavy_end.y, 3), 0.01);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_definition_comes_back_as_it_was_given),
      IN_A_WORLD(a_force_acts_for_one_step_and_turns_about_the_centre),
      IN_A_WORLD(a_steady_small_force_keeps_a_body_awake),
      IN_A_WORLD(an_impulse_acts_at_once),
      IN_A_WORLD(a_body_spins_about_its_centre_of_mass),
      IN_A_WORLD(own_gravity_and_damping_follow_their_formulas),
      IN_A_WORLD(a_lock_holds_against_gravity_pushes_and_contacts),
      IN_A_WORLD(a_kinematic_body_pushes_and_is_not_pushed_back),
      IN_A_WORLD(a_kinematic_body_reaches_its_target_on_time_with_its_rider),
      IN_A_WORLD(a_body_can_be_frozen_and_freed),
      IN_A_WORLD(a_teleport_leaves_no_streak_and_is_seen_by_queries_at_once),
      IN_A_WORLD(each_body_sleeps_after_its_own_time_or_never),
      IN_A_WORLD(bodies_that_touch_sleep_and_wake_together),
      IN_A_WORLD(the_hand_lifts_a_body_with_a_bounded_force),
      IN_A_WORLD(a_damped_body_that_falls_slowly_stays_awake),
      IN_A_WORLD(locks_that_repeat_a_chains_hinges_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
