// Every shape is a set of convex pieces: a compound's parts, a mesh's triangles, or just itself.
#ifndef NARROWPHASE_PIECES_H
#define NARROWPHASE_PIECES_H

#include "physics/collision/convex/convex.h"
#include "physics/collision/narrowphase.h"

static inline bool has_pieces(const tp_shape *shape) {
  return shape->type == TP_MESH || shape->type == TP_COMPOUND;
}

static inline int piece_count(const tp_shape *shape) {
  if (shape->type == TP_MESH) return shape->geometry->mesh.triangle_count;
  return shape->type == TP_COMPOUND ? shape->geometry->compound.part_count : 1;
}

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

// Visits each pair of a piece of a and a piece of b whose bounds may be within `margin`. If the
// visitor returns false, this stops and returns false. Both pieces are given in `frame`. Two planes
// are never visited.
typedef bool PiecesVisitor(void *context, const Convex *a, const Convex *b, const tp_pose *frame);
bool visit_near_pieces(Collider a, Collider b, float margin, PiecesVisitor *visit, void *context);

#endif
