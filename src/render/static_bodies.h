// Classifies static bodies by their shape and pose, so that a scene needs no hints for the
// renderer.
#ifndef RENDER_STATIC_BODIES_H
#define RENDER_STATIC_BODIES_H

#include "sim/snapshot.h"

// A slab is a box that is much thinner along one axis than along the other two.
bool is_slab(const tp_shape *shape);
// A wall is a slab that stands upright.
bool is_wall(const tp_shape *shape, tp_pose pose);
// Ground is a static plane, a level static slab, or a static mesh that is wide and low.
bool is_ground(const SnapshotBody *body, tp_pose pose);
// The height of the ground's surface, in m. That of a plane or a mesh is taken at its origin.
float ground_height(const SnapshotBody *body, tp_pose pose);

vec3s axis_of(tp_pose pose, int axis); // a body's x, y or z axis, in the world

#endif
