// The mid-phase does not store the triangles that it picks, so they are found again here for
// display.
#include "physics/debug/inspect/inspect.h"
#include "physics/shapes/geometry.h"

typedef struct Search {
  const Body *body;
  int index;
  TriangleVisitor *visit;
  void *context;
} Search;

static bool pass_on(void *context, int triangle) {
  const Search *search = context;
  vec3s corners[3];
  for (int k = 0; k < 3; k++)
    corners[k] = to_world(search->body->pose,
                          mesh_corner(&search->body->def.shape.geometry->mesh, triangle, k));
  search->visit(search->context, search->index, corners);
  return true;
}

void visit_near_triangles(const tp_world *world, int pair, TriangleVisitor *visit, void *context) {
  const EdgeNode *ends = world->pairs.items[pair].ends;
  for (int side = 0; side < 2; side++) {
    int index = ends[side].body, other = ends[!side].body;
    const Body *mesh = &world->bodies.items[index], *body = &world->bodies.items[other];
    if (mesh->def.shape.type != TP_MESH) continue;

    // This is the other body's box in the mesh's frame, enlarged by the speculative distance.
    float margin = world->bounds.items[index].margin + world->bounds.items[other].margin;
    if (world->context.settings.ccd && is_awake(body))
      margin += length(body->predicted_displacement) +
                body->sweep_radius * fminf(length(body->angular_velocity) * world->context.dt, 2);
    tp_aabb box = tp_shape_bounds(&body->def.shape, pose_to_local(mesh->pose, body->pose));
    tree_query(&mesh->def.shape.geometry->tree, aabb_grown(box, margin), pass_on,
               &(Search){mesh, index, visit, context});
  }
}
