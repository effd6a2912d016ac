// A soft body's elements and hinges, sixteen at a time. Each field is a column of sixteen values,
// so that SIMD code of any width can load it.
#ifndef SOFT_BODIES_BATCHES_H
#define SOFT_BODIES_BATCHES_H

#include "physics/base/simd.h"

enum { BATCH_SIZE = 16, BATCH_PARTS = BATCH_SIZE / LANES };

typedef union Column {
  _Alignas(64) float of[BATCH_SIZE];
  Float part[BATCH_PARTS];
} Column;

// Each is a node's index times the size of a Float4, which is its place in any of the node arrays.
typedef uint32_t NodeColumn[BATCH_SIZE];

static inline uint32_t offset_of_node(int node) { return (uint32_t)node * sizeof(Float4); }
static inline int node_at_offset(uint32_t offset) { return (int)(offset / sizeof(Float4)); }

typedef struct VectorColumn {
  Column x, y, z;
} VectorColumn;

// The components of a symmetric tensor. A segment uses only the first, and a triangle three.
enum { XX, YY, XY, ZZ, XZ, YZ, TENSOR_COMPONENTS };

// The unused places of the last batch repeat its last element, with no stiffness.
typedef struct ElementBatch {
  NodeColumn nodes[4];
  Column stiffness;                 // J: Young's modulus times the volume at rest; zero once torn
  Column strain[TENSOR_COMPONENTS]; // in the latest sub-step, along its own axes
  VectorColumn edges[3];            // from its first node to each other one, as the step began
  union {
    Column inverse_length; // of a segment
    struct {
      Column u1, v1, v2; // the gradients of its shape functions: see simd/triangles.c
      Column area;       // m^2 at rest; zero in an unused place
      Column buckling;   // the compressive stress at which it wrinkles, over Young's modulus
    } triangle;
    struct {
      VectorColumn gradients[3]; // of the shape functions of nodes 1 to 3
      VectorColumn axis;         // With `cosine`, this is the quaternion of its rotation from rest.
      Column cosine;
    } tetrahedron;
  };
} ElementBatch;

// A hinge resists bending. In a cable it is three nodes in a row. In a sheet it is an edge, from
// node 0 to node 1, and the far corners of the two triangles that share it.
typedef struct HingeBatch {
  NodeColumn nodes[4];
  Column stiffness, viscosity;
  Column rest_cosine, rest_sine; // of a sheet's angle
  Column max_gradient;           // 1/m: see simd/hinges.c
} HingeBatch;

// Contacts that share no node, and have no rigid body that can be pushed. step/island.h describes
// the fields. An unused place has no weights, and names a spare node.
typedef struct ContactBatch {
  NodeColumn nodes[4];
  Column weights[4], responses[4];
  VectorColumn normal, surface_velocity, friction_impulse;
  Column gap, impulse, mass, friction, slop;
  Column unconfirmed; // 1 if it is, and 2 once it has asked to act; otherwise 0
  struct SoftContact *contacts[BATCH_SIZE];
  const struct Member *members[BATCH_SIZE];
  int count, corners; // its contacts, and the nodes of each: 1, 3 or 4
} ContactBatch;

// A triangle that has wrinkled keeps this fraction of its stiffness, so that it cannot shrink to a
// line.
#define WRINKLED_STIFFNESS 0.01f
// Below this fraction of its volume a tetrahedron becomes stiffer, by this times Young's modulus.
#define CRUSHED_VOLUME 0.5f
#define CRUSHED_STIFFNESS 2.0f

// The nodes of a body, or of an island, during a step. Each Float4 is x, y, z and an unused zero.
// The motion is measured in a frame that moves at the island's mean velocity.
typedef struct NodeArrays {
  Float4 *start;        // m: the position as the step began
  Float4 *displacement; // m from there
  Float4 *velocity;
  Float4 *force;       // N in this sub-step
  Float4 *held;        // N: forces that change slowly, and are held for several sub-steps
  Float4 *gain, *loss; // A sub-step changes the velocity by gain x force - loss x velocity.
  Float4 *push;        // m/s: what contacts and pins added in the last sub-step
} NodeArrays;

// What the elements of one body share in a sub-step.
typedef struct ElementPass {
  ElementBatch *batches;
  NodeArrays nodes;
  float poisson;
  float viscosity; // the relaxation time over the sub-step
  float pressure;  // Pa on the back of each triangle
} ElementPass;

typedef struct HingePass {
  const HingeBatch *batches;
  int count;
  NodeArrays nodes;
  float substeps; // for which the forces will be held
  float lag;      // s: their mean age during that time
} HingePass;

typedef struct ContactPass {
  NodeArrays nodes;
  float time, inverse_h; // s since the step began, and sub-steps in a second
  float separation;      // the fraction of an overlap to remove
} ContactPass;

// The code in simd/, as it is built for one number of lanes.
typedef struct SoftKernels {
  // These add the elements' forces to `force`. The index is the number of corners, less two.
  void (*element_forces[3])(const ElementPass *pass, int first_batch, int end_batch);
  void (*load_edges)(const ElementPass *pass, int count, int corners); // from `start`
  // These set the strains from `edges` alone.
  void (*element_strains[3])(ElementBatch *batches, int count);
  // These add elastic forces to `held`, and viscous ones to `force`.
  void (*cable_hinges)(const HingePass *pass);
  void (*sheet_hinges)(const HingePass *pass);
  double (*enclosed_volume)(const ElementPass *pass, int count, Float4 center);
  // Returns whether an unconfirmed contact has asked to act.
  bool (*solve_contacts)(const ContactPass *pass, ContactBatch *batch);
  // These take groups of four nodes.
  void (*kick)(const NodeArrays *nodes, int first_group, int end_group);
  void (*drift)(const NodeArrays *nodes, int first_group, int end_group, float seconds);
} SoftKernels;

#endif
