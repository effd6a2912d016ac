// The gravitational field that a set of masses makes at each of them, for G = 1.
#ifndef FORCES_GRAVITY_TREE_H
#define FORCES_GRAVITY_TREE_H

#include "physics/base/array.h"
#include "physics/base/pool.h"
#include "physics/bodies/body.h"

// Outside a radius, the field of a unit mass is 1 / r^2. Inside, it is r / radius^3, as in a
// uniform ball, so two masses at one point stay finite. This returns the field over the distance.
static inline float field_per_metre(float distance, float radius) {
  float r = distance > radius ? distance : radius;
  return 1 / (r * r * r);
}

// The potential of that field: -1 / r outside, and a parabola inside.
static inline float unit_potential(float distance, float radius) {
  float r = distance > radius ? distance : radius;
  return (distance * distance - 3 * r * r) / 2 * field_per_metre(distance, radius);
}

typedef struct PointMass {
  vec3s position;
  float mass, radius; // A pair uses the larger radius.
  vec3s field;        // these two are the results
  float potential;
} PointMass;

// The masses of a node are order[first] to order[first + count - 1]. Its first child follows it.
typedef struct GravityNode {
  vec3s center; // of mass
  float mass;
  SymMat3 quadrupole; // for each kilogram
  float reach;        // m: from the centre to its furthest mass
  float radius;       // m: the largest among its masses
  int first, count;
  int skip; // the first node that is not below it
} GravityNode;

typedef struct GravityTree {
  ARRAY(PointMass) masses;
  IntArray order, leaves;
  ARRAY(GravityNode) nodes;
} GravityTree;

// Up to this many masses, every pair is summed, which is exact and costs little more.
enum { MAX_DIRECT_MASSES = 512 };

// Sets the field and the potential of each of tree->masses. It is false when memory runs out.
bool find_gravity(GravityTree *tree, Pool *pool);
void gravity_tree_free(GravityTree *tree);

#endif
