// The contents of the Inspector panel while a joint is selected.
#include "scene/keys/point_lists.h"
#include "ui/editor.h"
#include "ui/panels/fields.h"
#include "ui/panels/inspector.h"

// The panel lists this many points of a path, so that it stays short.
#define POINTS_SHOWN 40

static void draw_end(Sandbox *sandbox, const char *label, uint32_t body) {
  char buffer[BODY_LABEL_SIZE];
  const char *name = shown_name(sandbox, body, buffer);
  gui_label(label);
  gui_begin_disabled(body == 0);
  if (gui_button(name)) sandbox_select(sandbox, body, 0);
  gui_end_disabled();
}

static void draw_link_to_joint(Sandbox *sandbox, const char *label, uint32_t id) {
  const SceneJoint *joint = document_joint(&sandbox->editor->document, id);
  if (!joint) return;
  gui_push_id((int)id);
  gui_label(label);
  if (gui_button(joint->name ? joint->name : tp_describe_joint(joint->def.type)->name))
    sandbox_select_joint(sandbox, id);
  gui_pop_id();
}

// Returns whether the joint has any gears.
static bool draw_links(Sandbox *sandbox, const SceneJoint *joint) {
  if (tp_describe_joint(joint->def.type)->is_gear) {
    draw_link_to_joint(sandbox, "Joint a", joint->geared[0]);
    draw_link_to_joint(sandbox, "Joint b", joint->geared[1]);
    return false;
  }
  draw_end(sandbox, "Body a", joint->a);
  draw_end(sandbox, "Body b", joint->b);
  bool has_gears = false;
  for (int i = 0; i < sandbox->scene->joint_count; i++) {
    if (!is_gear_on(&sandbox->scene->joints[i], joint->id)) continue;
    draw_link_to_joint(sandbox, "Geared by", sandbox->scene->joints[i].id);
    has_gears = true;
  }
  return has_gears;
}

static bool edit_points(Sandbox *sandbox, const Field *field, SceneJoint *joint) {
  int count;
  const vec3s *stored = get_points(field, joint, &count);
  bool open = gui_fold(field->type == FIELD_PATH ? "Points" : "Via", true);
  gui_tooltip(field->help);
  if (!open) return false;
  vec3s *points = duplicate(stored, count, sizeof *points);
  GuiNumbers kind = {sandbox->editor->tools.scene_scale.size / 100, field->low, field->high,
                     field->unit, false};
  bool changed = false;
  for (int i = 0; i < count && i < POINTS_SHOWN; i++) {
    char label[24];
    snprintf(label, sizeof label, "Point %d", i);
    changed |= gui_numbers(label, points[i].raw, 3, kind);
  }
  if (count > POINTS_SHOWN) gui_dim("and %d more, in the scene's file", count - POINTS_SHOWN);
  if (changed) report_edit(sandbox, set_points(field, joint, points, count));
  free(points);
  return changed;
}

// These types are placed differently from the rest, so no joint can turn into one or out of one.
static bool is_placed_apart(tp_joint_type type) {
  const tp_joint_info *info = tp_describe_joint(type);
  return info->is_gear || info->has_via || info->has_path;
}

// A new type starts from its defaults, since a hinge's limits in radians make no sense in metres.
static bool change_type(Sandbox *sandbox, SceneJoint *joint, tp_joint_type old, bool has_gears) {
  if (is_placed_apart(joint->def.type) || is_placed_apart(old)) {
    sandbox_notify(sandbox, GUI_BAD, "Not changed: make a new %s with the Join tool (J).",
                   joint_names[joint->def.type]);
    return false;
  }
  if (has_gears && !tp_describe_joint(joint->def.type)->is_gearable) {
    report_edit(sandbox, TP_NOT_GEARABLE);
    return false;
  }
  tp_joint_spec spec = tp_default_joint_spec(joint->def.type);
  spec.def.frame_a = joint->def.frame_a;
  spec.def.frame_b = joint->def.frame_b;
  spec.def.collide = joint->def.collide;
  spec.break_force = joint->spec.break_force;
  spec.break_torque = joint->spec.break_torque;
  joint->spec = spec;
  return true;
}

// A strength that leaves `auto` starts at twice the present load, so the joint does not break.
static void choose_first_strength(const Sandbox *sandbox, FieldEdit *edit) {
  const tp_joint_state *state = &sandbox->view->snapshot.info.watched.joint;
  bool is_force = same_text(edit->field->name, "break_force");
  if (!edit->leaves_auto || (!is_force && !same_text(edit->field->name, "break_torque"))) return;
  float load = glms_vec3_norm(is_force ? state->force : state->torque);
  edit->value.numbers[0] = ceilf(fmaxf(2 * load, glms_vec3_norm(state->force) + 1));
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
  bool has_gears = draw_links(sandbox, &joint);
  if (view_shows_edits(document) && joint_has_broken(document, joint.id))
    gui_colored(GUI_WARNING, "It has broken. A restart, or any change here, brings it back.");

  FieldEdit edit = {0};
  field_rows(&joint_fields, NULL, joint.def.type, &joint, &edit);
  for (const Field *field = joint_fields.fields; field < joint_fields.fields + joint_fields.count;
       field++)
    if (is_point_list(field) && field_applies(field, joint.def.type))
      changed |= edit_points(sandbox, field, &joint);
  if (edit.field) {
    choose_first_strength(sandbox, &edit);
    apply_field_edit(&edit, &joint);
    changed = joint.def.type == stored->def.type ||
              change_type(sandbox, &joint, stored->def.type, has_gears);
  }
  tp_status status = changed ? tp_check_joint_spec(&joint.spec) : TP_OK;
  report_edit(sandbox, status);
  if (changed && !status) document_set_joint(document, "Change the joint", &joint);
  inspect_joint_controls(sandbox, &joint);
  draw_state(sandbox, &joint);
  if (gui_button("Remove the joint")) document_remove_joint(document, "Delete", joint.id);
  free_scene_joint(&joint);
}
