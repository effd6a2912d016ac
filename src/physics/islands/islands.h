// The islands stage. An island is a set of dynamic bodies that the graph's edges connect. Static
// and kinematic bodies connect nothing, because no force can pass through them.
#ifndef ISLANDS_ISLANDS_H
#define ISLANDS_ISLANDS_H

#include "physics/graph/graph.h"

#include <stdatomic.h>

typedef struct Island {
  int body_count, edge_count, joint_count, joint_rows;
  float inverse_effective_mass; // the largest among its joints
  float error;                  // the largest among its edges, as a fraction of the edge's size
  float size;                   // m: the smallest among its edges
  float top, bottom;            // m: the highest and lowest of its bodies' centres
  float lightest, heaviest;     // kg
  float impact_mass;            // kg: the heaviest of its unconstrained bodies
  float hysteresis_time;        // the shortest among its bodies
  float stiffness_ramp;         // the greatest among its bodies
  int substeps;                 // at first, the most that any of its bodies had in the last step
  int needed;                   // the sub-steps that its bodies' angular velocities need
  bool jointed, has_restitution;
  bool direct;        // its joints are also solved by factoring their matrix
  bool adapts;        // its number of sub-steps follows its edges' errors
  bool fast_rotating; // its contacts must follow its bodies' inertia through the step
  bool may_buckle;    // it is too tall for the sub-steps that it can afford
  bool cannot_sleep;  // it is driven from outside, or one of its bodies has not rested long enough
  int sleeper;        // while it is being put to sleep, a body that is in its ring already
} Island;

// What the statistics need to know about a body. It is written while the body is in the cache.
typedef struct IslandBodyStats {
  float height; // m, measured against gravity
  float mass;   // kg; zero unless the body is dynamic
  float hysteresis_time, stiffness_ramp;
  uint16_t substeps; // in the last step
  uint8_t needed;    // the sub-steps that its angular velocity needs
  bool unconstrained;
} IslandBodyStats;

// The statistics of some of an island's bodies and edges.
typedef struct PartialStats {
  int island;
  Island stats;
} PartialStats;

typedef struct IslandWorker {
  _Alignas(64) ARRAY(PartialStats) partial_stats;
  uint64_t colors; // a bit for each colour that the worker has seen
  bool out_of_memory;
} IslandWorker;

typedef struct IslandSet {
  ARRAY(Island);
  int contact_count, color_count, max_substeps; // over all the islands

  // ---- Scratch, which is rebuilt in every step
  IntArray island_of;     // by body slot; valid only for awake bodies, and NONE for kinematic ones
  IntArray awake_indices; // by body slot: a compact copy of Body.awake_index
  IntArray roots;         // for each island, the awake index of its first body
  ARRAY(atomic_int) parents;         // by awake index: the forest of union-find
  ARRAY(IslandBodyStats) body_stats; // by awake index
  ARRAY(IslandWorker) workers;
} IslandSet;

// These serve world/copy.c and tp_destroy_world().
bool island_set_reserve_copy(IslandSet *to, const IslandSet *from);
void island_set_copy(IslandSet *to, const IslandSet *from);
size_t island_set_bytes(const IslandSet *islands);
void island_set_free(IslandSet *islands);

// Finds the islands and chooses their sub-steps. Each body is given its island's number and choice.
void build_islands(const StepContext *context, const ConstraintGraph *graph, BodySet *bodies,
                   IslandSet *islands);

// statistics.c: fills in the islands once they are numbered.
void gather_island_stats(const StepContext *context, const BodySet *bodies,
                         const ConstraintGraph *graph, IslandSet *islands);

#endif
