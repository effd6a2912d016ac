// Moving nodes into SIMD lanes, and forces out of them.
//
// This folder is compiled once for each number of lanes, as solver/soft_step/simd is. Elements in
// different lanes may share a node. Their forces are added to it one element after another, so the
// sum is the same for any number of lanes.
#ifndef SOFT_BODIES_SIMD_LANES_H
#define SOFT_BODIES_SIMD_LANES_H

#include "physics/soft_bodies/body/batches.h"
#include "physics/solver/soft_step/simd/vector.h"

// Added to a squared length or area, this keeps its inverse finite.
#define TINY_SQUARE 1e-30f

// Elements are taken a chunk at a time, through one short loop for each part of the work. The
// processor can then work on several batches at once, instead of waiting for one.
enum { CHUNK_BATCHES = 8, CHUNK_PARTS = CHUNK_BATCHES * BATCH_PARTS };

// The edges of a chunk's elements, and later the forces on their corners.
typedef Vec ChunkVectors[CHUNK_PARTS][4];

// Runs the statement that follows for each part of each batch. `unit` counts the parts of them all.
#define FOR_EACH_PART(batch, part, batches, count)                                                 \
  for (int unit = 0, part = 0; unit < (count)*BATCH_PARTS; unit++, part = unit % BATCH_PARTS)      \
    for (__typeof__(*(batches)) *batch = (batches) + unit / BATCH_PARTS; batch; batch = NULL)

SIMD_INLINE Vec vec_of(const VectorColumn *column, int part) {
  return (Vec){column->x.part[part], column->y.part[part], column->z.part[part]};
}

SIMD_INLINE void store_vec(VectorColumn *column, int part, Vec value) {
  column->x.part[part] = value.x;
  column->y.part[part] = value.y;
  column->z.part[part] = value.z;
}

SIMD_INLINE LaneAddresses addresses_of(Float4 *values, const NodeColumn nodes, int part) {
  LaneAddresses addresses;
#pragma GCC unroll 16
  for (int lane = 0; lane < LANES; lane++)
    addresses.at[lane] = (char *)values + nodes[part * LANES + lane];
  return addresses;
}

SIMD_INLINE Vec gather_nodes(Float4 *values, const NodeColumn nodes, int part) {
  LaneAddresses addresses = addresses_of(values, nodes, part);
  return xyz(simd_gather(&addresses, 0));
}

// Adds a vector to the sum at each corner of each lane's element.
SIMD_INLINE void scatter_sums(Float4 *sums, const NodeColumn *nodes, int part, const Vec *vectors,
                              int corners) {
  union {
    FourFields rows;
    Float4 of[4][LANES / 4]; // by a lane's place in its block of four, and then by the block
  } by_lane[4];
#pragma GCC unroll 4
  for (int k = 0; k < corners; k++)
    by_lane[k].rows = simd_transpose(with_w(vectors[k], (Float){0}));
#pragma GCC unroll 1
  for (int block = 0; block < LANES / 4; block++)
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
#pragma GCC unroll 4
      for (int k = 0; k < corners; k++)
        *(Float4 *)((char *)sums + nodes[k][part * LANES + 4 * block + i]) +=
            by_lane[k].of[i][block];
}

// Finds the vectors from an element's first node to its others. The displacements are small, so
// these are far more exact than differences of positions would be.
SIMD_INLINE void current_edges(const ElementPass *pass, const ElementBatch *batch, int part,
                               Vec *edges, int count) {
  Vec first = gather_nodes(pass->nodes.displacement, batch->nodes[0], part);
#pragma GCC unroll 3
  for (int k = 0; k < count; k++) {
    Vec other = gather_nodes(pass->nodes.displacement, batch->nodes[k + 1], part);
    edges[k] = vadd(vec_of(&batch->edges[k], part), vsub(other, first));
  }
}

SIMD_INLINE void prefetch_columns(const void *first, size_t bytes) {
#pragma GCC unroll 36
  for (size_t at = 0; at < bytes; at += sizeof(Column))
    __builtin_prefetch((const char *)first + at);
}

// A few thousand elements do not fit in the processor's cache, so they are asked for in advance.
SIMD_INLINE void prefetch_batch(const ElementBatch *batch, int corners) {
  prefetch_columns(batch->nodes, (size_t)corners * sizeof(NodeColumn));
  prefetch_columns(&batch->stiffness, sizeof(Column));
  prefetch_columns(batch->strain, (size_t)(corners * (corners - 1) / 2) * sizeof(Column));
  prefetch_columns(batch->edges, (size_t)(corners - 1) * sizeof(VectorColumn));
  prefetch_columns(&batch->triangle,
                   corners == 4 ? sizeof batch->tetrahedron : sizeof batch->triangle);
}

// Turns each element's edges into the forces on its corners.
typedef void ElementLaw(const ElementPass *pass, ElementBatch *batches, int count,
                        ChunkVectors vectors);

SIMD_INLINE void apply_law(const ElementPass *pass, int first, int end, ElementLaw *law,
                           int corners) {
  ChunkVectors vectors;
  for (; first < end; first += CHUNK_BATCHES) {
    ElementBatch *batches = pass->batches + first;
    int count = end - first < CHUNK_BATCHES ? end - first : CHUNK_BATCHES;
    FOR_EACH_PART(batch, part, batches, count) {
      current_edges(pass, batch, part, vectors[unit], corners - 1);
    }
    law(pass, batches, count, vectors);
    FOR_EACH_PART(batch, part, batches, count) {
      if (corners > 2 && part == 0 && first + CHUNK_BATCHES + unit / BATCH_PARTS < end)
        prefetch_batch(batch + CHUNK_BATCHES, corners);
      scatter_sums(pass->nodes.force, batch->nodes, part, vectors[unit], corners);
    }
  }
}

// Stores a component of the strain, and returns the viscous strain: its rate times the relaxation
// time. Strain does not change when a body moves as a whole, so viscosity never slows that motion.
SIMD_INLINE Float viscous_strain(const ElementPass *pass, Float *stored, Float strain) {
  Float change = strain - *stored;
  *stored = strain;
  return pass->viscosity * change;
}

void OWN(triangle_forces)(const ElementPass *pass, int first, int end);
void OWN(triangle_strains)(ElementBatch *batches, int count);
double OWN(volume_in_triangles)(const ElementPass *pass, int count, Float4 center);
void OWN(tetrahedron_forces)(const ElementPass *pass, int first, int end);
void OWN(tetrahedron_strains)(ElementBatch *batches, int count);
bool OWN(solve_contact_batch)(const ContactPass *pass, ContactBatch *batch);
void OWN(cable_hinge_forces)(const HingePass *pass);
void OWN(sheet_hinge_forces)(const HingePass *pass);

#endif
