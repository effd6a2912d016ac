#include "scene/build/controls.h"

#include "scene/model/poses.h"

#include <cglm/struct.h>

static void add_value(bool has, float value, bool *has_sum, float *sum) {
  *has_sum |= has;
  if (has) *sum += value;
}

// The one exception to adding up is the force, of which the greatest is taken.
static void add_control(Control *sum, const Control *control) {
  add_value(control->has_speed, control->speed, &sum->has_speed, &sum->speed);
  add_value(control->has_target, control->target, &sum->has_target, &sum->target);
  add_value(control->has_steer, control->steer, &sum->has_steer, &sum->steer);
  sum->has_max_force |= control->has_max_force;
  if (control->has_max_force) sum->max_force = fmaxf(sum->max_force, control->max_force);
}

static bool same_drive(const tp_joint_spec *a, const tp_joint_spec *b) {
  return a->def.motor_speed == b->def.motor_speed &&
         a->def.motor_max_force == b->def.motor_max_force && a->has_target == b->has_target &&
         a->target == b->target && a->steering.target == b->steering.target;
}

void control_joint(tp_world *world, tp_joint handle, const SceneJoint *own,
                   const Controls *controls, KeySet keys) {
  Control sum = {0};
  for (const Control *control = controls->items; control < controls->items + controls->count;
       control++)
    if (is_held(control, keys) && controls_joint(control, own->id)) add_control(&sum, control);

  tp_joint_spec present, spec;
  if (tp_get_joint_spec(world, handle, &present) != TP_OK) return;
  bool is_angle = tp_describe_joint(own->def.type)->coordinate == TP_COORDINATE_ANGLE;
  spec = present;
  spec.def.motor_speed = sum.has_speed ? sum.speed : own->def.motor_speed;
  spec.def.motor_max_force = sum.has_max_force ? sum.max_force : own->def.motor_max_force;
  // A speed without a target makes a servo run as a plain motor.
  spec.has_target = sum.has_target || (own->spec.has_target && !sum.has_speed);
  spec.target = sum.has_target ? (float)(sum.target * (is_angle ? DEGREE : 1)) : own->spec.target;
  spec.steering.target = sum.has_steer ? sum.steer : own->spec.steering.target;
  if (!same_drive(&spec, &present)) tp_set_joint_spec(world, handle, &spec);
}

void control_push(tp_world *world, tp_force handle, const SceneForce *own, const Controls *controls,
                  KeySet keys) {
  bool has_scale = false;
  float scale = 0;
  for (int i = 0; i < controls->count; i++) {
    const Control *control = &controls->items[i];
    add_value(is_held(control, keys) && control->push == own->id, control->scale, &has_scale,
              &scale);
  }
  if (own->def.type == TP_PUSH) tp_scale_push(world, handle, has_scale ? scale : own->def.scale);
}

void control_character(tp_world *world, tp_body handle, const SceneBody *own,
                       const Controls *controls, KeySet keys) {
  bool has_walk = false, jump = false;
  vec3s walk = {0};
  for (int i = 0; i < controls->count; i++) {
    const Control *control = &controls->items[i];
    if (!is_held(control, keys) || control->character != own->id) continue;
    has_walk |= !glms_vec3_eq(control->walk, 0);
    walk = glms_vec3_add(walk, control->walk);
    jump |= control->jump;
  }
  if (own->roles.is_character)
    tp_steer_character(world, handle, has_walk ? walk : own->roles.character.walk, jump);
}

void apply_controls(tp_world *world, const Scene *scene, const SceneHandles *handles, KeySet keys) {
  for (int i = 0; i < scene->controls.count; i++) {
    const Control *control = &scene->controls.items[i];
    int push = force_index(&scene->forces, control->push);
    if (push >= 0)
      control_push(world, tp_force_at(world, push), &scene->forces.items[push], &scene->controls,
                   keys);
    int body = scene_body_index(scene, control->character);
    if (body >= 0)
      control_character(world, handles->bodies[body], &scene->bodies[body], &scene->controls, keys);
    for (int k = 0; k < MAX_CONTROLLED_JOINTS && control->joints[k]; k++) {
      int index = scene_joint_index(scene, control->joints[k]);
      if (index >= 0)
        control_joint(world, handles->joints[index], &scene->joints[index], &scene->controls, keys);
    }
  }
}
