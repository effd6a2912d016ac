// An instance is one shape at one pose. This file culls instances and sorts the rest into batches,
// each of which is one draw call. A batch holds spheres, or boxes, or models of about the same
// vertex count, so the number of batches does not depend on the number of bodies. It makes no
// OpenGL calls.
#ifndef RENDER_INSTANCES_H
#define RENDER_INSTANCES_H

#include "render/gpu.h"
#include "render/model_table.h"
#include "render/tiles.h"

// The attributes of shaders/instance.glsl.
typedef struct Instance {
  vec3s position;
  float rotation[4];
  vec3s size;
  uint32_t packed_color;
  int first_vertex, vertex_count;
} Instance;

// Each layer is drawn with its own shaders and state.
typedef enum Layer {
  LAYER_SHADOW, // drawn into the shadow map
  // The same, for casters that cross the shadow map's near plane. Clipping would cut holes in their
  // shadows, so their depth is clamped, which is slower. They are moved here from LAYER_SHADOW.
  LAYER_CLAMPED_SHADOW,
  LAYER_SOLID,
  LAYER_GROUND, // solid, with the grid
  LAYER_GLASS,
  LAYER_MASK, // drawn into the mask that outlines are made from
  LAYERS
} Layer;

#define MODEL_CLASSES 32 // class k holds the models with 2^k to 2^(k+1) vertices
enum {
  BATCH_SPHERES,
  BATCH_BOXES,
  BATCH_CLOSED_MODELS,
  BATCH_OPEN_MODELS = BATCH_CLOSED_MODELS + MODEL_CLASSES, // drawn without back-face culling
  BATCHES = BATCH_OPEN_MODELS + MODEL_CLASSES
};

typedef struct Batch {
  Instance *instances; // an stb_ds array
  int vertex_count;    // of its largest model
} Batch;

#define SMALL_RADIUS 20    // pixels: the finer points of a smaller shape do not show
#define MANY_INSTANCES 200 // Fewer seldom hide one another, and more leave few tiles unshadowed.

typedef struct Instances {
  ModelTable models;
  Batch batches[LAYERS][BATCHES];
  Instance *sorted;                   // an stb_ds array: scratch for end_instances()
  tp_aabb mask_bounds;                // of everything in LAYER_MASK
  vec2s casters_lower, casters_upper; // bounds of the shadow casters, in the map's 0 to 1
  int caster_count;
  OrientedBox casters[MANY_INSTANCES]; // around the first of them
  Tiles tiles;

  bool has_floor; // a level plane under a perspective camera, which is drawn tile by tile
  Instance floor;
  float largest_sphere;   // pixels: the radius of the largest in view
  bool may_overlap;       // something, such as a joint or water, may be drawn inside a sphere
  bool spheres_are_discs; // see end_instances()

  FrameUniforms frame;
  vec3s frustum_normals[4];     // of the view's four sides: unit, and pointing inwards
  float frustum_margins[4];     // m from the eye to each side; 0 unless the camera is orthographic
  float focal_length;           // pixels
  float shadow_depth_per_metre; // 1/m, along the sunlight
} Instances;

// `max_vertices` is the capacity of the model table.
void init_instances(Instances *instances, int max_vertices);
void free_instances(Instances *instances);
// The tiles will be of the kinds from `lowest` to `highest`.
void begin_instances(Instances *instances, const FrameUniforms *frame, TileKind lowest,
                     TileKind highest);

// Comes after the last instance. It is in instance_order.c.
void end_instances(Instances *instances);

// `layers` has the bit 1 << layer for each layer to draw in. The shape is culled from those in
// which it cannot be seen.
void add_shape_instance(Instances *instances, const tp_shape *shape, tp_pose pose,
                        uint32_t packed_color, unsigned layers);
// Culls something that is drawn by other means. Returns those of the layers that it belongs in.
unsigned cull_box(Instances *instances, tp_aabb box, unsigned layers);

// These add parts of joints, which are solid and cast shadows.
void add_rod_instance(Instances *instances, vec3s from, vec3s to, float radius,
                      uint32_t packed_color);
void add_spring_instance(Instances *instances, vec3s from, vec3s to, float radius,
                         uint32_t packed_color);
// A hairline is a rod about one pixel thick, which casts no shadow.
void add_hairline_instance(Instances *instances, vec3s from, vec3s to, uint32_t packed_color);

// Packs a colour with an edge tag in its alpha, by which shaders/antialias.frag tells object number
// `index` from its neighbours. Multiples of 2^32 over the golden ratio spread the tags evenly.
static inline uint32_t with_edge_tag(uint32_t color, uint32_t index) {
  return (color & 0xffffff) | ((index + 1) * 0x9e3779b9u & 0xff000000u);
}

float pixels_per_metre(const Instances *instances, vec3s at); // on the screen, at that point

#endif
