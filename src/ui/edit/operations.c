// These operations delete, duplicate, freeze and combine the selection.
#include "scene/model/geometry_asset.h"
#include "ui/editor.h"

// The search for free space stops at this many widths of the selection, so that a copy stays
// nearby.
#define MAX_COPY_DISTANCE 20

void report_edit(Sandbox *sandbox, tp_status status) {
  if (status != TP_OK) sandbox_notify(sandbox, GUI_BAD, "Not changed: %s.", tp_status_text(status));
}

static int compare_ids(const void *a, const void *b) {
  uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

// Returns the selected ids in order. The caller frees them.
static uint32_t *sorted_selection(const Sandbox *sandbox, int *count) {
  const uint32_t *bodies = sandbox->editor->selection.bodies;
  *count = arrlen(bodies);
  uint32_t *sorted = duplicate(bodies, *count, sizeof *bodies);
  qsort(sorted, *count, sizeof *sorted, compare_ids);
  return sorted;
}

void delete_selection(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  // The cursor is nearly always over the ground or a wall, so those are deleted only when selected.
  uint32_t pointed = pointed_body(sandbox);
  if (sandbox->selected_force) {
    document_remove_force(document, "Delete", sandbox->selected_force);
  } else if (pointed && !is_selected(sandbox, pointed) && !sandbox->selected_joint) {
    document_remove_body(document, "Delete", pointed);
  } else if (sandbox->selected_joint) {
    document_remove_joint(document, "Delete", sandbox->selected_joint);
  } else if (sandbox->selected_body) {
    int count;
    uint32_t *ids = sorted_selection(sandbox, &count);
    // Removing from the end moves the fewest elements of the scene's array.
    for (int i = count - 1; i >= 0; i--) document_remove_body(document, "Delete", ids[i]);
    free(ids);
    sandbox_select(sandbox, 0, 0);
  } else {
    sandbox_notify(sandbox, GUI_TEXT, "Point at a body, or select one, to delete it.");
  }
}

// Returns whether a non-static body overlaps the box by more than `margin`.
static bool is_occupied(const View *view, tp_aabb box, float margin) {
  vec3s inside[2] = {glms_vec3_adds(box.lower, margin), glms_vec3_subs(box.upper, margin)};
  for (int slot = 0; slot < view->snapshot.body_slots; slot++) {
    const SnapshotBody *body = &view->snapshot.bodies[slot];
    if (!snapshot_has_slot(&view->snapshot, slot) || body->type == TP_STATIC) continue;
    tp_aabb other = tp_shape_bounds(&body->shape, view->poses[slot]);
    if (glms_aabb_aabb(inside, (vec3s[2]){other.lower, other.upper})) return true;
  }
  return false;
}

// Finds the first free place beside the originals, along the world axis that is closest to the
// camera's right.
static vec3s offset_for_copies(const Sandbox *sandbox, tp_aabb bounds) {
  vec3s right = camera_right(&sandbox->camera);
  int axis = fabsf(right.x) >= fabsf(right.z) ? 0 : 2;
  float gap = sandbox->editor->tools.scene_scale.size / 4;
  float distance = ceilf(box_size(bounds).raw[axis] / gap + 0.5f) * gap;
  vec3s step = glms_vec3_scale(unit_axis(axis), copysignf(distance, right.raw[axis]));
  for (int steps = 1;; steps++) {
    vec3s offset = glms_vec3_scale(step, steps);
    tp_aabb place = {glms_vec3_add(bounds.lower, offset), glms_vec3_add(bounds.upper, offset)};
    if (steps == MAX_COPY_DISTANCE || !is_occupied(sandbox->view, place, gap / 20)) return offset;
  }
}

static uint32_t copy_of(uint32_t id, const uint32_t *ids, const uint32_t *copies, int count) {
  const uint32_t *found = bsearch(&id, ids, count, sizeof id, compare_ids);
  return found ? copies[found - ids] : 0;
}

// Duplicates the joints between two of the bodies, those between one of them and the world, and the
// gears between those joints.
static void duplicate_joints(Document *document, const uint32_t *ids, const uint32_t *copies,
                             int count, vec3s offset) {
  const Scene *scene = document->scene;
  int end = scene->joint_count;
  uint32_t *joint_copies = allocate(end, sizeof *joint_copies);
  for (int i = 0; i < end; i++) {
    SceneJoint joint = scene->joints[i];
    bool to_world = joint.b == 0;
    joint = (SceneJoint){.a = copy_of(joint.a, ids, copies, count),
                         .b = copy_of(joint.b, ids, copies, count),
                         .spec = joint.spec};
    if (to_world) joint.def.frame_b.position = glms_vec3_add(joint.def.frame_b.position, offset);
    for (int k = 0; k < 2; k++) joint.spec.via[k] = glms_vec3_add(joint.spec.via[k], offset);
    if (joint.a && (joint.b || to_world))
      joint_copies[i] = document_set_joint(document, "Duplicate", &joint);
  }
  for (int i = 0; i < end; i++) {
    if (!scene->joints[i].geared[0]) continue;
    SceneJoint gear = {.spec = scene->joints[i].spec};
    for (int k = 0; k < 2; k++)
      gear.geared[k] = joint_copies[scene_joint_index(scene, scene->joints[i].geared[k])];
    if (gear.geared[0] && gear.geared[1]) document_set_joint(document, "Duplicate", &gear);
  }
  free(joint_copies);
}

void duplicate_selection(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  tp_aabb bounds;
  if (!selection_bounds(sandbox, &bounds)) return;
  vec3s offset = offset_for_copies(sandbox, bounds);
  int count;
  uint32_t *ids = sorted_selection(sandbox, &count), *copies = allocate(count, sizeof *copies);
  sandbox_select(sandbox, 0, 0);
  for (int i = 0; i < count; i++) {
    uint32_t soft_copy = duplicate_soft(sandbox, ids[i], offset);
    if (soft_copy) add_to_selection(sandbox, soft_copy);
    SceneBody body;
    if (!shown_body(document, ids[i], &body)) continue;
    body.name = NULL;
    body.def.position = glms_vec3_add(body.def.position, offset);
    if (tp_check_body(&body.def) != TP_OK) continue;
    document_add_body(document, "Duplicate", &body);
    add_to_selection(sandbox, copies[i] = body.id);
  }
  duplicate_joints(document, ids, copies, count, offset);
  free(ids);
  free(copies);
}

static void freeze_as(SceneBody *body, const void *how) {
  const SceneBody *shown = how;
  // A static body is grey by default, so we keep its colour.
  body->color = body_color(body);
  body->def.type = TP_STATIC;
  body->def.position = shown->def.position;
  body->def.rotation = shown->def.rotation;
  body->def.velocity = body->def.angular_velocity = glms_vec3_zero();
}

static void unfreeze(SceneBody *body, const void *how) {
  (void)how;
  body->def.type = TP_DYNAMIC;
  if (body->def.mass == 0) body->def.mass = TP_AUTO;
}

void freeze_selection(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  const uint32_t *ids = sandbox->editor->selection.bodies;
  SceneBody body;
  int frozen = 0, unfrozen = 0;
  for (int i = 0; i < arrlen(ids); i++)
    if (shown_body(document, ids[i], &body) && body.def.type != TP_STATIC)
      frozen += document_edit_body(document, "Freeze", ids[i], freeze_as, &body, true) == TP_OK;
  for (int i = 0; i < arrlen(ids) && frozen == 0; i++) {
    if (described_soft(document, ids[i])) {
      sandbox_notify(sandbox, GUI_TEXT, "Point at a node of the soft body, and press P to pin it.");
      continue;
    }
    tp_status status = document_edit_body(document, "Unfreeze", ids[i], unfreeze, NULL, true);
    unfrozen += status == TP_OK;
    report_edit(sandbox, status);
  }
  if (frozen) sandbox_notify(sandbox, GUI_TEXT, "Frozen in place. Press P again to let go.");
  if (unfrozen) sandbox_notify(sandbox, GUI_TEXT, "Free to move.");
}

// Adds a compound's own parts, or else the body as one part, in a world-aligned frame at `origin`.
static tp_status add_parts(ScenePart **parts, const SceneBody *body, vec3s origin) {
  tp_pose pose = {glms_vec3_sub(body->def.position, origin), body->def.rotation};
  if (body->shape.type != TP_COMPOUND) {
    arrput(*parts, ((ScenePart){body->shape, pose, body->degrees}));
    return TP_OK;
  }
  vec3s scale = body->shape.scale;
  // A non-uniform scale would shear a rotated part.
  if (!glms_vec3_eq_all(scale)) return TP_PART_NOT_CONVEX;
  for (int i = 0; i < body->shape.asset->part_count; i++) {
    ScenePart part = body->shape.asset->parts[i];
    part.shape.scale = glms_vec3_mul(part.shape.scale, scale);
    part.pose = (tp_pose){world_point(pose, glms_vec3_mul(part.pose.position, scale)),
                          turned(part.pose.rotation, pose.rotation)};
    arrput(*parts, part);
  }
  return TP_OK;
}

// The compound takes the material and colour of the body that was selected last.
void combine_selection(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  SceneBody last, body;
  if (!sandbox->paired_body || !shown_body(document, sandbox->selected_body, &last)) {
    sandbox_notify(sandbox, GUI_TEXT, "Select two or more bodies to combine: Shift adds one.");
    return;
  }
  int count;
  uint32_t *ids = sorted_selection(sandbox, &count);
  ScenePart *parts = NULL;
  tp_status status = TP_OK;
  for (int i = 0; i < count && status == TP_OK; i++)
    if (shown_body(document, ids[i], &body)) status = add_parts(&parts, &body, last.def.position);

  SceneBody whole = default_scene_body(TP_COMPOUND);
  whole.def = last.def;
  whole.fluid = last.fluid;
  whole.def.shape = (tp_shape){0}; // The shape still belongs to `last`.
  whole.def.rotation = glms_quat_identity();
  whole.def.has_center_of_mass = false;
  if (last.def.mass > 0) whole.def.density = last.def.mass / tp_shape_mass(&last.def.shape, 1).mass;
  whole.def.mass = TP_AUTO;
  whole.color = body_color(&last);
  if (status == TP_OK) status = make_compound_asset(parts, arrlen(parts), &whole.shape.asset);
  if (status == TP_OK) status = refresh_scene_body(&whole);
  if (status == TP_OK) {
    for (int i = count - 1; i >= 0; i--)
      if (!described_soft(document, ids[i])) document_remove_body(document, "Combine", ids[i]);
    document_add_body(document, "Combine", &whole);
    sandbox_select(sandbox, whole.id, 0);
  }
  report_edit(sandbox, status);
  free_scene_body(&whole);
  arrfree(parts);
  free(ids);
}
