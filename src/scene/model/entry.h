// An entry of a file's `bodies` list. It is a template from which `repeat` makes many bodies.
#ifndef SCENE_ENTRY_H
#define SCENE_ENTRY_H

#include "scene/model/scene_data.h"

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

typedef struct BodyEntry {
  // Its pose is in the frame of `relative_to`. It must be the first member, so that the offsets in
  // body_fields apply to a SceneBody as well.
  SceneBody body;
  char *relative_to;
  Repeat repeat;
} BodyEntry;

BodyEntry default_entry(tp_shape_type type);
BodyEntry copy_entry(const BodyEntry *entry);
void free_entry(BodyEntry *entry);

// The number of bodies that a repeat makes, or SCENE_MAX_BODIES + 1 if there would be more.
long count_copies(const Repeat *repeat);

// Iterates over the bodies of an entry. Set `entry` and `parent`, and zero the other members.
typedef struct RepeatIterator {
  const BodyEntry *entry;
  const SceneBody *parent; // the body that `relative_to` names, or NULL
  int made, cell[3];
  uint64_t random;
} RepeatIterator;

// Makes the next body. Call it count_copies() times. The caller frees the body even after an error.
tp_status next_copy(RepeatIterator *iterator, SceneBody *body);

#endif
