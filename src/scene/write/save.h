// Writing a scene as YAML, and the JSON Schema that describes such files.
#ifndef SCENE_WRITE_SAVE_H
#define SCENE_WRITE_SAVE_H

#include "scene/model/scene_data.h"
#include <stdio.h>

// Replaces the file atomically. On failure it adds an error and leaves the old file as it was.
bool save_scene(const Scene *scene, const char *path, Diagnostics *diagnostics);
// Writes what save_scene() does: the scene's source text, with the values that have changed. Mesh
// paths are written relative to `folder`. Returns false if it had to write such a scene afresh.
bool write_scene_as_written(const Scene *scene, const char *folder, FILE *out);
// Writes the scene afresh, from its values alone. Equal scenes give equal texts.
void write_scene(const Scene *scene, const char *folder, FILE *out);
void write_scene_schema(FILE *out); // the JSON Schema of scene files

#endif
