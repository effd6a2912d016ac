// All the soft bodies of a world, and their part in a step. step/substeps.c explains the method.
#ifndef SOFT_BODIES_SOFT_SET_H
#define SOFT_BODIES_SOFT_SET_H

#include "physics/activation/activation.h"
#include "physics/forces/force_set.h"
#include "physics/islands/islands.h"
#include "physics/soft_bodies/body/soft_body.h"

typedef struct SoftGrab {
  tp_soft soft; // zeroed if nothing is held
  int node;
  vec3s target;
  float max_acceleration;
} SoftGrab;

typedef struct SoftSet {
  ARRAY(SoftBody); // by slot
  int live_count;
  uint32_t last_generation; // It never goes back, even when the world is restored.
  SoftGrab grab;
  struct SoftScratch *scratch; // not part of a copy
} SoftSet;

// The rest of the world, as the soft bodies see it.
typedef struct SoftSurroundings {
  const StepContext *context;
  const SoftKernels *kernels;
  const BroadPhase *broad;
  const ForceSet *forces;
  BodySet *bodies;
  BoundsSet *bounds;
  PairSet *pairs;
  ConstraintGraph *graph;
  IslandSet *islands;
} SoftSurroundings;

// Returns NULL if the handle names no soft body.
static inline SoftBody *find_soft(const SoftSet *softs, tp_soft handle) {
  if (!handle.generation || handle.index >= (uint32_t)softs->count) return NULL;
  SoftBody *soft = &softs->items[handle.index];
  return soft->generation == handle.generation ? soft : NULL;
}

// ---- soft_set.c. These serve world/copy.c and tp_destroy_world().

bool soft_set_reserve_copy(SoftSet *to, const SoftSet *from);
void soft_set_copy(SoftSet *to, const SoftSet *from);
size_t soft_set_bytes(const SoftSet *softs);
void soft_set_free(SoftSet *softs);

// ---- step/. A step calls the first four in order, if the world has a soft body.

// Before the rigid islands are built: wakes whatever may touch an awake soft body, and the reverse.
void find_soft_neighbors(const SoftSurroundings *world, SoftSet *softs);
// Before the rigid solver: moves the soft bodies, and applies their mean forces to the rigid ones.
void step_soft_bodies(const SoftSurroundings *world, SoftSet *softs);
// After it: adds what the changes of those forces within the step did.
void correct_pushed_bodies(const SoftSurroundings *world, SoftSet *softs);
// After the rigid bodies have moved: lets each island sleep, together with its rigid bodies, or
// not.
void sleep_soft_islands(const SoftSurroundings *world, SoftSet *softs);

// Wakes every body, rigid or soft, that may have been resting on this one.
void wake_around_soft(const SoftSurroundings *world, SoftSet *softs, const SoftBody *soft);
void put_soft_to_sleep(const SoftSurroundings *world, SoftBody *soft);
// Forgets the pins whose bodies are gone. Returns false when memory runs out.
bool drop_lost_pins(const BodySet *bodies, SoftBody *soft);
// Its potential energy in joules due to attractors, gravitation and buoyancy.
double soft_field_energy(const SoftSurroundings *world, const SoftSet *softs, const SoftBody *soft);
void free_soft_scratch(struct SoftScratch *scratch);

#endif
