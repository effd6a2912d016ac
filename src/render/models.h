// One table of vertices for every model on screen: the built-in ones, and each hull and mesh from
// when it is first drawn until it has gone out of use.
#ifndef RENDER_MODELS_H
#define RENDER_MODELS_H

#include "render/surface.h"

#define DETAIL_LEVELS 3

typedef struct ModelRange {
  int first, count; // of its vertices in the table
  vec3s center;     // of a sphere that holds it
  float radius;
} ModelRange;

typedef struct KeptModel {
  tp_shape shape; // retained, so that no other geometry can take its address
  ModelRange model;
  uint64_t last_frame;
} KeptModel;

typedef struct Models {
  ModelVertex *vertices;
  bool changed; // since the vertices last went to the GPU
  ModelRange cylinders[DETAIL_LEVELS], capsules[DETAIL_LEVELS], spring, square;
  int built_in_count; // of vertices

  KeptModel *kept;
  int *table; // open addressing by geometry: an index into `kept`, or -1
  uint64_t frame;
  int used_count; // of vertices, among the kept models that this frame has asked for
} Models;

void init_models(Models *models);
void free_models(Models *models);
// Starts a frame. If most of what is kept went unused in the last one, all of it is dropped.
void age_models(Models *models);
ModelRange model_of(Models *models, const tp_shape *shape); // of a hull or a mesh

#endif
