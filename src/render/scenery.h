// Decides how each body and joint of a picture looks, and adds its instances. No OpenGL here.
#ifndef RENDER_SCENERY_H
#define RENDER_SCENERY_H

#include "render/instances.h"
#include "render/renderer.h"

// A zeroed one is ready. Both are stb_ds arrays, as of the latest picture.
typedef struct Scenery {
  int *fixed; // the slots of static bodies
  tp_body *see_through;
} Scenery;

void add_scenery(Scenery *scenery, Instances *instances, const Picture *picture);
bool is_see_through(const Scenery *scenery, tp_body body);
void free_scenery(Scenery *scenery);

void add_joint_instances(Instances *instances, const Picture *picture); // linkage.c

// Half of each edge of a shape's own bounding box.
vec3s half_extents(const tp_shape *shape);
// The axis along which extents are least, and the middle one of the three.
int thinnest_axis(vec3s extents);
float middle_extent(vec3s extents);

#endif
