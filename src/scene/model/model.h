// A geometry asset holds the points, triangles or parts of a hull, mesh or compound. It is
// immutable and reference counted, so any number of bodies on any thread can share it.
#ifndef SCENE_GEOMETRY_ASSET_H
#define SCENE_GEOMETRY_ASSET_H

#include "scene/model/shape.h"

typedef struct ScenePart {
  SceneShape shape;
  tp_pose pose;
  vec3s degrees; // the rotation as written
} ScenePart;

struct Model {
  atomic_int references;
  tp_shape shape; // unscaled
  char *path;     // of its mesh file, absolute or bundled; NULL if the scene lists the data
  vec3s *points;  // This and the members below are kept only if there is no path.
  int *indices;   // three for each triangle
  ScenePart *parts;
  int point_count, triangle_count, part_count;
};

// These copy their arguments, and give the caller a reference.
tp_status make_hull_model(const vec3s *points, int count, Model **model);
tp_status make_mesh_model(const vec3s *points, int count, const int *indices, int triangle_count,
                          Model **model);
tp_status make_compound_model(const ScenePart *parts, int count, Model **model);

Model *retain_model(Model *model); // both accept NULL
void release_model(Model *model);

#endif
