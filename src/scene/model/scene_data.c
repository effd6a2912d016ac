// Adding, removing and finding a scene's bodies, joints and forces.
#include "scene/model/scene_data.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

SceneView default_scene_view(void) {
  return (SceneView){.paused = TP_AUTO,
                     .speed = TP_AUTO,
                     .strobe = TP_AUTO,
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

void clear_scene(Scene *scene) {
  for (int i = 0; i < scene->body_count; i++) free_scene_body(&scene->bodies[i]);
  for (int i = 0; i < scene->joint_count; i++) free_scene_joint(&scene->joints[i]);
  free_forces(&scene->forces);
  free(scene->bodies);
  free(scene->joints);
  scene->bodies = NULL;
  scene->joints = NULL;
  scene->body_count = scene->joint_count = 0;
}

// ---- Arrays sorted by id, where the id is the first member of each item -------------------------

static uint32_t id_at(const void *items, size_t size, int index) {
  return *(const uint32_t *)((const char *)items + index * size);
}

// Binary search. Returns the index at which an id is, or at which it would be inserted.
static int lower_bound(const void *items, int count, size_t size, uint32_t id) {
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
  int index = lower_bound(items, count, size, id);
  return index < count && id_at(items, size, index) == id ? index : -1;
}

// Leaves a zeroed record at `index`.
static void *insert_at(void *items, int *count, size_t size, int index) {
  char *grown = make_room(items, *count, size), *gap = grown + index * size;
  memmove(gap + size, gap, ((*count)++ - index) * size);
  memset(gap, 0, size);
  return grown;
}

static void remove_at(void *items, int *count, size_t size, int index) {
  char *gap = (char *)items + index * size;
  memmove(gap, gap + size, (--*count - index) * size);
}

static uint32_t assign_id(uint32_t *last, uint32_t id) {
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
  copy.id = assign_id(&scene->last_body_id, copy.id);
  int index = lower_bound(scene->bodies, scene->body_count, sizeof copy, copy.id);
  if (index < scene->body_count && scene->bodies[index].id == copy.id)
    free_scene_body(&scene->bodies[index]);
  else
    scene->bodies = insert_at(scene->bodies, &scene->body_count, sizeof copy, index);
  scene->bodies[index] = copy;
  return index;
}

int add_scene_joint(Scene *scene, const SceneJoint *joint) {
  SceneJoint copy = copy_scene_joint(joint);
  copy.id = assign_id(&scene->last_joint_id, copy.id);
  int index = lower_bound(scene->joints, scene->joint_count, sizeof copy, copy.id);
  if (index < scene->joint_count && scene->joints[index].id == copy.id)
    free_scene_joint(&scene->joints[index]);
  else
    scene->joints = insert_at(scene->joints, &scene->joint_count, sizeof copy, index);
  scene->joints[index] = copy;
  return index;
}

void remove_scene_joint(Scene *scene, uint32_t id) {
  int index = scene_joint_index(scene, id);
  if (index < 0) return;
  const tp_joint_info *info = tp_describe_joint(scene->joints[index].def.type);
  free_scene_joint(&scene->joints[index]);
  remove_at(scene->joints, &scene->joint_count, sizeof(SceneJoint), index);
  for (int i = scene->joint_count - 1; info && info->is_gearable && i >= 0; i--)
    if (is_gear_on(&scene->joints[i], id)) remove_scene_joint(scene, scene->joints[i].id);
}

void remove_scene_body(Scene *scene, uint32_t id) {
  int index = scene_body_index(scene, id);
  if (index < 0) return;
  free_scene_body(&scene->bodies[index]);
  remove_at(scene->bodies, &scene->body_count, sizeof(SceneBody), index);
  for (int i = scene->joint_count - 1; i >= 0; i--)
    if (i < scene->joint_count && (scene->joints[i].a == id || scene->joints[i].b == id))
      remove_scene_joint(scene, scene->joints[i].id);
  for (int i = scene->forces.count - 1; i >= 0; i--)
    if (scene->forces.items[i].body == id) remove_force(&scene->forces, scene->forces.items[i].id);
}

// Returns the index in a label such as "#3" if it is below `count`, and otherwise -1.
static int index_in_label(const char *label, int count) {
  if (label[0] != '#' || label[1] < '0' || label[1] > '9') return -1;
  char *end;
  long index = strtol(label + 1, &end, 10);
  return !*end && index < count ? (int)index : -1;
}

int unnamed_body_index(const Scene *scene, const char *label) {
  int index = index_in_label(label, scene->body_count);
  return index >= 0 && !scene->bodies[index].name ? index : -1;
}

int unnamed_joint_index(const Scene *scene, const char *label) {
  int index = index_in_label(label, scene->joint_count);
  return index >= 0 && !scene->joints[index].name ? index : -1;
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

HashMap index_body_names(const Scene *scene) {
  HashMap names = {0};
  for (int i = scene->body_count - 1; i >= 0; i--) {
    const char *name = scene->bodies[i].name;
    if (name) *hash_map_insert(&names, name, strlen(name)) = i;
  }
  return names;
}

int look_up_body(const Scene *scene, const HashMap *names, const char *label) {
  int index = hash_map_find(names, label, strlen(label));
  return index < 0 ? unnamed_body_index(scene, label) : index;
}

// ---- Forces -------------------------------------------------------------------------------------

int force_index(const ForceList *forces, uint32_t id) {
  return index_of(forces->items, forces->count, sizeof(SceneForce), id);
}

int add_force(ForceList *forces, const SceneForce *force) {
  SceneForce copy = *force;
  copy.name = copy_text(force->name);
  copy.id = assign_id(&forces->last_id, copy.id);
  remove_force(forces, copy.id);
  int index = lower_bound(forces->items, forces->count, sizeof copy, copy.id);
  forces->items = insert_at(forces->items, &forces->count, sizeof copy, index);
  forces->items[index] = copy;
  return index;
}

void remove_force(ForceList *forces, uint32_t id) {
  int index = force_index(forces, id);
  if (index < 0) return;
  free(forces->items[index].name);
  remove_at(forces->items, &forces->count, sizeof(SceneForce), index);
}

ForceList copy_forces(const ForceList *forces) {
  ForceList copy = {.last_id = forces->last_id};
  for (int i = 0; i < forces->count; i++) add_force(&copy, &forces->items[i]);
  return copy;
}

void free_forces(ForceList *forces) {
  for (int i = 0; i < forces->count; i++) free(forces->items[i].name);
  free(forces->items);
  *forces = (ForceList){.last_id = forces->last_id};
}

int find_scene_force(const Scene *scene, const char *name) {
  for (int i = 0; i < scene->forces.count; i++)
    if (same_text(scene->forces.items[i].name, name)) return i;
  return -1;
}
