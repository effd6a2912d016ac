// Sweeps: nothing tunnels, and nothing is stopped that would have passed.
#include "pairs.h"

#ifndef TRIALS
#define TRIALS 12
#endif

#define GRAZE 0.002f

static Sweep moving(const tp_shape *shape, tp_pose pose, vec3s travel, vec3s turn) {
  return (Sweep){shape, pose, pose.position, travel, turn};
}

// Returns the time of impact as a fraction of the sweep, or infinity.
static float impact(Sweep a, Sweep b, float slop) {
  NarrowScratch scratch = {0};
  float fraction = INFINITY;
  bool hit = time_of_impact(&a, &b, slop, &scratch, &fraction);
  narrow_scratch_free(&scratch);
  return hit ? fraction : INFINITY;
}

static Collider at(const Sweep *sweep, float fraction) {
  return (Collider){sweep->shape, sweep_pose(sweep, fraction)};
}

TEST(a_sweep_turns_about_its_centre) {
  Random random = {1};
  for (int trial = 0; trial < 200; trial++) {
    Sweep sweep = {.pose.position = any_point(&random, 1)};
    sweep.pose.rotation = any_rotation(&random);
    sweep.center = any_point(&random, 1);
    sweep.travel = any_point(&random, 1);
    sweep.turn = any_point(&random, log_uniform(&random, 0.01f, 20));
    vec3s point = any_point(&random, 1), arm = sub(to_world(sweep.pose, point), sweep.center);
    vec3s expected = add(add_scaled(sweep.center, sweep.travel, 0.7f),
                         rotate(rotation_by(scale(sweep.turn, 0.7f)), arm));
    assert_near_vector(to_world(sweep_pose(&sweep, 0.7f), point), expected, 2e-5);
  }
}

TEST(balls_that_meet_head_on_at_a_hundred_metres_a_second_do_not_swap_sides) {
  tp_shape ball = tp_sphere(0.05f);
  Sweep a = moving(&ball, pose_at(-1, 0, 0), vec(100.0f / 60, 0, 0), ZERO);
  Sweep b = moving(&ball, pose_at(1, 0, 0), vec(-100.0f / 60, 0, 0), vec(0, 9, 0));
  assert_near(impact(a, b, GRAZE), 1.9 / (200.0 / 60), 1e-5);
}

TEST(a_near_miss_is_no_impact) {
  tp_shape shapes[] = {tp_sphere(0.5f), tp_box(1, 1, 1), tp_capsule(0.25f, 0.5f),
                       tp_cylinder(0.5f, 1)};
  for (int i = 0; i < 16; i++) {
    Sweep still = moving(&shapes[i / 4], IDENTITY_POSE, ZERO, ZERO);
    assert_true(isinf(
        impact(still, moving(&shapes[i % 4], pose_at(-9, 1.0001f, 0), vec(20, 0, 0), vec(0, 3, 0)),
               GRAZE)));
    assert_true(impact(still,
                       moving(&shapes[i % 4], pose_at(-9, 0.99f, 0), vec(20, 0, 0), vec(0, 3, 0)),
                       GRAZE) < 0.45f);
  }
}

TEST(sliding_or_rolling_over_a_seam_is_no_impact) {
  tp_shape slab = tp_box(1, 1, 1), mesh = floor_mesh(16, 4);
  tp_shape bodies[] = {tp_box(0.1f, 0.1f, 0.1f), tp_sphere(0.05f), tp_cylinder(0.05f, 0.1f)};
  for (int i = 0; i < 300; i++) {
    tp_pose pose = turned(pose_at(-0.2f + 0.0007f * (float)i, 0.049f, 0.1f), vec(GLM_PI_2f, 0, 0));
    Sweep body =
        moving(&bodies[i % 3], pose, vec(5.0f / 60, 0, 0), vec(0, 0, i % 3 ? -100.0f / 60 : 0));
    assert_true(isinf(impact(body, moving(&slab, pose_at(0.5f, -0.5f, 0), ZERO, ZERO), GRAZE)));
    assert_true(isinf(impact(body, moving(&mesh, IDENTITY_POSE, ZERO, ZERO), GRAZE)));
    body.pose.position.y = body.center.y = 0.045f; // pressed in by a load
    assert_true(isinf(impact(body, moving(&mesh, IDENTITY_POSE, ZERO, ZERO), GRAZE)));
  }
  tp_release_shape(&mesh);
}

TEST(a_spinning_paddle_strikes_a_ball_in_its_sweep) {
  tp_shape paddle = tp_box(2, 0.05f, 0.05f), ball = tp_sphere(0.02f);
  const float spins[] = {40.0f / 60, 3, 20};
  for (int i = 0; i < 3; i++) {
    Sweep blade = moving(&paddle, IDENTITY_POSE, ZERO, vec(0, 0, spins[i]));
    Sweep target = moving(&ball, pose_at(0.9f * cosf(0.4f), 0.9f * sinf(0.4f), 0), ZERO, ZERO);
    assert_near(impact(blade, target, GRAZE) * spins[i], 0.4 - asin(0.045 / 0.9), GRAZE / 0.9);
    target = moving(&ball, pose_at(0.5f, 0.5f, 0.046f), ZERO, ZERO);
    assert_true(isinf(impact(blade, target, GRAZE)));
    target = moving(&ball, pose_at(1.025f * cosf(0.4f), 1.025f * sinf(0.4f), 0), ZERO, ZERO);
    assert_true(isinf(impact(blade, target, GRAZE)));
  }
}

static float separation_at(const Sweep *a, const Sweep *b, float fraction) {
  return collide_by(at(a, fraction), at(b, fraction), 4 * GRAZE, TP_BEST_FIT).separation;
}

static Sweep any_motion(Random *random, const Specimen *specimen, vec3s travel) {
  Sweep sweep = moving(&specimen->shape, specimen->pose, travel, ZERO);
  if (!one_in(random, 3)) sweep.turn = any_point(random, log_uniform(random, 0.05f, 4));
  if (one_in(random, 3)) sweep.center = add(sweep.center, any_point(random, 0.2f));
  return sweep;
}

// The reference samples the sweep at many moments.
TEST(the_first_impact_of_any_pair_is_where_small_steps_find_it) {
  enum { MOMENTS = 100 };
  Random random = {2};
  int hits = 0, misses = 0;
  for (int trial = 0; trial < TRIALS * TP_SHAPE_TYPES * TP_SHAPE_TYPES; trial++) {
    tp_shape_type type_a = trial % TP_SHAPE_TYPES, type_b = trial / TP_SHAPE_TYPES % TP_SHAPE_TYPES;
    if (type_b == TP_PLANE || type_b == TP_MESH) continue;
    Specimen first = make_specimen(&random, type_a, ZERO, type_a == TP_MESH ? 8 : 1);
    vec3s start = to_world(first.pose, add(vec(0, 4.5f, 0), any_point(&random, 0.7f)));
    Specimen second = make_specimen(&random, type_b, start, log_uniform(&random, 0.1f, 1));
    Sweep a = any_motion(&random, &first, any_point(&random, 0.3f));
    if (type_a == TP_MESH) a.turn = scale(a.turn, 0.02f); // so that it is met from the front
    Sweep b = any_motion(&random, &second, scale(start, -uniform(&random, 0.5f, 2)));
    float fraction = trial % 2 ? impact(a, b, GRAZE) : impact(b, a, GRAZE);
    for (int i = 0; i <= MOMENTS && (float)i / MOMENTS < fraction; i++)
      if (separation_at(&a, &b, (float)i / MOMENTS) < -2 * GRAZE)
        fail_msg("trial %d: they overlap at %d%%, before %g", trial, i, fraction);
    if (isfinite(fraction) && !(fabsf(separation_at(&a, &b, fraction)) <= 2 * GRAZE))
      fail_msg("trial %d: they are %g apart at the impact", trial, separation_at(&a, &b, fraction));
    hits += isfinite(fraction);
    misses += isinf(fraction) != 0;
    tp_release_shape(&first.shape);
    tp_release_shape(&second.shape);
  }
  assert_true(hits > 10 * TRIALS && misses > 5 * TRIALS);
}

TEST(a_shape_sweep_stops_with_the_hit_on_both_surfaces) {
  Random random = {3};
  int hits = 0;
  for (int trial = 0; trial < TRIALS * TP_SHAPE_TYPES * TP_SHAPE_TYPES; trial++) {
    tp_shape_type type_a = trial % TP_SHAPE_TYPES, type_b = trial / TP_SHAPE_TYPES % TP_SHAPE_TYPES;
    float size = log_uniform(&random, 0.03f, 1000);
    Specimen still = make_specimen(&random, type_b, ZERO, size);
    vec3s start = scale(any_direction(&random), 5 * size);
    Specimen mover = make_specimen(&random, type_a, start, size);
    vec3s travel = add(scale(start, -2), any_point(&random, 2 * size));
    tp_hit hit = {0};
    bool found = tp_shape_sweep(&mover.shape, mover.pose, travel, &still.shape, still.pose, &hit);
    if (shapes_overlap(collider_of(&mover), collider_of(&still))) {
      assert_true(found && hit.distance == 0);
    } else {
      float reached = found ? hit.distance / length(travel) : 1;
      for (int i = 1; i <= 20; i++) {
        mover.pose.position = add_scaled(start, travel, reached * 0.0499f * (float)i);
        assert_false(shapes_overlap(collider_of(&mover), collider_of(&still)));
      }
      mover.pose.position = add_scaled(start, travel, reached);
      if (found) {
        assert_near(signed_distance(&still, hit.point), 0, 1e-3f * size);
        assert_near(signed_distance(&mover, hit.point), 0, 1e-3f * size);
        assert_near(length(hit.normal), 1, 1e-5);
        assert_true(dot(hit.normal, travel) < 0);
        hits++;
      }
    }
    tp_release_shape(&mover.shape);
    tp_release_shape(&still.shape);
  }
  assert_true(hits > 10 * TRIALS);
}

TEST(a_shape_may_sweep_along_a_floor_that_it_does_not_touch) {
  tp_shape floor = tp_box(100, 1, 100), cube = tp_box(1, 1, 1), speck = tp_sphere(0);
  tp_hit hit;
  assert_false(
      tp_shape_sweep(&cube, pose_at(-40, 1.001f, 0), vec(80, 0, 0), &floor, IDENTITY_POSE, &hit));
  assert_false(
      tp_shape_sweep(&cube, pose_at(0, 2, 0), vec(0, NAN, 0), &floor, IDENTITY_POSE, &hit));
  assert_true(
      tp_shape_sweep(&speck, pose_at(3, 2, 0), vec(0, -9000, 0), &floor, IDENTITY_POSE, &hit));
  assert_near(hit.distance, 1.5, 1e-3);
  assert_near_vector(hit.normal, vec(0, 1, 0), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_sweep_turns_about_its_centre),
      cmocka_unit_test(balls_that_meet_head_on_at_a_hundred_metres_a_second_do_not_swap_sides),
      cmocka_unit_test(a_near_miss_is_no_impact),
      cmocka_unit_test(sliding_or_rolling_over_a_seam_is_no_impact),
      cmocka_unit_test(a_spinning_paddle_strikes_a_ball_in_its_sweep),
      cmocka_unit_test(the_first_impact_of_any_pair_is_where_small_steps_find_it),
      cmocka_unit_test(a_shape_sweep_stops_with_the_hit_on_both_surfaces),
      cmocka_unit_test(a_shape_may_sweep_along_a_floor_that_it_does_not_touch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
