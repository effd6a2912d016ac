// An entry of a file's `bodies` list, and the bodies that it stands for.
#ifndef SCENE_ENTRY_H
#define SCENE_ENTRY_H

#include "scene/model/scene.h"

typedef enum Pattern { PATTERN_GRID, PATTERN_PYRAMID } Pattern;

typedef struct Repeat {
  bool given;
  int count[3];
  vec3s step;
  Pattern pattern;
  float turn; // degrees
  vec3s jitter;
  float size_jitter;
  int seed;
} Repeat;

typedef struct SceneEntry {
  SceneBody body; // posed in the frame of `relative_to`. First, so that its fields' offsets hold
  char *relative_to;
  Repeat repeat;
} SceneEntry;

SceneEntry default_entry(tp_shape_type type);
SceneEntry copy_entry(const SceneEntry *entry);
void free_entry(SceneEntry *entry);

long count_copies(const Repeat *repeat); // stops counting once past SCENE_MAX_BODIES

// Gives an entry's bodies one by one. Start with the first two fields set and the rest zeroed.
typedef struct Copier {
  const SceneEntry *entry;
  const SceneBody *parent; // the body that `relative_to` names, or NULL
  int made, cell[3];
  uint64_t random;
} Copier;

// Call it count_copies() times. The caller frees the body, whatever the status.
tp_status next_copy(Copier *copier, SceneBody *body);

#endif
