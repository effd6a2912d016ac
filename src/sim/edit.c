#include "sim/edit.h"

#include "sim/shared.h"

static tp_status set_body(LiveScene *live, const SceneBody *body, bool keep_motion) {
  tp_body handle = live_body(live, body->id);
  tp_body_def def = body->def, present;
  if (tp_get_body(live->world, handle, &present) != TP_OK) {
    handle = tp_add_body(live->world, &def);
    if (!handle.generation) return tp_last_error(live->world);
  } else {
    if (keep_motion) {
      def.position = present.position;
      def.rotation = present.rotation;
      def.velocity = present.velocity;
      def.angular_velocity = present.angular_velocity;
    }
    tp_status status = tp_set_body(live->world, handle, &def);
    if (status != TP_OK) return status;
  }
  note_body(live, handle, body);
  return TP_OK;
}

static tp_status set_joint(LiveScene *live, const SceneJoint *joint) {
  tp_joint_def def = joint->def;
  def.a = live_body(live, joint->a);
  def.b = live_body(live, joint->b);
  // A zeroed handle would join body a to the world.
  if (joint->b && !def.b.generation) return TP_NO_SUCH_BODY;

  tp_joint handle = live_joint(live, joint->id);
  if (!handle.generation) {
    handle = tp_add_joint(live->world, &def);
    if (!handle.generation) return tp_last_error(live->world);
  } else {
    tp_status status = tp_set_joint(live->world, handle, &def);
    if (status != TP_OK) return status;
  }
  note_joint(live, handle, joint);
  return TP_OK;
}

static void remove_by_id(LiveScene *live, const Edit *edit) {
  if (edit->kind == EDIT_REMOVE_BODY) {
    tp_body body = live_body(live, edit->id);
    if (tp_remove_body(live->world, body) == TP_OK) note_body_removed(live, body);
  } else {
    tp_joint joint = live_joint(live, edit->id);
    if (tp_remove_joint(live->world, joint) == TP_OK)
      snapshot_put_joint(&live->snapshot, (int)joint.index, (SnapshotJoint){0});
  }
}

static void grab(LiveScene *live, const Edit *edit) {
  tp_grab_def def = tp_default_grab();
  def.body = live_body(live, edit->id);
  def.point = edit->point;
  def.hold_rotation = edit->hold_rotation;
  tp_release_grab(live->world);
  tp_grab(live->world, &def);
}

// It is not an error to remove or grab a body that has just gone, because the window runs a little
// behind physics.
void apply_edit(LiveScene *live, const Edit *edit) {
  tp_status status = TP_OK;
  switch (edit->kind) {
  case EDIT_SET_BODY:
    status = set_body(live, edit->body, edit->keep_motion);
    break;
  case EDIT_SET_JOINT:
    status = set_joint(live, edit->joint);
    break;
  case EDIT_REMOVE_BODY:
  case EDIT_REMOVE_JOINT:
    remove_by_id(live, edit);
    break;
  case EDIT_SETTINGS:
    status = tp_set_settings(live->world, &edit->settings);
    break;
  case EDIT_GRAB:
    grab(live, edit);
    break;
  case EDIT_MOVE_GRAB:
    tp_move_grab(live->world, edit->target);
    break;
  case EDIT_RELEASE_GRAB:
    tp_release_grab(live->world);
    break;
  }
  if (status != TP_OK) add_notice(live, "That edit was not made: %s", tp_status_text(status));
}

size_t edit_bytes(const Edit *edit) {
  if (edit->kind == EDIT_SET_BODY) return sizeof *edit + sizeof *edit->body;
  return sizeof *edit + (edit->kind == EDIT_SET_JOINT ? sizeof *edit->joint : 0);
}

void free_edit(Edit *edit) {
  if (edit->kind == EDIT_SET_BODY) shared_release(edit->body);
  if (edit->kind == EDIT_SET_JOINT) shared_release(edit->joint);
}
