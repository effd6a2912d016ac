// Sorts everything solid in a picture into batches, each of which is one draw call. A batch holds
// spheres, or boxes, or models of about the same vertex count, so the number of batches does not
// depend on the number of bodies. No OpenGL here.
#ifndef RENDER_INSTANCES_H
#define RENDER_INSTANCES_H

#include "render/gpu.h"
#include "render/models.h"

// The attributes of shaders/instance.glsl.
typedef struct Instance {
  vec3s position;
  float rotation[4];
  vec3s size;
  uint32_t paint;
  int first_vertex, vertex_count;
} Instance;

typedef enum Layer {
  LAYER_SHADOW, // seen from the sun
  LAYER_SOLID,
  LAYER_GROUND, // solid, with the grid
  LAYER_GLASS,
  LAYER_MASK, // to be outlined
  LAYERS
} Layer;

#define MODEL_CLASSES 32 // class k holds the models with 2^k to 2^(k+1) vertices
enum {
  BATCH_BOXES,
  BATCH_CLOSED_MODELS,
  BATCH_OPEN_MODELS = BATCH_CLOSED_MODELS + MODEL_CLASSES, // seen from both sides
  BATCH_SPHERES = BATCH_OPEN_MODELS + MODEL_CLASSES,
  BATCHES
};

typedef struct Batch {
  Instance *instances; // an stb_ds array
  int vertex_count;    // of its largest model
} Batch;

#define MOST_BOUNDED_SOLIDS 256

typedef struct Instances {
  Models models;
  Batch batches[LAYERS][BATCHES];
  tp_aabb mask_bounds;                // round all of LAYER_MASK
  vec2s casters_lower, casters_upper; // round all of LAYER_SHADOW, in the shadow map
  int solid_count; // in view, and with edges; the first of them have their bounds kept
  tp_aabb solid_bounds[MOST_BOUNDED_SOLIDS];

  FrameBlock frame;
  vec3s sides[4];     // of the view: unit normals, pointing in
  float focal_length; // pixels
} Instances;

void init_instances(Instances *instances);
void free_instances(Instances *instances);
void begin_instances(Instances *instances, const FrameBlock *frame);

// `layers` has 1 << layer for each to be drawn in. What cannot be seen there is left out.
void add_shape_instance(Instances *instances, const tp_shape *shape, tp_pose pose, uint32_t paint,
                        unsigned layers);
// Parts of joints, which are solid and cast shadows.
void add_rod_instance(Instances *instances, vec3s from, vec3s to, float radius, uint32_t paint);
void add_spring_instance(Instances *instances, vec3s from, vec3s to, float radius, uint32_t paint);
void add_thread_instance(Instances *instances, vec3s from, vec3s to, uint32_t paint); // no shadow

// A colour with the tag by which shaders/smooth.frag tells thing number `index` from its
// neighbours.
static inline uint32_t with_tag(uint32_t color, uint32_t index) {
  return (color & 0xffffff) | ((index + 1) * 0x9e3779b9u & 0xff000000u);
}

#endif
