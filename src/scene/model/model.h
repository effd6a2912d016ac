// The bulky part of a hull, mesh or compound as it was written. A model never changes, and is
// shared by every body that uses it, on any thread.
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "scene/model/scene.h"

// A path that starts with this names a file under the program's own scenes/ folder.
#define BUNDLED_PREFIX "bundled:"
bool is_bundled_path(const char *path);

typedef struct ScenePart {
  SceneShape shape;
  tp_pose pose;
  vec3s degrees; // the rotation as written
} ScenePart;

struct Model {
  atomic_int references;
  tp_shape shape; // unscaled
  char *path;     // absolute or bundled; NULL if it was written out in the scene
  vec3s *points;  // the rest is kept only if there is no path
  int *indices;   // three a triangle
  ScenePart *parts;
  int point_count, triangle_count, part_count;
};

// These copy their arguments, and give the caller a reference.
tp_status make_hull_model(const vec3s *points, int count, Model **model);
tp_status make_mesh_model(const vec3s *points, int count, const int *indices, int triangle_count,
                          Model **model);
tp_status make_compound_model(const ScenePart *parts, int count, Model **model);
// An OBJ, STL, PLY or glTF file as a TP_HULL or a TP_MESH. NULL after adding an error at `place`.
Model *load_model(const char *path, tp_shape_type type, Place place, Problems *problems);

Model *retain_model(Model *model); // both accept NULL
void release_model(Model *model);

SceneShape default_scene_shape(tp_shape_type type);
tp_status make_shape(const SceneShape *written, tp_shape *shape); // scaled; gives a reference

#endif
