// The public functions of libtopple-scene, which topple_scene.h declares.
#include "base/memory.h"
#include "base/os/file.h"
#include "physics/topple_scene.h"
#include "scene/build/controls.h"
#include "scene/scene.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

struct tp_scene {
  Scene *description; // This and the world are NULL after an error.
  tp_world *world;
  SceneHandles handles;
  tp_soft *soft; // by index in the description
  HashMap body_names;
  char *messages;
  KeySet held_keys;
};

static Scene *read_file(const char *path, Diagnostics *diagnostics) {
  SourceLocation file = {.file = path};
  if (!path)
    add_error(diagnostics, file, "%s", tp_status_text(TP_NULL_ARGUMENT));
  else if (strcmp(localeconv()->decimal_point, ".") != 0)
    add_error(diagnostics, file, "call setlocale(LC_NUMERIC, \"C\") before loading a scene");
  else if (os_file_info(path).kind == OS_MISSING) // load_scene() would try the bundled scenes.
    add_error(diagnostics, file, "cannot open it: %s", strerror(errno));
  else
    return load_scene(path, NULL, diagnostics);
  return NULL;
}

static char *join_messages(const Diagnostics *diagnostics) {
  char *text = copy_text("");
  for (int i = 0; i < diagnostics->count; i++) {
    char *longer = format_text("%s%s\n", text, diagnostics->items[i].text);
    free(text);
    text = longer;
  }
  return text;
}

tp_scene *tp_load_scene(const char *path) {
  tp_scene *scene = allocate(1, sizeof *scene);
  Diagnostics diagnostics = {0};
  Scene *description = read_file(path, &diagnostics);
  if (description) scene->world = build_world(description, &scene->handles, &diagnostics);
  if (description && scene->world) {
    warn_of_overlaps(description, scene->world, &diagnostics);
    scene->soft = allocate(scene_soft_count(description), sizeof(tp_soft));
    for (int i = 0; i < scene_soft_count(description); i++)
      scene->soft[i] = tp_soft_at(scene->world, i);
    scene->description = description;
    scene->body_names = index_body_names(description);
    for (int i = 0; i < description->forces.count; i++)
      description->forces.items[i].handle = tp_force_at(scene->world, i);
  } else {
    free_scene(description);
  }
  scene->messages = join_messages(&diagnostics);
  free_diagnostics(&diagnostics);
  return scene;
}

void tp_destroy_scene(tp_scene *scene) {
  if (!scene) return;
  tp_destroy_world(scene->world);
  free_scene(scene->description);
  free_scene_handles(&scene->handles);
  free_hash_map(&scene->body_names);
  free(scene->soft);
  free(scene->messages);
  free(scene);
}

tp_world *tp_scene_world(const tp_scene *scene) { return scene ? scene->world : NULL; }
const char *tp_scene_messages(const tp_scene *scene) { return scene ? scene->messages : ""; }

tp_body tp_scene_body(const tp_scene *scene, const char *name) {
  if (!tp_scene_world(scene) || !name) return (tp_body){0};
  int index = look_up_body(scene->description, &scene->body_names, name);
  return index < 0 ? (tp_body){0} : scene->handles.bodies[index];
}

tp_soft tp_scene_soft(const tp_scene *scene, const char *name) {
  if (!tp_scene_world(scene) || !name) return (tp_soft){0};
  int index = find_scene_soft(scene->description, name);
  return index < 0 ? (tp_soft){0} : scene->soft[index];
}

tp_joint tp_scene_joint(const tp_scene *scene, const char *name) {
  if (!tp_scene_world(scene) || !name) return (tp_joint){0};
  int index = find_scene_joint(scene->description, name);
  return index < 0 ? (tp_joint){0} : scene->handles.joints[index];
}

tp_force tp_scene_force(const tp_scene *scene, const char *name) {
  if (!tp_scene_world(scene) || !name) return (tp_force){0};
  int index = find_scene_force(scene->description, name);
  return index < 0 ? (tp_force){0} : scene->description->forces.items[index].handle;
}

bool tp_scene_hold_key(tp_scene *scene, const char *key, bool held) {
  if (!tp_scene_world(scene) || !key) return false;
  const Controls *controls = &scene->description->controls;
  for (int i = 0; i < controls->count; i++) {
    if (!same_word(control_key_names[controls->items[i].key], key)) continue;
    KeySet bit = 1u << controls->items[i].key;
    scene->held_keys = held ? scene->held_keys | bit : scene->held_keys & ~bit;
    apply_controls(scene->world, scene->description, &scene->handles, scene->held_keys);
    return true;
  }
  return false;
}
