#include "ui/edit/soft_edits.h"

#include "base/lists.h"
#include "ui/space.h"

// A body has only settled if no node has moved by more than this fraction of the body's size.
#define SETTLING 0.015f

static const SnapshotSoft *running_soft(const Document *document, uint32_t id) {
  return find_in_soft_list(sim_view(document->sim)->snapshot.soft, id);
}

static const SceneSoft *start_of(const Document *document, uint32_t id) {
  int index = scene_soft_index(document->scene, id);
  return index < 0 ? NULL : &document->scene->soft[index];
}

// In the middle of a drag, the value just sent is newer than the view.
static const SceneSoft *just_sent(Document *document, uint32_t id) {
  const Change *sent = open_change(&document->undo, CHANGE_SOFT, id);
  return sent && !view_shows_edits(document) ? &sent->versions[AFTER].soft_shown : NULL;
}

const SceneSoft *described_soft(Document *document, uint32_t id) {
  const SceneSoft *sent = just_sent(document, id);
  if (sent) return sent->id ? sent : NULL;
  const SnapshotSoft *running = running_soft(document, id);
  return running ? running->description : NULL;
}

bool shown_soft(Document *document, uint32_t id, SceneSoft *soft) {
  const SceneSoft *described = described_soft(document, id);
  *soft = described ? copy_scene_soft(described) : (SceneSoft){0};
  if (!described || just_sent(document, id)) return described;
  const SoftNodes *nodes = running_soft(document, id)->nodes;
  set_soft_motion(soft, nodes->positions, nodes->velocities, nodes->torn, (int)arrlen(nodes->torn));
  return true;
}

static bool has_only_settled(const SoftNodes *nodes, const SceneSoft *start) {
  int count = soft_node_count(start);
  if (arrlen(nodes->positions) != count || arrlen(nodes->torn) != arrlen(start->motion.torn))
    return false;
  float limit = SETTLING * glms_vec3_norm(box_size(nodes->bounds));
  for (int i = 0; i < count; i++)
    if (glms_vec3_distance(nodes->positions[i], soft_positions(start)[i]) > limit) return false;
  return true;
}

bool soft_has_moved_from_start(Document *document, uint32_t last_id) {
  for (int i = 0; i < scene_soft_count(document->scene); i++) {
    const SceneSoft *start = &document->scene->soft[i];
    const SnapshotSoft *running = running_soft(document, start->id);
    if (start->id <= last_id && !(running && has_only_settled(running->nodes, start))) return true;
  }
  return false;
}

void add_shown_soft_bodies(Document *document, Scene *scene) {
  const SnapshotSoft *running = sim_view(document->sim)->snapshot.soft;
  for (int i = 0; i < arrlen(running); i++) {
    SceneSoft shown;
    if (shown_soft(document, running[i].description->id, &shown)) add_scene_soft(scene, &shown);
    free_scene_soft(&shown);
  }
}

// ---- Changes

void apply_soft_change(Document *document, const Change *change, const Version *version, int run) {
  if (version->soft_start.id)
    add_scene_soft(document->scene, &version->soft_start);
  else
    remove_scene_soft(document->scene, change->id);
  // A shown state from before a restart does not apply to the present run.
  const SceneSoft *shown = run == document->run ? &version->soft_shown : &version->soft_start;
  if (shown->id)
    sim_set_soft(document->sim, shown, !change->moves);
  else
    sim_remove_body(document->sim, change->id);
}

// Both states are copied. They are NULL for a body that is removed.
static void commit_soft(Document *document, const char *name, uint32_t id, const SceneSoft *start,
                        const SceneSoft *shown, bool moves) {
  Change change = {.kind = CHANGE_SOFT, .id = id, .moves = moves};
  const SceneSoft *old = start_of(document, id);
  change.versions[BEFORE].soft_start = old ? copy_scene_soft(old) : (SceneSoft){0};
  shown_soft(document, id, &change.versions[BEFORE].soft_shown);
  change.versions[AFTER].soft_start = start ? copy_scene_soft(start) : (SceneSoft){0};
  change.versions[AFTER].soft_shown = shown ? copy_scene_soft(shown) : (SceneSoft){0};
  commit_change(document, name, change);
}

// The window keeps to the limits of a scene file, so that whatever it saves can be opened again.
static const char *find_passed_limit(const Scene *scene, const SceneSoft *soft) {
  int bodies = 1, nodes = soft_node_count(soft);
  for (int i = 0; i < scene_soft_count(scene); i++) {
    if (scene->soft[i].id == soft->id) continue;
    bodies++;
    nodes += soft_node_count(&scene->soft[i]);
  }
  if (bodies > SCENE_MAX_SOFT_BODIES) return "a scene may have at most 1,000 soft bodies";
  if (nodes > SCENE_MAX_NODES) return "a scene may have at most 500,000 nodes";
  return arrlen(soft->pins) > SCENE_MAX_PINS ? "a soft body may have at most 1,000 pins" : NULL;
}

// Makes one state both the start and what is shown.
static const char *put_soft(Document *document, const char *name, const SceneSoft *soft,
                            bool moves) {
  const char *problem = find_passed_limit(document->scene, soft);
  if (!problem) commit_soft(document, name, soft->id, soft, soft, moves);
  return problem;
}

const char *document_add_soft(Document *document, const char *name, SceneSoft *soft) {
  soft->id = next_body_id(document);
  return put_soft(document, name, soft, true);
}

void document_remove_soft(Document *document, const char *name, uint32_t id) {
  commit_soft(document, name, id, NULL, NULL, true);
}

// Computes the nodes of an edited body, and fits its pins to them.
static const char *reform(const SceneSoft *before, SceneSoft *after) {
  tp_status status = refresh_scene_soft(after);
  if (status) return tp_status_text(status);
  refit_pins(before, after);
  return NULL;
}

const char *document_edit_soft(Document *document, const char *name, uint32_t id, SoftEdit *edit,
                               const void *how, bool reforms) {
  const SceneSoft *old = start_of(document, id);
  SceneSoft shown;
  if (!old || !shown_soft(document, id, &shown)) return tp_status_text(TP_NO_SUCH_SOFT);
  SceneSoft start = copy_scene_soft(old);
  edit(&start, how);
  const char *problem;
  if (reforms) {
    free_soft_motion(&start.motion);
    problem = reform(old, &start);
    if (!problem) problem = put_soft(document, name, &start, true);
  } else {
    edit(&shown, how);
    tp_status status = refresh_scene_soft(&start);
    if (!status) status = refresh_scene_soft(&shown);
    if (!status) commit_soft(document, name, id, &start, &shown, false);
    problem = status ? tp_status_text(status) : NULL;
  }
  free_scene_soft(&start);
  free_scene_soft(&shown);
  return problem;
}

const char *move_scene_soft(SceneSoft *soft, tp_pose pose) {
  SceneSoft before = copy_scene_soft(soft);
  tp_pose from = {before.def.position, before.def.rotation};
  versors turn = turned(glms_quat_conjugate(from.rotation), pose.rotation);
  SoftMotion *motion = &soft->motion;
  for (int i = 0; i < arrlen(motion->positions); i++)
    motion->positions[i] = world_point(pose, local_point(from, motion->positions[i]));
  for (int i = 0; i < arrlen(motion->velocities); i++)
    motion->velocities[i] = glms_quat_rotatev(turn, motion->velocities[i]);
  soft->def.position = pose.position;
  soft->def.rotation = pose.rotation;
  const char *problem = reform(&before, soft);
  free_scene_soft(&before);
  return problem;
}

const char *document_move_soft(Document *document, const char *name, uint32_t id, tp_pose pose) {
  SceneSoft soft;
  if (!shown_soft(document, id, &soft)) return tp_status_text(TP_NO_SUCH_SOFT);
  const char *problem = move_scene_soft(&soft, pose);
  if (!problem) problem = put_soft(document, name, &soft, true);
  free_scene_soft(&soft);
  return problem;
}

void start_soft_bodies_from_here(Document *document, const char *name) {
  for (int i = scene_soft_count(document->scene) - 1; i >= 0; i--) {
    uint32_t id = document->scene->soft[i].id;
    SceneSoft shown;
    if (shown_soft(document, id, &shown))
      put_soft(document, name, &shown, true);
    else
      document_remove_soft(document, name, id);
    free_scene_soft(&shown);
  }
}

// ---- Pins

const char *document_pin_node(Document *document, uint32_t id, int node, uint32_t body) {
  SceneSoft soft;
  if (!shown_soft(document, id, &soft)) return tp_status_text(TP_NO_SUCH_SOFT);
  if (node < soft_node_count(&soft)) arrput(soft.pins, pin_of_node(&soft, node, body));
  const char *problem = find_passed_limit(document->scene, &soft);
  for (int i = 0; !problem && i < arrlen(soft.pins); i++) {
    SceneBody holder;
    if (shown_body(document, soft.pins[i].body, &holder) && holder.def.type != TP_STATIC)
      document_move_body(document, "Pin", holder.id, pose_of(&holder.def));
  }
  if (!problem) put_soft(document, "Pin", &soft, false);
  free_scene_soft(&soft);
  return problem;
}

// A pin is removed if it matches any member of this. A member of -1 matches no pin.
typedef struct PinChoice {
  int index, node;
  int64_t body;
} PinChoice;

static bool is_chosen(const SceneSoft *soft, int index, PinChoice choice) {
  const ScenePin *pin = &soft->pins[index];
  bool has_node = choice.node >= 0 && choice.node < soft_node_count(soft);
  return index == choice.index || pin->body == choice.body ||
         (has_node && pin_holds(pin, soft->loaded[choice.node]));
}

static void remove_chosen_pins(SceneSoft *soft, const void *how) {
  for (int i = (int)arrlen(soft->pins) - 1; i >= 0; i--)
    if (is_chosen(soft, i, *(const PinChoice *)how)) arrdel(soft->pins, i);
}

static bool remove_pins(Document *document, const char *name, uint32_t id, PinChoice choice) {
  const SceneSoft *soft = described_soft(document, id);
  bool any = false;
  for (int i = 0; soft && i < arrlen(soft->pins); i++) any |= is_chosen(soft, i, choice);
  return any && !document_edit_soft(document, name, id, remove_chosen_pins, &choice, false);
}

bool document_unpin_node(Document *document, uint32_t id, int node) {
  return remove_pins(document, "Unpin", id, (PinChoice){-1, node, -1});
}

void document_remove_pin(Document *document, uint32_t id, int index) {
  remove_pins(document, "Unpin", id, (PinChoice){index, -1, -1});
}

void document_remove_pins_to(Document *document, const char *name, uint32_t body) {
  for (int i = 0; i < scene_soft_count(document->scene); i++)
    remove_pins(document, name, document->scene->soft[i].id, (PinChoice){-1, -1, body});
}
