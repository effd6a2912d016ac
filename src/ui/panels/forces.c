// The Forces panel adds forces and lists them. The Inspector edits the one that is selected.
#include "ui/editor.h"
#include "ui/panels/fields.h"
#include "ui/panels/inspector.h"

static const struct {
  const char *label, *help;
} types[TP_USER_FORCE] = {
    [TP_ATTRACTOR] = {"Attractor", "A fixed point that pulls with gm / r²."},
    [TP_GRAVITATION] = {"Gravitation", "Every body pulls every other."},
    [TP_AIR] = {"Air", "Drag, lift and buoyancy, with a wind if you give it one."},
    [TP_WATER] = {"Water", "Buoyancy and drag below a level."},
    [TP_PUSH] = {"Push", "A steady, timed or periodic force on one body."}};

void draw_force_item(Sandbox *sandbox, const SceneForce *force) {
  char buffer[BODY_LABEL_SIZE];
  char *text = copy_text(force->name ? force->name : force_names[force->def.type]);
  if (force->body) append_text(&text, " on %s", shown_name(sandbox, force->body, buffer));
  gui_push_id((int)force->id);
  if (gui_item(text, "edit ▸", force->id == sandbox->selected_force)) {
    sandbox_select_force(sandbox, force->id);
    open_panel(sandbox, &inspector_panel, true);
  }
  gui_pop_id();
  free(text);
}

static void draw_forces(Sandbox *sandbox, void *state) {
  (void)state;
  Tools *tools = &sandbox->editor->tools;
  gui_dim("Add:");
  for (int type = TP_USER_FORCE - 1; type >= 0; type--) {
    if (type < TP_USER_FORCE - 1) gui_same_line_if_fits(types[type].label);
    if (gui_toggle(types[type].label, tools->tool == TOOL_FORCE && tools->force.type == type))
      choose_force(sandbox, type);
    gui_tooltip(types[type].help);
  }
  if (tools->tool == TOOL_FORCE && tools->force.type == TP_PUSH) {
    gui_checkbox("Push where it is clicked", &tools->force.at_click);
    gui_tooltip("Otherwise its centre of mass is pushed, and it does not turn.");
  }
  const ForceList *forces = &sandbox->scene->forces;
  if (forces->count) gui_separator();
  for (int i = 0; i < forces->count; i++) draw_force_item(sandbox, &forces->items[i]);
}

const Panel forces_panel = {.name = "forces",
                            .title = "Forces",
                            .help = "Pushes, water, air, gravitation and attractors.",
                            .dock = DOCK_RIGHT,
                            .draw = draw_forces};

// ---- The Inspector's rows for a force

// `name` must outlive the force.
static bool rename_force(Sandbox *sandbox, SceneForce *force, char name[NAME_SIZE]) {
  snprintf(name, NAME_SIZE, "%s", force->name ? force->name : "");
  if (!gui_input("Name", name, NAME_SIZE) || same_text(name, force->name)) return false;
  const Scene *scene = sandbox->scene;
  if (*name && (find_scene_force(scene, name) >= 0 || find_scene_body(scene, name) >= 0 ||
                find_scene_joint(scene, name) >= 0)) {
    sandbox_notify(sandbox, GUI_BAD, "Not renamed: something else is called “%s”.", name);
    return false;
  }
  force->name = *name ? name : NULL;
  return true;
}

static bool edit_subject(Sandbox *sandbox, SceneForce *force) {
  if (!force->body) {
    gui_value("Acts on", "every dynamic body");
    return false;
  }
  char buffer[BODY_LABEL_SIZE];
  gui_label("Acts on");
  if (gui_button(shown_name(sandbox, force->body, buffer))) sandbox_select(sandbox, force->body, 0);
  gui_same_line_if_fits("All instead");
  if (!gui_button("All instead")) return false;
  force->body = 0;
  return true;
}

void inspect_force(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  int index = force_index(&sandbox->scene->forces, sandbox->selected_force);
  if (index < 0) return;
  SceneForce force = sandbox->scene->forces.items[index];
  tp_force_def old = force.def, *def = &force.def;
  char name[NAME_SIZE];
  bool changed = rename_force(sandbox, &force, name);
  changed |= edit_subject(sandbox, &force);
  changed |= edit_fields(&force_fields, old.type, &force);
  if (def->type != old.type)
    *def = default_force_for_scale(def->type, sandbox->editor->tools.scene_scale).def;
  if (def->until != TP_AUTO && def->until < def->from)
    def->until = old.until == TP_AUTO ? def->from + 1 : def->from;
  if (changed) document_set_force(document, "Change the force", &force);
  if (gui_button("Remove the force")) document_remove_force(document, "Delete", force.id);
}
