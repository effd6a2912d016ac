// What is settled once all of a frame's instances are known. Each part saves a software renderer
// from shading pixels that would not be seen.
#include "render/instances.h"

#include "base/lists.h"

#include <cglm/struct.h>
#include <string.h>

#define SHADOW_BLUR 4 // texels by which the filter and the bias may widen a shadow

// The bits of a positive float rise with its value. The leading ones of a squared distance give 64
// steps for each doubling of the distance.
enum { KEY_BITS = 13 };
static int distance_key(const Instances *instances, const Instance *instance) {
  float squared = glms_vec3_distance2(instance->position, instances->frame.eye);
  uint32_t bits;
  memcpy(&bits, &squared, sizeof bits);
  return (int)(bits << 1 >> (32 - KEY_BITS));
}

// Drawn from near to far, most hidden pixels fail the depth test before they are shaded. This is a
// counting sort.
static void sort_by_distance(Instances *instances, Batch *batch) {
  int count = arrlen(batch->instances), starts[(1 << KEY_BITS) + 1] = {0};
  for (int i = 0; i < count; i++) starts[distance_key(instances, &batch->instances[i]) + 1]++;
  for (int key = 1; key < 1 << KEY_BITS; key++) starts[key] += starts[key - 1];
  arrsetlen(instances->sorted, count);
  for (int i = 0; i < count; i++)
    instances->sorted[starts[distance_key(instances, &batch->instances[i])]++] =
        batch->instances[i];
  Instance *unsorted = batch->instances;
  batch->instances = instances->sorted;
  instances->sorted = unsorted;
}

// Returns where the sunlight through a point meets a level, both measured from the same origin.
static vec3s shadow_of(vec3s point, vec3s to_sun, float level) {
  return glms_vec3_muladds(to_sun, (level - point.y) / to_sun.y, point);
}

// The shadow of a box is a flattened box.
static void mark_shadows(Instances *instances) {
  const FrameUniforms *frame = &instances->frame;
  float blur = SHADOW_BLUR * frame->shadow_texel;
  for (int i = 0; i < instances->caster_count; i++) {
    OrientedBox box = instances->casters[i];
    box.center = shadow_of(box.center, frame->to_sun, instances->floor.position.y - frame->eye.y);
    for (int k = 0; k < 3; k++) {
      vec3s edge = box.half_edges[k];
      edge = glms_vec3_muladds(glms_vec3_normalize(edge), blur, edge);
      box.half_edges[k] = shadow_of(edge, frame->to_sun, 0);
    }
    mark_box(&instances->tiles, box, TILE_SHADOWED);
  }
}

// A shader that writes its own depth is run even where it is hidden. Bodies that do not overlap
// hide one another in the same way if each sphere is given the depth of a disc through its centre.
void end_instances(Instances *instances) {
  Batch *solids = instances->batches[LAYER_SOLID];
  instances->spheres_are_discs = !instances->may_overlap &&
                                 instances->largest_sphere < SMALL_RADIUS &&
                                 arrlen(solids[BATCH_SPHERES].instances) >= MANY_INSTANCES;
  for (int i = 0; i < BATCHES; i++)
    if (arrlen(solids[i].instances) >= MANY_INSTANCES) sort_by_distance(instances, &solids[i]);
  if (!instances->has_floor) return;
  if (instances->caster_count <= MANY_INSTANCES)
    mark_shadows(instances);
  else
    mark_everything(&instances->tiles, TILE_SHADOWED);
}
