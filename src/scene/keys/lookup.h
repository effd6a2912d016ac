// Finds the value that a key, written as for --set, has in a scene as it now is.
#ifndef SCENE_KEYS_LOOKUP_H
#define SCENE_KEYS_LOOKUP_H

#include "scene/model/scene_data.h"

// An index of a scene's names. It is valid until the scene's bodies or joints change.
typedef struct SceneIndex {
  const Scene *scene;
  HashMap bodies, soft, joints, forces;
} SceneIndex;

SceneIndex index_scene(const Scene *scene);
void free_scene_index(SceneIndex *index);

// A NameLookup (base/expression.h) for parameters and keys, whose context is a SceneIndex. A key
// that is on `auto` gives the value that takes effect, such as the mass that the density gives.
bool look_up_number(void *index, const char *key, double *value, char **advice);

// Returns the value of any key as a text for free(), or NULL if the scene has no such key. Equal
// values give equal texts.
char *describe_key(const SceneIndex *index, const char *key);

#endif
