// What inspection and debug drawing share.
#ifndef INSPECT_INSPECT_H
#define INSPECT_INSPECT_H

#include "physics/world/world.h"

// Returns the mean force, in newtons, of a contact's restitution over the latest step. The soft
// step applies that as a separate impulse, so the contact's normal forces leave it out.
static inline float bounce_force(const tp_world *world, const Contact *contact) {
  float steady = total_normal_force(contact),
        whole = contact->impulse * world->context.settings.rate;
  return contact->restitution > 0 && whole > 2 * steady ? whole - steady : 0;
}

// Visits, in world space, the triangles that the mid-phase picks for a pair of which one is a mesh.
typedef void TriangleVisitor(void *context, int mesh_body, const vec3s corners[3]);
void visit_near_triangles(const tp_world *world, int pair, TriangleVisitor *visit, void *context);

#endif
