// The part of the Inspector panel that binds keys to the selected joint or character.
#include "ui/editor.h"
#include "ui/panels/fields.h"
#include "ui/panels/inspector.h"

// A new key turns a motor at this many rad/s, or moves it at this many m/s.
#define FIRST_SPEED 1

typedef struct Driven {
  const SceneJoint *joint; // or NULL
  uint32_t character;      // or 0
} Driven;

static bool acts_on(const Control *control, Driven driven) {
  return driven.joint ? controls_joint(control, driven.joint->id)
                      : control->character == driven.character;
}

// A control that drives other things too goes on driving them.
static void stop_driving(Control *control, Driven driven) {
  if (!driven.joint) control->character = 0;
  int kept = 0;
  for (int i = 0; i < MAX_CONTROLLED_JOINTS; i++) {
    uint32_t id = control->joints[i];
    control->joints[i] = 0;
    if (!driven.joint || id != driven.joint->id) control->joints[kept++] = id;
  }
}

static void remove_if_idle(Controls *controls, int index) {
  Control *control = &controls->items[index];
  if (control->joints[0] || control->push || control->character) return;
  free(control->name);
  free(control->label);
  memmove(control, control + 1, (--controls->count - index) * sizeof *control);
}

static bool edit_control(Control *control, Driven driven) {
  static const char *const of_character[] = {"key", "walk", "jump", NULL};
  static const char *const of_wheel[] = {"key", "speed", "target", "max_force", "steer", NULL};
  static const char *const of_motor[] = {"key", "speed", "target", "max_force", NULL};
  bool steers = driven.joint && tp_describe_joint(driven.joint->def.type)->has_up_axis;
  FieldEdit edit = {0};
  field_rows(&control_fields,
             !driven.joint ? of_character
             : steers      ? of_wheel
                           : of_motor,
             -1, control, &edit);
  if (edit.field) apply_field_edit(&edit, control);
  return edit.field;
}

static void append_control(Controls *controls, Control control) {
  if (controls->count == MAX_CONTROLS) return;
  controls->items = make_room(controls->items, controls->count, sizeof control);
  controls->items[controls->count++] = control;
}

// A new key is the one after the last that already drives the same thing.
static int next_key(const Controls *controls, Driven driven) {
  int key = 0;
  for (int i = 0; i < controls->count; i++)
    if (acts_on(&controls->items[i], driven)) key = (controls->items[i].key + 1) % CONTROL_KEYS;
  return key;
}

// The four arrows walk and Enter jumps. These are the first five of control_key_names.
static void add_walking_keys(Controls *controls, uint32_t character) {
  static const vec3s directions[] = {{{0, 0, -1}}, {{0, 0, 1}}, {{-1, 0, 0}}, {{1, 0, 0}}, {{0}}};
  for (int key = 0; key < 5; key++) {
    Control control = default_control();
    control.key = key;
    control.character = character;
    control.walk = directions[key];
    control.jump = key == 4;
    append_control(controls, control);
  }
}

// A joint that has no motor gets the force that would lift its body a on an arm of 1 m.
static void add_control(Sandbox *sandbox, Controls *controls, Driven driven) {
  Control control = default_control();
  control.key = next_key(controls, driven);
  control.character = driven.character;
  if (driven.joint) {
    control.joints[0] = driven.joint->id;
    control.has_speed = true;
    control.speed = control.key % 2 ? -FIRST_SPEED : FIRST_SPEED; // Up and down are opposites.
    control.has_max_force = driven.joint->def.motor_max_force == 0;
    control.max_force =
        ceilf(-sandbox_mass(sandbox, driven.joint->a) * tp_default_settings().gravity.y);
  }
  append_control(controls, control);
}

static void draw_controls(Sandbox *sandbox, Driven driven) {
  if (!gui_fold("Keys", driven.character != 0)) return;
  Controls controls = copy_controls(&sandbox->scene->controls);
  bool changed = false;
  for (int i = 0; i < controls.count; i++) {
    if (!acts_on(&controls.items[i], driven)) continue;
    gui_push_id(-1 - i);
    changed |= edit_control(&controls.items[i], driven);
    if (gui_button("Remove the key")) {
      stop_driving(&controls.items[i], driven);
      remove_if_idle(&controls, i);
      changed = true;
    }
    gui_separator();
    gui_pop_id();
  }
  if (driven.character && next_key(&controls, driven) == 0 && gui_button("Use the arrow keys")) {
    add_walking_keys(&controls, driven.character);
    changed = true;
  }
  if (gui_button("Add a key")) {
    add_control(sandbox, &controls, driven);
    changed = true;
  }
  if (changed) document_set_controls(&sandbox->editor->document, &controls);
  free_controls(&controls);
}

void inspect_joint_controls(Sandbox *sandbox, const SceneJoint *joint) {
  if (tp_describe_joint(joint->def.type)->has_motor)
    draw_controls(sandbox, (Driven){.joint = joint});
}

void inspect_character_controls(Sandbox *sandbox, const SceneBody *body) {
  if (body->roles.is_character) draw_controls(sandbox, (Driven){.character = body->id});
}
