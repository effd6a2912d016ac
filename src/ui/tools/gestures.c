// This file tells a click from a drag, and passes each to the right tool.
#include "ui/editor.h"

// The cursor may move this many ems during a click, because a hand is never quite still.
#define CLICK_TOLERANCE 0.35f
// A static body counts as ground or a wall if its bounding radius is over this many times the
// scene's typical size.
#define MIN_GROUND_SIZE 4

void start_tools(Sandbox *sandbox) {
  sandbox->editor->tools = (Tools){.gizmo.hovered = NO_GIZMO_PART,
                                   .instruments.hovered = NO_HANDLE,
                                   .placer = {.shape = TP_BOX, .stack = true, .align = true},
                                   .joiner = {.type = TP_HINGE, .axis = 3}};
}

void stop_tools(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  for (int i = 0; i < SCENE_SHAPE_TYPES; i++) free_scene_body(&tools->placer.models[i]);
  free_soft_models(&tools->soft_placer);
  arrfree(tools->start_poses);
}

float grid_step(const Sandbox *sandbox) {
  return sandbox->editor->tools.snap ? sandbox->editor->tools.grid : 0;
}

void end_gesture(Sandbox *sandbox) {
  Gesture *gesture = &sandbox->editor->tools.gesture;
  if (gesture->drag == DRAG_BODY) end_body_drag(sandbox);
  if (gesture->drag != DRAG_NONE) gesture->drag = DRAG_ENDED;
}

void choose_tool(Sandbox *sandbox, Tool tool) {
  end_gesture(sandbox);
  sandbox->editor->tools.tool = tool;
  sandbox->editor->tools.joiner.first = 0;
  open_panel(sandbox, &place_panel, tool == TOOL_PLACE);
  open_panel(sandbox, &soft_place_panel, tool == TOOL_PLACE_SOFT);
  open_panel(sandbox, &join_panel, tool == TOOL_JOIN);
  if (tool == TOOL_PLACE || tool == TOOL_PLACE_SOFT || tool == TOOL_JOIN)
    sandbox_select(sandbox, 0, 0);
}

uint32_t pointed_body(const Sandbox *sandbox) {
  if (sandbox->pointer.in_scene && find_shown_soft(sandbox->view->soft, sandbox->pointer.body))
    return sandbox->pointer.body;
  int slot = sandbox->pointer.in_scene ? sandbox_slot(sandbox, sandbox->pointer.body) : -1;
  if (slot < 0) return 0;
  const SnapshotBody *body = &sandbox->view->snapshot.bodies[slot];
  bool is_large =
      bounding_radius(&body->shape) > MIN_GROUND_SIZE * sandbox->editor->tools.scene_scale.size;
  return body->type == TP_STATIC && is_large ? 0 : body->id;
}

static void update_pointer(Sandbox *sandbox) {
  const Input *input = &sandbox->editor->input;
  Pointer *pointer = &sandbox->pointer;
  Drag drag = sandbox->editor->tools.gesture.drag;
  pointer->in_scene = drag != DRAG_NONE || (input->inside && !gui_wants_mouse());
  if (!pointer->in_scene) return;
  pointer->pixel = input->cursor;
  pointer->ray = camera_ray(&sandbox->camera, input->cursor.x, input->cursor.y);
  int slot = pick_slot(sandbox->view, sandbox->renderer, pointer->ray, &pointer->hit);
  pointer->body = slot < 0 ? 0 : sandbox->view->snapshot.bodies[slot].id;
  tp_ray ray = pointer->ray;
  if (slot >= 0) ray.length = pointer->hit.distance;
  SoftHit soft;
  if (!pick_soft(sandbox->view, &sandbox->camera, ray, &soft)) return;
  pointer->body = soft.id;
  pointer->node = soft.node;
  pointer->hit = (tp_hit){.point = soft.point, .normal = soft.normal, .distance = soft.distance};
}

static void press(Sandbox *sandbox) {
  const Input *input = &sandbox->editor->input;
  Tools *tools = &sandbox->editor->tools;
  Gesture *gesture = &tools->gesture;
  *gesture = (Gesture){.drag = input->widget_had_focus ? DRAG_ENDED : DRAG_UNDECIDED,
                       .button = input->pressed,
                       .mods = input->mods,
                       .start = sandbox->pointer};
  int slot = sandbox_slot(sandbox, sandbox->pointer.body);
  if (slot >= 0)
    gesture->start_point = local_point(sandbox->view->poses[slot], sandbox->pointer.hit.point);
}

static Drag start_drag(Sandbox *sandbox) {
  const Tools *tools = &sandbox->editor->tools;
  const Gesture *gesture = &tools->gesture;
  if (gesture->button == GLFW_MOUSE_BUTTON_MIDDLE || gesture->mods & GLFW_MOD_SHIFT)
    return DRAG_PAN;
  // Orbiting would lose the view of the plane.
  Drag looking = is_flat(sandbox) && sandbox->camera.orthographic ? DRAG_PAN : DRAG_ORBIT;
  if (gesture->button != GLFW_MOUSE_BUTTON_LEFT) return looking;
  if (tools->instruments.hovered != NO_HANDLE) return DRAG_INSTRUMENT;
  if (tools->gizmo.hovered != NO_GIZMO_PART) {
    start_gizmo_drag(sandbox);
    return DRAG_GIZMO;
  }
  if (tools->tool == TOOL_SELECT) return DRAG_BOX_SELECT;
  if (tools->tool != TOOL_DRAG) return looking;
  if (start_body_drag(sandbox)) return DRAG_BODY;
  return gesture->mods & GLFW_MOD_CONTROL ? DRAG_BOX_SELECT : looking;
}

// A press also becomes a drag if the user pushes, pulls or turns the body without moving the
// cursor.
static bool has_become_drag(const Sandbox *sandbox) {
  const Input *input = &sandbox->editor->input;
  const Tools *tools = &sandbox->editor->tools;
  bool nudged = input->wheel != 0 || input->held[GLFW_KEY_W] || input->held[GLFW_KEY_S] ||
                input->held[GLFW_KEY_Q] || input->held[GLFW_KEY_E];
  return (nudged && tools->tool == TOOL_DRAG) ||
         glms_vec2_distance(input->cursor, tools->gesture.start.pixel) > CLICK_TOLERANCE * gui_em();
}

static void click_to_select(Sandbox *sandbox) {
  const Gesture *gesture = &sandbox->editor->tools.gesture;
  uint32_t body = gesture->start.body;
  int slot = sandbox_slot(sandbox, body);
  bool adding = gesture->mods & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL);
  // A click on the ground clears the selection. It selects the ground only if nothing was selected.
  bool ground = slot >= 0 && is_unbounded(&sandbox->view->snapshot.bodies[slot].shape);
  if (!adding && ground &&
      (sandbox->selected_body || sandbox->selected_joint || sandbox->selected_force))
    body = 0;
  if (!adding) sandbox_select(sandbox, body, 0);
  if (adding && body) toggle_selected(sandbox, body);
  if (body) offer_inspector(sandbox);
}

static void release(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  Gesture *gesture = &tools->gesture;
  if (gesture->drag == DRAG_UNDECIDED && gesture->button == GLFW_MOUSE_BUTTON_LEFT) {
    if (tools->tool == TOOL_PLACE)
      place_body(sandbox);
    else if (tools->tool == TOOL_PLACE_SOFT)
      place_soft(sandbox);
    else if (tools->tool == TOOL_FORCE)
      click_to_add_force(sandbox);
    else if (tools->tool != TOOL_JOIN)
      click_to_select(sandbox);
    else if (!click_to_pin(sandbox))
      click_to_join(sandbox);
  }
  if (gesture->drag == DRAG_BOX_SELECT) {
    bool adding = tools->tool == TOOL_SELECT && gesture->mods & GLFW_MOD_CONTROL;
    select_within(sandbox, gesture->start.pixel, sandbox->pointer.pixel, adding);
    offer_inspector(sandbox);
  }
  end_gesture(sandbox);
  gesture->drag = DRAG_NONE;
}

static void continue_drag(Sandbox *sandbox, vec2s moved) {
  Tools *tools = &sandbox->editor->tools;
  vec2s from = tools->gesture.start.pixel, to = sandbox->pointer.pixel;
  Drag drag = tools->gesture.drag;
  if (drag == DRAG_ORBIT || drag == DRAG_PAN) tools->camera_animating = false;
  if (drag == DRAG_ORBIT) camera_orbit(&sandbox->camera, moved.x, moved.y);
  if (drag == DRAG_PAN) camera_pan(&sandbox->camera, moved.x, moved.y);
  if (drag == DRAG_BODY && !update_body_drag(sandbox)) end_gesture(sandbox);
  if (drag == DRAG_INSTRUMENT) drag_handle(sandbox, moved);
  if (drag == DRAG_GIZMO) update_gizmo_drag(sandbox);
  if (drag == DRAG_BOX_SELECT)
    gui_draw_selection_box((GuiRect){from.x, from.y, to.x - from.x, to.y - from.y});
}

void use_tools(Sandbox *sandbox) {
  const Input *input = &sandbox->editor->input;
  Tools *tools = &sandbox->editor->tools;
  Gesture *gesture = &tools->gesture;
  animate_camera(sandbox);
  update_pointer(sandbox);
  if (gesture->drag == DRAG_NONE) find_hovered_gizmo_part(sandbox);
  if (gesture->drag == DRAG_NONE) find_hovered_handle(sandbox);
  update_stopwatch(sandbox);
  if (tools->tool == TOOL_PLACE) update_placer(sandbox);
  if (tools->tool == TOOL_PLACE_SOFT) update_soft_placer(sandbox);
  if (!sandbox->pointer.in_scene) return;

  if (gesture->drag == DRAG_NONE && input->pressed != NO_BUTTON) press(sandbox);
  vec2s moved = input->moved;
  if (gesture->drag == DRAG_UNDECIDED && has_become_drag(sandbox)) {
    gesture->drag = start_drag(sandbox);
    moved = glms_vec2_sub(input->cursor, gesture->start.pixel);
  }
  continue_drag(sandbox, moved);
  if (input->wheel != 0 && gesture->drag != DRAG_BODY) {
    tools->camera_animating = false;
    camera_zoom(&sandbox->camera, input->wheel);
  }
  if (gesture->drag != DRAG_NONE && input->released == gesture->button) release(sandbox);
}

void draw_tool_overlays(Sandbox *sandbox) {
  const Tools *tools = &sandbox->editor->tools;
  if (tools->tool == TOOL_PLACE) draw_place_preview(sandbox);
  if (tools->tool == TOOL_PLACE_SOFT) draw_soft_preview(sandbox);
  if (tools->tool == TOOL_JOIN && !draw_pin_preview(sandbox)) draw_join_preview(sandbox);
  if (tools->tool == TOOL_FORCE) draw_force_preview(sandbox);
  if (tools->gesture.drag == DRAG_BODY) draw_body_drag(sandbox);
  draw_gizmo(sandbox);
  draw_instruments(sandbox);
}
