// The status line is at the bottom of the scene. It hints at what the mouse does now, and shows
// messages above that.
#include "base/os/clock.h"
#include "ui/editor.h"

#define MESSAGE_TIME 3.0 // s that a message stays: long enough to read one line
// A warning or an error stays for this many seconds, because it is longer and matters more.
#define ERROR_TIME 8.0

void sandbox_notify(Sandbox *sandbox, uint32_t color, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *text = format_text_list(format, values);
  va_end(values);
  // A message replaces an older one, but warnings and errors stay so that they can be read.
  StatusMessage *messages = sandbox->editor->messages, *last = &messages[MAX_STATUS_MESSAGES - 1];
  if (last->text && (last->color == GUI_TEXT || strcmp(last->text, text) == 0)) {
    free(last->text);
  } else {
    free(messages[0].text);
    memmove(messages, messages + 1, (MAX_STATUS_MESSAGES - 1) * sizeof *messages);
  }
  *last = (StatusMessage){text, color, os_now() + (color == GUI_TEXT ? MESSAGE_TIME : ERROR_TIME)};
  sandbox_keep_awake(sandbox);
}

static bool has_expired(const StatusMessage *message) {
  return message->text && os_now() > message->until;
}

bool status_has_expired(const Sandbox *sandbox) {
  for (int i = 0; i < MAX_STATUS_MESSAGES; i++)
    if (has_expired(&sandbox->editor->messages[i])) return true;
  return false;
}

void free_status_messages(Sandbox *sandbox) {
  for (int i = 0; i < MAX_STATUS_MESSAGES; i++) free(sandbox->editor->messages[i].text);
}

static const char *hint(const Sandbox *sandbox) {
  const Tools *tools = &sandbox->editor->tools;
  bool paused = sim_pacing(sandbox->sim).paused;
  if (tools->instruments.hovered == SCALE_RING) return "Drag to aim the scale   ·   Alt: any angle";
  if (tools->instruments.hovered != NO_HANDLE)
    return "Drag to a centre, a corner or a joint   ·   Alt: do not snap";
  if (tools->gesture.drag == DRAG_BODY &&
      find_shown_soft(sandbox->view->soft, tools->body_drag.body))
    return "P: pin it here   ·   Wheel or W, S: farther, nearer";
  if (tools->tool == TOOL_PLACE_SOFT) return "Click to place   ·   Q, E: turn   ·   Esc: done";
  if (tools->gesture.drag == DRAG_BODY && is_flat(sandbox)) return "Q, E: turn";
  if (tools->gesture.drag == DRAG_BODY) return "Wheel or W, S: farther, nearer   ·   Q, E: turn";
  if (tools->tool == TOOL_PLACE)
    return "Click to place   ·   Point at a stack to go on top   ·   Q, E: turn   ·   Esc: done";
  if (tools->tool == TOOL_FORCE) return force_tool_hint(sandbox);
  if (tools->tool == TOOL_JOIN) return join_hint(&tools->joiner);
  if (paused && sandbox->paired_body && panel_is_open(sandbox, &inspection_panel))
    return "Click one of the two to move it, and watch the test change   ·   Space: play";
  if (paused && sandbox->selected_body && shows_gizmo(sandbox))
    return "Drag an arrow to move, a ring to turn   ·   G: snap   ·   Space: play";
  if (tools->tool == TOOL_SELECT) return "Drag a box round bodies   ·   Ctrl: add   ·   Esc: done";
  if (paused)
    return "Paused   ·   Space: play   ·   Drag a body to move it, or click it for the gizmo";
  return "Drag a body to move it   ·   B: throw a ball   ·   1: place boxes   ·   H: help";
}

// Draws a line at the bottom of `room`, and subtracts its height from `room`.
static void draw_caption(const Sandbox *sandbox, int number, const char *text, uint32_t color,
                         GuiRect *room) {
  char id[24];
  snprintf(id, sizeof id, "caption %d", number);
  float width = roundf(fminf(gui_text_width(text) + 1.5f * gui_em(), room->width - gui_em()));
  room->height -= roundf(gui_em() / 2);
  // The line is centred in the window if possible, so that it does not shift when a dock opens or
  // closes.
  float left = glm_clamp((sandbox->camera.width - width) / 2, room->x + gui_em() / 2,
                         room->x + room->width - width - gui_em() / 2);
  GuiRect place = {roundf(left), room->y, width, room->height};
  gui_begin_area(id, place, GUI_CAPTION);
  gui_colored(color, "%s", text);
  room->height -= gui_end_area().height;
}

// This stays for as long as the budget changes the physics.
static void draw_budget_warning(const Sandbox *sandbox, GuiRect *room) {
  tp_budget_report budget = sandbox->view->snapshot.info.budget;
  if (budget.limited_islands == 0) return;
  char *text = format_text("The budget makes contacts too soft: an island needs %d sub-steps",
                           budget.needed_substeps);
  draw_caption(sandbox, MAX_STATUS_MESSAGES + 1, text, GUI_WARNING, room);
  free(text);
}

static void draw_controls_hint(const Sandbox *sandbox, GuiRect *room) {
  if (sandbox->scene->controls.count == 0) return;
  char *text = describe_controls(&sandbox->scene->controls);
  draw_caption(sandbox, MAX_STATUS_MESSAGES + 2, text, GUI_GOOD, room);
  free(text);
}

void draw_status_line(Sandbox *sandbox, GuiRect room) {
  const char *advice = hint(sandbox);
  if (!sandbox->editor->panels_hidden && !sandbox->editor->enlarged &&
      gui_text_width(advice) + 3 * gui_em() < room.width)
    draw_caption(sandbox, MAX_STATUS_MESSAGES, advice, GUI_TEXT, &room);
  draw_controls_hint(sandbox, &room);
  draw_budget_warning(sandbox, &room);
  for (int i = MAX_STATUS_MESSAGES - 1; i >= 0; i--) {
    StatusMessage *message = &sandbox->editor->messages[i];
    if (has_expired(message)) {
      free(message->text);
      message->text = NULL;
    }
    if (message->text)
      draw_caption(sandbox, i, message->text,
                   message->color == GUI_TEXT ? GUI_GOOD : message->color, &room);
  }
}
