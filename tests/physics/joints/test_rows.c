// A row's Jacobian must give the rate of its error. Here that rate is found by moving the bodies a
// little each way, which shares nothing with the derivations.
#include "physics/joints/parts.h"
#include "physics/joints/valid_joint.h"
#include "support/check.h"
#include "support/random.h"

#define TRIALS 500
#define TIME_STEP 2e-3f // s
#define TOLERANCE 3e-3f // m/s or rad/s: rounding in a difference of floats over TIME_STEP

typedef struct MovingBody {
  tp_pose center, frame; // the frame is in the body's
  vec3s velocity, angular_velocity;
} MovingBody;

typedef struct BodyPair {
  MovingBody a, b;
  float last_angle;
} BodyPair;

static tp_pose any_pose(Random *random) {
  vec3s position = any_point(random, 1);
  return (tp_pose){position, any_rotation(random)};
}

static MovingBody any_body(Random *random) {
  MovingBody body;
  body.center = any_pose(random);
  body.frame = any_pose(random);
  body.velocity = any_point(random, 1);
  body.angular_velocity = any_point(random, 1);
  return body;
}

// Two bodies in any motion, with frame a at `relative` to frame b.
static BodyPair any_pair(Random *random, tp_pose relative) {
  BodyPair pair = {.last_angle = NAN};
  pair.a = any_body(random);
  pair.b = any_body(random);
  tp_pose frame_b = pose_to_world(pair.b.center, pair.b.frame);
  pair.a.frame = pose_to_local(pair.a.center, pose_to_world(frame_b, relative));
  return pair;
}

static tp_pose center_at(MovingBody body, float time) {
  return (tp_pose){add_scaled(body.center.position, body.velocity, time),
                   compose(rotation_by(scale(body.angular_velocity, time)), body.center.rotation)};
}

static JointFrames frames_at(const BodyPair *pair, float time) {
  tp_pose a = center_at(pair->a, time), b = center_at(pair->b, time);
  return (JointFrames){.a = pose_to_world(a, pair->a.frame),
                       .b = pose_to_world(b, pair->b.frame),
                       .arm_a = rotate(a.rotation, pair->a.frame.position),
                       .arm_b = rotate(b.rotation, pair->b.frame.position),
                       .last_angle = pair->last_angle,
                       .cache = &empty_cache};
}

static float rate_of(const Row *row, const BodyPair *pair) {
  return dot(row->linear_a, pair->a.velocity) + dot(row->linear_b, pair->b.velocity) +
         dot(row->angular_a, pair->a.angular_velocity) +
         dot(row->angular_b, pair->b.angular_velocity);
}

static int rows_at(const tp_joint_spec *spec, const BodyPair *pair, float time, Row *rows) {
  JointFrames frames = frames_at(pair, time);
  joint_rows(spec, &frames, rows);
  return joint_row_count(spec);
}

static void assert_jacobians_give_rates(const tp_joint_spec *spec, BodyPair pair) {
  JointFrames frames = frames_at(&pair, 0);
  pair.last_angle = joint_position(spec, &frames);
  Row before[MAX_JOINT_ROWS], now[MAX_JOINT_ROWS], after[MAX_JOINT_ROWS];
  rows_at(spec, &pair, -TIME_STEP, before);
  rows_at(spec, &pair, TIME_STEP, after);
  for (int i = 0, count = rows_at(spec, &pair, 0, now); i < count; i++) {
    if (now[i].kind == ROW_MOTOR) continue;
    float expected = (after[i].error - before[i].error) / (2 * TIME_STEP);
    if (!(fabsf(rate_of(&now[i], &pair) - expected) <= TOLERANCE))
      fail_msg("type %d, row %d: J v = %g, but C' = %g", spec->def.type, i, rate_of(&now[i], &pair),
               expected);
  }
}

static versors twist_then_swing(Random *random, int axis, float least_swing, float most_swing) {
  vec3s n = frame_axis(IDENTITY_POSE, axis);
  versors twist = rotation_by(scale(n, uniform(random, -3, 3)));
  vec3s across = direction_or(cross(n, any_direction(random)), perpendicular(n));
  return compose(rotation_by(scale(across, uniform(random, least_swing, most_swing))), twist);
}

static tp_joint_spec limited(tp_joint_type type) {
  tp_joint_spec spec = valid_joint(type);
  spec.def.limits = (tp_range){-1, 2};
  spec.def.motor_max_force = 5;
  spec.def.length = 1;
  spec.via[0] = vec(5, 6, 7);
  spec.via[1] = vec(-4, 8, 3);
  spec.ratio = 3;
  spec.spring.stiffness = 10;
  return spec;
}

TEST(rows_of_position_hold_at_any_pose) {
  Random random = {1};
  const tp_joint_type types[] = {TP_BALL, TP_DISTANCE, TP_ROPE, TP_SPRING, TP_PULLEY};
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_joint_spec spec = limited(types[trial % 5]);
    tp_pose apart = any_pose(&random);
    apart.position = scale(any_direction(&random), 0.3f + length(apart.position));
    assert_jacobians_give_rates(&spec, any_pair(&random, apart));
  }
}

TEST(hinge_rows_hold_at_any_angle) {
  Random random = {2};
  tp_joint_spec spec = limited(TP_HINGE);
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_pose rotated = {any_point(&random, 1), NO_ROTATION};
    rotated.rotation = twist_then_swing(&random, 0, 0, 0);
    assert_jacobians_give_rates(&spec, any_pair(&random, rotated));
  }
}

TEST(slider_and_fixed_rows_hold_at_any_offset) {
  Random random = {3};
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_joint_spec spec = limited(trial % 2 ? TP_SLIDER : TP_FIXED);
    tp_pose moved = {any_point(&random, 2), NO_ROTATION};
    assert_jacobians_give_rates(&spec, any_pair(&random, moved));
  }
}

TEST(wheel_rows_hold_at_any_spin_and_steering) {
  Random random = {9};
  tp_joint_spec spec = limited(TP_WHEEL);
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_pose moved = {any_point(&random, 1), NO_ROTATION};
    moved.rotation = twist_then_swing(&random, 0, 0, 1);
    assert_jacobians_give_rates(&spec, any_pair(&random, moved));
  }
}

TEST(cone_twist_rows_hold_at_any_swing) {
  Random random = {4};
  tp_joint_spec spec = limited(TP_CONE_TWIST);
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_pose swung = {ZERO, twist_then_swing(&random, 0, 0.2f, 2.5f)};
    assert_jacobians_give_rates(&spec, any_pair(&random, swung));
  }
}

TEST(six_dof_rows_hold_about_each_twist_axis) {
  Random random = {5};
  for (int trial = 0; trial < TRIALS; trial++) {
    int axis = trial % 3;
    tp_joint_spec spec = valid_joint(TP_SIX_DOF);
    for (int i = 0; i < 6; i++) spec.def.axes[i] = (tp_range){-0.5f, 1};
    spec.def.axes[3 + axis] = (tp_range){0.3f, 0.3f};
    if (trial % 2)
      spec.def.axes[3 + (axis + 1) % 3] = spec.def.axes[3 + (axis + 2) % 3] = spec.def.limits;
    assert_int_equal(six_dof_twist_axis(&spec), axis);

    tp_pose swung = {any_point(&random, 1), NO_ROTATION};
    swung.rotation = twist_then_swing(&random, axis, 0, 2.5f);
    BodyPair pair = any_pair(&random, swung);
    JointFrames frames = frames_at(&pair, 0);
    // A locked twist jumps by a turn when it is half a turn out.
    if (fabsf(joint_position(&spec, &frames) - 0.3f) < 3) assert_jacobians_give_rates(&spec, pair);
  }
}

// By Newton's third law, a force along a row adds no momentum and no angular momentum.
TEST(rows_that_are_met_push_both_bodies_equally) {
  Random random = {6};
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_joint_spec spec = limited(trial % TP_JOINT_TYPES);
    if (joint_kind(&spec.def)->is_supported) continue;
    tp_pose met = {joint_has_point(&spec) ? ZERO : any_point(&random, 1), NO_ROTATION};
    BodyPair pair = any_pair(&random, met);
    Row rows[MAX_JOINT_ROWS];
    vec3s a_to_b = sub(pair.b.center.position, pair.a.center.position);
    for (int i = 0, count = rows_at(&spec, &pair, 0, rows); i < count; i++) {
      vec3s torque =
          add(add(rows[i].angular_a, rows[i].angular_b), cross(a_to_b, rows[i].linear_b));
      assert_true(length(torque) < 1e-4f);
    }
  }
}

static tp_range any_range(Random *random) {
  const tp_range ranges[] = {{0, 0},  {0.5f, 0.5f},  {-INFINITY, INFINITY},
                             {-1, 1}, {0, INFINITY}, {-INFINITY, 1}};
  return ranges[below(random, 6)];
}

TEST(every_definition_writes_as_many_finite_rows_as_it_counts) {
  Random random = {7};
  const float swings[] = {0, 1, GLM_PIf};
  for (int trial = 0; trial < 10 * TRIALS; trial++) {
    tp_joint_spec spec = valid_joint(trial % TP_JOINT_TYPES);
    spec.def.limits = any_range(&random);
    for (int i = 0; i < 6; i++) spec.def.axes[i] = any_range(&random);
    spec.def.motor_max_force = below(&random, 2);
    spec.friction = below(&random, 2);
    spec.spring.damping = below(&random, 2);
    spec.steering.max_force = below(&random, 2);
    spec.has_target = below(&random, 2);
    spec.closed = below(&random, 2);
    spec.def.swing = swings[below(&random, 3)];
    spec.def.length = below(&random, 2);

    // Frames that coincide or face each other are where directions are lost.
    const tp_pose poses[] = {IDENTITY_POSE, {ZERO, {{0, 1, 0, 0}}}, any_pose(&random)};
    JointFrames frames = {poses[below(&random, 3)], IDENTITY_POSE, .last_angle = NAN,
                          .cache = &empty_cache};
    Row rows[MAX_JOINT_ROWS + 1];
    for (int i = 0; i <= MAX_JOINT_ROWS; i++) rows[i] = (Row){.error = NAN};
    joint_rows(&spec, &frames, rows);
    for (int i = 0; i <= MAX_JOINT_ROWS; i++) {
      assert_int_equal(isfinite(rows[i].error) != 0, i < joint_row_count(&spec));
      assert_true(is_finite(add(rows[i].linear_b, add(rows[i].angular_a, rows[i].angular_b))));
    }
  }
}

TEST(a_hinge_counts_whole_turns) {
  tp_joint_spec spec = valid_joint(TP_HINGE);
  JointFrames frames = {IDENTITY_POSE, IDENTITY_POSE, .last_angle = NAN, .cache = &empty_cache};
  for (int i = 0; i < 100; i++) {
    float angle = -0.7f * i;
    frames.a.rotation = rotation_by(vec(angle, 0, 0));
    frames.last_angle = joint_position(&spec, &frames);
    assert_near(frames.last_angle, angle, 1e-4);
  }
}

TEST(the_rows_of_the_mouse_joint_share_its_bounded_force) {
  Random random = {8};
  tp_grab_def grab = {.max_acceleration = 200};
  tp_joint_spec spec = {.def = mouse_joint(&grab, 3, 1, 1)};
  for (int trial = 0; trial < TRIALS; trial++) {
    tp_pose away = {any_point(&random, log_uniform(&random, 1e-4f, 100)), NO_ROTATION};
    BodyPair pair = any_pair(&random, away);
    Row rows[MAX_JOINT_ROWS];
    rows_at(&spec, &pair, 0, rows);
    assert_near(length(vec(rows[0].max_force, rows[1].max_force, rows[2].max_force)), 3 * 200,
                0.01);
  }
}

TEST(a_mouse_joint_gives_back_the_grab_that_it_was_made_from) {
  for (int hold_rotation = 0; hold_rotation < 2; hold_rotation++) {
    tp_grab_def grab = {{7, 1}, vec(1, 2, 3), hold_rotation, 50};
    tp_joint_def def = mouse_joint(&grab, 3, 1, 1);
    tp_grab_def again = mouse_joint_grab(&def, 3);
    assert_int_equal(again.body.index, 7);
    assert_near_vector(again.point, grab.point, 0);
    assert_int_equal(again.hold_rotation, hold_rotation);
    assert_near(again.max_acceleration, 50, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rows_of_position_hold_at_any_pose),
      cmocka_unit_test(hinge_rows_hold_at_any_angle),
      cmocka_unit_test(slider_and_fixed_rows_hold_at_any_offset),
      cmocka_unit_test(wheel_rows_hold_at_any_spin_and_steering),
      cmocka_unit_test(cone_twist_rows_hold_at_any_swing),
      cmocka_unit_test(six_dof_rows_hold_about_each_twist_axis),
      cmocka_unit_test(rows_that_are_met_push_both_bodies_equally),
      cmocka_unit_test(every_definition_writes_as_many_finite_rows_as_it_counts),
      cmocka_unit_test(a_hinge_counts_whole_turns),
      cmocka_unit_test(the_rows_of_the_mouse_joint_share_its_bounded_force),
      cmocka_unit_test(a_mouse_joint_gives_back_the_grab_that_it_was_made_from),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
