// Each entry in the table of joint types must agree with what its rows really do.
#include "physics/joints/kind.h"
#include "physics/joints/valid_joint.h"
#include "support/check.h"

static const JointFrames apart = {.a = {{{2, 0, 0}}, {{0, 0, 0, 1}}},
                                  .b = {{{0, 0, 0}}, {{0, 0, 0, 1}}},
                                  .last_angle = NAN,
                                  .cache = &empty_cache};

// A joint with a running motor and a spring, if its type can have those, and a length of 1.5 m.
static tp_joint_spec busy_joint(tp_joint_type type) {
  tp_joint_spec spec = valid_joint(type);
  spec.def.motor_speed = 1;
  spec.def.motor_max_force = 5;
  spec.def.length = 1.5f;
  spec.spring = (tp_joint_spring){.stiffness = 7, .rest = 0.25f};
  return spec;
}

static int count_rows_of_kind(const tp_joint_spec *spec, RowKind kind) {
  Row rows[MAX_JOINT_ROWS];
  joint_rows(spec, &apart, rows);
  int count = 0;
  for (int i = 0; i < joint_row_count(spec); i++) count += rows[i].kind == kind;
  return count;
}

static void assert_parameters_complete(const tp_joint_parameter *parameters, int count,
                                       bool in_group) {
  for (int i = 0; i < count; i++) {
    const tp_joint_parameter *parameter = &parameters[i];
    assert_true(parameter->name && parameter->help);
    for (int k = 0; k < i; k++) assert_string_not_equal(parameter->name, parameters[k].name);
    if (parameter->type == TP_JOINT_GROUP) {
      assert_true(!in_group && parameter->noun && parameter->member_count > 0);
      assert_parameters_complete(parameter->members, parameter->member_count, true);
    } else {
      assert_true(parameter->low < parameter->high);
    }
  }
}

TEST(every_type_is_described_in_full_under_its_own_name) {
  for (int type = 0; type < TP_JOINT_TYPES; type++) {
    const tp_joint_info *info = tp_describe_joint(type);
    assert_true(info->name && info->help && info->visuals);
    assert_true(joint_kinds[type]->overlays);
    assert_parameters_complete(info->parameters, info->parameter_count, false);
    for (int other = 0; other < type; other++)
      assert_string_not_equal(info->name, tp_describe_joint(other)->name);
    tp_joint_spec spec = valid_joint(type);
    assert_ok(joint_check(&spec));
  }
}

TEST(the_mouse_joint_and_unknown_types_are_not_public) {
  const int types[] = {-1, JOINT_MOUSE, JOINT_MOUSE + 1, 1000};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
    assert_null(tp_describe_joint(types[i]));
    tp_joint_spec spec = valid_joint(types[i]);
    assert_int_equal(joint_check(&spec), TP_BAD_CHOICE);
  }
}

TEST(the_flags_of_each_type_agree_with_its_rows) {
  for (int type = 0; type < TP_JOINT_TYPES; type++) {
    tp_joint_spec spec = busy_joint(type);
    const JointKind *kind = joint_kind(&spec.def);
    int springs = count_rows_of_kind(&spec, ROW_SPRING);
    assert_int_equal(kind->has_equality, count_rows_of_kind(&spec, ROW_EQUAL) > 0);
    assert_int_equal(kind->info.has_motor, count_rows_of_kind(&spec, ROW_MOTOR) > 0);
    assert_int_equal(joint_is_driven(&spec), kind->info.has_motor);
    assert_int_equal(kind->info.is_spring, springs == joint_row_count(&spec));
    assert_int_equal(joint_stores_energy(&spec), springs > 0);
    if (kind->info.coordinate != TP_COORDINATE_NONE) assert_non_null(kind->coordinate);
    if (kind->info.coordinate == TP_COORDINATE_ANGLE) assert_true(kind->counts_turns);
  }
}

TEST(the_potential_energy_of_each_type_is_that_of_its_spring_rows) {
  for (int type = 0; type < TP_JOINT_TYPES; type++) {
    tp_joint_spec spec = busy_joint(type);
    Row rows[MAX_JOINT_ROWS];
    joint_rows(&spec, &apart, rows);
    double energy = 0;
    for (int i = 0; i < joint_row_count(&spec); i++)
      if (rows[i].kind == ROW_SPRING) energy += rows[i].stiffness * pow(rows[i].error, 2) / 2;
    assert_near(joint_potential_energy(&spec, &apart), energy, 1e-6 * energy);
  }
}

TEST(an_automatic_length_becomes_the_distance_between_the_anchors) {
  tp_joint_spec rope = valid_joint(TP_ROPE), given = busy_joint(TP_ROPE);
  joint_resolve_auto(&rope, &apart);
  joint_resolve_auto(&given, &apart);
  assert_near(rope.def.length, 2, 0);
  assert_near(given.def.length, 1.5, 0);
}

TEST(tension_is_the_rigid_pull_on_the_anchors) {
  const float forces[MAX_JOINT_ROWS] = {-3, 4, 12, 100};
  tp_joint_spec hinge = busy_joint(TP_HINGE), rod = busy_joint(TP_DISTANCE);
  tp_joint_spec spring = busy_joint(TP_SPRING);
  assert_near(joint_tension(&hinge, forces), 13, 0);
  assert_near(joint_tension(&rod, forces), 3, 0);
  assert_near(joint_tension(&spring, forces), 0, 0);
}

static void assert_row_names(const tp_joint_spec *spec, const char *const *names) {
  Row rows[MAX_JOINT_ROWS];
  joint_rows(spec, &apart, rows);
  int count = 0;
  for (; names[count]; count++) {
    char name[32];
    joint_row_name(spec, &apart, rows, count, name, sizeof name);
    assert_string_equal(name, names[count]);
  }
  assert_int_equal(count, joint_row_count(spec));
}

TEST(rows_are_named_for_what_they_do) {
  tp_joint_spec hinge = busy_joint(TP_HINGE), cone = busy_joint(TP_CONE_TWIST);
  tp_joint_spec rope = busy_joint(TP_ROPE);
  hinge.def.limits = (tp_range){-1, 1};
  hinge.friction = 2;
  assert_row_names(&hinge, (const char *[]){"point x", "point y", "point z", "lock about y",
                                            "lock about z", "spring about x", "friction", "motor",
                                            "min about x", "max about x", NULL});
  assert_row_names(&cone, (const char *[]){"point x", "point y", "point z", "cone", NULL});
  assert_row_names(&rope, (const char *[]){"length", NULL});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_type_is_described_in_full_under_its_own_name),
      cmocka_unit_test(the_mouse_joint_and_unknown_types_are_not_public),
      cmocka_unit_test(the_flags_of_each_type_agree_with_its_rows),
      cmocka_unit_test(the_potential_energy_of_each_type_is_that_of_its_spring_rows),
      cmocka_unit_test(an_automatic_length_becomes_the_distance_between_the_anchors),
      cmocka_unit_test(tension_is_the_rigid_pull_on_the_anchors),
      cmocka_unit_test(rows_are_named_for_what_they_do),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
