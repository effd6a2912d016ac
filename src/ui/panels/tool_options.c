// The Place and Join panels, which are open while their tools are selected.
#include "physics/topple_joints.h"
#include "ui/editor.h"
#include "ui/panels/fields.h"

static void draw_snapping(Tools *tools) {
  gui_checkbox("Centre on a stack", &tools->placer.stack);
  gui_tooltip(
      "Pointing anywhere at a stack puts the body on its top. Hold Alt to place it freely.");
  gui_checkbox("Lie flat on a slope", &tools->placer.align);
  gui_checkbox("Snap to a grid", &tools->snap);
  gui_tooltip("It also holds for the handles (G)");
  if (!tools->snap) return;
  gui_same_line();
  gui_next_width(gui_width());
  gui_numbers(" grid", &tools->grid, 1,
              (GuiNumbers){tools->grid / 100, TP_MIN_LENGTH, TP_MAX_LENGTH, "m", false});
}

static void draw_place(Sandbox *sandbox, void *state) {
  (void)state;
  static const char *const keys[] = {"type",        "size",     "radius", "length",
                                     "top_radius",  "rotation", "mass",   "friction",
                                     "restitution", "sticky",   "color",  NULL};
  static const char *const scale_key[] = {"scale", NULL};
  Placer *placer = &sandbox->editor->tools.placer;
  int shape = placer->shape;
  if (gui_choice("Shape", &shape, shape_names, SCENE_SHAPE_TYPES)) choose_shape(sandbox, shape);
  if (shape == TP_HULL || shape == TP_MESH || shape == SCENE_HEIGHTFIELD) {
    gui_label("File");
    if (gui_button("Choose…")) browse_for_mesh(sandbox);
    gui_tooltip(shape == SCENE_HEIGHTFIELD
                    ? "A grey PNG picture. Or drop one on the window."
                    : "An OBJ, STL, PLY or glTF file. Or drop one on the window.");
  }
  SceneBody *asset = &placer->models[shape];
  FieldEdit edit = {0};
  if (asset->shape.asset) field_rows(&body_fields, scale_key, shape, asset, &edit);
  field_rows(&body_fields, keys, shape, asset, &edit);
  static const char *const belt_key[] = {"surface_velocity", NULL};
  if (is_conveyor(&asset->roles)) field_rows(&body_fields, belt_key, shape, asset, &edit);
  draw_snapping(&sandbox->editor->tools);
  if (!edit.field) return;

  SceneBody changed = copy_scene_body(asset), old = *asset;
  apply_field_edit(&edit, &changed);
  tp_status status = refresh_scene_body(&changed);
  report_edit(sandbox, status);
  if (status == TP_OK) *asset = changed;
  free_scene_body(status == TP_OK ? &old : &changed);
}

const Panel place_panel = {.title = "Place", .dock = DOCK_RIGHT, .draw = draw_place};

static void draw_join(Sandbox *sandbox, void *state) {
  (void)state;
  static const char *const anchors[] = {"where clicked", "body's centre", "between clicks"};
  static const char *const axes[] = {"x", "y", "z", "out of the face"};
  Joiner *joiner = &sandbox->editor->tools.joiner;
  gui_choice("Joint", &joiner->type, joint_names, TP_JOINT_TYPES);
  const tp_joint_info *info = tp_describe_joint(joiner->type);
  gui_dim("%s", info->help);
  gui_choice("Anchor", &joiner->anchor, anchors, 3);
  if (!info->has_axis) return;
  gui_choice("Axis", &joiner->axis, axes, 4);
  gui_tooltip("One of the world's axes, or the normal of the face that is clicked first.");
}

const Panel join_panel = {.title = "Join", .dock = DOCK_RIGHT, .draw = draw_join};
