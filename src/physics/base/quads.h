// Arithmetic on four numbers or four vectors at once. Each lane rounds as a plain float does.
#ifndef NARROWPHASE_QUADS_H
#define NARROWPHASE_QUADS_H

#include "physics/collision/convex/convex.h"
#include "physics/shapes/hull.h"

static inline Float4 lanes_of(vec3s a) { return (Float4){a.x, a.y, a.z, 0}; }
static inline Float4 lanes_abs(Float4 a) { return (Float4)((Int4)a & INT32_MAX); }
static inline Float4 lanes_select(Int4 condition, Float4 yes, Float4 no) {
  return (Float4)int4_select(condition, (Int4)yes, (Int4)no);
}
static inline Float4 lanes_sqrt(Float4 a) {
#if defined(__SSE__)
  return __builtin_ia32_sqrtps(a);
#else
  return (Float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}
// The first lane that holds `value`, or the last lane.
static inline int lane_of(Float4 a, float value) {
  return __builtin_ctz(int4_bits(a == value) | 8);
}

static inline Float4 dot_each(const VectorQuad *quad, vec3s v) {
  return quad->x * v.x + quad->y * v.y + quad->z * v.z;
}

static inline Float4 dot_lanes(const VectorQuad *a, const VectorQuad *b) {
  return a->x * b->x + a->y * b->y + a->z * b->z;
}

static inline vec3s lane_vector(const VectorQuad *quad, int lane) {
  return vec(quad->x[lane], quad->y[lane], quad->z[lane]);
}

// As direction_out(), for four.
static inline VectorQuad quad_out(const Convex *convex, const VectorQuad *local) {
  const vec3s *axes = convex->axes.col;
  return (VectorQuad){dot_each(local, vec(axes[0].x, axes[1].x, axes[2].x)),
                      dot_each(local, vec(axes[0].y, axes[1].y, axes[2].y)),
                      dot_each(local, vec(axes[0].z, axes[1].z, axes[2].z))};
}

// A running search for the greatest of many numbers, four at a time.
typedef struct Contest {
  Float4 values, indices;
} Contest;

typedef struct Greatest {
  float value;
  int index;
} Greatest;

#define FIRST_INDICES ((Float4){0, 1, 2, 3})
#define NO_CONTESTANTS ((Contest){{-INFINITY, -INFINITY, -INFINITY, -INFINITY}, {0}})

// Indices only grow, so the greater index is always that of a new winner.
static inline void compete(Contest *contest, Float4 values, Float4 indices) {
  contest->indices =
      float4_max(contest->indices, (Float4)((values > contest->values) & (Int4)indices));
  contest->values = float4_max(values, contest->values);
}

// The padding of a hull's last quad repeats its last entry.
static inline Greatest winner(Contest contest, int count) {
  float value = float4_greatest(contest.values);
  int index = (int)float4_greatest((Float4)((contest.values == value) & (Int4)contest.indices));
  return (Greatest){value, index < count ? index : count - 1};
}

static inline int furthest_vertex(const Hull *hull, vec3s direction) {
  Contest contest = NO_CONTESTANTS;
  Float4 indices = FIRST_INDICES;
  for (int i = 0; 4 * i < hull->vertex_count; i++, indices += 4)
    compete(&contest, dot_each(&hull->vertex_quads[i], direction), indices);
  return winner(contest, hull->vertex_count).index;
}

// The face with the greatest normal . point - weight * offset.
static inline Greatest highest_face(const Hull *hull, vec3s point, float weight) {
  Contest contest = NO_CONTESTANTS;
  Float4 indices = FIRST_INDICES;
  for (int i = 0; 4 * i < hull->face_count; i++, indices += 4)
    compete(&contest, dot_each(&hull->normal_quads[i], point) - weight * hull->offset_quads[i],
            indices);
  return winner(contest, hull->face_count);
}

// The greatest direction . vertex.
static inline float hull_furthest(const Hull *hull, vec3s direction) {
  Float4 most = dot_each(hull->vertex_quads, direction);
  for (int i = 1; 4 * i < hull->vertex_count; i++)
    most = float4_max(most, dot_each(&hull->vertex_quads[i], direction));
  return float4_greatest(most);
}

#endif
