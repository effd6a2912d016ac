// A trace must agree with the real test.
#include "pairs.h"
#include "physics/topple_trace.h"

static tp_trace trace;

static int steps_of(tp_trace_kind kind) {
  int count = 0;
  for (int i = 0; i < trace.step_count; i++) count += trace.steps[i].kind == kind;
  return count;
}

// Checks the bookkeeping, and returns the chosen step or NULL.
static const tp_trace_step *chosen_step(void) {
  const tp_trace_step *chosen = NULL;
  int marks = 0;
  assert_in_range(trace.step_count, 1, TP_TRACE_STEPS);
  for (const tp_trace_step *step = trace.steps; step < trace.steps + trace.step_count; step++) {
    assert_int_equal(step->first_mark, marks);
    assert_true(*tp_trace_kind_name(step->kind) && *tp_trace_kind_text(step->kind));
    marks += step->mark_count;
    assert_false(step->chosen && chosen);
    if (step->chosen) chosen = step;
  }
  assert_int_equal(marks, trace.mark_count);
  for (int i = 0; i < marks; i++)
    assert_true(is_finite(add(trace.marks[i].from, trace.marks[i].to)));
  assert_int_equal(trace.steps[trace.step_count - 1].kind, TP_TRACE_MANIFOLD);
  return chosen;
}

TEST(two_boxes_have_fifteen_axes_and_a_clipped_face) {
  tp_shape cube = tp_box(1, 1, 1);
  tp_pose top = turned(pose_at(0, 0.98f, 0), vec(0.01f, GLM_PI_4f, 0));
  assert_ok(tp_trace_pair(&cube, IDENTITY_POSE, &cube, top, 0.02f, TP_SAT, TP_AUTO, &trace));
  assert_int_equal(steps_of(TP_TRACE_FACE_A), 3);
  assert_int_equal(steps_of(TP_TRACE_FACE_B), 3);
  assert_int_equal(steps_of(TP_TRACE_EDGES), 9);
  assert_near_vector(chosen_step()->normal, vec(0, 1, 0), 0.02);
  assert_int_equal(trace.steps[15].kind, TP_TRACE_CLIP);
  assert_int_equal(trace.steps[15].count, 8);
  assert_int_equal(trace.steps[16].count, 4);
}

TEST(the_chosen_axis_is_as_deep_as_the_real_contact) {
  Random random = {1};
  for (int trial = 0; trial < 1200; trial++) {
    Specimen a = make_specimen(&random, (tp_shape_type)below(&random, TP_SHAPE_TYPES), ZERO, 1);
    vec3s position = any_point(&random, 0.5f);
    Specimen b = make_specimen(&random, (tp_shape_type)below(&random, TP_SHAPE_TYPES), position, 1);
    tp_narrowphase method = (tp_narrowphase)(trial % 3);
    assert_ok(tp_trace_pair(&a.shape, a.pose, &b.shape, b.pose, 0.1f, method, TP_AUTO, &trace));
    const tp_trace_step *chosen = chosen_step();
    float separation = collide_by(collider_of(&a), collider_of(&b), 0.1f, method).separation;
    if (separation < 0 && a.shape.type != TP_MESH && b.shape.type != TP_MESH)
      assert_near(chosen->separation, separation, 0.005);
    for (const tp_trace_step *step = trace.steps; step < trace.steps + trace.step_count; step++)
      if (step->kind == TP_TRACE_POLYTOPE || step->kind == TP_TRACE_SIMPLEX)
        assert_true(step->bound >= chosen->separation - 1e-4f);
    tp_release_shape(&a.shape);
    tp_release_shape(&b.shape);
  }
}

TEST(epa_runs_only_when_gjk_finds_an_overlap) {
  tp_shape cube = tp_box(1, 1, 1);
  for (int apart = 0; apart < 2; apart++) {
    tp_pose pose = turned(pose_at(0.2f, apart ? 2 : 1, 0), vec(0.3f, 0.4f, 0.5f));
    assert_ok(tp_trace_pair(&cube, IDENTITY_POSE, &cube, pose, 0, TP_GJK, TP_AUTO, &trace));
    assert_int_equal(trace.method, TP_GJK);
    assert_true(steps_of(TP_TRACE_SIMPLEX) > 1);
    assert_int_equal(steps_of(TP_TRACE_POLYTOPE) == 0, apart);
    assert_int_equal(chosen_step()->separation > 0, apart);
  }
}

TEST(the_mid_phase_shows_the_triangles_under_a_shape_and_any_can_be_picked) {
  tp_shape mesh = floor_mesh(10, 10), ball = tp_sphere(0.4f);
  assert_ok(tp_trace_pair(&mesh, IDENTITY_POSE, &ball, pose_at(0, 0.39f, 0), 0.02f, TP_BEST_FIT, 11,
                          &trace));
  assert_int_equal(trace.steps[0].kind, TP_TRACE_MID_PHASE);
  assert_int_equal(trace.piece_count, 8); // the four cells around a vertex
  assert_int_equal(trace.piece, 3);
  assert_int_equal(chosen_step()->kind, TP_TRACE_FORMULA);
  tp_release_shape(&mesh);
}

TEST(a_trace_that_is_too_long_still_has_its_answer) {
  Random random = {2};
  vec3s points[60];
  for (int i = 0; i < 60; i++) points[i] = any_direction(&random);
  tp_shape rock, mesh = floor_mesh(60, 2);
  assert_ok(tp_hull(points, 60, &rock));
  tp_pose pose = {vec(0, -1.5f, 0.3f), any_rotation(&random)};
  assert_ok(tp_trace_pair(&rock, IDENTITY_POSE, &rock, pose, 0, TP_SAT, TP_AUTO, &trace));
  assert_true(trace.truncated);
  assert_near(chosen_step()->separation, touch(&rock, IDENTITY_POSE, &rock, pose, 0).separation,
              0.003);
  assert_ok(
      tp_trace_pair(&mesh, IDENTITY_POSE, &rock, pose_at(0, 0.5f, 0), 0, TP_GJK, TP_AUTO, &trace));
  assert_true(trace.truncated);
  assert_non_null(chosen_step());
  tp_release_shape(&rock);
  tp_release_shape(&mesh);
}

TEST(bad_arguments_are_refused) {
  tp_shape ball = tp_sphere(1);
  tp_pose pose = IDENTITY_POSE;
  assert_int_equal(tp_trace_pair(NULL, pose, &ball, pose, 0, TP_SAT, 0, &trace), TP_EMPTY_SHAPE);
  assert_int_equal(tp_trace_pair(&ball, pose, &ball, pose, NAN, TP_SAT, 0, &trace), TP_NOT_FINITE);
  assert_int_equal(tp_trace_pair(&ball, pose, &ball, pose, 0, TP_SAT, -2, &trace), TP_BAD_CHOICE);
  assert_int_equal(tp_trace_pair(&ball, pose, &ball, (tp_pose){0}, 0, TP_SAT, 0, &trace),
                   TP_BAD_ROTATION);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(two_boxes_have_fifteen_axes_and_a_clipped_face),
      cmocka_unit_test(the_chosen_axis_is_as_deep_as_the_real_contact),
      cmocka_unit_test(epa_runs_only_when_gjk_finds_an_overlap),
      cmocka_unit_test(the_mid_phase_shows_the_triangles_under_a_shape_and_any_can_be_picked),
      cmocka_unit_test(a_trace_that_is_too_long_still_has_its_answer),
      cmocka_unit_test(bad_arguments_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
