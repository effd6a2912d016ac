// Loading a scene from a file, from memory, or from the scenes that come with the program.
#ifndef SCENE_READ_LOAD_H
#define SCENE_READ_LOAD_H

#include "scene/model/scene_data.h"
#include <stdatomic.h>

typedef struct LoadOptions {
  TextList set;              // KEY=VALUE overrides, in order (borrowed)
  const atomic_bool *cancel; // loading fails soon after this becomes true; may be NULL
} LoadOptions;

// Loads a file or, if there is no such file, the bundled scene of that name. Returns NULL after
// adding at least one error to `diagnostics`. Warnings may be added in either case. `options` may
// be NULL.
Scene *load_scene(const char *path_or_name, const LoadOptions *options, Diagnostics *diagnostics);
Scene *load_bundled_scene(const char *name, const LoadOptions *options, Diagnostics *diagnostics);
// Loads from memory. `path` is used in messages, and mesh files are looked for in its folder.
Scene *parse_scene(const char *text, size_t size, const char *path, const LoadOptions *options,
                   Diagnostics *diagnostics);

// Applies one KEY=VALUE for a `world` key. On any error it returns false and changes nothing.
bool set_world_key(tp_settings *settings, const char *assignment, Diagnostics *diagnostics);

// Bundled scenes are named by their path under scenes/, such as "stack" or "lessons/01-bounce".
TextList bundled_scene_names(void); // in order, "default" first and lessons last

#endif
