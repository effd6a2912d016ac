#include "ui/edit/document.h"

#include "base/lists.h"
#include "ui/edit/soft_edits.h"
#include "ui/picking.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

// A body has only settled if it has moved less than this fraction of its bounding radius, and
// turned less than this many radians.
#define SETTLING 0.03f
// A quaternion's components may change by this much when the engine renormalises it.
#define SAME_ROTATION 1e-6f

static const Snapshot *snapshot_of(const Document *document) {
  return &sim_view(document->sim)->snapshot;
}

static void note_change(Document *document) {
  document->revision++;
  document->commands = sim_commands_sent(document->sim);
}

void adopt_scene(Document *document, Scene *scene) {
  free_scene(document->scene);
  free_undo_list(&document->undo);
  document->scene = scene;
  note_change(document);
}

void close_document(Document *document) {
  free_scene(document->scene);
  free_undo_list(&document->undo);
  arrfree(document->slots);
}

void restart_document(Document *document) {
  close_edit(&document->undo);
  sim_play(document->sim, copy_scene(document->scene));
  document->run++;
  document->commands = sim_commands_sent(document->sim);
}

// ---- What is shown ------------------------------------------------------------------------------

void follow_view(Document *document) {
  const Snapshot *snapshot = snapshot_of(document);
  if (snapshot->edited <= document->slots_serial) return;
  document->slots_serial = snapshot->serial;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    if (!snapshot_has_slot(snapshot, slot)) continue;
    uint32_t id = snapshot->bodies[slot].id;
    while (arrlenu(document->slots) <= id) arrput(document->slots, -1);
    document->slots[id] = slot;
  }
}

bool view_shows_edits(const Document *document) {
  const Snapshot *snapshot = snapshot_of(document);
  return snapshot->serial != 0 && snapshot->info.commands >= document->commands;
}

int document_slot(const Document *document, uint32_t id) {
  const Snapshot *snapshot = snapshot_of(document);
  int slot = id < arrlenu(document->slots) ? document->slots[id] : -1;
  return snapshot_has_slot(snapshot, slot) && snapshot->bodies[slot].id == id ? slot : -1;
}

bool shown_body(Document *document, uint32_t id, SceneBody *body) {
  // In the middle of a drag, the value just sent is newer than the view.
  const Change *sent = open_change(&document->undo, CHANGE_BODY, id);
  if (sent && !view_shows_edits(document)) {
    *body = sent->versions[AFTER].shown;
    return body->id != 0;
  }
  int slot = document_slot(document, id);
  if (slot < 0) return false;
  const Snapshot *snapshot = snapshot_of(document);
  const Motion *motion = &snapshot->motions[slot];
  *body = *snapshot->bodies[slot].description;
  tp_body_def *def = &body->def;
  if (def->type == TP_STATIC) return true;
  for (int i = 0; i < 4; i++)
    if (fabsf(motion->current.rotation.raw[i] - def->rotation.raw[i]) > SAME_ROTATION)
      def->rotation = motion->current.rotation;
  def->position = motion->current.position;
  def->velocity = motion->velocity;
  def->angular_velocity = motion->angular_velocity;
  return true;
}

const SceneJoint *document_joint(const Document *document, uint32_t id) {
  int index = scene_joint_index(document->scene, id);
  return index < 0 ? NULL : &document->scene->joints[index];
}

// Returns whether a body has only settled. Contacts are soft, so even a stable tower sinks a
// little.
static bool has_only_settled(const SceneBody *shown, const SceneBody *start) {
  float apart = glms_vec3_distance(shown->def.position, start->def.position);
  return apart <= SETTLING * bounding_radius(&start->def.shape) &&
         fabsf(glms_quat_dot(shown->def.rotation, start->def.rotation)) >= cosf(SETTLING / 2);
}

bool has_moved_from_start(Document *document, uint32_t last_id) {
  const Scene *scene = document->scene;
  SceneBody shown;
  for (const SceneBody *start = scene->bodies; start < scene->bodies + scene->body_count; start++)
    if (start->id <= last_id &&
        !(shown_body(document, start->id, &shown) && has_only_settled(&shown, start)))
      return true;
  return soft_has_moved_from_start(document, last_id);
}

// A body that has gone to sleep where it started keeps the exact pose that its file gave it.
static void restore_start_pose(const Document *document, SceneBody *shown) {
  int index = scene_body_index(document->scene, shown->id),
      slot = document_slot(document, shown->id);
  if (index < 0 || slot < 0 || !snapshot_of(document)->motions[slot].asleep) return;
  const SceneBody *start = &document->scene->bodies[index];
  if (!has_only_settled(shown, start)) return;
  shown->def.position = start->def.position;
  shown->def.rotation = start->def.rotation;
}

Scene *shown_scene(Document *document) {
  Scene *scene = copy_scene_without_bodies(document->scene);
  add_shown_soft_bodies(document, scene);
  SceneBody body;
  for (uint32_t id = 1; id < arrlenu(document->slots); id++) {
    if (!shown_body(document, id, &body)) continue;
    restore_start_pose(document, &body);
    add_scene_body(scene, &body);
  }
  const Snapshot *snapshot = snapshot_of(document);
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].handle.generation)
      add_scene_joint(scene, snapshot->joints[slot].description);
  ForceList forces = snapshot_forces(snapshot);
  for (int i = 0; i < forces.count; i++) add_force(&scene->forces, &forces.items[i]);
  return scene;
}

// ---- Doing and undoing --------------------------------------------------------------------------

static void replace_text(char **text, const char *with) {
  free(*text);
  *text = copy_text(with);
}

static void follow_name(char **mention, const char *from, const char *to) {
  if (*mention && strcmp(*mention, from) == 0) replace_text(mention, to);
}

// Renames a body or joint in a list of NAME.KEY=VALUE overrides.
static void follow_name_in(TextList *set, const char *from, const char *to) {
  size_t length = strlen(from);
  for (int i = 0; i < set->count; i++) {
    char *old = set->items[i];
    if (strncmp(old, from, length) != 0 || old[length] != '.') continue;
    set->items[i] = format_text("%s%s", to, old + length);
    free(old);
  }
}

static const char *name_in(const Change *change, int side) {
  const Version *version = &change->versions[side];
  if (change->kind == CHANGE_BODY) return version->start.name;
  if (change->kind == CHANGE_SOFT) return version->soft_start.name;
  if (change->kind == CHANGE_JOINT) return version->joint.name;
  return change->kind == CHANGE_FORCE ? version->force.name : NULL;
}

// Joints refer to bodies by id. Expectations, lessons and the view refer to them by name, so they
// must be updated.
static void follow_renaming(Scene *scene, const Change *change, int side) {
  bool body = change->kind == CHANGE_BODY || change->kind == CHANGE_SOFT;
  const char *from = name_in(change, !side), *to = name_in(change, side);
  if (!from || !to || strcmp(from, to) == 0) return;
  rename_in_formulas(scene, from, to);
  for (int i = 0; i < scene->expectation_count; i++)
    follow_name(body ? &scene->expectations[i].body : &scene->expectations[i].joint, from, to);
  for (int i = 0; i < scene->expectation_count; i++)
    follow_name_in(&scene->expectations[i].set, from, to);
  for (int i = 0; i < scene->lesson.step_count; i++)
    follow_name_in(&scene->lesson.steps[i].set, from, to);
  for (int i = -1; body && i < scene->lesson.step_count; i++) {
    SceneView *view = i < 0 ? &scene->view : &scene->lesson.steps[i].view;
    follow_name(&view->select, from, to);
    follow_name(&view->pair, from, to);
  }
}

static void apply_body(Document *document, const Change *change, const Version *version, int run) {
  if (version->start.id)
    add_scene_body(document->scene, &version->start);
  else
    remove_scene_body(document->scene, change->id);
  // A shown state from before a restart does not apply to the present run.
  const SceneBody *shown = run == document->run ? &version->shown : &version->start;
  if (shown->id)
    sim_set_body(document->sim, shown, !change->moves);
  else
    sim_remove_body(document->sim, change->id);
}

static void apply(Document *document, const Change *change, int side, int run) {
  const Version *version = &change->versions[side];
  Scene *scene = document->scene;
  follow_renaming(scene, change, side);
  switch (change->kind) {
  case CHANGE_BODY:
    apply_body(document, change, version, run);
    break;
  case CHANGE_SOFT:
    apply_soft_change(document, change, version, run);
    break;
  case CHANGE_JOINT:
    if (version->joint.id) {
      add_scene_joint(scene, &version->joint);
      sim_set_joint(document->sim, &version->joint);
    } else {
      remove_scene_joint(scene, change->id);
      sim_remove_joint(document->sim, change->id);
    }
    break;
  case CHANGE_FORCE:
    if (version->force.id) {
      add_force(&scene->forces, &version->force);
      sim_set_force(document->sim, &version->force);
    } else {
      remove_force(&scene->forces, change->id);
      sim_remove_force(document->sim, change->id);
    }
    break;
  case CHANGE_CONTROLS:
    free_controls(&scene->controls);
    scene->controls = copy_controls(&version->controls);
    sim_set_controls(document->sim, &version->controls);
    break;
  case CHANGE_SETTINGS:
    scene->settings = version->settings;
    sim_set_settings(document->sim, &version->settings);
    break;
  case CHANGE_TEXTS:
    replace_text(&scene->title, version->title);
    replace_text(&scene->notes, version->notes);
    break;
  }
  note_change(document);
}

void commit_change(Document *document, const char *name, Change change) {
  apply(document, &change, AFTER, document->run);
  record_change(&document->undo, name, document->run, change);
}

const char *undo_edit(Document *document) {
  UndoList *undo = &document->undo;
  close_edit(undo);
  if (undo->done == 0) return NULL;
  const UndoStep *edit = &undo->edits[--undo->done];
  for (int i = arrlen(edit->changes) - 1; i >= 0; i--)
    apply(document, &edit->changes[i], BEFORE, edit->run);
  return edit->name;
}

const char *redo_edit(Document *document) {
  UndoList *undo = &document->undo;
  close_edit(undo);
  if (!undo->edits || undo->done == arrlen(undo->edits)) return NULL;
  const UndoStep *edit = &undo->edits[undo->done++];
  for (int i = 0; i < arrlen(edit->changes); i++)
    apply(document, &edit->changes[i], AFTER, edit->run);
  return edit->name;
}
