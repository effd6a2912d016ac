#include "sim/soft_snapshot.h"

#include "base/lists.h"
#include "base/memory.h"
#include "sim/ref_count.h"
#include "sim/scene_instance.h"

#include <stdlib.h>

static void drop_description(void *soft) { free_scene_soft(soft); }

static void drop_surface(void *value) {
  SoftSurface *surface = value;
  arrfree(surface->triangles);
  arrfree(surface->segments);
}

static void drop_nodes(void *value) {
  SoftNodes *nodes = value;
  arrfree(nodes->previous);
  arrfree(nodes->positions);
  arrfree(nodes->velocities);
  arrfree(nodes->strains);
  arrfree(nodes->pinned);
  arrfree(nodes->torn);
}

const SceneSoft *ref_counted_soft(SceneSoft soft) {
  return ref_create(&soft, sizeof soft, drop_description);
}

static void release_body(const SnapshotSoft *body) {
  ref_release(body->description);
  ref_release(body->surface);
  ref_release(body->nodes);
}

void copy_soft_list(SnapshotSoft **to, const SnapshotSoft *from) {
  for (int i = 0; i < arrlen(from); i++) {
    ref_retain(from[i].description);
    ref_retain(from[i].surface);
    ref_retain(from[i].nodes);
  }
  for (int i = 0; i < arrlen(*to); i++) release_body(&(*to)[i]);
  arrclear(*to);
  arrappend(*to, from, arrlen(from));
}

void free_soft_list(SnapshotSoft **list) {
  copy_soft_list(list, NULL);
  arrfree(*list);
}

const SnapshotSoft *find_in_soft_list(const SnapshotSoft *list, uint32_t id) {
  for (int i = 0; i < arrlen(list); i++)
    if (list[i].description->id == id) return &list[i];
  return NULL;
}

// ---- Edits

void note_soft_bodies(SceneInstance *instance, const Scene *scene) {
  for (int i = 0; i < scene_soft_count(scene); i++) {
    SnapshotSoft body = {.handle = tp_soft_at(instance->world, i),
                         .description = ref_counted_soft(copy_scene_soft(&scene->soft[i]))};
    arrput(instance->snapshot.soft, body);
  }
}

tp_soft instance_soft(const SceneInstance *instance, uint32_t id) {
  const SnapshotSoft *body = find_in_soft_list(instance->snapshot.soft, id);
  return body ? body->handle : (tp_soft){0};
}

static void forget_body(SceneInstance *instance, const SnapshotSoft *body) {
  ptrdiff_t index = body - instance->snapshot.soft;
  release_body(body);
  arrdel(instance->snapshot.soft, index);
}

void remove_instance_soft(SceneInstance *instance, uint32_t id) {
  const SnapshotSoft *body = find_in_soft_list(instance->snapshot.soft, id);
  if (!body) return;
  tp_remove_soft(instance->world, body->handle);
  forget_body(instance, body);
}

static tp_body find_instance_body(const void *instance, uint32_t id) {
  return instance_body(instance, id);
}

static tp_status change_in_place(SceneInstance *instance, const SnapshotSoft *body,
                                 const SceneSoft *description) {
  tp_world *world = instance->world;
  const SceneSoft *old = body->description;
  tp_status status = tp_set_soft(world, body->handle, &description->def);
  // A change of form starts the body again, and it then has no pins.
  if (status || (same_pins(old, description) && tp_get_soft_pins(world, body->handle, NULL, 0) > 0))
    return status;
  for (int i = 0; i < arrlen(old->pins); i++)
    tp_unpin_soft(world, body->handle, old->pins[i].within);
  return add_soft_pins(world, body->handle, description,
                       (BodyFinder){find_instance_body, instance});
}

tp_status set_instance_soft(SceneInstance *instance, const SceneSoft *description,
                            bool keep_motion) {
  const SnapshotSoft *old = find_in_soft_list(instance->snapshot.soft, description->id);
  SnapshotSoft body = {.description = description};
  tp_status status;
  if (old && keep_motion) {
    body.handle = old->handle;
    status = change_in_place(instance, old, description);
  } else {
    BodyFinder bodies = {find_instance_body, instance};
    status = start_soft_body(instance->world, description, bodies, &body.handle);
    if (old && !status) tp_remove_soft(instance->world, old->handle);
  }
  if (status) return status;
  ref_retain(description);
  if (old) forget_body(instance, old);
  arrput(instance->snapshot.soft, body);
  return TP_OK;
}

// ---- Steps

static void forget_nodes(SnapshotSoft *body) {
  ref_release(body->nodes);
  body->nodes = NULL;
}

void note_soft_step(SceneInstance *instance) {
  for (ptrdiff_t i = arrlen(instance->snapshot.soft) - 1; i >= 0; i--) {
    SnapshotSoft *body = &instance->snapshot.soft[i];
    if (!tp_soft_exists(instance->world, body->handle))
      forget_body(instance, body);
    else if (body->nodes &&
             !(body->nodes->asleep && tp_soft_is_asleep(instance->world, body->handle)))
      forget_nodes(body);
  }
}

void note_soft_edit(SceneInstance *instance) {
  for (int i = 0; i < arrlen(instance->snapshot.soft); i++)
    forget_nodes(&instance->snapshot.soft[i]);
}

int count_awake_nodes(const SceneInstance *instance) {
  int count = 0;
  for (int i = 0; i < arrlen(instance->snapshot.soft); i++) {
    const SnapshotSoft *body = &instance->snapshot.soft[i];
    if (!tp_soft_is_asleep(instance->world, body->handle))
      count += soft_node_count(body->description);
  }
  return count;
}

static const SoftSurface *copy_surface(tp_soft_surface present) {
  SoftSurface surface = {.version = present.version, .radius = present.radius};
  arrappend(surface.triangles, present.triangles, 3 * (ptrdiff_t)present.triangle_count);
  arrappend(surface.segments, present.segments, 2 * (ptrdiff_t)present.segment_count);
  return ref_create(&surface, sizeof surface, drop_surface);
}

static int *pinned_nodes(const tp_world *world, tp_soft soft) {
  int *pinned = NULL, count = tp_get_soft_pins(world, soft, NULL, 0);
  tp_soft_pin *pins = allocate(count, sizeof *pins);
  tp_get_soft_pins(world, soft, pins, count);
  for (int i = 0; i < count; i++) arrput(pinned, pins[i].node);
  free(pins);
  return pinned;
}

static const SoftNodes *copy_nodes(const tp_world *world, tp_soft soft, bool with_strains) {
  tp_soft_nodes present = tp_get_soft_nodes(world, soft);
  SoftNodes nodes = {.pinned = pinned_nodes(world, soft),
                     .torn = torn_elements(world, soft),
                     .bounds = bounds_of_points(present.positions, present.count),
                     .asleep = tp_soft_is_asleep(world, soft)};
  arrappend(nodes.previous, present.previous, present.count);
  arrappend(nodes.positions, present.positions, present.count);
  arrappend(nodes.velocities, present.velocities, present.count);
  if (with_strains)
    tp_get_soft_strains(world, soft, arraddnptr(nodes.strains, present.count), present.count);
  return ref_create(&nodes, sizeof nodes, drop_nodes);
}

void collect_soft_bodies(SceneInstance *instance, bool with_strains) {
  for (int i = 0; i < arrlen(instance->snapshot.soft); i++) {
    SnapshotSoft *body = &instance->snapshot.soft[i];
    if (body->nodes && (body->nodes->strains != NULL) != with_strains) forget_nodes(body);
    if (!body->nodes) body->nodes = copy_nodes(instance->world, body->handle, with_strains);
    tp_soft_surface surface = tp_get_soft_surface(instance->world, body->handle);
    if (body->surface && body->surface->version == surface.version) continue;
    ref_release(body->surface);
    body->surface = copy_surface(surface);
  }
}
