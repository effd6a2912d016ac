// Passes the keys that a scene's `controls` use to the simulation, and describes them.
#include "ui/editor.h"

// These are in the order of control_key_names. No action of the editor may use one without Ctrl.
static const struct {
  int code;
  const char *shown;
} keys[CONTROL_KEYS] = {{GLFW_KEY_UP, "Up"},       {GLFW_KEY_DOWN, "Down"},
                        {GLFW_KEY_LEFT, "Left"},   {GLFW_KEY_RIGHT, "Right"},
                        {GLFW_KEY_ENTER, "Enter"}, {GLFW_KEY_W, "W"},
                        {GLFW_KEY_A, "A"},         {GLFW_KEY_S, "S"},
                        {GLFW_KEY_D, "D"},         {GLFW_KEY_Z, "Z"}};

// A letter belongs to the editor while Ctrl is down, or while W and S move a dragged body.
static KeySet held_keys(const Sandbox *sandbox) {
  const Editor *editor = sandbox->editor;
  bool letters_taken =
      editor->input.mods & GLFW_MOD_CONTROL || editor->tools.gesture.drag == DRAG_BODY;
  KeySet held = 0;
  for (int i = 0; i < sandbox->scene->controls.count; i++) {
    int key = sandbox->scene->controls.items[i].key, code = keys[key].code;
    if (editor->input.held[code] && !(letters_taken && code <= GLFW_KEY_Z)) held |= 1u << key;
  }
  return held;
}

// A new run starts with no keys held, so it is told of any that are.
void send_held_keys(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  if (editor->keys_run != sandbox->view->snapshot.run) editor->sent_keys = 0;
  editor->keys_run = sandbox->view->snapshot.run;
  KeySet held = held_keys(sandbox);
  if (held != editor->sent_keys) sim_hold_keys(sandbox->sim, held);
  editor->sent_keys = held;
}

static const char *label_of(const Control *control) {
  if (control->label) return control->label;
  if (control->push) return "push";
  if (control->character) return control->jump ? "jump" : "walk";
  return control->has_steer ? "steer" : "drive";
}

// Controls that have the same label are listed together, as in "Left, Right: steer".
char *describe_controls(const Controls *controls) {
  char *text = copy_text("");
  for (int i = 0; i < controls->count; i++) {
    const char *label = label_of(&controls->items[i]);
    int first = 0;
    while (!same_text(label_of(&controls->items[first]), label)) first++;
    if (first < i) continue;
    KeySet listed = 0;
    for (const Control *same = &controls->items[i]; same < controls->items + controls->count;
         same++) {
      if (!same_text(label_of(same), label) || listed >> same->key & 1) continue;
      append_text(&text, "%s%s", listed ? ", " : i ? "   ·   " : "", keys[same->key].shown);
      listed |= 1u << same->key;
    }
    append_text(&text, ": %s", excerpt(label).text);
  }
  return text;
}
