// Every shape is a set of convex pieces: a compound's parts, a mesh's triangles, or just itself.
#ifndef NARROWPHASE_PIECES_H
#define NARROWPHASE_PIECES_H

#include "physics/collision/convex/convex.h"
#include "physics/collision/narrowphase.h"

// In the shape's frame.
static inline void make_piece(Convex *piece, const tp_shape *shape, int index) {
  if (shape->type == TP_MESH) {
    make_triangle(piece, &shape->geometry->mesh, index, ZERO);
  } else if (shape->type == TP_COMPOUND) {
    const tp_part *part = &shape->geometry->compound.parts[index];
    make_convex(piece, &part->shape, &part->pose);
  } else {
    make_convex(piece, shape, &IDENTITY_POSE);
  }
}

tp_aabb convex_bounds(const Convex *convex);

// Visits each part of a compound that may be within `margin` of another shape, whose pose is given
// in the compound's frame. If the visitor returns false, this stops and returns false.
bool visit_near_parts(const tp_shape *compound, const tp_shape *other, tp_pose pose, float margin,
                      ItemVisitor *visit, void *context);

// Returns the piece whose surface is nearest to a point. Of triangles that are equally near, it
// takes the one that faces along `normal`, which is a unit vector or zero. Both are in the shape's
// frame.
int nearest_piece(const tp_shape *shape, vec3s point, vec3s normal);

// Visits each pair of a piece of a and a piece of b whose bounds may be within `margin`. If the
// visitor returns false, this stops and returns false. Both pieces are given in `frame`. Two planes
// are never visited.
typedef bool PiecesVisitor(void *context, const Convex *a, const Convex *b, const tp_pose *frame);
bool visit_near_pieces(Collider a, Collider b, float margin, PiecesVisitor *visit, void *context);

#endif
