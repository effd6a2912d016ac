// The SIMD types that are stored in trees and hulls. Their operations are in simd.h.
#ifndef PHYSICS_SIMD_TYPES_H
#define PHYSICS_SIMD_TYPES_H

#include <stdint.h>

typedef float Float4 __attribute__((vector_size(16)));
typedef int32_t Int4 __attribute__((vector_size(16)));

// Four 3D vectors, stored as a structure of arrays so that one instruction works on all four.
typedef struct VectorQuad {
  Float4 x, y, z;
} VectorQuad;

#endif
