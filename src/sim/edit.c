#include "sim/edit.h"

#include "scene/build/controls.h"
#include "scene/build/roles.h"
#include "sim/ref_count.h"

static tp_status set_body(SceneInstance *instance, const SceneBody *body, bool keep_motion) {
  tp_body handle = instance_body(instance, body->id);
  tp_body_def def = body->def, present;
  if (tp_get_body(instance->world, handle, &present) != TP_OK) {
    handle = tp_add_body(instance->world, &def);
    if (!handle.generation) return tp_last_error(instance->world);
  } else {
    if (keep_motion) {
      def.position = present.position;
      def.rotation = present.rotation;
      def.velocity = present.velocity;
      def.angular_velocity = present.angular_velocity;
    }
    tp_status status = tp_set_body(instance->world, handle, &def);
    if (status != TP_OK) return status;
  }
  note_body(instance, handle, body);
  tp_status status = tp_set_fluid_coefficients(instance->world, handle, body->fluid);
  if (!status) status = apply_roles(instance->world, handle, &body->roles);
  control_character(instance->world, handle, body, instance->controls, instance->keys);
  return status;
}

static tp_status set_joint(SceneInstance *instance, const SceneJoint *joint) {
  tp_joint_spec spec = joint->spec;
  spec.def.a = instance_body(instance, joint->a);
  spec.def.b = instance_body(instance, joint->b);
  spec.joint_a = instance_joint(instance, joint->geared[0]);
  spec.joint_b = instance_joint(instance, joint->geared[1]);
  // A zeroed handle would join body a to the world.
  if (joint->b && !spec.def.b.generation) return TP_NO_SUCH_BODY;

  tp_joint handle = instance_joint(instance, joint->id);
  if (!handle.generation) {
    handle = tp_add_joint_spec(instance->world, &spec);
    if (!handle.generation) return tp_last_error(instance->world);
  } else {
    tp_status status = tp_set_joint_spec(instance->world, handle, &spec);
    if (status != TP_OK) return status;
  }
  note_joint(instance, handle, joint);
  control_joint(instance->world, handle, joint, instance->controls, instance->keys);
  return TP_OK;
}

static tp_status set_force(SceneInstance *instance, const SceneForce *force) {
  tp_force_def def = force->def;
  def.body = instance_body(instance, force->body);
  // A zeroed handle would make it act on every body.
  if (force->body && !def.body.generation) return TP_NO_SUCH_BODY;

  tp_force handle = instance_force(instance, force->id);
  tp_status status = handle.generation ? tp_set_force(instance->world, handle, &def) : TP_OK;
  if (!handle.generation) handle = tp_add_force(instance->world, &def);
  if (!handle.generation) status = tp_last_error(instance->world);
  if (status != TP_OK) return status;
  note_force(instance, handle, force);
  control_push(instance->world, handle, force, instance->controls, instance->keys);
  return status;
}

static void remove_by_id(SceneInstance *instance, const Edit *edit) {
  if (edit->kind == EDIT_REMOVE_BODY) {
    remove_instance_soft(instance, edit->id);
    tp_body body = instance_body(instance, edit->id);
    if (tp_remove_body(instance->world, body) == TP_OK) note_body_removed(instance, body);
  } else {
    tp_joint joint = instance_joint(instance, edit->id);
    if (tp_remove_joint(instance->world, joint) == TP_OK) instance->lost_joints = true;
  }
}

static void release_grab(tp_world *world) {
  tp_release_grab(world);
  tp_release_soft_grab(world);
}

static void grab(SceneInstance *instance, const Edit *edit) {
  release_grab(instance->world);
  tp_soft soft = instance_soft(instance, edit->id);
  if (soft.generation) {
    tp_grab_soft(instance->world, soft, edit->node, tp_default_grab().max_acceleration);
    return;
  }
  tp_grab_def def = tp_default_grab();
  def.body = instance_body(instance, edit->id);
  def.point = edit->point;
  def.hold_rotation = edit->hold_rotation;
  tp_grab(instance->world, &def);
}

// Brings everything that `named` acts on into line with the instance's controls and keys.
static void obey_keys(SceneInstance *instance, const Controls *named) {
  for (const Control *control = named->items; control < named->items + named->count; control++) {
    ForceList forces = snapshot_forces(&instance->snapshot);
    int push = force_index(&forces, control->push);
    if (push >= 0)
      control_push(instance->world, instance_force(instance, control->push), &forces.items[push],
                   instance->controls, instance->keys);
    tp_body body = instance_body(instance, control->character);
    if (body.generation)
      control_character(instance->world, body, instance->snapshot.bodies[body.index].description,
                        instance->controls, instance->keys);
    for (int i = 0; i < MAX_CONTROLLED_JOINTS && control->joints[i]; i++) {
      tp_joint joint = instance_joint(instance, control->joints[i]);
      if (!joint.generation) continue;
      control_joint(instance->world, joint, instance->snapshot.joints[joint.index].description,
                    instance->controls, instance->keys);
    }
  }
}

static void set_controls(SceneInstance *instance, const Controls *controls) {
  const Controls *old = instance->controls;
  ref_retain(controls);
  instance->controls = controls;
  obey_keys(instance, old);
  obey_keys(instance, controls);
  ref_release(old);
}

// It is not an error to remove or grab a body that has just gone, because the window runs a little
// behind physics.
void apply_edit(SceneInstance *instance, const Edit *edit) {
  tp_status status = TP_OK;
  switch (edit->kind) {
  case EDIT_SET_BODY:
    status = set_body(instance, edit->body, edit->keep_motion);
    break;
  case EDIT_SET_SOFT:
    status = set_instance_soft(instance, edit->soft, edit->keep_motion);
    break;
  case EDIT_SET_JOINT:
    status = set_joint(instance, edit->joint);
    break;
  case EDIT_REMOVE_BODY:
  case EDIT_REMOVE_JOINT:
    remove_by_id(instance, edit);
    break;
  case EDIT_SET_FORCE:
    status = set_force(instance, edit->force);
    break;
  case EDIT_REMOVE_FORCE:
    tp_remove_force(instance->world, instance_force(instance, edit->id));
    break;
  case EDIT_SETTINGS:
    status = tp_set_settings(instance->world, &edit->settings);
    break;
  case EDIT_KEYS:
    instance->keys = edit->keys;
    obey_keys(instance, instance->controls);
    break;
  case EDIT_CONTROLS:
    set_controls(instance, edit->controls);
    break;
  case EDIT_GRAB:
    grab(instance, edit);
    break;
  case EDIT_MOVE_GRAB:
    tp_move_grab(instance->world, edit->target);
    tp_move_soft_grab(instance->world, edit->target.position);
    break;
  case EDIT_RELEASE_GRAB:
    release_grab(instance->world);
    break;
  }
  if (edit->kind != EDIT_MOVE_GRAB) note_soft_edit(instance);
  if (status != TP_OK) add_notice(instance, "That edit was not made: %s", tp_status_text(status));
}

size_t edit_bytes(const Edit *edit) {
  if (edit->kind == EDIT_SET_SOFT) // Each node has a loaded position, a position and a velocity.
    return sizeof *edit + sizeof *edit->soft + 3 * sizeof(vec3s) * soft_node_count(edit->soft);
  if (edit->kind == EDIT_SET_BODY) return sizeof *edit + sizeof *edit->body;
  if (edit->kind == EDIT_SET_FORCE) return sizeof *edit + sizeof *edit->force;
  return sizeof *edit + (edit->kind == EDIT_SET_JOINT ? sizeof *edit->joint : 0);
}

void free_edit(Edit *edit) {
  if (edit->kind == EDIT_SET_SOFT) ref_release(edit->soft);
  if (edit->kind == EDIT_SET_BODY) ref_release(edit->body);
  if (edit->kind == EDIT_SET_JOINT) ref_release(edit->joint);
  if (edit->kind == EDIT_SET_FORCE) ref_release(edit->force);
  if (edit->kind == EDIT_CONTROLS) ref_release(edit->controls);
}
