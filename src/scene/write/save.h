// Writing a scene as YAML, and the JSON Schema that describes such files.
#ifndef SCENE_WRITE_SAVE_H
#define SCENE_WRITE_SAVE_H

#include "scene/model/scene_data.h"
#include <stdio.h>

// Replaces the file atomically. On failure it adds an error and leaves the old file as it was.
bool save_scene(const Scene *scene, const char *path, Diagnostics *diagnostics);
// Mesh paths are written relative to `folder`.
void write_scene(const Scene *scene, const char *folder, FILE *out);
void write_scene_schema(FILE *out); // the JSON Schema of scene files

#endif
