// Every shape is a set of convex pieces: a compound's parts, a mesh's triangles, or just itself.
#ifndef NARROWPHASE_PIECES_H
#define NARROWPHASE_PIECES_H

#include "physics/narrowphase/convex.h"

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

static inline tp_aabb convex_bounds(const Convex *convex) {
  tp_aabb box = {convex->origin, convex->origin};
  for (int i = 0; i < 3; i++) {
    vec3s axis = vec(i == 0, i == 1, i == 2);
    box.lower.raw[i] -= convex_reach(convex, negate(axis));
    box.upper.raw[i] += convex_reach(convex, axis);
  }
  return box;
}

#endif
