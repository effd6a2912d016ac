// Scenes as values: copying, freeing, and adding and finding bodies and joints.
#include "base/memory.h"
#include "scene/keys/format.h"

#include <stdlib.h>
#include <string.h>

// ---- Copying and freeing ------------------------------------------------------------------------

// Gives a record that was copied bit for bit texts of its own or, with `copy` false, frees them.
static void own_texts(const FieldTable *table, void *record, bool copy) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    void *place = field_place(field, record);
    if (field->type == FIELD_RECORD) {
      own_texts(field->table, place, copy);
    } else if (field->type == FIELD_TEXT) {
      char **text = place;
      if (!copy) free(*text);
      *text = copy ? copy_text(*text) : NULL;
    } else if (field->type == FIELD_WORDS || field->type == FIELD_ASSIGNMENTS) {
      if (copy) *(TextList *)place = copy_text_list(place);
      if (!copy) free_text_list(place);
    }
  }
}

static void own_all_texts(Scene *scene, bool copy) {
  own_texts(&scene_fields, scene, copy);
  for (int i = 0; i < scene->lesson.step_count; i++)
    own_texts(&step_fields, &scene->lesson.steps[i], copy);
  for (int i = 0; i < scene->expectation_count; i++)
    own_texts(&expectation_fields, &scene->expectations[i], copy);
}

SceneView default_scene_view(void) {
  return (SceneView){.paused = TP_AUTO,
                     .speed = TP_AUTO,
                     .load_ms = TP_AUTO,
                     .loop = TP_AUTO,
                     .smoothing = TP_AUTO,
                     .fps = TP_AUTO,
                     .catch_up = TP_AUTO};
}

Scene *create_scene(void) {
  Scene *scene = allocate(1, sizeof *scene);
  scene->settings = tp_default_settings();
  scene->view = default_scene_view();
  return scene;
}

Scene *copy_scene_without_bodies(const Scene *scene) {
  Scene *copy = duplicate(scene, 1, sizeof *scene);
  copy->path = copy_text(scene->path);
  copy->bodies = NULL;
  copy->joints = NULL;
  copy->body_count = copy->joint_count = 0;
  copy->lesson.steps = duplicate(scene->lesson.steps, scene->lesson.step_count, sizeof(LessonStep));
  copy->expectations =
      duplicate(scene->expectations, scene->expectation_count, sizeof(Expectation));
  own_all_texts(copy, true);
  copy->entries = allocate(scene->entry_count, sizeof(SceneEntry));
  for (int i = 0; i < scene->entry_count; i++) copy->entries[i] = copy_entry(&scene->entries[i]);
  return copy;
}

Scene *copy_scene(const Scene *scene) {
  Scene *copy = copy_scene_without_bodies(scene);
  for (int i = 0; i < scene->body_count; i++) add_scene_body(copy, &scene->bodies[i]);
  for (int i = 0; i < scene->joint_count; i++) add_scene_joint(copy, &scene->joints[i]);
  return copy;
}

void clear_scene(Scene *scene) {
  for (int i = 0; i < scene->body_count; i++) free_scene_body(&scene->bodies[i]);
  for (int i = 0; i < scene->joint_count; i++) free_scene_joint(&scene->joints[i]);
  free(scene->bodies);
  free(scene->joints);
  scene->bodies = NULL;
  scene->joints = NULL;
  scene->body_count = scene->joint_count = 0;
}

void free_scene(Scene *scene) {
  if (!scene) return;
  own_all_texts(scene, false);
  clear_scene(scene);
  for (int i = 0; i < scene->entry_count; i++) free_entry(&scene->entries[i]);
  free(scene->path);
  free(scene->lesson.steps);
  free(scene->expectations);
  free(scene->entries);
  free(scene);
}

// ---- Arrays in order of id, of records that start with their id ---------------------------------

static uint32_t id_at(const void *items, size_t size, int index) {
  return *(const uint32_t *)((const char *)items + index * size);
}

// The index at which an id is, or would go.
static int place_of(const void *items, int count, size_t size, uint32_t id) {
  if (count == 0 || id_at(items, size, count - 1) < id) return count;
  int low = 0, high = count - 1;
  while (low < high) {
    int middle = (low + high) / 2;
    if (id_at(items, size, middle) < id)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int index_of(const void *items, int count, size_t size, uint32_t id) {
  int index = place_of(items, count, size, id);
  return index < count && id_at(items, size, index) == id ? index : -1;
}

// Leaves a zeroed record at `index`.
static void *open_gap(void *items, int *count, size_t size, int index) {
  char *grown = make_room(items, *count, size), *gap = grown + index * size;
  memmove(gap + size, gap, ((*count)++ - index) * size);
  memset(gap, 0, size);
  return grown;
}

static void close_gap(void *items, int *count, size_t size, int index) {
  char *gap = (char *)items + index * size;
  memmove(gap, gap + size, (--*count - index) * size);
}

static uint32_t claim_id(uint32_t *last, uint32_t id) {
  if (id == 0) return ++*last;
  if (id > *last) *last = id;
  return id;
}

// ---- Bodies and joints --------------------------------------------------------------------------

int scene_body_index(const Scene *scene, uint32_t id) {
  return index_of(scene->bodies, scene->body_count, sizeof(SceneBody), id);
}

int scene_joint_index(const Scene *scene, uint32_t id) {
  return index_of(scene->joints, scene->joint_count, sizeof(SceneJoint), id);
}

int add_scene_body(Scene *scene, const SceneBody *body) {
  SceneBody copy = copy_scene_body(body);
  copy.id = claim_id(&scene->last_body_id, copy.id);
  int index = place_of(scene->bodies, scene->body_count, sizeof copy, copy.id);
  if (index < scene->body_count && scene->bodies[index].id == copy.id)
    free_scene_body(&scene->bodies[index]);
  else
    scene->bodies = open_gap(scene->bodies, &scene->body_count, sizeof copy, index);
  scene->bodies[index] = copy;
  return index;
}

int add_scene_joint(Scene *scene, const SceneJoint *joint) {
  SceneJoint copy = copy_scene_joint(joint);
  copy.id = claim_id(&scene->last_joint_id, copy.id);
  if (scene_joint_index(scene, copy.id) >= 0) remove_scene_joint(scene, copy.id);
  int index = place_of(scene->joints, scene->joint_count, sizeof copy, copy.id);
  scene->joints = open_gap(scene->joints, &scene->joint_count, sizeof copy, index);
  scene->joints[index] = copy;
  return index;
}

void remove_scene_joint(Scene *scene, uint32_t id) {
  int index = scene_joint_index(scene, id);
  if (index < 0) return;
  free_scene_joint(&scene->joints[index]);
  close_gap(scene->joints, &scene->joint_count, sizeof(SceneJoint), index);
}

void remove_scene_body(Scene *scene, uint32_t id) {
  int index = scene_body_index(scene, id);
  if (index < 0) return;
  free_scene_body(&scene->bodies[index]);
  close_gap(scene->bodies, &scene->body_count, sizeof(SceneBody), index);
  for (int i = scene->joint_count - 1; i >= 0; i--)
    if (scene->joints[i].a == id || scene->joints[i].b == id)
      remove_scene_joint(scene, scene->joints[i].id);
}

int unnamed_body_index(const Scene *scene, const char *label) {
  if (label[0] != '#' || label[1] < '0' || label[1] > '9') return -1;
  char *end;
  long index = strtol(label + 1, &end, 10);
  return !*end && index < scene->body_count && !scene->bodies[index].name ? (int)index : -1;
}

int find_scene_body(const Scene *scene, const char *label) {
  for (int i = 0; i < scene->body_count; i++)
    if (same_text(scene->bodies[i].name, label)) return i;
  return unnamed_body_index(scene, label);
}

int find_scene_joint(const Scene *scene, const char *name) {
  for (int i = 0; i < scene->joint_count; i++)
    if (same_text(scene->joints[i].name, name)) return i;
  return -1;
}

Lookup index_body_names(const Scene *scene) {
  Lookup names = {0};
  for (int i = scene->body_count - 1; i >= 0; i--) {
    const char *name = scene->bodies[i].name;
    if (name) *lookup_place(&names, name, strlen(name)) = i;
  }
  return names;
}

int look_up_body(const Scene *scene, const Lookup *names, const char *label) {
  int index = look_up(names, label, strlen(label));
  return index < 0 ? unnamed_body_index(scene, label) : index;
}
