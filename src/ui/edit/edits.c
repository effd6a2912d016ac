// Each kind of edit is expressed here as a change from one version to another.
#include "ui/edit/soft_edits.h"

static Change begin_body_change(Document *document, uint32_t id) {
  Change change = {.kind = CHANGE_BODY, .id = id, .moves = true};
  int index = scene_body_index(document->scene, id);
  if (index >= 0) change.versions[BEFORE].start = copy_scene_body(&document->scene->bodies[index]);
  SceneBody shown;
  if (shown_body(document, id, &shown)) change.versions[BEFORE].shown = copy_scene_body(&shown);
  return change;
}

static void put_body(Document *document, const char *name, const SceneBody *body) {
  Change change = begin_body_change(document, body->id);
  change.versions[AFTER].start = copy_scene_body(body);
  change.versions[AFTER].shown = copy_scene_body(body);
  commit_change(document, name, change);
}

uint32_t next_body_id(const Document *document) { return document->scene->last_body_id + 1; }

void document_add_body(Document *document, const char *name, SceneBody *body) {
  body->id = ++document->scene->last_body_id;
  body->entry = -1;
  put_body(document, name, body);
}

void document_add_temporary_body(Document *document, SceneBody *body) {
  body->id = ++document->scene->last_body_id;
  sim_set_body(document->sim, body, false);
}

void document_remove_body(Document *document, const char *name, uint32_t id) {
  if (described_soft(document, id)) {
    document_remove_soft(document, name, id);
    return;
  }
  document_remove_pins_to(document, name, id);
  const Scene *scene = document->scene;
  for (int i = scene->joint_count - 1; i >= 0; i--)
    if (i < scene->joint_count && (scene->joints[i].a == id || scene->joints[i].b == id))
      document_remove_joint(document, name, scene->joints[i].id);
  for (int i = scene->forces.count - 1; i >= 0; i--)
    if (scene->forces.items[i].body == id)
      document_remove_force(document, name, scene->forces.items[i].id);
  commit_change(document, name, begin_body_change(document, id));
}

tp_status document_edit_body(Document *document, const char *name, uint32_t id, BodyEdit *edit,
                             const void *how, bool moves) {
  SceneBody present;
  if (!shown_body(document, id, &present)) return TP_NO_SUCH_BODY;
  // A thrown ball has no start state until it is edited.
  int index = scene_body_index(document->scene, id);
  SceneBody start = copy_scene_body(index < 0 ? &present : &document->scene->bodies[index]);
  SceneBody shown = copy_scene_body(&present);
  edit(&start, how);
  edit(&shown, how);
  tp_status status = refresh_scene_body(&start);
  if (status == TP_OK) status = refresh_scene_body(&shown);
  if (status != TP_OK) {
    free_scene_body(&start);
    free_scene_body(&shown);
    return status;
  }
  Change change = begin_body_change(document, id);
  change.moves = moves;
  change.versions[AFTER].start = start;
  change.versions[AFTER].shown = shown;
  commit_change(document, name, change);
  return TP_OK;
}

static void set_pose(SceneBody *body, const void *how) {
  const tp_pose *pose = how;
  body->def.position = pose->position;
  body->def.rotation = pose->rotation;
}

tp_status document_move_body(Document *document, const char *name, uint32_t id, tp_pose pose) {
  return document_edit_body(document, name, id, set_pose, &pose, true);
}

bool joint_has_broken(const Document *document, uint32_t id) {
  return document_joint(document, id) &&
         snapshot_find_joint(&sim_view(document->sim)->snapshot, id) < 0;
}

void document_start_from_here(Document *document) {
  const char *name = "Start from here";
  bool is_up_to_date = view_shows_edits(document);
  for (uint32_t id = document->scene->last_body_id; id > 0; id--) {
    SceneBody shown;
    if (shown_body(document, id, &shown))
      put_body(document, name, &shown);
    else if (scene_body_index(document->scene, id) >= 0)
      document_remove_body(document, name, id);
  }
  for (uint32_t id = document->scene->last_joint_id; id > 0; id--)
    if (is_up_to_date && joint_has_broken(document, id)) document_remove_joint(document, name, id);
  start_soft_bodies_from_here(document, name);
}

static Change begin_joint_change(const Document *document, uint32_t id) {
  Change change = {.kind = CHANGE_JOINT, .id = id};
  const SceneJoint *joint = document_joint(document, id);
  if (joint) change.versions[BEFORE].joint = copy_scene_joint(joint);
  return change;
}

uint32_t document_set_joint(Document *document, const char *name, const SceneJoint *joint) {
  uint32_t id = joint->id ? joint->id : ++document->scene->last_joint_id;
  Change change = begin_joint_change(document, id);
  change.versions[AFTER].joint = copy_scene_joint(joint);
  change.versions[AFTER].joint.id = id;
  commit_change(document, name, change);
  return id;
}

// Its gears go first, so that an undo brings them back after it.
void document_remove_joint(Document *document, const char *name, uint32_t id) {
  const Scene *scene = document->scene;
  for (int i = scene->joint_count - 1; i >= 0; i--)
    if (is_gear_on(&scene->joints[i], id))
      commit_change(document, name, begin_joint_change(document, scene->joints[i].id));
  commit_change(document, name, begin_joint_change(document, id));
}

static Version force_version(const SceneForce *force, uint32_t id) {
  return (Version){.force = {id, copy_text(force->name), force->body, .def = force->def}};
}

static Change begin_force_change(const Document *document, uint32_t id) {
  Change change = {.kind = CHANGE_FORCE, .id = id};
  const ForceList *forces = &document->scene->forces;
  int index = force_index(forces, id);
  if (index >= 0) change.versions[BEFORE] = force_version(&forces->items[index], id);
  return change;
}

uint32_t document_set_force(Document *document, const char *name, const SceneForce *force) {
  uint32_t id = force->id ? force->id : ++document->scene->forces.last_id;
  Change change = begin_force_change(document, id);
  change.versions[AFTER] = force_version(force, id);
  commit_change(document, name, change);
  return id;
}

void document_remove_force(Document *document, const char *name, uint32_t id) {
  commit_change(document, name, begin_force_change(document, id));
}

void document_set_controls(Document *document, const Controls *controls) {
  Change change = {.kind = CHANGE_CONTROLS};
  change.versions[BEFORE].controls = copy_controls(&document->scene->controls);
  change.versions[AFTER].controls = copy_controls(controls);
  commit_change(document, "Change the keys", change);
}

void document_set_settings(Document *document, const tp_settings *settings) {
  Change change = {.kind = CHANGE_SETTINGS};
  change.versions[BEFORE].settings = document->scene->settings;
  change.versions[AFTER].settings = *settings;
  commit_change(document, "Change the world", change);
}

static Version texts(const char *title, const char *notes) {
  return (Version){.title = title && *title ? copy_text(title) : NULL,
                   .notes = notes && *notes ? copy_text(notes) : NULL};
}

void document_set_texts(Document *document, const char *title, const char *notes) {
  const Scene *scene = document->scene;
  Change change = {.kind = CHANGE_TEXTS,
                   .versions = {texts(scene->title, scene->notes), texts(title, notes)}};
  commit_change(document, "Change the notes", change);
}
