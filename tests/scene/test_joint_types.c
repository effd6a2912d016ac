// Scene files learn the joint types from tp_describe_joint(), so these tests name no type.
#include "scene/scenes.h"

#include "base/text.h"
#include "physics/topple_joints.h"

// The text of a scene with one joint of this type, which has `keys` as well.
static char *scene_with_joint(const tp_joint_info *info, const char *keys) {
  return format_text("bodies:\n"
                     "  - {name: p, shape: sphere}\n"
                     "  - {name: q, shape: sphere, position: [3, 0, 0]}\n"
                     "joints:\n"
                     "  - {type: %s, %s, %s}\n"
                     "  - {name: h, type: hinge, a: p}\n"
                     "  - {name: k, type: hinge, a: q}\n",
                     info->name, info->is_gear ? "joint_a: h, joint_b: k" : "a: p, b: q", keys);
}

// Each parameter is given its own value, which no default has. A range ends at that value.
static float value_for(const tp_joint_parameter *parameter) {
  return 0.5f + (float)parameter->offset / 1024;
}

static void append_parameters(char **text, const tp_joint_parameter *parameters, int count) {
  for (const tp_joint_parameter *parameter = parameters; parameter < parameters + count;
       parameter++) {
    if (parameter->type == TP_JOINT_GROUP) {
      append_text(text, "%s: {", parameter->name);
      append_parameters(text, parameter->members, parameter->member_count);
      append_text(text, "}, ");
    } else if (parameter->type == TP_JOINT_RANGE) {
      append_text(text, "%s: [0, %.9g], ", parameter->name, value_for(parameter));
    } else if (parameter->type == TP_JOINT_SWITCH) {
      append_text(text, "%s: true, ", parameter->name);
    } else if (parameter->type == TP_JOINT_POINT_PAIR || parameter->type == TP_JOINT_CURVE) {
      append_text(text, "%s: [[%.9g, 0, 0], [0, 1, 0]%s], ", parameter->name, value_for(parameter),
                  parameter->type == TP_JOINT_CURVE ? ", [0, 0, 1]" : "");
    } else {
      append_text(text, "%s: %.9g, ", parameter->name, value_for(parameter));
    }
  }
}

static void assert_parameters_set(const tp_joint_spec *spec, const tp_joint_parameter *parameters,
                                  int count) {
  for (const tp_joint_parameter *parameter = parameters; parameter < parameters + count;
       parameter++) {
    if (parameter->type == TP_JOINT_GROUP) {
      assert_parameters_set(spec, parameter->members, parameter->member_count);
      continue;
    }
    size_t offset =
        parameter->offset + (parameter->type == TP_JOINT_RANGE ? offsetof(tp_range, high) : 0);
    const void *address = (const char *)spec + offset;
    if (parameter->type == TP_JOINT_SWITCH) {
      assert_true(*(const bool *)address);
      continue;
    }
    if (parameter->type == TP_JOINT_CURVE)
      address = tp_path_points(*(tp_path *const *)address, NULL);
    float stored = *(const float *)address;
    assert_near(parameter->is_angle ? glm_deg(stored) : stored, value_for(parameter), 1e-6);
  }
}

TEST(every_parameter_of_every_type_is_read_and_saved) {
  for (int type = 0; type < TP_JOINT_TYPES; type++) {
    const tp_joint_info *info = tp_describe_joint(type);
    char *keys = copy_text("");
    append_parameters(&keys, info->parameters, info->parameter_count);
    char *text = scene_with_joint(info, keys);
    Scene *scene = accepted(text);
    char *saved = written(scene);
    Scene *reloaded = accepted(saved);

    assert_int_equal(reloaded->joints[0].def.type, type);
    assert_parameters_set(&scene->joints[0].spec, info->parameters, info->parameter_count);
    assert_parameters_set(&reloaded->joints[0].spec, info->parameters, info->parameter_count);
    free_scene(reloaded);
    free_scene(scene);
    free(saved);
    free(text);
    free(keys);
  }
}

static bool has_parameter(const tp_joint_info *info, const char *name) {
  for (int i = 0; i < info->parameter_count; i++)
    if (strcmp(info->parameters[i].name, name) == 0) return true;
  return false;
}

TEST(a_parameter_of_another_type_is_refused) {
  int refusals = 0;
  for (int type = 0; type < TP_JOINT_TYPES; type++)
    for (int other = 0; other < TP_JOINT_TYPES; other++) {
      const tp_joint_info *info = tp_describe_joint(type), *donor = tp_describe_joint(other);
      for (int i = 0; i < donor->parameter_count; i++) {
        if (has_parameter(info, donor->parameters[i].name)) continue;
        char *keys = copy_text("");
        append_parameters(&keys, info->parameters, info->parameter_count);
        append_parameters(&keys, &donor->parameters[i], 1);
        char *text = scene_with_joint(info, keys);
        char *message = format_text("a %s has no '%s'", info->name, donor->parameters[i].name);
        assert_refused(text, "s.yaml:5:", message);
        refusals++;
        free(message);
        free(text);
        free(keys);
      }
    }
  assert_int_not_equal(refusals, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_parameter_of_every_type_is_read_and_saved),
      cmocka_unit_test(a_parameter_of_another_type_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
