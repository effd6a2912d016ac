// P pins a node of a soft body to the world, or frees it. The Join tool pins one to a rigid body.
#include "ui/editor.h"

bool find_node(const Sandbox *sandbox, uint32_t id, int node, vec3s *position) {
  const ShownSoft *soft = find_shown_soft(sandbox->view->soft, id);
  if (!soft || node >= arrlen(soft->positions)) return false;
  *position = soft->positions[node];
  return true;
}

static bool is_soft(const Sandbox *sandbox, uint32_t id) {
  return find_shown_soft(sandbox->view->soft, id);
}

static void pin(Sandbox *sandbox, uint32_t id, int node, uint32_t body) {
  const char *problem = document_pin_node(&sandbox->editor->document, id, node, body);
  report_soft_edit(sandbox, problem);
  if (!problem)
    sandbox_notify(sandbox, GUI_TEXT, "Pinned node %d. Point at it and press P to free it.", node);
}

bool toggle_pin(Sandbox *sandbox) {
  const Gesture *gesture = &sandbox->editor->tools.gesture;
  Pointer pointer = gesture->drag == DRAG_BODY ? gesture->start : sandbox->pointer;
  if (!pointer.in_scene || !is_soft(sandbox, pointer.body)) return false;
  end_gesture(sandbox);
  if (document_unpin_node(&sandbox->editor->document, pointer.body, pointer.node))
    sandbox_notify(sandbox, GUI_TEXT, "The pin is out.");
  else
    pin(sandbox, pointer.body, pointer.node, 0);
  return true;
}

// The ground and the sky both stand for the world.
static uint32_t pointed_holder(const Sandbox *sandbox) {
  int slot = sandbox_slot(sandbox, sandbox->pointer.body);
  return slot < 0 || is_unbounded(&sandbox->view->snapshot.bodies[slot].shape)
             ? 0
             : sandbox->pointer.body;
}

bool click_to_pin(Sandbox *sandbox) {
  Joiner *joiner = &sandbox->editor->tools.joiner;
  const Pointer *pointer = &sandbox->pointer;
  bool first_is_soft = is_soft(sandbox, joiner->first),
       points_at_soft = is_soft(sandbox, pointer->body);
  if (!first_is_soft && !points_at_soft) return false;
  if (!joiner->first) {
    joiner->first = pointer->body;
    joiner->node = pointer->node;
  } else if (first_is_soft && points_at_soft) {
    sandbox_notify(sandbox, GUI_WARNING,
                   "Click a rigid body to pin this node to, or the sky for the world.");
  } else {
    if (first_is_soft)
      pin(sandbox, joiner->first, joiner->node, pointed_holder(sandbox));
    else
      pin(sandbox, pointer->body, pointer->node, joiner->first);
    joiner->first = 0;
  }
  return true;
}

bool draw_pin_preview(Sandbox *sandbox) {
  const Joiner *joiner = &sandbox->editor->tools.joiner;
  const Pointer *pointer = &sandbox->pointer;
  vec3s node;
  bool is_chosen = find_node(sandbox, joiner->first, joiner->node, &node);
  if (!is_chosen && !(pointer->in_scene && find_node(sandbox, pointer->body, pointer->node, &node)))
    return false;
  bool to_body = is_chosen && pointer->in_scene && pointed_holder(sandbox);
  add_debug_point(&sandbox->debug_draw, node, (LineStyle){TOOL_COLOR, 10, true});
  if (to_body)
    add_debug_line(&sandbox->debug_draw, node, pointer->hit.point,
                   (LineStyle){TOOL_COLOR, 2, true});
  add_debug_label(&sandbox->debug_draw, node, is_chosen && !to_body ? "pin to the world" : "pin",
                  GUI_TEXT);
  return true;
}
