#include "scene/build/soft.h"

#include "base/lists.h"
#include "base/memory.h"

#include <stdlib.h>

static tp_status set_motion(tp_world *world, tp_soft handle, const SceneSoft *soft) {
  const SoftMotion *motion = &soft->motion;
  tp_status status = TP_OK;
  if (motion->torn)
    status = tp_tear_elements(world, handle, motion->torn, (int)arrlen(motion->torn));
  if (status || !(motion->positions || motion->velocities)) return status;
  int count = soft_node_count(soft);
  vec3s *at_rest = allocate(count, sizeof *at_rest);
  status = tp_set_soft_nodes(world, handle, motion->positions,
                             motion->velocities ? motion->velocities : at_rest, count);
  free(at_rest);
  return status;
}

tp_status add_soft_pins(tp_world *world, tp_soft handle, const SceneSoft *soft, BodyFinder bodies) {
  tp_status status = TP_OK;
  for (int i = 0; i < arrlen(soft->pins) && !status; i++) {
    const ScenePin *pin = &soft->pins[i];
    tp_body body = pin->body ? bodies.find(bodies.context, pin->body) : (tp_body){0};
    if (body.generation || !pin->body) status = tp_pin_soft(world, handle, pin->within, body);
  }
  return status;
}

tp_status start_soft_body(tp_world *world, const SceneSoft *soft, BodyFinder bodies,
                          tp_soft *handle) {
  *handle = tp_add_soft(world, &soft->def);
  if (!handle->generation) return tp_last_error(world);
  tp_status status = set_motion(world, *handle, soft);
  if (!status) status = add_soft_pins(world, *handle, soft, bodies);
  if (status) tp_remove_soft(world, *handle);
  return status;
}

int *torn_elements(const tp_world *world, tp_soft handle) {
  int *torn = NULL, count = tp_get_torn_elements(world, handle, NULL, 0);
  if (count > 0) tp_get_torn_elements(world, handle, arraddnptr(torn, count), count);
  return torn;
}

typedef struct BuiltScene {
  const Scene *scene;
  const tp_world *world;
} BuiltScene;

static tp_body find_built_body(const void *context, uint32_t id) {
  const BuiltScene *built = context;
  int index = scene_body_index(built->scene, id);
  return index < 0 ? (tp_body){0} : tp_body_at(built->world, index);
}

bool build_soft_bodies(tp_world *world, const Scene *scene, Diagnostics *diagnostics) {
  BodyFinder bodies = {find_built_body, &(BuiltScene){scene, world}};
  for (int i = 0; i < scene_soft_count(scene); i++) {
    const SceneSoft *soft = &scene->soft[i];
    tp_status status = start_soft_body(world, soft, bodies, &(tp_soft){0});
    if (!status) continue;
    add_error(diagnostics, (SourceLocation){scene->path, soft->line, soft->column}, "%s",
              tp_status_text(status));
    return false;
  }
  return true;
}

void capture_soft_bodies(Scene *scene, const tp_world *world) {
  for (int i = scene_soft_count(scene) - 1; i >= 0; i--) {
    tp_soft handle = tp_soft_at(world, i);
    tp_soft_nodes nodes = tp_get_soft_nodes(world, handle);
    int *torn = torn_elements(world, handle);
    if (handle.generation)
      set_soft_motion(&scene->soft[i], nodes.positions, nodes.velocities, torn, (int)arrlen(torn));
    else
      remove_scene_soft(scene, scene->soft[i].id);
    arrfree(torn);
  }
}
