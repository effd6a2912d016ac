// Vector algebra on four 3D vectors at once. Each lane is rounded exactly as a plain float would
// be.
#ifndef PHYSICS_VECTOR_QUAD_H
#define PHYSICS_VECTOR_QUAD_H

#include "physics/base/simd.h"
#include "physics/base/vector.h"

static inline Float4 float4_from_vec3(vec3s a) { return (Float4){a.x, a.y, a.z, 0}; }

static inline vec3s quad_lane(const VectorQuad *quad, int lane) {
  return vec(quad->x[lane], quad->y[lane], quad->z[lane]);
}

// The dot product of each of the four vectors with v.
static inline Float4 quad_dot(const VectorQuad *quad, vec3s v) {
  return quad->x * v.x + quad->y * v.y + quad->z * v.z;
}

// The dot product of each vector of a with the vector in the same lane of b.
static inline Float4 quad_dot_quad(const VectorQuad *a, const VectorQuad *b) {
  return a->x * b->x + a->y * b->y + a->z * b->z;
}

// Multiplies each of the four vectors by a matrix.
static inline VectorQuad quad_transform(const mat3s *matrix, const VectorQuad *quad) {
  const vec3s *columns = matrix->col;
  return (VectorQuad){quad_dot(quad, vec(columns[0].x, columns[1].x, columns[2].x)),
                      quad_dot(quad, vec(columns[0].y, columns[1].y, columns[2].y)),
                      quad_dot(quad, vec(columns[0].z, columns[1].z, columns[2].z))};
}

#endif
