// Heightfields from PNG files.
#ifndef SCENE_IMPORT_HEIGHT_IMAGE_H
#define SCENE_IMPORT_HEIGHT_IMAGE_H

#include "scene/model/geometry_asset.h"

// Each pixel gives one height, from 0 for black to 1 for white. Returns NULL, or else the cause of
// a failure for free().
char *import_height_image(const char *bytes, size_t size, GeometryAsset **asset);

#endif
