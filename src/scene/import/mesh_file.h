// Hulls and meshes from OBJ, STL, PLY and glTF files, and heightfields from PNG files.
#ifndef SCENE_IMPORT_MESH_FILE_H
#define SCENE_IMPORT_MESH_FILE_H

#include "scene/model/geometry_asset.h"

// A path that starts with this names a file under the program's own scenes/ folder.
#define BUNDLED_PREFIX "bundled:"
bool is_bundled_path(const char *path);

// `type` is TP_HULL, TP_MESH or SCENE_HEIGHTFIELD. Returns NULL after adding an error at
// `location`.
GeometryAsset *load_asset(const char *path, tp_shape_type type, SourceLocation location,
                          Diagnostics *diagnostics);

#endif
