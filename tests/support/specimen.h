// Random shapes, each with a description of its own from which distances are found by brute force.
// The description shares no code with the engine's shapes, so it can be their reference.
#ifndef SUPPORT_SPECIMEN_H
#define SUPPORT_SPECIMEN_H

#include "physics/base/vector.h"
#include "support/random.h"

enum { PIECE_TRIANGLES = 32, SPECIMEN_PIECES = 3 };

typedef struct Piece {
  tp_part part;
  vec3s triangles[PIECE_TRIANGLES][3]; // of a hull or a mesh
  int triangle_count;
} Piece;

typedef struct Specimen {
  tp_shape shape; // for the test to release
  tp_pose pose;
  Piece pieces[SPECIMEN_PIECES]; // several only in a compound, where they never overlap
  int piece_count;
} Specimen;

// It is turned at random, and reaches about `size` from `position`; a compound twice as far.
Specimen make_specimen(Random *random, tp_shape_type type, vec3s position, float size);

// From a point in the world to the surface; negative inside.
float signed_distance(const Specimen *specimen, vec3s point);

#endif
