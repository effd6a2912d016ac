#include "scene/model/soft.h"

#include "base/lists.h"
#include "scene/model/geometry_asset.h"

#include <cglm/struct.h>
#include <stdlib.h>

SceneSoft default_scene_soft(tp_soft_type type) {
  return (SceneSoft){.color = NO_COLOR, .def = tp_default_soft(type), .scale = {{1, 1, 1}}};
}

static SoftMotion make_motion(const vec3s *positions, const vec3s *velocities, int count,
                              const int *torn, int torn_count) {
  SoftMotion motion = {0};
  arrappend(motion.positions, positions, positions ? count : 0);
  arrappend(motion.velocities, velocities, velocities ? count : 0);
  arrappend(motion.torn, torn, torn_count);
  return motion;
}

SceneSoft copy_scene_soft(const SceneSoft *soft) {
  SceneSoft copy = *soft;
  copy.name = copy_text(soft->name);
  copy.pins = NULL;
  copy.loaded = NULL;
  arrappend(copy.pins, soft->pins, arrlen(soft->pins));
  arrappend(copy.loaded, soft->loaded, arrlen(soft->loaded));
  const SoftMotion *motion = &soft->motion;
  copy.motion = make_motion(motion->positions, motion->velocities, soft_node_count(soft),
                            motion->torn, (int)arrlen(motion->torn));
  retain_asset(copy.asset);
  tp_retain_shape(&copy.def.mesh);
  return copy;
}

void free_soft_motion(SoftMotion *motion) {
  arrfree(motion->positions);
  arrfree(motion->velocities);
  arrfree(motion->torn);
}

void free_scene_soft(SceneSoft *soft) {
  free(soft->name);
  release_asset(soft->asset);
  tp_release_shape(&soft->def.mesh);
  arrfree(soft->pins);
  arrfree(soft->loaded);
  free_soft_motion(&soft->motion);
  *soft = (SceneSoft){0};
}

// Only the engine knows how it divides a form into nodes, so the body is built in a world of its
// own.
static tp_status find_nodes(SceneSoft *soft) {
  tp_world *world = tp_create_world();
  if (!world) return TP_OUT_OF_MEMORY;
  tp_soft_def def = soft->def;
  def.mass = TP_AUTO;
  tp_soft handle = tp_add_soft(world, &def);
  tp_status status = handle.generation ? TP_OK : tp_last_error(world);
  tp_soft_state state;
  if (!status) status = tp_get_soft_state(world, handle, &state);
  if (!status) {
    tp_soft_nodes nodes = tp_get_soft_nodes(world, handle);
    arrclear(soft->loaded);
    arrappend(soft->loaded, nodes.loaded, nodes.count);
    soft->element_count = state.elements;
    soft->mass = soft->def.mass == TP_AUTO ? state.mass : soft->def.mass;
    soft->density = def.density * (soft->mass / state.mass);
  }
  tp_destroy_world(world);
  return status;
}

tp_status refresh_scene_soft(SceneSoft *soft) {
  tp_shape mesh = {0};
  SceneShape scaled = {.type = TP_MESH, .scale = soft->scale, .asset = soft->asset};
  tp_status status = soft->asset ? make_shape(&scaled, &mesh) : TP_OK;
  if (status) return status;
  tp_release_shape(&soft->def.mesh);
  soft->def.mesh = mesh;
  status = tp_check_soft(&soft->def);
  return status ? status : find_nodes(soft);
}

int soft_node_count(const SceneSoft *soft) { return (int)arrlen(soft->loaded); }

const vec3s *soft_positions(const SceneSoft *soft) {
  return soft->motion.positions ? soft->motion.positions : soft->loaded;
}

bool pin_holds(const ScenePin *pin, vec3s loaded_position) {
  return glms_aabb_point((vec3s[2]){pin->within.lower, pin->within.upper}, loaded_position);
}

bool same_pins(const SceneSoft *a, const SceneSoft *b) {
  bool same = arrlen(a->pins) == arrlen(b->pins);
  for (int i = 0; same && i < arrlen(a->pins); i++)
    same = a->pins[i].body == b->pins[i].body &&
           glms_vec3_eqv(a->pins[i].within.lower, b->pins[i].within.lower) &&
           glms_vec3_eqv(a->pins[i].within.upper, b->pins[i].within.upper);
  return same;
}

int node_nearest_to_box(const SceneSoft *soft, tp_aabb box, float *distance) {
  int nearest = 0;
  *distance = INFINITY;
  for (int i = 0; i < soft_node_count(soft) && *distance > 0; i++) {
    vec3s in_box = glms_vec3_minv(glms_vec3_maxv(soft->loaded[i], box.lower), box.upper);
    float apart = glms_vec3_max(glms_vec3_abs(glms_vec3_sub(soft->loaded[i], in_box)));
    if (apart >= *distance) continue;
    *distance = apart;
    nearest = i;
  }
  return nearest;
}

tp_aabb bounds_of_points(const vec3s *points, int count) {
  tp_aabb box = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
  for (int i = 0; i < count; i++)
    box = (tp_aabb){glms_vec3_minv(box.lower, points[i]), glms_vec3_maxv(box.upper, points[i])};
  return box;
}

void set_soft_motion(SceneSoft *soft, const vec3s *positions, const vec3s *velocities,
                     const int *torn, int torn_count) {
  int count = soft_node_count(soft);
  bool has_moved = soft->motion.positions, is_moving = false;
  for (int i = 0; i < count; i++) {
    has_moved |= !glms_vec3_eqv(positions[i], soft->loaded[i]);
    is_moving |= !glms_vec3_eq(velocities[i], 0);
  }
  SoftMotion motion =
      make_motion(has_moved ? positions : NULL, has_moved && is_moving ? velocities : NULL, count,
                  torn, torn_count);
  free_soft_motion(&soft->motion);
  soft->motion = motion;
}

// ---- The soft bodies of a scene

int scene_soft_count(const Scene *scene) { return (int)arrlen(scene->soft); }

void add_scene_soft(Scene *scene, const SceneSoft *soft) {
  SceneSoft copy = copy_scene_soft(soft);
  if (copy.id == 0) copy.id = scene->last_body_id + 1;
  if (copy.id > scene->last_body_id) scene->last_body_id = copy.id;
  remove_scene_soft(scene, copy.id);
  ptrdiff_t index = arrlen(scene->soft);
  while (index > 0 && scene->soft[index - 1].id > copy.id) index--;
  arrins(scene->soft, index, copy);
}

void remove_scene_soft(Scene *scene, uint32_t id) {
  int index = scene_soft_index(scene, id);
  if (index < 0) return;
  free_scene_soft(&scene->soft[index]);
  arrdel(scene->soft, index);
}

void clear_scene_soft(Scene *scene) {
  for (int i = 0; i < arrlen(scene->soft); i++) free_scene_soft(&scene->soft[i]);
  arrfree(scene->soft);
}

int scene_soft_index(const Scene *scene, uint32_t id) {
  for (int i = 0; i < arrlen(scene->soft); i++)
    if (scene->soft[i].id == id) return i;
  return -1;
}

int find_scene_soft(const Scene *scene, const char *label) {
  char buffer[BODY_LABEL_SIZE];
  for (int i = 0; i < arrlen(scene->soft); i++)
    if (same_text(soft_label(&scene->soft[i], i, buffer), label)) return i;
  return -1;
}

const char *soft_label(const SceneSoft *soft, int index, char buffer[BODY_LABEL_SIZE]) {
  if (soft->name) return soft->name;
  snprintf(buffer, BODY_LABEL_SIZE, "soft#%u", (unsigned)index);
  return buffer;
}
