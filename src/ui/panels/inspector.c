// The Inspector shows every property of the selected body. If several are selected, a row changes
// them all.
#include "ui/panels/inspector.h"

#include "physics/topple_joints.h"
#include "render/role_visuals.h"
#include "scene/model/geometry_asset.h"
#include "ui/editor.h"
#include "ui/panels/fields.h"

// The panel lists this many contacts, so that it stays short.
#define CONTACTS_SHOWN 8

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const shape_keys[] = {"type",   "shape",      "size",  "radius",
                                         "length", "top_radius", "scale", NULL};
static const char *const motion_keys[] = {"position", "rotation", "velocity", "angular_velocity",
                                          NULL};
static const char *const material_keys[] = {
    "mass",        "density", "friction", "static_friction", "rolling_friction",
    "restitution", "color",   NULL};
static const char *const role_keys[] = {"surface_velocity", "sticky", "sensor", "character", NULL};

const char *shown_name(Sandbox *sandbox, uint32_t body, char buffer[BODY_LABEL_SIZE]) {
  int index = scene_body_index(sandbox->scene, body);
  if (index >= 0) return body_label(&sandbox->scene->bodies[index], index, buffer);
  return body ? "a thrown ball" : "the world";
}

// ---- Edits --------------------------------------------------------------------------------------

static void set_name(SceneBody *body, const void *how) {
  free(body->name);
  body->name = *(const char *)how ? copy_text(how) : NULL;
}

// Switching a property off `auto` gives it the value that was being computed, so nothing changes
// yet.
static FieldValue computed_value(const SceneBody *body, const FieldEdit *edit) {
  const char *key = edit->field->name;
  tp_mass mass = tp_shape_mass(&body->def.shape, body->def.density);
  if (same_word(key, "mass") && mass.mass > 0) return (FieldValue){.numbers = {mass.mass}};
  if (same_word(key, "center_of_mass"))
    return (FieldValue){.numbers = {mass.center.x, mass.center.y, mass.center.z}};
  if (same_word(key, "drag")) return (FieldValue){.numbers = {tp_shape_drag(&body->def.shape)}};
  if (same_word(key, "static_friction")) return (FieldValue){.numbers = {body->def.friction}};
  return same_word(key, "color") ? (FieldValue){.numbers = {body_color(body)}} : edit->value;
}

static void set_key(SceneBody *body, const void *how) {
  FieldEdit edit = *(const FieldEdit *)how;
  if (!field_applies(edit.field, body->shape.type)) return;
  if (edit.leaves_auto) edit.value = computed_value(body, &edit);
  apply_field_edit(&edit, body);
  // A new sensor is static, as it is in a file, because nothing would hold it up.
  if (same_word(edit.field->name, "sensor") && body->roles.is_sensor &&
      body->def.type == TP_DYNAMIC)
    body->def.type = TP_STATIC;
  // A mass of 0 means static, as it does in a file.
  if (body->def.mass == 0) body->def.type = TP_STATIC, body->def.mass = TP_AUTO;
  if (body->def.type == TP_STATIC)
    body->def.velocity = body->def.angular_velocity = glms_vec3_zero();
}

static void set_shape(SceneBody *body, const void *how) {
  const SceneBody *default_body = how;
  release_asset(body->shape.asset);
  body->shape = default_body->shape;
  retain_asset(body->shape.asset);
  if (default_body->def.type != TP_STATIC) return;
  body->def.type = TP_STATIC;
  body->def.velocity = body->def.angular_velocity = glms_vec3_zero();
}

static void set_visual(SceneBody *body, const void *how) {
  release_asset(body->visual_asset);
  body->visual_asset = retain_asset(*(GeometryAsset *const *)how);
}

static void edit_selection(Sandbox *sandbox, BodyEdit *edit, const void *how, bool moves) {
  const uint32_t *ids = sandbox->editor->selection.bodies;
  for (int i = 0; i < arrlen(ids); i++)
    if (!described_soft(&sandbox->editor->document, ids[i]))
      report_edit(sandbox, document_edit_body(&sandbox->editor->document, "Change", ids[i], edit,
                                              how, moves));
}

static void apply_edit(Sandbox *sandbox, const FieldEdit *edit) {
  const char *key = edit->field->name;
  if (strcmp(key, "shape") == 0) {
    SceneBody default_body =
        default_body_for_scale(edit->value.numbers[0], sandbox->editor->tools.scene_scale);
    edit_selection(sandbox, set_shape, &default_body, true);
    free_scene_body(&default_body);
  } else {
    edit_selection(sandbox, set_key, edit,
                   find_word(motion_keys, key) >= 0 || same_word(key, "type") ||
                       same_word(key, "sensor"));
  }
}

static void take_visual(Sandbox *sandbox, const char *path) {
  Diagnostics diagnostics = {0};
  GeometryAsset *asset = load_asset(path, TP_MESH, (SourceLocation){.file = path}, &diagnostics);
  show_problems(sandbox, "The mesh file", diagnostics);
  if (asset) edit_selection(sandbox, set_visual, &asset, false);
  release_asset(asset);
}

static void rename_body(Sandbox *sandbox, const char *name) {
  if (*name &&
      (find_scene_body(sandbox->scene, name) >= 0 || find_scene_soft(sandbox->scene, name) >= 0))
    sandbox_notify(sandbox, GUI_BAD, "Not renamed: another body is called “%s”.", name);
  else
    edit_selection(sandbox, set_name, name, false);
}

// ---- Rows ---------------------------------------------------------------------------------------

static void draw_material(const SceneBody *body, FieldEdit *edit) {
  field_rows(&body_fields, KEYS("mass"), body->shape.type, body, edit);
  if (body->def.mass == TP_AUTO && body->def.type == TP_DYNAMIC) {
    gui_same_line();
    gui_inline_text(GUI_DIM, "%.4g kg", tp_shape_mass(&body->def.shape, body->def.density).mass);
  }
  // The density is not used when a mass is given.
  field_rows(&body_fields, material_keys + (body->def.mass == TP_AUTO ? 1 : 2), body->shape.type,
             body, edit);
}

static void draw_other_keys(Sandbox *sandbox, const SceneBody *body, FieldEdit *edit) {
  for (const Field *field = body_fields.fields; field < body_fields.fields + body_fields.count;
       field++)
    if (find_word(shape_keys, field->name) < 0 && find_word(motion_keys, field->name) < 0 &&
        find_word(material_keys, field->name) < 0 && find_word(role_keys, field->name) < 0)
      field_rows(&body_fields, KEYS(field->name), body->shape.type, body, edit);
  gui_label("Visual");
  if (gui_button(body->visual_asset ? "Change…" : "Choose…"))
    open_browser(sandbox,
                 (BrowserOptions){"Choose a mesh to draw", "Use", mesh_endings, false, take_visual},
                 "");
  gui_tooltip("A mesh file to draw in place of the shape.");
  if (!body->visual_asset) return;
  gui_same_line();
  if (gui_button("None")) edit_selection(sandbox, set_visual, &(GeometryAsset *){NULL}, false);
}

static void draw_contact(Sandbox *sandbox, const tp_contact *contact, tp_body own) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  int slot = snapshot_slot_of(snapshot, contact->a.index == own.index ? contact->b : contact->a);
  if (slot < 0) return;
  float force = 0;
  for (int i = 0; i < contact->manifold.point_count; i++) force += contact->normal_force[i];
  char buffer[BODY_LABEL_SIZE];
  gui_value(shown_name(sandbox, snapshot->bodies[slot].id, buffer), "%.4g N, %s", force,
            contact->slipping ? "slips" : "sticks");
  gui_dim("    friction %.3g, rolling %.3g, restitution %.3g", contact->friction,
          contact->rolling_friction, contact->restitution);
}

static void draw_measures(Sandbox *sandbox, const SceneBody *body) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  const Watched *watched = &snapshot->info.watched;
  int slot = sandbox_slot(sandbox, body->id);
  if (watched->body_id != body->id || slot < 0) return;
  if (body->def.type == TP_DYNAMIC) {
    const mat3s *inertia = &watched->mass.inertia;
    gui_value("Inertia", "%.3g, %.3g, %.3g kg m²", inertia->m00, inertia->m11, inertia->m22);
    gui_tooltip("About the centre of mass, along the body's own axes.");
    if (watched->state.asleep)
      gui_value("State", "asleep");
    else
      gui_value("State", "awake, %d sub-steps", watched->state.substeps);
  }
  gui_value("Contacts", "%d", watched->contact_count);
  for (int i = 0; i < watched->contact_count && i < CONTACTS_SHOWN; i++)
    draw_contact(sandbox, &watched->contacts[i], snapshot->bodies[slot].handle);
}

static void draw_time(const char *label, double seconds, const char *help) {
  if (isnan(seconds))
    gui_value(label, "–");
  else
    gui_value(label, "%.6g s", seconds);
  gui_tooltip(help);
}

static void draw_sensor_reading(const Sandbox *sandbox, const SceneBody *body) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  int slot = body->roles.is_sensor ? sandbox_slot(sandbox, body->id) : -1;
  const tp_sensor_reading *reading =
      slot < 0 ? NULL : shown_reading(snapshot, snapshot->bodies[slot].handle);
  if (!reading || !gui_fold("Timer", true)) return;
  gui_value("Entries", "%d, with %d inside now", reading->entries, reading->inside);
  draw_time("Entered", reading->entered, "When the latest body entered.");
  draw_time("Blocked", reading->blocked, "How long the latest body to leave was inside.");
  draw_time("Interval", reading->interval, "The time between the latest two entries.");
}

static void draw_joints(Sandbox *sandbox, uint32_t body) {
  const Scene *scene = sandbox->scene;
  for (int i = 0, listed = 0; i < scene->joint_count; i++) {
    const SceneJoint *joint = &scene->joints[i];
    if (joint->a != body && joint->b != body) continue;
    if (listed++ == 0 && !gui_fold("Joints", true)) return;
    char buffer[BODY_LABEL_SIZE];
    char *text = format_text("%s to %s",
                             joint->name ? joint->name : tp_describe_joint(joint->def.type)->name,
                             shown_name(sandbox, joint->a == body ? joint->b : joint->a, buffer));
    gui_push_id(i);
    if (gui_item(text, "edit ▸", false)) sandbox_select_joint(sandbox, joint->id);
    gui_pop_id();
    free(text);
  }
}

static void draw_own_forces(Sandbox *sandbox, uint32_t body) {
  const ForceList *forces = &sandbox->scene->forces;
  for (int i = 0, listed = 0; i < forces->count; i++) {
    if (forces->items[i].body != body) continue;
    if (listed++ == 0 && !gui_fold("Its own forces", true)) return;
    draw_force_item(sandbox, &forces->items[i]);
  }
}

static void inspect_body(Sandbox *sandbox, const SceneBody *body) {
  int count = arrlen(sandbox->editor->selection.bodies), kind = body->shape.type;
  char name[NAME_SIZE];
  snprintf(name, sizeof name, "%s", body->name ? body->name : "");
  if (count > 1) gui_text("%d bodies. A change here is made to them all.", count);
  if (count == 1 && gui_input("Name", name, sizeof name)) rename_body(sandbox, name);

  FieldEdit edit = {0};
  field_rows(&body_fields, shape_keys, kind, body, &edit);
  if (body->shape.asset && body->shape.asset->path)
    gui_value("File", "%s", os_file_name(body->shape.asset->path));
  if (count == 1) draw_joints(sandbox, body->id);
  if (count == 1) draw_own_forces(sandbox, body->id);
  if (count == 1) draw_sensor_reading(sandbox, body);
  if (gui_fold("Motion", true))
    field_rows(&body_fields, motion_keys + (count > 1), kind, body, &edit);
  if (gui_fold("Material", true)) draw_material(body, &edit);
  if (gui_fold("Role", false)) field_rows(&body_fields, role_keys, kind, body, &edit);
  if (count == 1) inspect_character_controls(sandbox, body);
  if (gui_fold("More", false)) draw_other_keys(sandbox, body, &edit);
  if (gui_fold("Inertia and contacts", false)) draw_measures(sandbox, body);
  if (edit.field) apply_edit(sandbox, &edit);
}

static void draw_inspector(Sandbox *sandbox, void *state) {
  (void)state;
  SceneBody shown;
  if (sandbox->selected_joint) {
    inspect_joint(sandbox);
  } else if (sandbox->selected_force) {
    inspect_force(sandbox);
  } else if (described_soft(&sandbox->editor->document, sandbox->selected_body)) {
    inspect_soft(sandbox);
  } else if (shown_body(&sandbox->editor->document, sandbox->selected_body, &shown)) {
    // An edit may free what `shown` points to, so we work on a copy.
    SceneBody body = copy_scene_body(&shown);
    inspect_body(sandbox, &body);
    free_scene_body(&body);
  } else {
    gui_dim("Click a body to see and change its properties.");
  }
}

const Panel inspector_panel = {.name = "inspector",
                               .title = "Inspector",
                               .help = "Every property of the selected body, joint or force.",
                               .dock = DOCK_RIGHT,
                               .draw = draw_inspector};
