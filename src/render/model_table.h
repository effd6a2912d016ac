// The model table holds the vertices of every triangle model on screen, in one array. It has the
// built-in models, and caches the model of any other shape from when it is first drawn.
#ifndef RENDER_MODEL_TABLE_H
#define RENDER_MODEL_TABLE_H

#include "render/mesh_generation.h"

#define DETAIL_LEVELS 3 // of a curved model; level 0 is the coarsest

typedef struct ModelRange {
  int first, count; // of its vertices in the table
  vec3s center;     // of its bounding sphere
  float radius;     // m
} ModelRange;

typedef struct CachedModel {
  tp_shape shape; // retained, so that no other geometry can take its address
  int detail;
  ModelRange model;
  uint64_t last_frame; // in which it was asked for
} CachedModel;

typedef struct ModelTable {
  ModelVertex *vertices; // an stb_ds array
  int capacity;          // the most vertices that the GPU can hold
  bool changed;          // since the vertices last went to the GPU
  bool overflowed;       // this frame asked for a model that there was no room for
  ModelRange cylinders[DETAIL_LEVELS], capsules[DETAIL_LEVELS], spring, square;
  int built_in_count; // of vertices

  CachedModel *cached; // an stb_ds array
  int *buckets;        // a hash table with linear probing: an index into `cached`, or -1
  uint64_t frame;
  int used_count; // of vertices, in the cached models that this frame has asked for
} ModelTable;

void init_model_table(ModelTable *models, int capacity);
void free_model_table(ModelTable *models);
// Starts a frame. The cache is emptied if the last frame left most of it unused.
void begin_model_frame(ModelTable *models);
// Returns the model of a mesh or of any convex shape. `detail` should be 0 unless the shape is
// curved. The model has no vertices if there is no room for it.
ModelRange model_of(ModelTable *models, const tp_shape *shape, int detail);

#endif
