// An entry of a file's `soft` list: a cable, a cloth, a solid or a balloon.
#ifndef SCENE_MODEL_SOFT_H
#define SCENE_MODEL_SOFT_H

#include "physics/topple_soft.h"
#include "scene/model/scene_data.h"

#define SCENE_MAX_SOFT_BODIES 1000
#define SCENE_MAX_PINS 1000    // on one soft body
#define SCENE_MAX_NODES 500000 // in all of a scene's soft bodies together

typedef struct ScenePin {
  tp_aabb within; // It holds the nodes whose loaded positions are in this box.
  uint32_t body;  // the id of the body that they are fixed to, or 0 for the world
} ScenePin;

// The state of a body that has left its loaded form. All three are stb_ds arrays, and may be empty.
typedef struct SoftMotion {
  vec3s *positions, *velocities; // by node, in the world
  int *torn;                     // the indices of the elements that have torn
} SoftMotion;

typedef struct SceneSoft {
  uint32_t id; // Soft and rigid bodies draw their ids from one series, so an id names only one.
  char *name;  // NULL if it has none: see soft_label()
  uint32_t color;
  tp_soft_def def;      // ready for tp_add_soft(); call refresh_scene_soft() after editing it
  vec3s degrees;        // the rotation as written
  GeometryAsset *asset; // of its mesh file, or NULL
  vec3s scale;          // of that mesh
  ScenePin *pins;       // an stb_ds array
  SoftMotion motion;
  int line, column;

  // refresh_scene_soft() computes these, and def.mesh.
  vec3s *loaded; // an stb_ds array: where the definition puts each node, in the world
  int element_count;
  float mass, density; // One of the two is given, and the other follows from it.
} SceneSoft;

SceneSoft default_scene_soft(tp_soft_type type);
SceneSoft copy_scene_soft(const SceneSoft *soft);
void free_scene_soft(SceneSoft *soft);
void free_soft_motion(SoftMotion *motion); // leaves it empty
tp_status refresh_scene_soft(SceneSoft *soft);

int soft_node_count(const SceneSoft *soft);
const vec3s *soft_positions(const SceneSoft *soft); // those of its motion, or else the loaded ones
bool pin_holds(const ScenePin *pin, vec3s loaded_position);
bool same_pins(const SceneSoft *a, const SceneSoft *b);
// Returns a node, and gives the distance of its loaded position from the box: 0 if it is inside.
int node_nearest_to_box(const SceneSoft *soft, tp_aabb box, float *distance);
tp_aabb bounds_of_points(const vec3s *points, int count);

// Replaces the body's motion. A body that is still whole and in its loaded form is given none.
void set_soft_motion(SceneSoft *soft, const vec3s *positions, const vec3s *velocities,
                     const int *torn, int torn_count);

// ---- The soft bodies of a scene. Scene.soft is an stb_ds array, in order of id.

int scene_soft_count(const Scene *scene);
void add_scene_soft(Scene *scene, const SceneSoft *soft); // as add_scene_body()
void remove_scene_soft(Scene *scene, uint32_t id);
void clear_scene_soft(Scene *scene);
int scene_soft_index(const Scene *scene, uint32_t id);      // -1 if there is none
int find_scene_soft(const Scene *scene, const char *label); // -1 if there is none

// The body's name, or "soft#INDEX" written into the buffer.
const char *soft_label(const SceneSoft *soft, int index, char buffer[BODY_LABEL_SIZE]);

#endif
