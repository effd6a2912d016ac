#include "ui/editor.h"

static void publish(Sandbox *sandbox) {
  const uint32_t *bodies = sandbox->editor->selection.bodies;
  int count = arrlen(bodies);
  sandbox->selected_body = count > 0 ? bodies[count - 1] : 0;
  sandbox->paired_body = count > 1 ? bodies[count - 2] : 0;
  if (count > 0) sandbox->selected_joint = sandbox->selected_force = 0;
}

void update_selection(Sandbox *sandbox) {
  Selection *selection = &sandbox->editor->selection;
  const Document *document = &sandbox->editor->document;
  // Until the view is current, a selected body may be missing only because it is new.
  bool current = view_shows_edits(document);
  int kept = 0;
  arrclear(selection->handles);
  for (int i = 0; i < arrlen(selection->bodies); i++) {
    int slot = sandbox_slot(sandbox, selection->bodies[i]);
    if (slot >= 0) arrput(selection->handles, sandbox->view->snapshot.bodies[slot].handle);
    bool is_soft = slot < 0 && find_shown_soft(sandbox->view->soft, selection->bodies[i]);
    if (slot >= 0 || is_soft || !current) selection->bodies[kept++] = selection->bodies[i];
  }
  if (selection->bodies) arrsetlen(selection->bodies, (size_t)kept);
  if (!document_joint(document, sandbox->selected_joint)) sandbox->selected_joint = 0;
  if (force_index(&document->scene->forces, sandbox->selected_force) < 0)
    sandbox->selected_force = 0;
  publish(sandbox);
  sim_watch(sandbox->sim, sandbox->selected_body, sandbox->selected_joint);
}

void add_to_selection(Sandbox *sandbox, uint32_t body) {
  arrput(sandbox->editor->selection.bodies, body);
  sandbox->editor->tools.gizmo.hidden = false;
  publish(sandbox);
}

void sandbox_select(Sandbox *sandbox, uint32_t body, uint32_t paired) {
  arrclear(sandbox->editor->selection.bodies);
  sandbox->selected_joint = sandbox->selected_force = 0;
  if (paired && paired != body) add_to_selection(sandbox, paired);
  if (body) add_to_selection(sandbox, body);
  publish(sandbox);
}

void sandbox_select_joint(Sandbox *sandbox, uint32_t joint) {
  sandbox_select(sandbox, 0, 0);
  sandbox->selected_joint = joint;
}

void sandbox_select_force(Sandbox *sandbox, uint32_t force) {
  sandbox_select(sandbox, 0, 0);
  sandbox->selected_force = force;
}

static int place_in(const Selection *selection, uint32_t body) {
  for (int i = 0; i < arrlen(selection->bodies); i++)
    if (selection->bodies[i] == body) return i;
  return -1;
}

bool is_selected(const Sandbox *sandbox, uint32_t body) {
  return place_in(&sandbox->editor->selection, body) >= 0;
}

void toggle_selected(Sandbox *sandbox, uint32_t body) {
  Selection *selection = &sandbox->editor->selection;
  int place = place_in(selection, body);
  if (place < 0)
    arrput(selection->bodies, body);
  else
    arrdel(selection->bodies, place);
  publish(sandbox);
}

static bool has_origin_to_select(const Snapshot *snapshot, int slot) {
  return snapshot_has_slot(snapshot, slot) && !is_unbounded(&snapshot->bodies[slot].shape);
}

static bool is_within(const Sandbox *sandbox, vec3s point, vec2s low, vec2s high) {
  vec2s at;
  return camera_project(&sandbox->camera, point, &at) && at.x >= low.x && at.x <= high.x &&
         at.y >= low.y && at.y <= high.y;
}

void select_within(Sandbox *sandbox, vec2s corner, vec2s opposite, bool adding) {
  const View *view = sandbox->view;
  if (!adding) sandbox_select(sandbox, 0, 0);
  bool *taken = allocate(view->snapshot.body_slots, sizeof *taken);
  const uint32_t *earlier = sandbox->editor->selection.bodies;
  for (int i = 0; i < arrlen(earlier); i++) {
    int slot = sandbox_slot(sandbox, earlier[i]);
    if (slot >= 0) taken[slot] = true;
  }
  vec2s low = glms_vec2_minv(corner, opposite), high = glms_vec2_maxv(corner, opposite);
  for (int slot = 0; slot < view->snapshot.body_slots; slot++)
    if (!taken[slot] && has_origin_to_select(&view->snapshot, slot) &&
        is_within(sandbox, view->poses[slot].position, low, high))
      add_to_selection(sandbox, view->snapshot.bodies[slot].id);
  for (int i = 0; i < arrlen(view->soft); i++) {
    uint32_t id = view->soft[i].body.description->id;
    if (!is_selected(sandbox, id) &&
        is_within(sandbox, box_middle(view->soft[i].bounds), low, high))
      add_to_selection(sandbox, id);
  }
  free(taken);
}

void select_all(Sandbox *sandbox) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  sandbox_select(sandbox, 0, 0);
  for (int i = 0; i < arrlen(snapshot->soft); i++)
    add_to_selection(sandbox, snapshot->soft[i].description->id);
  for (int slot = 0; slot < snapshot->body_slots; slot++)
    if (has_origin_to_select(snapshot, slot)) add_to_selection(sandbox, snapshot->bodies[slot].id);
}

static bool find_bounds(const Sandbox *sandbox, uint32_t body, tp_aabb *box) {
  int slot = sandbox_slot(sandbox, body);
  if (slot < 0) {
    const ShownSoft *soft = find_shown_soft(sandbox->view->soft, body);
    if (soft) *box = soft->bounds;
    return soft;
  }
  const tp_shape *shape = &sandbox->view->snapshot.bodies[slot].shape;
  tp_pose pose = sandbox->view->poses[slot];
  *box =
      is_unbounded(shape) ? (tp_aabb){pose.position, pose.position} : tp_shape_bounds(shape, pose);
  return true;
}

bool selection_bounds(const Sandbox *sandbox, tp_aabb *bounds) {
  const uint32_t *bodies = sandbox->editor->selection.bodies;
  bool any = false;
  for (int i = 0; i < arrlen(bodies); i++) {
    tp_aabb box;
    if (!find_bounds(sandbox, bodies[i], &box)) continue;
    bounds->lower = any ? glms_vec3_minv(bounds->lower, box.lower) : box.lower;
    bounds->upper = any ? glms_vec3_maxv(bounds->upper, box.upper) : box.upper;
    any = true;
  }
  return any;
}
