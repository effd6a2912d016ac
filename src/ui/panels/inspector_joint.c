// The contents of the Inspector panel while a joint is selected.
#include "physics/topple_joints.h"
#include "ui/editor.h"
#include "ui/panels/fields.h"
#include "ui/panels/inspector.h"

static void draw_end(Sandbox *sandbox, const char *label, uint32_t body) {
  char buffer[BODY_LABEL_SIZE];
  const char *name = shown_name(sandbox, body, buffer);
  gui_label(label);
  gui_begin_disabled(body == 0);
  if (gui_button(name)) sandbox_select(sandbox, body, 0);
  gui_end_disabled();
}

static void draw_coordinate(tp_joint_coordinate coordinate, float value) {
  switch (coordinate) {
  case TP_COORDINATE_NONE:
    break;
  case TP_COORDINATE_ANGLE:
    gui_value("Angle", "%.1f°", glm_deg(value));
    break;
  case TP_COORDINATE_TRAVEL:
    gui_value("Travel", "%.4g m", value);
    break;
  case TP_COORDINATE_DISTANCE:
    gui_value("Distance", "%.4g m", value);
    break;
  }
}

static void draw_state(const Sandbox *sandbox, const SceneJoint *joint) {
  const Watched *watched = &sandbox->view->snapshot.info.watched;
  if (watched->joint_id != joint->id) return;
  gui_heading("Now");
  draw_coordinate(tp_describe_joint(joint->def.type)->coordinate, watched->joint.position);
  gui_value("Force", "%.4g N", glms_vec3_norm(watched->joint.force));
  gui_value("Torque", "%.4g N m", glms_vec3_norm(watched->joint.torque));
}

static bool rename_joint(Sandbox *sandbox, SceneJoint *joint) {
  char name[NAME_SIZE];
  snprintf(name, sizeof name, "%s", joint->name ? joint->name : "");
  if (!gui_input("Name", name, sizeof name)) return false;
  if (*name && find_scene_joint(sandbox->scene, name) >= 0) {
    sandbox_notify(sandbox, GUI_BAD, "Not renamed: another joint is called “%s”.", name);
    return false;
  }
  free(joint->name);
  joint->name = *name ? copy_text(name) : NULL;
  return true;
}

void inspect_joint(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  const SceneJoint *stored = document_joint(document, sandbox->selected_joint);
  if (!stored) return;
  SceneJoint joint = copy_scene_joint(stored);
  bool changed = rename_joint(sandbox, &joint);
  draw_end(sandbox, "Body a", joint.a);
  draw_end(sandbox, "Body b", joint.b);
  changed |= edit_fields(&joint_fields, joint.def.type, &joint);
  if (joint.def.type != stored->def.type) {
    // A new type starts from its defaults, since a hinge's limits in radians make no sense in
    // metres.
    tp_joint_def def = tp_default_joint(joint.def.type);
    def.frame_a = joint.def.frame_a;
    def.frame_b = joint.def.frame_b;
    def.collide = joint.def.collide;
    joint.def = def;
  }
  if (changed) document_set_joint(document, "Change the joint", &joint);
  draw_state(sandbox, &joint);
  if (gui_button("Remove the joint")) document_remove_joint(document, "Delete", joint.id);
  free_scene_joint(&joint);
}
