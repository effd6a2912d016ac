#include "scene/model/controls.h"

#include "base/memory.h"
#include "base/text.h"
#include "physics/topple_joints.h"

#include <stdlib.h>

const char *const control_key_names[CONTROL_KEYS + 1] = {"up", "down", "left", "right", "enter",
                                                         "w",  "a",    "s",    "d",     "z"};

Controls copy_controls(const Controls *controls) {
  Controls copy = {duplicate(controls->items, controls->count, sizeof(Control)), controls->count};
  for (int i = 0; i < copy.count; i++) {
    copy.items[i].name = copy_text(copy.items[i].name);
    copy.items[i].label = copy_text(copy.items[i].label);
  }
  return copy;
}

void free_controls(Controls *controls) {
  for (int i = 0; i < controls->count; i++) {
    free(controls->items[i].name);
    free(controls->items[i].label);
  }
  free(controls->items);
  *controls = (Controls){0};
}

bool controls_joint(const Control *control, uint32_t id) {
  for (int i = 0; i < MAX_CONTROLLED_JOINTS && control->joints[i]; i++)
    if (control->joints[i] == id) return true;
  return false;
}

const char *misfit_of(const Control *control, tp_joint_type type) {
  const tp_joint_info *info = tp_describe_joint(type);
  if (!info->has_motor) return "has no motor";
  return control->has_steer && !info->has_up_axis ? "cannot be steered; only a wheel can" : NULL;
}

bool lacks_force(const Control *control, const tp_joint_def *def) {
  bool drives = control->has_speed || control->has_target;
  return drives && !control->has_max_force && def->motor_max_force == 0;
}
