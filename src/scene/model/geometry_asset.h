// A geometry asset holds the points, triangles, heights or parts of a shape. It is
// immutable and reference counted, so any number of bodies on any thread can share it.
#ifndef SCENE_GEOMETRY_ASSET_H
#define SCENE_GEOMETRY_ASSET_H

#include "scene/model/shape.h"

typedef struct ScenePart {
  SceneShape shape;
  tp_pose pose;
  vec3s degrees; // the rotation as written
} ScenePart;

struct GeometryAsset {
  atomic_int references;
  tp_shape shape; // unscaled; a heightfield has only its type here
  float *heights; // of a heightfield, row by row
  int columns, rows;
  char *path;    // of its mesh file, absolute or bundled; NULL if the scene lists the data
  vec3s *points; // This and the members below are kept only if there is no path.
  int *indices;  // three for each triangle
  ScenePart *parts;
  int point_count, triangle_count, part_count;
};

// These copy their arguments, and give the caller a reference.
tp_status make_hull_asset(const vec3s *points, int count, GeometryAsset **asset);
tp_status make_mesh_asset(const vec3s *points, int count, const int *indices, int triangle_count,
                          GeometryAsset **asset);
tp_status make_compound_asset(const ScenePart *parts, int count, GeometryAsset **asset);
GeometryAsset *make_heightfield_asset(const float *heights, int columns, int rows);

GeometryAsset *retain_asset(GeometryAsset *asset); // both accept NULL
void release_asset(GeometryAsset *asset);

#endif
