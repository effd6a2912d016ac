// What inspection and debug drawing share.
#ifndef INSPECT_INSPECT_H
#define INSPECT_INSPECT_H

#include "physics/world.h"

// Visits, in world space, the triangles that the mid-phase picks for a pair of which one is a mesh.
typedef void TriangleVisitor(void *context, int mesh_body, const vec3s corners[3]);
void visit_near_triangles(const tp_world *world, int pair, TriangleVisitor *visit, void *context);

#endif
