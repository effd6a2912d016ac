// The contents of the Inspector while a soft body is selected, and the panel for placing one.
#include "scene/model/geometry_asset.h"
#include "ui/editor.h"
#include "ui/panels/fields.h"
#include "ui/panels/inspector.h"

#define PINS_SHOWN 12 // The panel lists this many pins, so that it stays short.
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A change to one of these starts the body again. Any other key changes it as it moves.
static const char *const form_keys[] = {"from",   "to",    "length", "segments", "size",
                                        "radius", "cells", "scale",  NULL};
static const char *const start_keys[] = {"position", "rotation", "velocity", "angular_velocity",
                                         NULL};

static const char *const material_keys[] = {"thickness", "bending", "pressure", "mass",
                                            "density",   "young",   "poisson",  "break_strain",
                                            "friction",  "damping", "color",    NULL};

static bool has_effect(const SceneSoft *soft, const char *key) {
  const tp_soft_def *def = &soft->def;
  if (same_text(key, "scale")) return soft->asset;
  if (same_text(key, "radius")) return !soft->asset;
  if (same_text(key, "size")) return !soft->asset && !(def->type == TP_SOLID && def->radius > 0);
  if (same_text(key, "cells")) return !soft->asset || def->type == TP_SOLID;
  return !same_text(key, "density") || def->mass == TP_AUTO;
}

static void draw_rows(const SceneSoft *soft, const char *const *keys, FieldEdit *edit) {
  for (; *keys; keys++) {
    if (has_effect(soft, *keys)) field_rows(&soft_fields, KEYS(*keys), soft->def.type, soft, edit);
    if (!same_text(*keys, "mass") || soft->def.mass != TP_AUTO) continue;
    gui_same_line();
    gui_inline_text(GUI_DIM, "%.4g kg", soft->mass);
  }
}

// Switching a key off `auto` gives it the value that was being computed, so nothing changes yet.
static void set_key(SceneSoft *soft, const void *how) {
  FieldEdit edit = *(const FieldEdit *)how;
  const char *key = edit.leaves_auto ? edit.field->name : "";
  if (same_text(key, "mass")) edit.value.numbers[0] = soft->mass;
  if (same_text(key, "color")) edit.value.numbers[0] = soft_color(soft);
  if (same_text(key, "length"))
    edit.value.numbers[0] = glms_vec3_distance(soft->def.from, soft->def.to);
  apply_field_edit(&edit, soft);
}

static void set_name(SceneSoft *soft, const void *how) {
  free(soft->name);
  soft->name = *(const char *)how ? copy_text(how) : NULL;
}

// ---- The Inspector

static void edit_selected(Sandbox *sandbox, const FieldEdit *edit) {
  Document *document = &sandbox->editor->document;
  const uint32_t *ids = sandbox->editor->selection.bodies;
  const char *key = edit->field->name;
  bool reforms = find_word(form_keys, key) >= 0 || find_word(start_keys, key) >= 0;
  for (int i = 0; i < arrlen(ids); i++) {
    const SceneSoft *soft = described_soft(document, ids[i]);
    if (soft && field_applies(edit->field, soft->def.type))
      report_soft_edit(sandbox,
                       document_edit_soft(document, "Change", ids[i], set_key, edit, reforms));
  }
}

static void draw_name(Sandbox *sandbox, const SceneSoft *soft) {
  char name[NAME_SIZE];
  snprintf(name, sizeof name, "%s", soft->name ? soft->name : "");
  if (!gui_input("Name", name, sizeof name) || same_text(name, soft->name)) return;
  if (find_scene_body(sandbox->scene, name) >= 0 || find_scene_soft(sandbox->scene, name) >= 0)
    sandbox_notify(sandbox, GUI_BAD, "Not renamed: another body is called “%s”.", name);
  else
    report_soft_edit(sandbox, document_edit_soft(&sandbox->editor->document, "Change", soft->id,
                                                 set_name, name, false));
}

static void draw_pins(Sandbox *sandbox, const SceneSoft *soft) {
  for (int i = 0; i < arrlen(soft->pins) && i < PINS_SHOWN; i++) {
    int held = 0;
    for (int node = 0; node < soft_node_count(soft); node++)
      held += pin_holds(&soft->pins[i], soft->loaded[node]);
    char buffer[BODY_LABEL_SIZE];
    char *text = format_text("%d %s to %s", held, held == 1 ? "node" : "nodes",
                             shown_name(sandbox, soft->pins[i].body, buffer));
    gui_push_id(i);
    if (gui_item(text, "remove", false))
      document_remove_pin(&sandbox->editor->document, soft->id, i);
    gui_pop_id();
    free(text);
  }
  if (arrlen(soft->pins) > PINS_SHOWN) gui_dim("and %d more", (int)arrlen(soft->pins) - PINS_SHOWN);
  gui_dim("Point at a node and press P to pin it, or join it to a body with J.");
}

static void draw_state(const Sandbox *sandbox, const SceneSoft *soft) {
  const Watched *watched = &sandbox->view->snapshot.info.watched;
  if (watched->soft_id != soft->id) return;
  const tp_soft_state *state = &watched->soft;
  gui_value("Centre of mass", "%.3f, %.3f, %.3f m", state->center.x, state->center.y,
            state->center.z);
  gui_value("Largest strain", "%.3g%%", 100 * state->max_strain);
  gui_value("Elastic energy", "%.4g J", state->elastic);
  if (soft->def.type == TP_SOLID || soft->def.type == TP_BALLOON)
    gui_value("Volume", "%.4g m³", state->volume);
  if (soft->def.type == TP_BALLOON) gui_value("Pressure now", "%.4g Pa", state->pressure);
  if (state->softening < 1)
    gui_colored(
        GUI_WARNING,
        "It is too stiff for cells this small and light, so it has only %.2g%% of its modulus.",
        100 * state->softening);
  if (state->torn) gui_value("Torn", "%d of %d elements", state->torn, state->elements);
  if (state->asleep)
    gui_value("State", "asleep");
  else
    gui_value("State", "awake, %d sub-steps", state->substeps);
}

void inspect_soft(Sandbox *sandbox) {
  // An edit may free the description, so we work on a copy.
  SceneSoft soft =
      copy_scene_soft(described_soft(&sandbox->editor->document, sandbox->selected_body));
  bool alone = arrlen(sandbox->editor->selection.bodies) == 1;
  FieldEdit edit = {0};
  if (alone)
    draw_name(sandbox, &soft);
  else
    gui_text("A change here is made to all the soft bodies that are selected.");
  gui_value("Type", "%s of %d nodes", soft_names[soft.def.type], soft_node_count(&soft));
  if (soft.asset) gui_value("File", "%s", os_file_name(soft.asset->path));
  draw_rows(&soft, form_keys, &edit);
  if (gui_fold("Material", true)) draw_rows(&soft, material_keys, &edit);
  if (gui_fold("Now", true)) draw_state(sandbox, &soft);
  if (alone && gui_fold("Pins", true)) draw_pins(sandbox, &soft);
  if (gui_fold("As loaded", false)) draw_rows(&soft, start_keys + !alone, &edit);
  if (gui_fold("More", false))
    draw_rows(&soft, KEYS("drag", "self_collision", "can_sleep", "group", "mask"), &edit);
  if (edit.field) edit_selected(sandbox, &edit);
  free_scene_soft(&soft);
}

// ---- The panel for placing

static void use_mesh(Sandbox *sandbox, GeometryAsset *asset) {
  SceneSoft model = copy_scene_soft(chosen_soft_model(sandbox));
  release_asset(model.asset);
  model.asset = asset;
  replace_soft_model(sandbox, model);
}

static void use_mesh_file(Sandbox *sandbox, const char *path) {
  Diagnostics diagnostics = {0};
  GeometryAsset *asset = load_asset(path, TP_MESH, (SourceLocation){.file = path}, &diagnostics);
  show_problems(sandbox, "The mesh file", diagnostics);
  if (asset) use_mesh(sandbox, asset);
}

static void draw_file_row(Sandbox *sandbox) {
  gui_label("File");
  if (gui_button("Choose…"))
    open_browser(sandbox,
                 (BrowserOptions){"Choose a mesh file", "Use", mesh_endings, false, use_mesh_file},
                 "");
  gui_tooltip("An OBJ, STL, PLY or glTF file. That of a solid or a balloon must be closed.");
  if (!chosen_soft_model(sandbox)->asset) return;
  gui_same_line();
  if (gui_button("None")) use_mesh(sandbox, NULL);
}

static void draw_soft_placer(Sandbox *sandbox, void *state) {
  (void)state;
  int type = sandbox->editor->tools.soft_placer.type;
  if (gui_choice("Type", &type, soft_names, TP_SOFT_TYPES)) choose_soft_type(sandbox, type);
  if (type != TP_CABLE) draw_file_row(sandbox);
  const SceneSoft *model = chosen_soft_model(sandbox);
  FieldEdit edit = {0};
  draw_rows(model, form_keys, &edit);
  draw_rows(model, KEYS("rotation"), &edit);
  draw_rows(model, material_keys, &edit);
  if (!edit.field) return;
  SceneSoft changed = copy_scene_soft(model);
  set_key(&changed, &edit);
  replace_soft_model(sandbox, changed);
}

const Panel soft_place_panel = {
    .title = "Place a soft body", .dock = DOCK_RIGHT, .draw = draw_soft_placer};
