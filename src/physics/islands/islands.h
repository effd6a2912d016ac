// The islands stage. An island is a set of dynamic bodies that the graph's edges connect. Static
// and kinematic bodies connect nothing, because no force can pass through them.
#ifndef ISLANDS_ISLANDS_H
#define ISLANDS_ISLANDS_H

#include "physics/graph/graph.h"

#include <stdatomic.h>

// The sum and the largest of some values. The sum is kept in whole units, so that it is the same in
// whatever order they are added.
typedef struct Summary {
  int64_t sum;
  float max;
} Summary;

#define SUM_UNITS 1024.0f // for each 1 of a value
#define MAX_SUMMED 1e8f   // Larger values count as this, so that no sum overflows.

static inline float mean_of(Summary summary, int count) {
  return (float)summary.sum / SUM_UNITS / (float)count;
}

typedef struct Island {
  // ---- Its statistics
  int body_count, edge_count, joint_count;
  int closed_count;          // its edges, apart from the open contacts
  int face_count;            // those of them that are contacts with all four points
  float size;                // m: the smallest among its edges
  float top, bottom;         // m: the highest and lowest of its bodies' centres
  float frequency;           // rad/s: the highest among its edges and its bodies' forces
  Summary load;              // 1/s^2: each edge's load over its size
  Summary lasting_load;      // the same, leaving out blows
  Summary turn, arc, travel; // as in IslandBodyStats
  float remembered_need;     // at first, the greatest among its bodies
  bool is_new;               // one of its bodies has not been solved before
  bool has_restitution;

  // ---- How the soft step divides the step
  int substeps;        // in the whole step. At first, the most that any of its bodies last had
  int collision_steps; // a power of two that divides `substeps`
  int needed_substeps; // the number that it would have without a budget

  // ---- Sleep
  bool cannot_sleep; // it is driven from outside, or one of its bodies has not rested long enough
  int sleeper;       // while it is being put to sleep, a body that is in its ring already
  double excess_energy; // J: above zero if it is not slowing down
} Island;

// What the statistics need to know about a body. It is written while the body is in the cache.
typedef struct IslandBodyStats {
  float height;    // m, measured against gravity
  float turn;      // rad in this step
  float arc;       // how far that moves its surface, over Body.arc_scale
  float travel;    // how far its centre moves, over its largest extent
  float frequency; // rad/s: as Body.force_frequency
  float remembered_need;
  uint16_t substeps;  // in the last step
  bool resolves_turn; // its joints or its inertia turn with it, so sub-steps must resolve its turn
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
  int limited_count, max_needed_substeps;       // of those that the budget holds back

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
