#include "ui/input.h"

#include "base/lists.h"
#include "ui/gui.h"

#include <cglm/struct.h>
#include <stdlib.h>

void queue_event(Input *input, Event event) {
  // If key repeats piled up in the queue, they would keep acting after the key was released.
  if (event.kind == EVENT_KEY && event.action == GLFW_REPEAT && input_is_waiting(input)) return;
  arrput(input->queue, event);
}

void free_input(Input *input) {
  for (int i = 0; i < arrlen(input->queue); i++) free(input->queue[i].path);
  arrfree(input->queue);
  free(input->dropped);
}

bool input_is_waiting(const Input *input) { return arrlen(input->queue) > 0; }

static int modifier_of(int key) {
  switch (key) {
  case GLFW_KEY_LEFT_SHIFT:
  case GLFW_KEY_RIGHT_SHIFT:
    return GLFW_MOD_SHIFT;
  case GLFW_KEY_LEFT_CONTROL:
  case GLFW_KEY_RIGHT_CONTROL:
  case GLFW_KEY_LEFT_SUPER:
  case GLFW_KEY_RIGHT_SUPER:
    return GLFW_MOD_CONTROL;
  case GLFW_KEY_LEFT_ALT:
    return GLFW_MOD_ALT;
  default:
    return 0;
  }
}

static int normalize_mods(int mods) {
  if (mods & GLFW_MOD_SUPER) mods |= GLFW_MOD_CONTROL;
  return mods & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT);
}

// Returns whether an event needs a frame to itself, because its effect depends on the events before
// it and affects those after it. Letters typed into a field do not, so a frame can take many.
static bool needs_own_frame(const Input *input, const Event *event) {
  if (event->kind == EVENT_BUTTON || event->kind == EVENT_DROP || event->kind == EVENT_CLOSE)
    return true;
  if (event->kind != EVENT_KEY || event->action == GLFW_RELEASE || modifier_of(event->code))
    return false;
  bool types = event->code < GLFW_KEY_ESCAPE && !(normalize_mods(event->mods) & GLFW_MOD_CONTROL);
  return !(types && input->widget_had_focus && gui_in_use());
}

static void take_key(Input *input, const Event *event) {
  bool down = event->action != GLFW_RELEASE;
  int modifier = modifier_of(event->code);
  // X11 reports the modifiers as they were before the event.
  input->mods =
      down ? normalize_mods(event->mods) | modifier : normalize_mods(event->mods) & ~modifier;
  if (!down || modifier || input->widget_had_focus)
    gui_feed_key(event->code, event->scancode, event->action, event->mods);
  if (input->widget_had_focus && event->action == GLFW_PRESS) input->widget_key = event->code;
  input->held[event->code] = down && !input->widget_had_focus;
  if (input->held[event->code] && !modifier) {
    input->key = event->code;
    input->repeated = event->action == GLFW_REPEAT;
  }
}

static void take_event(Input *input, const Event *event) {
  switch (event->kind) {
  case EVENT_MOVE:
    input->moved = glms_vec2_add(input->moved, glms_vec2_sub(event->amount, input->cursor));
    input->cursor = event->amount;
    input->inside = true;
    break;
  case EVENT_CROSS:
    input->inside = event->code;
    break;
  case EVENT_BUTTON:
    *(event->action == GLFW_PRESS ? &input->pressed : &input->released) = event->code;
    input->mods = normalize_mods(event->mods);
    gui_feed_button(event->code, event->action, event->mods);
    break;
  case EVENT_WHEEL:
    input->wheel += event->amount.y;
    gui_feed_scroll(event->amount.x, event->amount.y);
    break;
  case EVENT_KEY:
    take_key(input, event);
    break;
  case EVENT_CHARACTER:
    if (input->widget_had_focus) gui_feed_character((unsigned)event->code);
    break;
  case EVENT_DROP:
    input->dropped = event->path;
    break;
  case EVENT_CLOSE:
    input->close_asked = true;
    break;
  case EVENT_EXPOSE:
    break;
  }
}

void take_input(Input *input, bool holding) {
  free(input->dropped);
  input->dropped = NULL;
  input->moved = glms_vec2_zero();
  input->wheel = 0;
  input->pressed = input->released = NO_BUTTON;
  input->key = input->widget_key = 0;
  input->close_asked = false;
  input->widget_had_focus = gui_wants_keys();

  int taken = 0;
  // A widget must see the cursor arrive before a click, and a typed letter before Enter.
  bool moved = false, typed = false;
  while (taken < arrlen(input->queue)) {
    const Event *event = &input->queue[taken];
    bool own_frame = needs_own_frame(input, event);
    if (own_frame && (holding || typed || (moved && event->kind == EVENT_BUTTON))) break;
    take_event(input, event);
    moved |= event->kind == EVENT_MOVE;
    typed |= event->kind == EVENT_CHARACTER && input->widget_had_focus;
    taken++;
    if (own_frame) break;
  }
  if (taken) arrdeln(input->queue, 0, taken);
  input->any = taken > 0;
}
